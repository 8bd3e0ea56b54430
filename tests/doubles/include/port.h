/* The part of illumos's <port.h> that the library uses, with timers that post to a port. */
#pragma once

#include <signal.h>
#include <stdint.h>
#include <time.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct port_event {
    int portev_events;
    unsigned short portev_source;
    unsigned short portev_pad;
    uintptr_t portev_object;
    void *portev_user;
} port_event_t;

typedef struct port_notify {
    int portnfy_port;
    void *portnfy_user;
} port_notify_t;

#define PORT_SOURCE_TIMER 2
#define PORT_SOURCE_USER 3
#define PORT_SOURCE_FD 4
#define SIGEV_PORT 4

int port_create(void);
int port_associate(int port, int source, uintptr_t object, int events, void *user);
int port_dissociate(int port, int source, uintptr_t object);
int port_getn(int port, port_event_t *list, unsigned max, unsigned *nget, struct timespec *timeout);
int port_send(int port, int events, void *user);

#define timer_create port_timer_create
#define timer_settime port_timer_settime
#define timer_delete port_timer_delete
int port_timer_create(clockid_t clock, struct sigevent *notice, timer_t *timer);
int port_timer_settime(timer_t timer, int flags, const struct itimerspec *setting,
                       struct itimerspec *previous);
int port_timer_delete(timer_t timer);

#ifdef __cplusplus
}
#endif
