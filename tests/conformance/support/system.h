/* Clocks and sockets, alike on every system. Descriptors are non-blocking, and are closed when the
 * test ends. Each call that changes a socket returns once the other end can see the change. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define MICROSECOND UINT64_C(1000)
#define MILLISECOND (1000 * MICROSECOND)
#define SECOND (1000 * MILLISECOND)
#define HOUR (3600 * SECOND)

/* The timeout for an expected event. It expires only in a failing test. */
#define TEST_TIMEOUT_NS (15 * SECOND)

/* Nanoseconds on zend_hrtime()'s clock. */
uint64_t clock_now(void);
uint64_t thread_cpu_time(void);
void pause_for(uint64_t nanoseconds);

typedef struct Pair {
    int watched;
    int peer;
} Pair;

Pair make_pair(void);
Pair make_tcp_pair(void);

/* A loopback listener, and a new client of it. */
int make_listener(void);
int connect_to(int listener);
int accept_from(int listener);

/* A socket whose connection is being refused. */
int start_refused_connection(void);

void make_readable(Pair pair);
void make_unwritable(Pair pair);
void make_writable(Pair pair);
void send_urgent_data(Pair pair);
void shut_down_writing(int fd);
void half_close(Pair pair);
void close_peer(Pair pair);
void reset_by_peer(Pair pair);

/* Returns whether there was anything to read. */
bool drain(int fd);

bool wait_until_readable(int fd, uint64_t timeout);
bool is_open(int fd);
void close_fd(int fd);
int closed_number(void);
int open_descriptor_count(void);

/* A digest of the signal mask and the dispositions. */
uint64_t signal_state(void);

/* The kernel whose results the tests expect. A test double sets it. */
typedef enum Kernel { KERNEL_OTHER, KERNEL_FREEBSD, KERNEL_OPENBSD, KERNEL_MACOS } Kernel;
extern Kernel kernel_under_test;

/* Whether a watcher that requests neither READ nor WRITE gets HUP and ERROR. */
bool backend_reports_hang_up_alone(void);

/* Whether the system tells the peer's shutdown from ordinary input. */
bool backend_reports_read_hang_up(void);
