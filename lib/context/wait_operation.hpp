// One wait, on the stack. It collects due timers, then user-space sources, then backend events.
#pragma once

#include "lib/context/backend_poller.hpp"

namespace php_poll {

/// The callback of php_poll_set_interrupt_check().
struct InterruptCheck {
    bool (*function)(bool interrupted, void *arg) = nullptr;
    void *arg = nullptr;

    explicit operator bool() const { return function != nullptr; }
    bool is_pending(bool was_interrupted) const { return function(was_interrupted, arg); }
};

/// What a context keeps from one wait to the next.
struct WaitState {
    uint64_t last_wait_id = 0;
    FairnessQuota timer_quota;
    FairnessQuota user_space_quota;
    unsigned polls_to_skip = 0;
    unsigned poll_backoff = 0; // doubles after a wasted poll, and halves after any other
    InterruptCheck interrupt_check;
    UnreadEvents unread_events;
};

class WaitOperation : NonCopyable {
public:
    /// `reads_ahead` is set by php_poll_next_event().
    WaitOperation(Lifecycle &lifecycle, WatcherSet &watchers, TimerQueue &timers, WaitState &state,
                  std::span<php_poll_event> entries, Duration timeout, bool reads_ahead)
        : watchers_(watchers), timers_(timers), state_(state),
          poller_(lifecycle, watchers, state.unread_events, {entries, ++state.last_wait_id},
                  reads_ahead),
          timeout_(timeout) {}

    size_t get_event_count() { return get_buffer().size(); }

    /// Collects events, and blocks until there is one or the timeout expires. Returns early if
    /// needs_recovery(); call it again after the recovery if the result is still empty.
    Result<> run();

    bool needs_recovery() { return poller_.needs_recovery(); }

    /// For php_poll_next_event(): returns true if the previous wait had found another event.
    bool take_unread_event();

    /// For php_poll_next_event(), after run(): allows each due timer and each user-space source one
    /// call of take_unread_event().
    void record_unread_sources();

private:
    RegistrationTable &get_table() { return watchers_.registrations; }
    EventBuffer &get_buffer() { return poller_.get_buffer(); }

    /// After a collection: whether it stopped early. The wait then polls and collects in turn, so
    /// that it neither delays an fd's event nor times out while a timer is due.
    bool may_have_due_timers() const { return now_ != 0 && timers_.get_earliest_bound() <= now_; }

    bool should_poll_before_blocking();
    Result<> poll_without_blocking();
    [[gnu::noinline, gnu::flatten]] Result<> wait_until_deadline();
    Result<> wait_blocking(Duration timeout);
    Result<> process_events(const Result<std::span<php_poll_event>> &backend_events);
    [[gnu::noinline]] Result<> finish_interrupted();
    void collect_user_space_sources(size_t max_count);
    void fill_remaining_capacity(bool may_have_user_space_events);

    WatcherSet &watchers_;
    TimerQueue &timers_;
    WaitState &state_;
    BackendPoller poller_;
    const Duration timeout_;
    Instant deadline_ = 0; // 0 until the wait first blocks
    Instant now_ = 0;      // 0 until the clock is needed
};

} // namespace php_poll
