#include "lib/context/backend_poller.hpp"

namespace php_poll {

Result<std::span<php_poll_event>>
BackendPoller::fetch_events(Duration timeout, const system::SignalBlockGuard *guard) {
    if (get_table().is_rebuilding()) [[unlikely]] {
        get_table().advance_rebuild();
        // The steps replace a sleep, which a signal would have interrupted.
        if (std::exchange(timeout, 0) != 0) {
            PHP_POLL_TRY(get_table().get_backend().deliver_signals(*guard));
        }
    }
    return poll_backend(timeout, guard);
}

Result<std::span<php_poll_event>>
BackendPoller::poll_backend(Duration timeout, const system::SignalBlockGuard *guard) {
    std::span<php_poll_event> target = buffer_.get_free_entries();
    if (reads_ahead_) {
        const auto reserved = unread_events_.reserve(get_table().get_watched_count());
        is_reading_ahead_ = !reserved.empty();
        target = is_reading_ahead_ ? reserved : target;
    }
    if (const Result<int> closed_fd = get_table().apply_changes(); closed_fd != -1) [[unlikely]] {
        if (closed_fd) {
            report_closed_fd();
            return target.first(0);
        }
        // Failures alternate with polls, so that a refused change does not starve the other fds.
        change_result_ = Failure(closed_fd.error());
        if (get_table().should_report_change_failure()) {
            return Failure(closed_fd.error());
        }
        timeout = 0;
    }
    const Result<size_t> count = get_table().get_backend().wait(target, timeout, guard);
    PHP_POLL_TRY(count);
    was_fetch_full_ = *count == target.size();
    return target.first(*count);
}

/// Adds one ERROR entry, as the poll backend does for a closed fd. After a fork it was the
/// backend's own fd that was closed, and there is no entry.
void BackendPoller::report_closed_fd() {
    was_fetch_full_ = false;
    if (lifecycle_.is_ready()) {
        Watcher &watcher = *get_watcher(get_table().take_closed_registration());
        buffer_.add_watcher(get_table(), watcher, PHP_POLL_ERROR, true);
    }
}

Result<> BackendPoller::process_events(std::span<php_poll_event> backend_events) {
    stale_events_ = {};
    translate_events(backend_events);
    if (was_fetch_full_ && buffer_.get_free_count() != 0) [[unlikely]] {
        PHP_POLL_TRY(poll_remaining_capacity());
    }
    if (stale_events_.get_count() != 0 || get_table().is_rebuilding()) [[unlikely]] {
        handle_stale_events();
    }
    return change_result_;
}

/// A stale event keeps a wait from blocking, and an embedded context's pollable fd readable. So
/// only a wait that has other events can tolerate it.
void BackendPoller::handle_stale_events() {
    RegistrationTable &table = get_table();
    const size_t count = stale_events_.get_count();
    const bool is_tolerated = !buffer_.empty() && !table.is_immediate() &&
                              StaleTracker::is_tolerable(count, table.get_watched_count());
    if (count != 0 && !is_tolerated && !needs_recovery()) {
        table.start_rebuild(count);
    }
    if (count != 0 || !was_fetch_full_) {
        table.record_stale_event_count(count);
    }
}

/// The backend may have more events behind those that produced no entry. It may also repeat the
/// events of fds that the result contains, so those fds are marked meanwhile.
Result<> BackendPoller::poll_remaining_capacity() {
    Result<> result;
    size_t marked_count = 0;
    size_t attempt_count = 0;
    while (was_fetch_full_ && buffer_.get_free_count() != 0 && !needs_recovery() &&
           !stale_events_.has_completed_cycle() &&
           (had_unexpected_event_ ||
            (buffer_.empty() && attempt_count++ < get_table().get_watched_count()))) {
        mark_result(buffer_.get_used_entries().subspan(marked_count), true);
        marked_count = buffer_.size();
        const auto backend_events = poll_backend(0, nullptr);
        if (!backend_events) {
            result = Failure(backend_events.error());
            break;
        }
        translate_events(*backend_events);
    }
    mark_result(buffer_.get_used_entries().first(marked_count), false);
    return result;
}

void BackendPoller::mark_result(std::span<const php_poll_event> entries, bool is_in_result) {
    for (const php_poll_event &entry : entries) {
        if (Registration *registration = get_table().find(entry.fd)) {
            registration->is_in_result = is_in_result;
        }
    }
}

void BackendPoller::translate_events(std::span<php_poll_event> backend_events) {
    had_unexpected_event_ = false;
    if (is_reading_ahead_) {
        store_unread_events(backend_events);
        translate_unread_events();
        return;
    }
    for (const php_poll_event &backend_event : buffer_.add_in_place(get_table(), backend_events)) {
        Registration *registration = get_table().match(backend_event);
        if (registration == nullptr || !translate_event(backend_event, *registration))
            [[unlikely]] {
            handle_unexpected_event(backend_event);
        }
    }
}

void BackendPoller::store_unread_events(std::span<php_poll_event> backend_events) {
    size_t count = 0;
    for (const php_poll_event &backend_event : backend_events) {
        Registration *registration = get_table().match(backend_event);
        if (registration != nullptr && registration->state == Registration::armed) [[likely]] {
            registration->has_unread_event = true;
            backend_events[count++] = backend_event;
        } else {
            handle_unexpected_event(backend_event);
        }
    }
    unread_events_.commit(count);
}

bool BackendPoller::translate_unread_events() {
    const size_t initial_size = buffer_.size();
    while (unread_events_.has_backend_events() && buffer_.get_free_count() != 0) {
        const php_poll_event &backend_event = unread_events_.pop_backend_event();
        Registration *registration = get_table().match(backend_event);
        if (registration != nullptr && registration->has_unread_event) [[likely]] {
            translate_event(backend_event, *registration);
        } else {
            unread_events_.record_dropped_event();
        }
    }
    return buffer_.size() != initial_size;
}

/// Returns false if an earlier wait has disarmed `registration`.
bool BackendPoller::translate_event(const php_poll_event &backend_event,
                                    Registration &registration) {
    if (!registration.is_handle) {
        return translate_raw_fd_event(backend_event, registration);
    }
    auto *watcher = static_cast<Watcher *>(registration.data);
    const bool is_in_result = buffer_.contains(*watcher);
    if (registration.state == Registration::disarmed && !is_in_result) [[unlikely]] {
        return false;
    }
    if (watcher->handle->event == 0) {
        // After a refused change, the kernel has the previous mask.
        if (const Events revents =
                backend_event.revents & (watcher->events | PHP_POLL_ERROR | PHP_POLL_HUP)) {
            buffer_.add_watcher(get_table(), *watcher, revents, true);
        }
        return true;
    }
    if (watcher->handle->kind == Handle::Kind::process) {
        read_process_events(*watcher, backend_event.revents);
    } else if (!is_in_result) {
        read_handle_events(*watcher, backend_event.revents);
    }
    return true;
}

bool BackendPoller::translate_raw_fd_event(const php_poll_event &backend_event,
                                           Registration &registration) {
    if (registration.is_in_result) [[unlikely]] {
        merge_repeated_event(backend_event, registration);
        return true;
    }
    // Without lazy removal, this is the second entry of PHP_POLL_FLAG_RAW_EVENTS.
    if (registration.state == Registration::disarmed && get_table().is_lazy()) [[unlikely]] {
        return false;
    }
    buffer_.add_fd(get_table(), backend_event.fd, registration, backend_event.revents);
    return true;
}

/// The next wait repeats a level-triggered event, so only an edge needs the search.
void BackendPoller::merge_repeated_event(const php_poll_event &backend_event,
                                         const Registration &registration) {
    if ((registration.events & PHP_POLL_ET) != 0) {
        std::ranges::find(buffer_.get_used_entries(), backend_event.fd, &php_poll_event::fd)
            ->revents |= backend_event.revents;
    }
}

/// Runs a custom handle's code, which may remove any watcher. The state `in_handle_callback`
/// forbids adds, so no new watcher can receive an event that was fetched for another.
void BackendPoller::read_handle_events(Watcher &watcher, Events revents) {
    Handle &handle = *watcher.handle;
    const int fd = watcher.fd;
    lifecycle_.set_state(ContextState::in_handle_callback);
    handle.retain();
    const Events events = handle.read_events(revents);
    if (events != 0 && get_table().find(fd) != nullptr) {
        buffer_.add_watcher(get_table(), watcher, events, true);
        if (watcher.state == WatcherState::disarmed) {
            disarm_secondary_fd(get_table(), watcher);
        }
    }
    handle.release();
    lifecycle_.set_state(ContextState::ready);
}

void BackendPoller::read_process_events(Watcher &watcher, Events revents) {
    if (const Events events = watcher.handle->read_events(revents)) {
        buffer_.add_watcher(get_table(), watcher, events, true);
        watchers_.finish(watcher);
    } else {
        std::ignore =
            watchers_.update_fd(watcher); // the previous fd stays readable, so this recurs
    }
}

void BackendPoller::handle_unexpected_event(const php_poll_event &backend_event) {
    using enum RegistrationTable::Outcome;
    const RegistrationTable::Outcome outcome = get_table().handle_unexpected_event(backend_event);
    had_unexpected_event_ |= outcome != obsolete;
    if (outcome == stale) {
        stale_events_.record(get_generation(backend_event));
    }
}

} // namespace php_poll
