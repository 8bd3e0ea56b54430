// Faults in the calls of kqueue and event ports. Linux's own calls are then the double's business,
// and never fail.
#include "faults.h"
#include "kernel.h"

#include <errno.h>

__attribute__((constructor)) static void spare_linux(void) {
    kernel.is_under_double = true;
}

#ifdef PHP_POLL_USE_KQUEUE

#include <sys/event.h>
#include <sys/select.h>

// NOLINTBEGIN(readability-redundant-parentheses): typeof requires them.
__typeof__(kqueue) __real_kqueue;
__typeof__(kevent) __real_kevent;
// NOLINTEND(readability-redundant-parentheses)

int __wrap_kqueue(void) {
    return FAILS("kqueue", EMFILE, ENOMEM) ? -1 : __real_kqueue();
}

/// Only a change that adds something needs memory, and only a sleep can be interrupted.
int __wrap_kevent(int queue, const struct kevent *changes, int change_count, struct kevent *events,
                  int room, const struct timespec *timeout) {
    const bool adds =
        change_count != 0 && (changes[0].flags & EV_ADD) != 0 && changes[0].filter == EVFILT_READ;
    const bool may_sleep = change_count == 0 && room != 0 &&
                           (timeout == NULL || timeout->tv_sec != 0 || timeout->tv_nsec != 0);
    return (adds && FAILS("kevent", ENOMEM)) || (may_sleep && FAILS("kevent", EINTR))
               ? -1
               : __real_kevent(queue, changes, change_count, events, room, timeout);
}

/// On macOS a queue's sleep with signals held goes through here, for that one descriptor.
int __wrap_pselect(int limit, fd_set *reading, fd_set *writing, fd_set *urgent,
                   const struct timespec *timeout, const sigset_t *mask) {
    (void)reading, (void)writing, (void)urgent;
    return ppoll(&(struct pollfd){limit - 1, POLLIN, 0}, 1, timeout, mask);
}

#else

#include <port.h>

__typeof__(port_create) __real_port_create;
__typeof__(port_associate) __real_port_associate;

int __wrap_port_create(void) {
    return FAILS("port_create", EMFILE) ? -1 : __real_port_create();
}

int __wrap_port_associate(int port, int source, uintptr_t object, int events, void *user) {
    return FAILS("port_associate", ENOMEM)
               ? -1
               : __real_port_associate(port, source, object, events, user);
}

#endif
