// The C library functions whose behaviour on macOS and the BSDs differs from Linux's. They replace
// glibc's in a program that links the kqueue double.
#include "kernel.hpp"
#include "kqueue.hpp"

#include <doubles.h>

#include <atomic>
#include <csignal>
#include <dlfcn.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <poll.h>
#include <span>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utility>
#include <vector>

using namespace kernel;

KqueueSystem kqueue_system;

namespace {

#define FIND_LINUX_FUNCTION(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))
const auto linux_ppoll = FIND_LINUX_FUNCTION(ppoll);
const auto linux_pthread_kill = FIND_LINUX_FUNCTION(pthread_kill);
const auto linux_sigwait = FIND_LINUX_FUNCTION(sigwait);

/// With Doubles::pends_signals_on_first_thread, the signal that only sigwait() can take, or 0.
int first_thread_signal = 0;

/// With Doubles::signal_delay_ns, the signal that kill() has announced and not yet sent, or 0.
std::atomic<int> delayed_signal = 0;

int call_linux_kill(pid_t pid, int signo) {
    return static_cast<int>(syscall(SYS_kill, pid, signo));
}

bool is_blocked(int signo) {
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    return sigismember(&blocked, signo) == 1;
}

bool is_ignored(int signo) {
    struct sigaction action{};
    sigaction(signo, nullptr, &action);
    const bool is_ignored_by_default = signo == SIGCHLD || signo == SIGURG || signo == SIGWINCH;
    return action.sa_handler == SIG_IGN || (action.sa_handler == SIG_DFL && is_ignored_by_default);
}

void sleep_for(long nanoseconds) {
    const timespec duration{0, nanoseconds};
    nanosleep(&duration, nullptr);
}

/// OpenBSD reports a FIFO's closed reader as POLLOUT alone. A full pipe's closed reader ends a
/// sleep only if the entry requests more than POLLOUT.
int call_openbsd_ppoll(std::span<pollfd> entries, const timespec *timeout, const sigset_t *mask) {
    std::vector<pollfd> reportable(entries.begin(), entries.end());
    const timespec zero_timeout{};
    int ready_count = 0;
    for (bool is_sleeping = false, should_repeat = true; should_repeat; is_sleeping = true) {
        ready_count = linux_ppoll(reportable.data(), reportable.size(),
                                  is_sleeping ? timeout : &zero_timeout, mask);
        const int linux_ready_count = ready_count;
        for (pollfd &entry : std::span(reportable).first(ready_count > 0 ? entries.size() : 0)) {
            if ((entry.revents & POLLERR) != 0 && is_named_fifo(entry.fd)) {
                entry.revents = static_cast<short>(entry.events & POLLOUT);
            } else if (is_sleeping && entry.events == POLLOUT && is_full_broken_pipe(entry.fd)) {
                entry.revents = 0;
            } else {
                continue;
            }
            if (entry.revents == 0) {
                entry.fd = -1;
                --ready_count;
            }
        }
        should_repeat = ready_count == 0 && (!is_sleeping || linux_ready_count != 0);
    }
    for (size_t index = 0; index < entries.size(); ++index) {
        entries[index].revents = reportable[index].revents;
    }
    return ready_count;
}

} // namespace

bool kernel::is_full_broken_pipe(int fd) {
    struct stat status{};
    return fstat(fd, &status) == 0 && S_ISFIFO(status.st_mode) && status.st_dev == 0 &&
           get_readiness(fd, POLLOUT) == POLLERR;
}

bool kernel::is_named_fifo(int fd) {
    struct stat status{};
    return fstat(fd, &status) == 0 && S_ISFIFO(status.st_mode) && status.st_dev != 0;
}

extern "C" {

/// An anonymous pipe has no device.
int fstat(int fd, struct stat *status) noexcept {
    const int result = fd >= 0 ? fstatat(fd, "", status, AT_EMPTY_PATH) : fail(EBADF);
    struct statfs file_system{};
    if (result == 0 && S_ISFIFO(status->st_mode) && fstatfs(fd, &file_system) == 0 &&
        file_system.f_type == PIPEFS_MAGIC) {
        status->st_dev = 0;
    }
    return result;
}

/// The BSDs set no POLLERR for a socket, nor POLLOUT for a terminal that has hung up.
/// macOS has at most 10,240 entries (OPEN_MAX), and builds
/// poll() on the filters, so it does not report the end of a named FIFO.
int ppoll(pollfd *entries, nfds_t count, const timespec *timeout, const sigset_t *mask) {
    if (is_macos() && count > 10240) {
        return fail(EINVAL);
    }
    int ready_count = is_openbsd() ? call_openbsd_ppoll({entries, count}, timeout, mask)
                                   : linux_ppoll(entries, count, timeout, mask);
    for (pollfd &entry : std::span(entries, ready_count > 0 ? count : 0)) {
        struct stat status{};
        if ((entry.revents & (POLLERR | POLLHUP)) == 0 || fstat(entry.fd, &status) != 0) {
            continue;
        }
        if (S_ISSOCK(status.st_mode) && (entry.revents & POLLHUP) != 0) {
            entry.revents &= ~POLLERR;
        } else if (S_ISCHR(status.st_mode) && (entry.revents & POLLHUP) != 0) {
            entry.revents &= ~(POLLERR | POLLOUT);
        } else if (is_macos() && is_named_fifo(entry.fd)) {
            entry.revents &= ~(POLLERR | POLLHUP);
            ready_count -= entry.revents == 0 ? 1 : 0;
        }
    }
    return ready_count;
}

int poll(pollfd *entries, nfds_t count, int milliseconds) {
    const timespec timeout{milliseconds / 1000, milliseconds % 1000 * 1'000'000L};
    return ppoll(entries, count, milliseconds < 0 ? nullptr : &timeout, nullptr);
}

/// An ignored signal is announced and then discarded, even while it is blocked. XNU also announces
/// a signal before it makes it pending, and makes a blocked one pending for the first thread.
int kill(pid_t pid, int signo) noexcept {
    const bool is_imitated = pid == getpid() && signo != 0 && is_blocked(signo) &&
                             (is_ignored(signo) || doubles.signal_delay_ns != 0 ||
                              doubles.pends_signals_on_first_thread);
    if (!is_imitated) {
        return call_linux_kill(pid, signo);
    }
    first_thread_signal = doubles.pends_signals_on_first_thread ? signo : 0;
    delayed_signal = doubles.signal_delay_ns != 0 ? signo : 0;
    announce_signal(signo);
    if (is_ignored(signo) || doubles.pends_signals_on_first_thread) {
        return 0;
    }
    sleep_for(doubles.signal_delay_ns);
    return delayed_signal.exchange(0) == signo
               ? send_unannounced(signo, [&] { return call_linux_kill(pid, signo); })
               : 0;
}

int sigwait(const sigset_t *set, int *signo) {
    if (first_thread_signal != 0 && sigismember(set, first_thread_signal) == 1) {
        *signo = std::exchange(first_thread_signal, 0);
        return 0;
    }
    return linux_sigwait(set, signo);
}

int pthread_main_np() {
    return gettid() == getpid() ? 1 : 0;
}

/// XNU does not announce a signal that is sent to one thread. The first thread has one set of
/// pending signals, so a delayed kill() that resumes now merges with `signo`.
int pthread_kill(pthread_t thread, int signo) noexcept {
    if (int expected = signo; pthread_main_np() != 0 && thread == pthread_self()) {
        delayed_signal.compare_exchange_strong(expected, 0);
    }
    const auto send = [&] { return linux_pthread_kill(thread, signo); };
    return is_macos() && thread == pthread_self() && is_blocked(signo)
               ? send_unannounced(signo, send)
               : send();
}

int raise(int signo) noexcept {
    return pthread_kill(pthread_self(), signo);
}

/// NOTE_EXIT fires before the child can be waited for.
int waitid(idtype_t type, id_t id, siginfo_t *info, int options) {
    if ((options & WNOHANG) != 0 && doubles.exit_lag > 0) {
        --doubles.exit_lag;
        return 0;
    }
    return static_cast<int>(syscall(SYS_waitid, type, id, info, options, nullptr));
}

/// Reaping cancels a pending SIGCHLD.
pid_t wait4(pid_t pid, int *status, int options, rusage *usage) noexcept {
    const auto reaped = static_cast<pid_t>(syscall(SYS_wait4, pid, status, options, usage));
    if (reaped > 0) {
        sigset_t set;
        sigemptyset(&set);
        sigaddset(&set, SIGCHLD);
        const timespec timeout{};
        sigtimedwait(&set, nullptr, &timeout);
    }
    return reaped;
}

/// A zombie has no process group.
pid_t getpgid(pid_t pid) noexcept {
    siginfo_t info{};
    syscall(SYS_waitid, P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT, nullptr);
    return info.si_pid != 0 ? fail(ESRCH) : static_cast<pid_t>(syscall(SYS_getpgid, pid));
}

/// OpenBSD forks without the fork handlers, and returns before the child has called exec.
int posix_spawnp(pid_t *pid, const char *file, const posix_spawn_file_actions_t *actions,
                 const posix_spawnattr_t *attributes, char *const *arguments,
                 char *const *environment) {
    short flags = 0;
    sigset_t mask;
    if (attributes != nullptr) {
        posix_spawnattr_getflags(attributes, &flags);
        posix_spawnattr_getsigmask(attributes, &mask);
    }
    if (actions != nullptr || (flags & ~POSIX_SPAWN_SETSIGMASK) != 0) {
        panic("posix_spawnp() imitates only POSIX_SPAWN_SETSIGMASK");
    }
    *pid = _Fork();
    if (*pid == 0) {
        sigprocmask(SIG_SETMASK, flags != 0 ? &mask : nullptr, nullptr);
        sleep_for(20'000'000);
        execvpe(file, arguments, environment);
        _exit(127);
    }
    return *pid < 0 ? errno : 0;
}

} // extern "C"
