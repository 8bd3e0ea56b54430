#pragma once

#include "lib/platform/system.hpp"

#include <port.h>

namespace php_poll {

/// As check_syscall(). EBADFD means that a watched fd is not open.
inline Result<> check_port_call(int return_value) {
    return return_value < 0 && errno == EBADFD ? fail(PHP_POLL_ERR_INVALID, EBADFD)
                                               : check_syscall(return_value);
}

/// Posts an event to a port at a deadline, which wakes an outer loop that watches the port.
class PortTimer : NonCopyable {
public:
    ~PortTimer() {
        if (is_open()) {
            timer_delete(timer_);
        }
    }

    /// A forked child inherits no timer.
    bool is_open() const { return fork_generation_ == system::fork_generation; }

    Result<> open(int port_fd) {
        port_notify_t target{port_fd, nullptr};
        sigevent notification{};
        notification.sigev_notify = SIGEV_PORT;
        notification.sigev_value.sival_ptr = &target;
        // A CLOCK_MONOTONIC timer may need the proc_clock_highres privilege.
        if (timer_create(CLOCK_MONOTONIC, &notification, &timer_) != 0 &&
            (errno != EPERM || timer_create(CLOCK_REALTIME, &notification, &timer_) != 0)) {
            return fail_with_errno();
        }
        fork_generation_ = system::fork_generation;
        port_fd_ = port_fd;
        deadline_ = never;
        has_user_event_ = false;
        return {};
    }

    Result<> arm(Instant deadline) {
        if (deadline == deadline_) {
            return {};
        }
        const Duration delay = get_time_until(deadline, system::now());
        itimerspec setting{}; // zero disarms the timer
        setting.it_value = to_timespec(deadline != never ? delay : 0);
        deadline_.reset();
        PHP_POLL_TRY(check_port_call(timer_settime(timer_, 0, &setting, nullptr)));
        PHP_POLL_TRY(delay == 0 ? post_now() : Result<>());
        deadline_ = deadline;
        return {};
    }

    Result<> post_now() {
        PHP_POLL_TRY(has_user_event_ ? Result<>()
                                     : check_port_call(port_send(port_fd_, 0, nullptr)));
        has_user_event_ = true;
        return {};
    }

    /// Called when a wait fetches a timer or user `event`. The next arm() cannot be skipped.
    void on_event_fetched(const port_event_t &event) {
        has_user_event_ = has_user_event_ && event.portev_source != PORT_SOURCE_USER;
        deadline_.reset();
    }

private:
    timer_t timer_{};
    int port_fd_ = -1;
    uint32_t fork_generation_ = 0;
    std::optional<Instant> deadline_;
    bool has_user_event_ = false;
};

} // namespace php_poll
