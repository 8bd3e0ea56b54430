#include "php/src/poll/ready_events.hpp"

#include <algorithm>
#include <utility>

namespace io_poll {

static Watcher &get_watcher(const php_poll_event &event) {
    return *static_cast<Watcher *>(event.data);
}

/// A stream's buffer and its fd take one entry each until the library merges them, so only a result
/// that is less than half full is known to be complete.
static bool may_be_incomplete(size_t event_count, size_t capacity) {
    return 2 * event_count >= capacity;
}

ReadyEvents::~ReadyEvents() {
    if (events_ != inline_events_) {
        efree(events_);
    }
}

int ReadyEvents::collect(const timespec *timeout, int max_events) {
    if (max_events < watchers_.get_active_count()) {
        return append_events(max_events, timeout);
    }
    const size_t capacity = std::max(std::min(capacity_hint_, get_max_capacity()), inline_capacity);
    const int count = append_events(capacity, timeout);
    if (capacity > inline_capacity || may_be_incomplete(count_, capacity)) [[unlikely]] {
        collect_remaining(capacity);
    }
    return count;
}

/// Returns the capacity with which a result is always complete.
size_t ReadyEvents::get_max_capacity() const {
    return std::min<size_t>(2UL * watchers_.get_active_count(), INT_MAX);
}

/// Completes the result of a poll with `capacity` entries, and updates the capacity hint.
void ReadyEvents::collect_remaining(size_t capacity) {
    const size_t max_capacity = get_max_capacity();
    const size_t first_count = count_;

    // A failure is ignored: the collected events are consumed, and the failure will recur.
    size_t last_count = first_count;
    while (may_be_incomplete(last_count, capacity) && capacity < max_capacity) {
        static constexpr timespec zero_timeout = {};
        capacity = std::min(4 * capacity, max_capacity);
        last_count = std::max(append_events(capacity, &zero_timeout), 0);
    }
    if (count_ > first_count) {
        merge_duplicates();
    }
    capacity_hint_ = std::max(3 * count_, capacity_hint_ - capacity_hint_ / 8);
}

int ReadyEvents::append_events(size_t capacity, const timespec *timeout) {
    if (count_ + capacity > inline_capacity) {
        auto *grown = static_cast<php_poll_event *>(
            safe_emalloc(count_ + capacity, sizeof(php_poll_event), 0));
        std::ranges::copy(get_events(), grown);
        if (events_ != inline_events_) {
            efree(events_);
        }
        events_ = grown;
    }
    const int count =
        php_poll_wait(watchers_.get_ctx(), events_ + count_, static_cast<int>(capacity), timeout);
    count_ += std::max(count, 0);
    return count;
}

/// Combines the results of several polls: one entry per watcher, timers first and in their order.
void ReadyEvents::merge_duplicates() {
    for (const php_poll_event &event : get_events()) {
        get_watcher(event).triggered_events = 0;
    }
    size_t unique_count = 0;
    size_t timer_count = 0;
    for (const php_poll_event &event : get_events()) {
        Watcher &watcher = get_watcher(event);
        const bool is_duplicate = watcher.triggered_events != 0;
        watcher.triggered_events |= event.revents;
        if (!is_duplicate) {
            events_[unique_count++] = event;
            if (watcher.is_timer()) {
                std::swap(events_[timer_count++], events_[unique_count - 1]);
            }
        }
    }
    count_ = unique_count;
    for (php_poll_event &event : get_events()) {
        event.revents = get_watcher(event).triggered_events;
    }
}

void ReadyEvents::make_watcher_list(zval *result) const {
    if (count_ == 0) {
        ZVAL_EMPTY_ARRAY(result);
        return;
    }
    array_init_size(result, count_);
    zend_hash_real_init_packed(Z_ARRVAL_P(result));
    ZEND_HASH_FILL_PACKED(Z_ARRVAL_P(result)) {
        for (const php_poll_event &event : get_events()) {
            Watcher &watcher = get_watcher(event);
            watcher.triggered_events = event.revents;
            zval item;
            ZVAL_OBJ_COPY(&item, watcher.get_object());
            ZEND_HASH_FILL_ADD(&item);
        }
    }
    ZEND_HASH_FILL_END();
}

} // namespace io_poll
