// A context: it owns the parts in this directory, validates each call against its state, and
// recovers from a fork or rebuilds the kernel queue when that is due.
#pragma once

#include "lib/context/embedding.hpp"
#include "lib/context/wait_operation.hpp"

struct php_poll_ctx : php_poll::Allocated {
    template <typename T = void>
    using Result = php_poll::Result<T>;
    using Duration = php_poll::Duration;
    using Events = php_poll::Events;
    using Handle = php_poll::Handle;
    using Instant = php_poll::Instant;
    using Watcher = php_poll::Watcher;

    /// Returns null if memory is exhausted.
    static php_poll_ctx *create(const php_poll::BackendCapabilities &capabilities, uint32_t flags);

    /// Frees the context. From a removal callback, the wait that runs the callback frees it.
    void destroy();

    Result<> init();

    bool is_initialized() const {
        return lifecycle_.get_state() != php_poll::ContextState::uninitialized;
    }

    /// True in a forked child until the context's first recovery there.
    bool has_forked() const { return is_initialized() && lifecycle_.has_forked(); }

    size_t get_watcher_count() const { return watchers_.get_watcher_count(); }

    // Raw fds.
    Result<> add(int fd, Events events, void *data);
    Result<> modify(int fd, Events events, void *data);
    Result<> remove(int fd);
    Result<> set_events(int fd, Events events, void *data);

    // Handles.
    Result<> add(Handle &handle, Events events, void *data);
    bool try_add_again(Handle &handle, Events events, void *data);
    Result<> modify(Handle &handle, Events events, void *data);
    Result<> remove(Handle &handle);
    void invalidate(Watcher &watcher);
    void report_buffered_input(Watcher &watcher);
    php_poll::RemovalQueue &get_removal_queue() { return watchers_.removals; }

    void arm_timer(php_poll::Timer &timer, Instant deadline, Duration period, void *data) {
        timers.arm(timer, deadline, period, data);
        if (embedding_.needs_earlier_wakeup(deadline)) [[unlikely]] {
            advance_wakeup();
        }
    }

    /// Calls `visit` for each watcher and each timer.
    Result<> visit_all(void (*visit)(const php_poll_watcher_info *info, void *arg), void *arg);

    // Waiting. Both return the event count, or -1 with `last_error` set. They also return -1 if a
    // removal callback has destroyed the context.
    [[gnu::noinline]] int wait(std::span<php_poll_event> entries, Duration timeout);
    int get_next_event(php_poll_event &event, Duration timeout);

    void set_interrupt_check(php_poll::InterruptCheck check) {
        wait_state_.interrupt_check = check;
    }

    // Embedding.
    bool is_embedded() const { return embedding_.is_enabled(); }
    Result<int> get_pollable_fd();
    Result<Handle *> get_pollable_handle();

    /// Returns when a wait will next have work that no fd signals: 0 for now, or `never`.
    Instant get_next_work_time();

    const php_poll::BackendCapabilities &capabilities;
    php_poll::TimerQueue timers;
    php_poll::Error last_error;

private:
    php_poll_ctx(const php_poll::BackendCapabilities &backend_capabilities,
                 std::unique_ptr<php_poll::Backend> backend);
    ~php_poll_ctx();

    php_poll::Backend &get_backend() { return watchers_.registrations.get_backend(); }

    Result<> ensure_ready() { return lifecycle_.is_ready() ? Result<>() : recover(); }
    [[gnu::noinline]] Result<> recover();
    void reset_after_fork();
    [[gnu::noinline]] Result<> rebuild_backend();

    bool needs_validation(Events events) const;
    [[gnu::noinline]] Result<> validate_events(Events events);
    [[gnu::noinline]] Result<> validate_events(int fd, Events events);
    [[gnu::noinline]] Result<> validate_events(const Handle &handle, Events events);
    php_poll::Failure fail_not_found() const;
    void finish_change();

    [[gnu::noinline]] int take_event_or_wait(php_poll_event &event, Duration timeout);
    [[gnu::noinline]] int wait_for_next_event(php_poll_event &event, Duration timeout);

    // These return false, and change nothing, unless the next event is an unread one of their kind.
    bool try_take_raw_fd_event(php_poll_event &event);
    bool try_take_timer_event(php_poll_event &event);
    bool try_take_fd_event(php_poll_event &event);

    template <bool reads_ahead>
    int run_wait(std::span<php_poll_event> entries, Duration timeout);
    [[gnu::noinline]] bool dispatch_removal_callbacks();
    bool should_recover(php_poll::WaitOperation &operation, const Result<> &result);
    [[gnu::noinline]] Result<> recover_and_resume(php_poll::WaitOperation &operation);

    Result<> enable_embedding();
    [[gnu::noinline]] void advance_wakeup();
    [[gnu::noinline]] Result<> update_wakeup();

    php_poll::Lifecycle lifecycle_;
    php_poll::WatcherSet watchers_;
    php_poll::WaitState wait_state_;
    php_poll::Embedding embedding_;
};
