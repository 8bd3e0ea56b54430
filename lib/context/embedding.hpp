// A context inside another event loop. That loop blocks on the pollable fd, so work that only the
// library knows of (timers, user-space sources, invalidated watchers) must arm a wakeup timer.
#pragma once

#include "lib/handles/handle.hpp"
#include "lib/platform/backend.hpp"
#include "lib/registrations/pollable_fd_marker.hpp"

namespace php_poll {

class Embedding : NonCopyable {
public:
    bool is_enabled() const { return is_enabled_; }
    void enable() { is_enabled_ = true; }

    Result<int> get_pollable_fd(Backend &backend) {
        const Result<int> fd = backend.get_pollable_fd();
        marker_.set_fd(fd.value_or(-1));
        return fd;
    }

    /// Whether work at `deadline` needs an earlier wakeup. Between waits the wakeup timer only
    /// moves earlier, because an early wakeup costs no more than one empty wait.
    bool needs_earlier_wakeup(Instant deadline) const {
        return is_enabled_ && deadline < wakeup_deadline_;
    }

    Result<> arm_wakeup(Backend &backend, Instant deadline) {
        PHP_POLL_TRY(backend.arm_wakeup(deadline));
        wakeup_deadline_ = deadline;
        return {};
    }

    void reset_after_fork() { wakeup_deadline_ = never; }

    Handle *handle = nullptr; // of php_poll_ctx_handle(); the context holds a reference

private:
    bool is_enabled_ = false;
    Instant wakeup_deadline_ = never;
    PollableFdMarker marker_;
};

} // namespace php_poll
