// The state machine of a context. docs/architecture.md has the table of transitions.
#pragma once

#include "lib/platform/system.hpp"

namespace php_poll {

enum class ContextState : uint8_t {
    uninitialized,
    ready,
    rebuilding,         // the kernel queue is being replaced to remove stale registrations
    forked,             // the kernel queue and the library's fds are being opened again
    in_handle_callback, // Handle::read_events() is running inside a wait
    destroying,         // the destructor is releasing handles, whose `cleanup` may call the library
};

class Lifecycle {
public:
    /// One comparison, for every entry point: the state is `ready` and the process has not forked.
    bool is_ready() const { return ready_generation_ == system::fork_generation; }

    ContextState get_state() const { return state_; }

    /// Whether a handle's code may be running, and must not add, modify or wait.
    bool is_in_callback() const {
        return state_ == ContextState::in_handle_callback || state_ == ContextState::destroying;
    }

    void set_state(ContextState state) {
        state_ = state;
        ready_generation_ = state == ContextState::ready ? fd_generation_ : 0;
    }

    /// True in a forked child until record_fork_generation(): the context's fds have been closed.
    bool has_forked() const { return fd_generation_ != system::fork_generation; }

    /// Call before opening fds, so that a fork() from a signal handler meanwhile is detected.
    void record_fork_generation() { fd_generation_ = system::fork_generation; }

private:
    uint32_t ready_generation_ = 0; // 0 unless the state is `ready`
    uint32_t fd_generation_ = 0;
    ContextState state_ = ContextState::uninitialized;
};

} // namespace php_poll
