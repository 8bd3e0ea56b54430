#pragma once

#include "lib/handles/handle.hpp"
#include "lib/registrations/registration_table.hpp"
#include "lib/timers/timer_queue.hpp"

#include <span>

namespace php_poll {

/// The result of one wait, in the caller's array.
class EventBuffer {
public:
    EventBuffer(std::span<php_poll_event> entries, uint64_t wait_id)
        : entries_(entries), wait_id_(wait_id) {}

    size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    size_t get_free_count() const { return entries_.size() - size_; }
    std::span<php_poll_event> get_used_entries() const { return entries_.first(size_); }
    std::span<php_poll_event> get_free_entries() const { return entries_.subspan(size_); }

    uint64_t get_wait_id() const { return wait_id_; }
    bool contains(const Watcher &watcher) const { return watcher.last_wait_id == wait_id_; }

    /// Reports a raw fd, and disarms it if it is one-shot.
    void add_fd(RegistrationTable &table, int fd, Registration &registration, Events revents) {
        entries_[size_++] = {fd, registration.events, revents, registration.data};
        if ((registration.events & PHP_POLL_ONESHOT) != 0) {
            table.disarm_one_shot(fd, registration, true);
        }
    }

    /// The fast path of add_fd() and add_watcher(), for `backend_events` that the backend wrote to
    /// the free entries. Completes them in place up to the first that needs more, and returns the
    /// remaining ones. Reads no handle.
    std::span<php_poll_event> add_in_place(RegistrationTable &table,
                                           std::span<php_poll_event> backend_events) {
        backend_events = complete_events</*is_handle=*/false>(table, backend_events);
        return complete_events</*is_handle=*/true>(table, backend_events);
    }

    /// Reports a watcher, and disarms it if it is one-shot. A second report of the same watcher is
    /// merged into the first entry.
    void add_watcher(RegistrationTable &table, Watcher &watcher, Events revents,
                     bool is_from_backend) {
        const Handle &handle = *watcher.handle;
        if (contains(watcher)) [[unlikely]] {
            entries_[watcher.result_index].revents |= revents;
        } else {
            record_index(watcher, size_);
            const int fd = handle.owns_fd() ? -1 : watcher.fd;
            entries_[size_++] = {fd, watcher.events, revents, watcher.data};
        }
        if ((watcher.events & PHP_POLL_ONESHOT) != 0) {
            watcher.state = WatcherState::disarmed;
            table.disarm_one_shot(watcher.fd, *watcher.registration, is_from_backend);
        }
    }

    /// Inserts at most `max_count` due timers after the earlier timers and before all other
    /// entries. That moves the other entries, so add_watcher() must not be called afterwards for a
    /// watcher that the buffer contains.
    void add_timers(TimerQueue &timers, Instant now, size_t max_count) {
        if (timers.get_earliest_bound() > now) {
            return;
        }
        php_poll_event *const first = entries_.data();
        const size_t count = timers.collect(now, first + size_, max_count);
        std::rotate(first + timer_count_, first + size_, first + size_ + count);
        timer_count_ += count;
        size_ += count;
    }

    /// Adds one timer that was due at `cutoff`, if there is one, to an empty buffer.
    void add_first_timer(TimerQueue &timers, Instant cutoff) {
        size_ = timer_count_ = timers.collect_one(cutoff, entries_.front()) ? 1 : 0;
    }

private:
    template <bool is_handle>
    std::span<php_poll_event> complete_events(RegistrationTable &table,
                                              std::span<php_poll_event> backend_events) {
        size_t index = size_;
        for (php_poll_event &event : backend_events) {
            const Registration *registration = table.match_reportable(event, is_handle);
            if (registration == nullptr) [[unlikely]] {
                break;
            }
            if constexpr (is_handle) {
                Watcher &watcher = *static_cast<Watcher *>(registration->data);
                // The registration of a one-shot watcher may be level-triggered.
                if (!watcher.reports_user_fd || contains(watcher) ||
                    (watcher.events & PHP_POLL_ONESHOT) != 0) [[unlikely]] {
                    break;
                }
                record_index(watcher, index);
                event.events = watcher.events;
                event.data = watcher.data;
            } else {
                event.events = registration->events;
                event.data = registration->data;
            }
            ++index;
        }
        const size_t count = index - size_;
        size_ = index;
        return backend_events.subspan(count);
    }

    void record_index(Watcher &watcher, size_t index) const {
        watcher.last_wait_id = wait_id_;
        watcher.result_index = static_cast<uint32_t>(index);
    }

    const std::span<php_poll_event> entries_;
    const uint64_t wait_id_;
    size_t size_ = 0;
    size_t timer_count_ = 0;
};

/// Keeps a source that is collected first from starving the later ones: after a wait in which it
/// filled the result, it may take only half of the free entries.
class FairnessQuota {
public:
    /// Calls `collect(max_count)`, which adds at most `max_count` entries to `buffer`.
    template <typename Collect>
    void apply(const EventBuffer &buffer, Collect collect) {
        if (const size_t free_count = buffer.get_free_count()) {
            collect(free_count >> shift_);
            shift_ = buffer.get_free_count() == 0 ? 1 : 0;
        }
    }

    /// Makes the next quota 0.
    void skip_next_wait() { shift_ = 31; } // a result has at most INT_MAX entries

private:
    uint8_t shift_ = 0;
};

} // namespace php_poll
