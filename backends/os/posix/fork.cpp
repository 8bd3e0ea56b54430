// The fork handlers, and the two things that they act on: the process lock and the owned fds.
#include "backends/config.hpp"
#include "lib/platform/sources.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <unistd.h>
#include <utility>

#ifdef PHP_POLL_USE_KQUEUE
#include "backends/common/kevent_batch.hpp"
#endif

namespace php_poll::system {

constinit uint32_t fork_generation = 1;
constinit std::atomic<uint32_t> fork_count{1}; // not in .bss: each page written after a fork faults

namespace {

// The lock is not a pthread mutex, because fork() may be called by a signal handler that
// interrupted the lock's owner. The fork handlers detect that only if locking and recording the
// owner are one atomic step.
constinit struct {
    std::atomic<pthread_t> lock_owner;
    unsigned nested_fork_count = 0; // fork() calls in progress that interrupted the lock's owner
    std::atomic<bool> has_inherited_fds{false}; // set in the child of such a fork()
    IntrusiveList<OwnedFd> owned_fds;
    void (*child_callback)() = nullptr;
    sigset_t mask_before_fork{}; // if there is a `child_callback`
} shared;

#ifdef __APPLE__
// macOS never removes fork handlers, so dlclose() must not unmap this code. dyld does not unload an
// image that has a thread-local variable.
[[gnu::used]] constinit thread_local char unload_blocker = 0;
#endif

// 0, then the pid of the process that is calling pthread_atfork(), then `handlers_installed`.
// Unlike pthread_once(), this retries after a failure, and a child never waits for a thread
// that exists only in its parent.
constinit std::atomic<pid_t> installation_state{0};
constexpr pid_t handlers_installed = -1;

/// Returns false if the calling thread holds the lock already.
bool acquire_lock() {
    const pthread_t self = pthread_self();
    if (shared.lock_owner.load(std::memory_order_relaxed) == self) {
        return false;
    }
    for (pthread_t none{}; !shared.lock_owner.compare_exchange_strong(none, self); none = {}) {
        const ErrnoGuard errno_guard;
        constexpr timespec retry_interval = to_timespec(millisecond / 100);
        nanosleep(&retry_interval, nullptr);
    }
    return true;
}

void release_lock() {
    shared.lock_owner.store(pthread_t{}, std::memory_order_release);
}

#ifdef PHP_POLL_USE_LINUX_SOURCES

// Before Linux 6.9, fstat() cannot tell a pidfd from other files. So a kept fd is marked through
// F_SETSIG, which is inert without O_ASYNC, with a signal that no program would choose for I/O. The
// marker varies with the generation, because a child's new pidfd may replace one that it closed.

/// Returns the marker, or 0 on failure.
uint8_t mark_file(int fd) {
    const auto marker = static_cast<uint8_t>(SIGILL + fork_generation % (SIGFPE - SIGILL + 1));
    return fcntl(fd, F_SETSIG, marker) == 0 ? marker : 0;
}

bool has_marker(int fd, uint8_t marker) {
    const ErrnoGuard errno_guard;
    return fcntl(fd, F_GETSIG) == marker;
}

#else

uint8_t mark_file(int /*fd*/) {
    return 0;
}

bool has_marker(int /*fd*/, uint8_t /*marker*/) {
    return false;
}

#endif

} // namespace

/// The caller holds the lock.
void close_inherited_fds() {
    const ErrnoGuard errno_guard;
    shared.has_inherited_fds = false;
    while (!shared.owned_fds.empty()) {
        OwnedFd &owned = shared.owned_fds.pop_front();
        const int fd = owned.fd_.exchange(-1);
        if (owned.on_fork_ == OwnedFd::OnFork::keep && owned.file_marker_ == 0) {
            owned.file_marker_ = mark_file(fd);
        }
        if (owned.file_marker_ != 0) {
            owned.kept_fd_ = fd;
        } else if (owned.is_inherited_) {
            ::close(fd);
        }
    }
}

namespace {

void prepare_fork() {
    if (!acquire_lock()) {
        ++shared.nested_fork_count;
    }
    if (shared.child_callback != nullptr) {
        sigset_t all_signals;
        sigfillset(&all_signals);
        pthread_sigmask(SIG_BLOCK, &all_signals, &shared.mask_before_fork);
    }
}

/// Restores the mask at the end of the scope, so that pending signals find the lock released.
class ForkMaskGuard {
public:
    ~ForkMaskGuard() {
        if (is_blocked_) {
            pthread_sigmask(SIG_SETMASK, &mask_, nullptr);
        }
    }

private:
    const bool is_blocked_ = shared.child_callback != nullptr;
    const sigset_t mask_ = shared.mask_before_fork;
};

void finish_fork_in_parent() {
    const ForkMaskGuard mask_guard;
    fork_count.fetch_add(1, std::memory_order_relaxed);
    if (shared.nested_fork_count != 0) {
        --shared.nested_fork_count;
    } else {
        release_lock();
    }
}

void finish_fork_in_child() {
    const ForkMaskGuard mask_guard;
    ++fork_generation;
    if (shared.child_callback != nullptr) {
        shared.child_callback();
    }
    installation_state = handlers_installed;
    if (shared.nested_fork_count != 0) {
        // `owned_fds` may be half updated, so the interrupted ProcessLock closes them.
        --shared.nested_fork_count;
        shared.has_inherited_fds = true;
    } else {
        close_inherited_fds();
        release_lock();
    }
}

Result<> install_fork_handlers() {
    for (pid_t state = 0; (state = installation_state) != handlers_installed; sched_yield()) {
        if (state != getpid() && installation_state.compare_exchange_strong(state, getpid())) {
            const int error =
                pthread_atfork(prepare_fork, finish_fork_in_parent, finish_fork_in_child);
            installation_state = error == 0 ? handlers_installed : 0;
            return error == 0 ? Result<>() : fail_with_errno(error);
        }
    }
    return {};
}

} // namespace

void set_fork_child_callback(void (*callback)()) {
    shared.child_callback = callback;
}

ProcessLock::ProcessLock() {
    std::ignore = install_fork_handlers(); // OwnedFd::adopt() reports a failure
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &previous_cancel_state_);
    is_outermost_ = acquire_lock();
}

ProcessLock::~ProcessLock() {
    if (is_outermost_) {
        release_lock();
    }
    while (is_outermost_ && shared.has_inherited_fds) [[unlikely]] {
        acquire_lock();
        close_inherited_fds();
        release_lock();
    }
    pthread_setcancelstate(previous_cancel_state_, &previous_cancel_state_);
}

int move_above_stdio(int fd) {
    if (fd < 0 || fd > STDERR_FILENO) [[likely]] {
        return fd;
    }
    const int duplicate = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    const int error = errno == EINVAL ? EMFILE : errno; // EINVAL: RLIMIT_NOFILE is at most 3
    ::close(fd);
    errno = error;
    return duplicate;
}

Result<> OwnedFd::adopt(int fd) {
    fd = move_above_stdio(fd);
    PHP_POLL_TRY(check_syscall(fd));
    if (const Result<> installed = install_fork_handlers(); !installed) {
        ::close(fd);
        return installed;
    }
    const ProcessLock lock;
    close();
#ifdef PHP_POLL_USE_KQUEUE
    is_inherited_ = !is_kqueue(fd);
#endif
    file_marker_ = 0;
    fd_ = fd;
    shared.owned_fds.push_back(*this);
    return {};
}

bool OwnedFd::reclaim() {
    if (kept_fd_ >= 0) [[unlikely]] {
        const ProcessLock lock;
        if (const int fd = std::exchange(kept_fd_, -1); has_marker(fd, file_marker_)) {
            fd_ = fd;
            shared.owned_fds.push_back(*this);
        }
    }
    return is_open();
}

void OwnedFd::close() {
    if (!reclaim()) {
        return;
    }
    const ErrnoGuard errno_guard;
    const ProcessLock lock;
    if (const int fd = fd_.exchange(-1); fd >= 0) { // a signal handler may have forked since
        IntrusiveList<OwnedFd>::remove(*this);
        ::close(fd);
    }
}

void for_each_owned_fd(void (*visit)(int fd, void *arg), void *arg) {
    const ProcessLock lock;
    for (const OwnedFd &owned : shared.owned_fds) {
        visit(owned.get(), arg);
    }
}

} // namespace php_poll::system
