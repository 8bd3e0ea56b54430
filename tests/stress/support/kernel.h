// Stands between the static library and the kernel, through the linker's --wrap. Readiness is the
// real kernel's; time is clock.h's, and failures are faults.h's.
#pragma once

#include <poll.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct Kernel {
    /// Called in place of a sleep of `timeout`, which may be NEVER. It moves the clock on by no
    /// more than that, or returns false to interrupt the sleep.
    bool (*sleep)(uint64_t timeout);

    /// If set, is called before and after each read, write and poll, and before each epoll_ctl().
    void (*preempt)(void);

    bool is_under_double;
    bool fails_everyday_calls; // those that the model makes for itself too
    int pwait2_refusal;        // ENOSYS for an old kernel, EPERM for a filter, or 0
    int waitid_refusal;        // EINVAL refuses only a pidfd
    uint64_t polls;            // calls that ask what is ready; very many are taken for a spin
    uint64_t changes;          // calls that change a set
    uint64_t sets_opened;
    uint64_t set_replacements; // counts each epoll instance when it is opened, and when it is first
                               // polled
} Kernel;

extern Kernel kernel;

/// For a test's own descriptors, which are left alone.
int __real_poll(struct pollfd *fds, nfds_t count, int timeout);
int __real_close(int fd);
long __real_syscall(long number, ...);
