#include "lib/context/wait_operation.hpp"

namespace php_poll {
namespace {

constexpr unsigned min_poll_backoff = 7;
constexpr unsigned max_poll_backoff = 255;

} // namespace

Result<> WaitOperation::run() {
    get_table().flush(timers_.get_armed_count() != 0);
    if (system::is_signal_source_inexact && watchers_.has_signal_watchers()) {
        watchers_.prepare_signal_handles();
    }
    now_ = 0;
    if (timers_.get_armed_count() != 0 && system::may_be_expired(timers_.get_earliest_bound())) {
        now_ = system::now();
        state_.timer_quota.apply(
            get_buffer(), [this](size_t quota) { get_buffer().add_timers(timers_, now_, quota); });
    }
    bool was_quota_reached = false;
    if (!watchers_.user_space_sources.empty()) {
        state_.user_space_quota.apply(get_buffer(), [&](size_t quota) {
            const size_t max_size = get_buffer().size() + quota;
            collect_user_space_sources(quota);
            was_quota_reached = get_buffer().size() == max_size;
        });
    }
    if (get_buffer().get_free_count() == 0) {
        return {};
    }
    if (state_.unread_events.has_backend_events()) [[unlikely]] {
        if (poller_.translate_unread_events() || needs_recovery()) {
            return {};
        }
    }
    const bool may_block = timeout_ != 0 && get_buffer().empty();
    if (!may_block || should_poll_before_blocking()) {
        if (const Result<> polled = poll_without_blocking(); !polled) {
            // Sources that are always ready must not hide a persistent error of the backend.
            if (!get_buffer().empty()) {
                state_.timer_quota.skip_next_wait();
                state_.user_space_quota.skip_next_wait();
            }
            return polled;
        }
        fill_remaining_capacity(was_quota_reached);
        if (!get_buffer().empty() || (!may_block && !may_have_due_timers())) {
            state_.poll_backoff /= 2;
            return {};
        }
        state_.polls_to_skip = state_.poll_backoff =
            std::clamp(2 * state_.poll_backoff + 1, min_poll_backoff, max_poll_backoff);
        now_ = 0; // the poll may have run a handle's code, which takes time and can arm timers
    }
    return wait_until_deadline();
}

/// A poll with timeout 0 avoids a clock read, a kernel timer and the notify handles' waiter counts
/// when events are pending. In an idle loop it is a wasted system call, so this returns false for
/// poll_backoff waits after such a poll returned no events.
bool WaitOperation::should_poll_before_blocking() {
    if (state_.polls_to_skip == 0) {
        return true;
    }
    --state_.polls_to_skip;
    return false;
}

Result<> WaitOperation::poll_without_blocking() {
    // With timers alone, the kernel is needed only to block, or to reset the wakeup timer.
    if (get_table().get_watched_count() == 0 && !get_table().is_immediate()) [[unlikely]] {
        return {};
    }
    return process_events(poller_.fetch_events(0, nullptr));
}

Result<> WaitOperation::wait_until_deadline() {
    if (now_ == 0 && (timeout_ != forever || timers_.get_armed_count() != 0)) {
        now_ = system::now();
    }
    if (deadline_ == 0) {
        deadline_ = add_saturating(now_, timeout_);
    }
    while (!needs_recovery()) {
        if (watchers_.removals.has_untaken_watchers() && !may_have_due_timers()) [[unlikely]] {
            return finish_interrupted();
        }
        get_table().flush(timers_.get_armed_count() != 0);
        const Instant wakeup_time = std::min(deadline_, timers_.get_next_deadline());
        PHP_POLL_TRY(wait_blocking(get_time_until(wakeup_time, now_)));
        if (timers_.get_armed_count() != 0 || (get_buffer().empty() && deadline_ != never)) {
            now_ = system::now();
        }
        fill_remaining_capacity(true);
        if (!get_buffer().empty() || (now_ >= deadline_ && !may_have_due_timers())) {
            break;
        }
    }
    return {};
}

/// One blocking call of the backend, which may return early and without events.
Result<> WaitOperation::wait_blocking(Duration timeout) {
    std::optional<system::SignalBlockGuard> guard;
    if ((state_.interrupt_check || get_table().is_rebuilding()) && timeout != 0) {
        guard.emplace();
        if (state_.interrupt_check && state_.interrupt_check.is_pending(false)) {
            guard.reset();
            return finish_interrupted();
        }
    }
    const bool is_source_ready = watchers_.user_space_sources.add_waiters();
    const auto backend_events =
        poller_.fetch_events(is_source_ready ? 0 : timeout, guard ? &*guard : nullptr);
    watchers_.user_space_sources.remove_waiters();
    guard.reset();

    const Result<> result = process_events(backend_events);
    // If the library's own signal handler caused EINTR, its signal is an event.
    return has_error(result, PHP_POLL_ERR_INTERRUPTED) && watchers_.has_signal_watchers()
               ? finish_interrupted()
               : result;
}

/// Ignores EINTR if there is an interrupt check and it reports nothing pending.
Result<> WaitOperation::process_events(const Result<std::span<php_poll_event>> &backend_events) {
    if (!backend_events) [[unlikely]] {
        const bool is_ignored = has_error(backend_events, PHP_POLL_ERR_INTERRUPTED) &&
                                state_.interrupt_check && !state_.interrupt_check.is_pending(true);
        return is_ignored ? Result<>() : Failure(backend_events.error());
    }
    return poller_.process_events(*backend_events);
}

/// Fails with INTERRUPTED, which the caller reports only if this last poll finds no event.
Result<> WaitOperation::finish_interrupted() {
    if (!needs_recovery()) {
        std::ignore = poll_without_blocking();
    }
    return fail(PHP_POLL_ERR_INTERRUPTED, EINTR);
}

void WaitOperation::collect_user_space_sources(size_t max_count) {
    watchers_.user_space_sources.collect(get_buffer(), get_table(), max_count);
}

/// Gives the capacity that the backend did not use to the sources that a quota had limited.
void WaitOperation::fill_remaining_capacity(bool may_have_user_space_events) {
    if (may_have_user_space_events) {
        collect_user_space_sources(get_buffer().get_free_count());
    }
    if (now_ != 0) {
        get_buffer().add_timers(timers_, now_, get_buffer().get_free_count());
    }
}

bool WaitOperation::take_unread_event() {
    UnreadEvents &unread = state_.unread_events;
    if (unread.timer_quota != 0) {
        get_buffer().add_first_timer(timers_, unread.timer_cutoff);
        unread.timer_quota = get_buffer().empty() ? 0 : unread.timer_quota - 1;
    }
    if (unread.user_space_quota != 0 && get_buffer().empty()) {
        collect_user_space_sources(1);
        unread.user_space_quota = get_buffer().empty() ? 0 : unread.user_space_quota - 1;
    }
    return !get_buffer().empty() || poller_.translate_unread_events();
}

void WaitOperation::record_unread_sources() {
    UnreadEvents &unread = state_.unread_events;
    unread.timer_cutoff = now_;
    unread.timer_quota = timers_.get_armed_count();
    unread.user_space_quota = watchers_.user_space_sources.size();
}

} // namespace php_poll
