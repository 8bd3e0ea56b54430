#include "backends/common/event_bits.hpp"
#include "backends/os/linux/sleep_timer.hpp"
#include "backends/os/linux/timerfd.hpp"
#include "backends/os/posix/cancellation.hpp"
#include "backends/os/posix/file_type.hpp"
#include "backends/os/posix/ppoll.hpp"
#include "backends/registry.hpp"

#include <cstring>
#include <sys/epoll.h>
#include <sys/syscall.h>
#include <unistd.h>

#ifndef SYS_epoll_pwait2
#define SYS_epoll_pwait2 (-1) // kernel headers before 5.11: the call fails with ENOSYS
#endif

namespace php_poll {
namespace {

using system::OwnedFd;
using system::SignalBlockGuard;
using EpollBits = EventBits<EPOLLIN, EPOLLOUT, EPOLLERR, EPOLLHUP, EPOLLRDHUP, EPOLLPRI>;

constinit std::atomic<bool> has_epoll_pwait2{true};

/// A cancellation point, like the other waits. musl and glibc before 2.35 have no wrapper.
int call_epoll_pwait2(int epoll_fd, epoll_event *events, int capacity, Duration timeout,
                      const sigset_t *mask) {
    struct KernelTimespec {
        int64_t tv_sec, tv_nsec;
    };
    const auto kernel_timeout = to_timespec<KernelTimespec>(system::subtract_timer_slack(timeout));
    return system::call_cancellable([&] {
        return static_cast<int>(syscall(SYS_epoll_pwait2, epoll_fd, events, capacity,
                                        &kernel_timeout, mask, size_t{_NSIG / 8}));
    });
}

/// Before Linux 5.11, and under some seccomp filters, `timeout` is rounded up to milliseconds.
Result<size_t> call_epoll_wait(const OwnedFd &epoll, epoll_event *events, int capacity,
                               Duration timeout, const SignalBlockGuard *guard) {
    if (timeout == 0) {
        return check_count(epoll_wait(epoll.get(), events, capacity, 0));
    }
    const sigset_t *mask = SignalBlockGuard::get_sleep_mask(guard);
    if (timeout != forever && has_epoll_pwait2.load(std::memory_order_relaxed)) {
        const int count = call_epoll_pwait2(epoll.get(), events, capacity, timeout, mask);
        if (count >= 0 || (errno != ENOSYS && errno != EPERM)) {
            return check_count(count);
        }
        has_epoll_pwait2.store(false, std::memory_order_relaxed);
    }
    return check_count(epoll_pwait(epoll.get(), events, capacity, to_milliseconds(timeout), mask));
}

/// Only a seccomp filter can fail with EPERM for fds that are not open.
bool is_refused_by_filter(int operation) {
    epoll_event event{};
    return epoll_ctl(-1, operation, -1, &event) != 0 && errno == EPERM;
}

[[gnu::noinline]] Failure translate_epoll_ctl_errno(const OwnedFd &epoll, int operation, int fd) {
    if (!epoll.is_open()) { // a signal handler has forked; EBADF would mean that `fd` is closed
        return fail(PHP_POLL_ERR_INTERRUPTED, EINTR);
    }
    switch (const int error = errno) {
    case EEXIST: // the common result when a removed fd is added again
        return fail(PHP_POLL_ERR_EXISTS, error);
    case ELOOP: // epoll instances that watch each other, or are nested too deep
        return fail(PHP_POLL_ERR_INVALID, error);
    case ENOSYS: // from a seccomp filter
        return fail(PHP_POLL_ERR_PERMISSION, error);
    case EPERM: { // from epoll for a file without poll support, or from a seccomp filter
        const mode_t type = get_file_type(fd);
        const bool is_refused = type == 0 || type == S_IFSOCK || type == S_IFIFO ||
                                (operation == EPOLL_CTL_MOD && is_refused_by_filter(operation));
        return fail(is_refused ? PHP_POLL_ERR_PERMISSION : PHP_POLL_ERR_NOSUPPORT, error);
    }
    default:
        return fail_with_errno(error);
    }
}

Result<> call_epoll_ctl(const OwnedFd &epoll, int operation, const Interest &interest) {
    epoll_event event{};
    event.events = EpollBits::to_kernel(interest.events) |
                   ((interest.events & PHP_POLL_ET) != 0 ? uint32_t{EPOLLET} : 0) |
                   ((interest.events & PHP_POLL_ONESHOT) != 0 ? uint32_t{EPOLLONESHOT} : 0);
    event.data.u64 = uint64_t{interest.generation} << 32 | static_cast<uint32_t>(interest.fd);
    if (epoll_ctl(epoll.get(), operation, interest.fd, &event) != 0) {
        return translate_epoll_ctl_errno(epoll, operation, interest.fd);
    }
    return {};
}

Result<> open_epoll(OwnedFd &epoll) {
    return epoll.adopt(epoll_create1(EPOLL_CLOEXEC));
}

class Epoll final : public Backend {
public:
    Result<> open() override {
        sleep_timer_.close();
        if (outer_epoll_.is_open()) {
            std::ignore = call_epoll_ctl(outer_epoll_, EPOLL_CTL_DEL, {epoll_.get(), 0});
        }
        Result<> opened = open_epoll(epoll_);
        if (has_error(opened, PHP_POLL_ERR_TOOBIG) && epoll_.is_open()) {
            epoll_.close();
            opened = open_epoll(epoll_);
        }
        return opened && outer_epoll_.is_open() ? add_to_outer_epoll(epoll_) : opened;
    }

    Result<> add(const Interest &interest) override {
        return change_interest(EPOLL_CTL_ADD, interest);
    }

    Result<> modify(const Interest &interest) override {
        return change_interest(EPOLL_CTL_MOD, interest);
    }

    Result<> remove(int fd) override { return change_interest(EPOLL_CTL_DEL, {fd, 0}); }

    /// EPOLL_CTL_ADD is the only operation that leaves an existing registration unchanged.
    Result<bool> is_registered(int fd) override {
        const Result<> added = add({fd, 0});
        if (added) {
            std::ignore = remove(fd);
            return false;
        }
        switch (added.error().code) {
        case PHP_POLL_ERR_EXISTS:
            return true;
        case PHP_POLL_ERR_INVALID:
        case PHP_POLL_ERR_NOSUPPORT:
            return false;
        default:
            return Failure(added.error());
        }
    }

    /// The kernel writes into `events` directly, and its entries are widened from last to first.
    Result<size_t> wait(std::span<php_poll_event> events, Duration timeout,
                        const SignalBlockGuard *guard) override {
        static_assert(sizeof(epoll_event) <= sizeof(php_poll_event));
        auto *bytes = reinterpret_cast<char *>(events.data());
        const auto capacity = std::min(events.size(), INT_MAX / sizeof(epoll_event));
        // In an embedded context, an early wakeup would reach the outer loop.
        if (timeout != 0 && timeout != forever && !outer_epoll_.is_open()) {
            timeout = sleep_timer_.replace_timeout(epoll_, timeout);
        }
        const Result<size_t> count = call_epoll_wait(epoll_, reinterpret_cast<epoll_event *>(bytes),
                                                     static_cast<int>(capacity), timeout, guard);
        if (count == 0U && timeout != 0) {
            sleep_timer_.record_timeout();
        }
        for (size_t index = count.value_or(0); index-- != 0;) {
            epoll_event event;
            std::memcpy(&event, bytes + index * sizeof event, sizeof event);
            events[index] = make_backend_event(static_cast<int>(event.data.u64),
                                               static_cast<uint32_t>(event.data.u64 >> 32),
                                               EpollBits::from_kernel(event.events));
        }
        return count;
    }

    Result<> deliver_signals(const SignalBlockGuard &guard) override {
        constexpr timespec zero_timeout{}; // epoll_pwait() would not check for signals
        return check_syscall(
            ppoll(nullptr, 0, &zero_timeout, SignalBlockGuard::get_sleep_mask(&guard)));
    }

    Result<int> get_pollable_fd() override {
        if (const Result<> opened = outer_epoll_.is_open() ? Result<>() : open_outer_epoll();
            !opened) {
            outer_epoll_.close();
            wakeup_timer_.close();
            return Failure(opened.error());
        }
        return outer_epoll_.get();
    }

    Result<> arm_wakeup(Instant deadline) override {
        if (deadline == wakeup_deadline_) {
            return {};
        }
        PHP_POLL_TRY(system::arm_timerfd(wakeup_timer_, deadline));
        wakeup_deadline_ = deadline;
        return {};
    }

private:
    Result<> change_interest(int operation, const Interest &interest) {
        // If the timer has the fd, the caller's file was closed.
        return interest.fd != sleep_timer_.get_fd() ? call_epoll_ctl(epoll_, operation, interest)
                                                    : fail_with_errno(EBADF);
    }

    Result<> add_to_outer_epoll(const OwnedFd &fd) {
        return call_epoll_ctl(outer_epoll_, EPOLL_CTL_ADD, {fd.get(), PHP_POLL_READ});
    }

    Result<> open_outer_epoll() {
        sleep_timer_.close();
        PHP_POLL_TRY(system::open_timerfd(wakeup_timer_));
        // Tests timerfd_settime() now, because php_poll_timer_add() cannot report its failure.
        wakeup_deadline_ = 0;
        PHP_POLL_TRY(arm_wakeup(never));
        PHP_POLL_TRY(open_epoll(outer_epoll_));
        PHP_POLL_TRY(add_to_outer_epoll(wakeup_timer_));
        return add_to_outer_epoll(epoll_);
    }

    OwnedFd epoll_;
    OwnedFd outer_epoll_; // the pollable fd, which stays the same when epoll_ is rebuilt
    system::SleepTimer sleep_timer_;
    OwnedFd wakeup_timer_;
    Instant wakeup_deadline_ = never;
};

} // namespace

constinit const BackendCapabilities epoll_capabilities{
    .type = PHP_POLL_BACKEND_EPOLL,
    .create = [](uint32_t /*context_flags*/) -> Backend * { return new Epoll; },
    .has_edge_triggering = true,
    .has_priority = true,
    .has_sources = true,
    .has_one_shot = true,
    .has_stale_registrations = true,
};

} // namespace php_poll
