// Process sources on Linux: pidfds.
#include "lib/platform/processes.hpp"

#include <cstring>
#include <sys/epoll.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace php_poll::system {
namespace {

int watch_pidfd(int epoll_fd, int operation, int pidfd, uint32_t events) {
    epoll_event event{events, {}};
    return epoll_ctl(epoll_fd, operation, pidfd, &event);
}

/// The `struct rusage` of the waitid system call. Its times are longs, even where a 32-bit libc
/// has a 64-bit time_t.
struct KernelUsage {
    long times[4];
    long counters[14];

    rusage to_rusage() const {
        rusage usage{};
        usage.ru_utime = {times[0], times[1]};
        usage.ru_stime = {times[2], times[3]};
        std::memcpy(reinterpret_cast<char *>(&usage) + offsetof(rusage, ru_maxrss), counters,
                    sizeof counters);
        return usage;
    }
};

} // namespace

bool has_process_source() {
    const ErrnoGuard errno_guard;
    const int source = open_process_source(getpid());
    if (source < 0) {
        return errno != ENOSYS; // EMFILE or ENOMEM says nothing about the kernel
    }
    close(source);
    return true;
}

int open_process_source(pid_t pid) {
    const auto source = static_cast<int>(syscall(SYS_pidfd_open, pid, 0));
    if (source < 0 && errno == EPERM) {
        errno = ENOSYS; // from a seccomp filter; the call itself never fails with EPERM
    } else if (source < 0 && pid > 0 && (errno == EINVAL || errno == ENOENT)) {
        errno = ESRCH; // `pid` names a thread, or a process that is being reaped
    }
    return source;
}

bool is_pid_current(pid_t pid, int source) {
    const ErrnoGuard errno_guard;
    return kill_process(pid, source, 0) == 0 || errno != ESRCH;
}

int kill_process(pid_t /*pid*/, int source, int signo) {
    return static_cast<int>(syscall(SYS_pidfd_send_signal, source, signo, nullptr, 0));
}

int wait_for_child(pid_t pid, int source, int options, siginfo_t &info, rusage *usage) {
    KernelUsage kernel_usage{}; // libc's waitid() lacks this parameter
    KernelUsage *const usage_output = usage != nullptr ? &kernel_usage : nullptr;
    options |= __WALL; // also a child whose exit signal is not SIGCHLD

    constexpr int by_pidfd = 3; // P_PIDFD, from Linux 5.4; pidfd_open() is from 5.3
    long result =
        source >= 0 ? syscall(SYS_waitid, by_pidfd, source, &info, options, usage_output) : -1;
    if (source < 0 || (result != 0 && errno == EINVAL)) {
        result = syscall(SYS_waitid, P_PID, pid, &info, options, usage_output);
    }
    if (usage != nullptr) {
        *usage = kernel_usage.to_rusage();
    }
    return static_cast<int>(result);
}

// When the tracer releases the zombie, do_notify_parent() wakes the waiters of its pidfds again.
// An edge-triggered epoll instance is readable once for each such wakeup.
int open_retry_fd(int source) {
    const int retry_fd = epoll_create1(EPOLL_CLOEXEC);
    if (retry_fd >= 0 && watch_pidfd(retry_fd, EPOLL_CTL_ADD, source, EPOLLIN | EPOLLET) != 0) {
        const ErrnoGuard errno_guard;
        close(retry_fd);
        return -1;
    }
    return retry_fd;
}

bool reset_retry_fd(int retry_fd, unsigned /*retry_count*/) {
    epoll_event event;
    return epoll_wait(retry_fd, &event, 1, 0) > 0;
}

void set_retry_fd_readable(int retry_fd, int source) {
    watch_pidfd(retry_fd, EPOLL_CTL_MOD, source, EPOLLIN);
}

} // namespace php_poll::system
