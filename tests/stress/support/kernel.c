#include "kernel.h"

#include "clock.h"
#include "faults.h"
#include "require.h"

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <sys/wait.h>

#define LINUX_FAILS(...) (!kernel.is_under_double && FAILS(__VA_ARGS__))

/// What a container's filter answers, to any call.
#define FILTERED EPERM, ENOSYS
#define OPENING_FAILS(call) LINUX_FAILS(call, EMFILE, ENOMEM, FILTERED)
#define EVERYDAY_FAILS(...) (kernel.fails_everyday_calls && FAILS(__VA_ARGS__))

int __real_epoll_create1(int flags);
int __real_epoll_ctl(int set, int operation, int fd, struct epoll_event *event);
int __real_epoll_wait(int set, struct epoll_event *events, int room, int timeout);
int __real_eventfd(unsigned count, int flags);
int __real_ppoll(struct pollfd *fds, nfds_t count, const struct timespec *timeout,
                 const sigset_t *mask);
int __real_pipe2(int ends[2], int flags);
int __real_signalfd(int fd, const sigset_t *set, int flags);
int __real_pthread_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void));
int __real_fcntl64(int fd, int command, ...);
int __real_sigaction(int signo, const struct sigaction *action, struct sigaction *previous);
ssize_t __real_read(int fd, void *buffer, size_t size);
ssize_t __real_write(int fd, const void *buffer, size_t size);

Kernel kernel;

/// Calls kernel.preempt, and preserves `errno`.
static void run_preemption_hook(void) {
    const int error = errno;
    if (kernel.preempt != NULL) {
        kernel.preempt();
    }
    errno = error;
}

/// Returns `result`.
static ssize_t finish_call(ssize_t result) {
    run_preemption_hook();
    return result;
}

int __wrap_close(int fd) {
    alarm_forget(fd);
    EXPECT(__real_close(fd) == 0, "the library closed %d, which was not open", fd);
    return 0;
}

/// By fd, modulo its size.
static bool is_set_unpolled[1024];

int __wrap_epoll_create1(int flags) {
    ++kernel.sets_opened;
    ++kernel.set_replacements;
    const int set = OPENING_FAILS("epoll_create1") ? -1 : __real_epoll_create1(flags);
    is_set_unpolled[(size_t)set % COUNT_OF(is_set_unpolled)] = true;
    return set;
}

int __wrap_eventfd(unsigned count, int flags) {
    return OPENING_FAILS("eventfd") ? -1 : __real_eventfd(count, flags);
}

int __wrap_signalfd(int fd, const sigset_t *set, int flags) {
    return OPENING_FAILS("signalfd") ? -1 : __real_signalfd(fd, set, flags);
}

int __wrap_pipe2(int ends[2], int flags) {
    return OPENING_FAILS("pipe2") ? -1 : __real_pipe2(ends, flags);
}

int __wrap_pthread_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void)) {
    return LINUX_FAILS("pthread_atfork", ENOMEM) ? ENOMEM
                                                 : __real_pthread_atfork(prepare, parent, child);
}

int __wrap_fcntl64(int fd, int command, long argument) {
    return EVERYDAY_FAILS("fcntl", FILTERED) ? -1 : __real_fcntl64(fd, command, argument);
}

int __wrap_sigaction(int signo, const struct sigaction *action, struct sigaction *previous) {
    return EVERYDAY_FAILS("sigaction", FILTERED) ? -1 : __real_sigaction(signo, action, previous);
}

ssize_t __wrap_read(int fd, void *buffer, size_t size) {
    run_preemption_hook();
    return finish_call(EVERYDAY_FAILS("read", EINTR) ? -1 : __real_read(fd, buffer, size));
}

ssize_t __wrap_write(int fd, const void *buffer, size_t size) {
    run_preemption_hook();
    return finish_call(EVERYDAY_FAILS("write", EINTR) ? -1 : __real_write(fd, buffer, size));
}

int __wrap_epoll_ctl(int set, int operation, int fd, struct epoll_event *event) {
    ++kernel.changes;
    run_preemption_hook();
    const bool fails = operation == EPOLL_CTL_ADD
                           ? LINUX_FAILS("epoll_ctl", ENOMEM, ENOSPC, FILTERED)
                       : operation == EPOLL_CTL_MOD ? LINUX_FAILS("epoll_ctl", ENOMEM, FILTERED)
                                                    : LINUX_FAILS("epoll_ctl", FILTERED);
    return fails ? -1 : __real_epoll_ctl(set, operation, fd, event);
}

static uint64_t from_timespec(const struct timespec *time) {
    return time != NULL ? (uint64_t)time->tv_sec * SECOND + (uint64_t)time->tv_nsec : NEVER;
}

static uint64_t from_milliseconds(int timeout) {
    return timeout >= 0 ? (uint64_t)timeout * MILLISECOND : NEVER;
}

int __wrap_clock_gettime(clockid_t clock, struct timespec *time) {
    REQUIRE(clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_COARSE);
    const uint64_t now = clock_now() - (clock == CLOCK_MONOTONIC_COARSE ? SECOND / 2 : 0);
    *time = (struct timespec){(time_t)(now / SECOND), (long)(now % SECOND)};
    return 0;
}

int __wrap_timerfd_create(int clock, int flags) {
    REQUIRE(clock == CLOCK_MONOTONIC && (flags & TFD_CLOEXEC) != 0);
    return OPENING_FAILS("timerfd_create") ? -1 : __real_eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
}

int __wrap_timerfd_settime(int fd, int flags, const struct itimerspec *setting,
                           struct itimerspec *previous) {
    REQUIRE(previous == NULL);
    if (EVERYDAY_FAILS("timerfd_settime", FILTERED)) {
        return -1;
    }
    if (fd < 0) {
        errno = EBADF;
        return -1;
    }
    const uint64_t time = from_timespec(&setting->it_value);
    alarm_set(fd, time == 0 ? NEVER : later_by(flags & TFD_TIMER_ABSTIME ? 0 : clock_now(), time));
    return 0;
}

/// A call to epoll if it has `events`, and otherwise to poll.
typedef struct Question {
    int set;
    struct epoll_event *events;
    struct pollfd *fds;
    size_t count;
} Question;

static int ask(Question question, uint64_t timeout) {
    const uint64_t deadline = later_by(clock_now(), timeout);
    EXPECT(++kernel.polls < 3000, "the library spins");
    run_preemption_hook();
    for (;;) {
        const int found = question.events != NULL ? __real_epoll_wait(question.set, question.events,
                                                                      (int)question.count, 0)
                                                  : __real_poll(question.fds, question.count, 0);
        if (found != 0 || clock_now() >= deadline) {
            return (int)finish_call(found);
        }
        if (!kernel.sleep(deadline == NEVER ? NEVER : deadline - clock_now())) {
            errno = EINTR;
            return -1;
        }
    }
}

static int ask_epoll(int set, struct epoll_event *events, int room, uint64_t timeout) {
    const Question question = {.set = set, .events = events, .count = (size_t)room};
    bool *is_unpolled = &is_set_unpolled[(size_t)set % COUNT_OF(is_set_unpolled)];
    kernel.set_replacements += *is_unpolled;
    *is_unpolled = false;
    return ask(question, timeout);
}

static int ask_poll(struct pollfd *fds, nfds_t count, uint64_t timeout) {
    const Question question = {.fds = fds, .count = count};
    return LINUX_FAILS("poll", EINTR, ENOMEM, FILTERED) ? -1 : ask(question, timeout);
}

int __wrap_epoll_wait(int set, struct epoll_event *events, int room, int timeout) {
    return LINUX_FAILS("epoll_wait", EINTR, FILTERED)
               ? -1
               : ask_epoll(set, events, room, from_milliseconds(timeout));
}

int __wrap_epoll_pwait(int set, struct epoll_event *events, int room, int timeout,
                       const sigset_t *mask) {
    (void)mask;
    return __wrap_epoll_wait(set, events, room, timeout);
}

int __wrap_poll(struct pollfd *fds, nfds_t count, int timeout) {
    return ask_poll(fds, count, from_milliseconds(timeout));
}

int __wrap_ppoll(struct pollfd *fds, nfds_t count, const struct timespec *timeout,
                 const sigset_t *mask) {
    if (count == 0 && from_timespec(timeout) == 0) {
        return __real_ppoll(fds, count, timeout, mask); // which only delivers signals
    }
    return ask_poll(fds, count, from_timespec(timeout));
}

/// The library remembers a refusal for good, so that is a property of the kernel and no fault.
static int epoll_pwait2_with(const long *arguments) {
    if (kernel.pwait2_refusal != 0) {
        errno = kernel.pwait2_refusal;
        return -1;
    }
    const int64_t *limit = (const int64_t *)arguments[3];
    return LINUX_FAILS("epoll_pwait2", EINTR)
               ? -1
               : ask_epoll((int)arguments[0], (struct epoll_event *)arguments[1], (int)arguments[2],
                           limit != NULL ? (uint64_t)limit[0] * SECOND + (uint64_t)limit[1]
                                         : NEVER);
}

long __wrap_syscall(long number, ...) {
    long given[5] = {0};
    va_list list;
    va_start(list, number);
    for (size_t index = 0; index < (number == SYS_pidfd_open ? 2 : COUNT_OF(given)); ++index) {
        given[index] = va_arg(list, long);
    }
    va_end(list);
    if (number == SYS_close) {
        alarm_forget((int)given[0]);
    }
    if (number == SYS_epoll_pwait2) {
        return epoll_pwait2_with(given);
    }
    if (number == SYS_pidfd_open && OPENING_FAILS("pidfd_open")) {
        return -1;
    }
    if (number == SYS_waitid && kernel.waitid_refusal != 0 &&
        (kernel.waitid_refusal != EINVAL || (int)given[0] != P_PID)) {
        errno = kernel.waitid_refusal;
        return -1;
    }
    return __real_syscall(number, given[0], given[1], given[2], given[3], given[4]);
}
