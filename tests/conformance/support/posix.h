/* What only the tests for POSIX systems use. */
#pragma once

#include "suite.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

/* Descriptors */

/* Tests that do not ask for a high number stay below this one. */
enum { LOW_NUMBERS = 512 };

int open_file(const char *path);
int make_regular_file(void);
Pair make_pipe(void); /* `watched` is the reading end */
Pair make_fifo(void); /* as make_pipe(), but named and non-blocking */
int duplicate(int fd);
int duplicate_to(int fd, int closed);
Pair make_pair_at(int closed);

/* Takes the terminal's own name from ptsname(pair.peer). */
Pair make_terminal(void);

/* The highest number that this process can open, within reason. */
int highest_number(void);

/* Leaves room for exactly `spare` more descriptors, until the result is disposed of. */
void *limit_descriptors(int spare);

/* Children. A failed assertion in one ends it, and fails the test. */

/* Runs the block in a forked child, and waits for it. */
#define IN_CHILD for (bool in_child = enter_child(); in_child; in_child = false, leave_child())
bool enter_child(void);

/* fork(). The child must end, by leave_child() if all is well; it is killed with the test. */
pid_t fork_child(void);
_Noreturn void leave_child(void);
int wait_status(pid_t child);
void expect_success(pid_t child);

/* A child that runs until it is told to exit, and one that has exited and is not yet reaped. */
typedef struct Child {
    pid_t pid;
    int leash;
} Child;

Child start_child(int exit_code);
void tell_to_exit(Child child);
void await_exit(pid_t child);
pid_t make_zombie(int exit_code);
bool is_reaped(pid_t child);

/* Synchronises two processes: one makes the other end readable, and the other waits for that. */
void wait_for_peer(int fd);
void signal_peer(int fd);

/* A debugger that keeps the news of `traced`'s exit from its parent until it is told to exit
 * itself. Where there is none, the test is skipped. */
Child start_tracer(pid_t traced);

/* Signals. Changes to dispositions and the mask last until the test ends. */

/* Whether a signal that was pending says more than its number, which takes sigtimedwait(). */
extern bool signals_have_details;

void set_handler(int signo, void (*handler)(int signo));
void install_handler(int signo, void (*handler)(int signo)); /* after a set_handler() for it */
void block_signal(int signo);
void unblock_signal(int signo);
bool is_blocked(int signo);
bool is_pending(int signo);
void (*handler_of(int signo))(int signo);
sigset_t set_of(int signo);
void send_to_process(int signo);

/* A handler, and how often it has run since set_handler(). */
void count_signal(int signo);
extern atomic_int signals_counted;

/* Sends `signo` to the calling thread again and again, until the result is disposed of. */
void *send_signal_repeatedly(int signo);

/* Skips the test on the doubles, which are user-space code on top of Linux's system calls. */
void require_real_kernel(void);

/* Linux only, and only in a child; elsewhere they skip the test. */

typedef enum SystemCall {
    CALL_EPOLL_CTL,
    CALL_EPOLL_PWAIT2,
    CALL_FCNTL,
    CALL_GETPID,
    CALL_PIDFD_OPEN,
    CALL_SIGNALFD,
} SystemCall;

/* From now on the call fails with `error`, as behind a container's filter. */
void refuse_system_call(SystemCall call, int error);

/* From now on the call ends the process. */
void forbid_system_call(SystemCall call);

/* Goes on in a new pid namespace, where the next pid can be chosen. */
void enter_pid_namespace(void);
void choose_next_pid(pid_t pid);
