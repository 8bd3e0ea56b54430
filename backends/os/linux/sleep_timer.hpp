// A sleep with a timeout starts and cancels a kernel timer, which is an eighth of its cost. In a
// server, most sleeps end with an event long before the timeout. So one timerfd in the epoll
// instance can limit many sleeps that have no timeout of their own. It may wake one of them early.
#pragma once

#include "backends/os/linux/timerfd.hpp"

#include <sys/epoll.h>

namespace php_poll::system {

class SleepTimer {
public:
    /// Returns -1 while closed. The timer's events have fd -1, too.
    int get_fd() const { return timer_.get(); }

    /// Returns the timeout for a sleep on `epoll` that must end within `timeout`: `forever` if the
    /// timer will end that sleep in time. Any failure leaves `timeout` unchanged.
    Duration replace_timeout(const OwnedFd &epoll, Duration timeout) {
        const Instant start = now();
        if (deadline_ > start && deadline_ - start <= timeout) {
            return forever;
        }
        if (timeout <= margin || ++sleep_count_ <= min_sleep_count) {
            return timeout;
        }
        sleep_count_ = 0;
        const Instant deadline = add_saturating(start, timeout - margin);
        deadline_ = arm(epoll, deadline) ? deadline : 0;
        return deadline_ != 0 ? forever : timeout;
    }

    /// Call this after a sleep that reached its timeout, for which the timer would be a loss.
    void record_timeout() { sleep_count_ = 0; }

    void close() {
        timer_.close();
        deadline_ = 0;
    }

private:
    /// Makes arming the timer, and one early wakeup, cheap in comparison.
    static constexpr unsigned min_sleep_count = 32;

    /// The timer is this early, because `start` plus `timeout` varies a little for one deadline.
    static constexpr Duration margin = 5'000;

    [[gnu::noinline]] Result<> arm(const OwnedFd &epoll, Instant deadline) {
        if (!timer_.is_open()) {
            PHP_POLL_TRY(open_timerfd(timer_));
            // Edge-triggered, so that an expired timer needs no read().
            epoll_event event{EPOLLIN | EPOLLET, {.u64 = UINT64_MAX}};
            const Result<> added =
                check_syscall(epoll_ctl(epoll.get(), EPOLL_CTL_ADD, timer_.get(), &event));
            if (!added) {
                close();
                return added;
            }
        }
        return arm_timerfd(timer_, deadline);
    }

    OwnedFd timer_;
    Instant deadline_ = 0;     // the timer is armed if this is in the future
    unsigned sleep_count_ = 0; // with their own timeout, since the latest that reached it
};

} // namespace php_poll::system
