/* What a test can ask of the doubles, and read from them. Quirks that a program cannot notice
 * through a correct backend are always on, and have no switch here. */
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Doubles {
    long calls;        /* of kevent() or port_associate() */
    int failure_count; /* so many of those calls will fail, with ENOMEM or EAGAIN */

    int exit_lag; /* so many calls of waitid() will miss a child whose NOTE_EXIT has fired */

    /* A nested kqueue never notifies its parent. The BSDs do that from a background task. */
    bool delays_nested_queues;

    long signal_delay_ns;               /* in kill(), from EVFILT_SIGNAL to the signal's pending */
    bool pends_signals_on_first_thread; /* after kill(), only sigwait() finds the signal */

    bool interrupts_with_events;    /* port_getn() says EINTR whenever it delivers */
    bool reserves_monotonic_timers; /* timer_create() says EPERM for CLOCK_MONOTONIC */
} Doubles;

extern Doubles doubles;

/* The system that the kqueue double imitates. */
typedef enum KqueueSystem { KQUEUE_FREEBSD, KQUEUE_OPENBSD, KQUEUE_MACOS } KqueueSystem;
extern KqueueSystem kqueue_system;

#ifdef __cplusplus
}
#endif
