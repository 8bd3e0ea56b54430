// What php_poll_next_event() has found and not yet returned.
//
// Backend events are stored as the backend wrote them, and are translated when they are returned.
// So they carry the current `data`, and are dropped if Registration::has_unread_event was cleared
// by a removal or a change. Timers and user-space sources are not stored; only their counts are.
#pragma once

#include "lib/base/time.hpp"
#include "lib/base/vector.hpp"

#include <span>

namespace php_poll {

class UnreadEvents {
public:
    bool has_backend_events() const { return next_index_ < events_.size(); }
    bool is_backend_event_next() const {
        return has_backend_events() && timer_quota == 0 && user_space_quota == 0;
    }
    const php_poll_event &get_backend_event() const { return events_[next_index_]; }
    const php_poll_event &pop_backend_event() { return events_[next_index_++]; }

    /// Returns the array for the backend to fill, or an empty one if memory is exhausted.
    std::span<php_poll_event> reserve(size_t watched_count) {
        clear();
        const size_t capacity = std::min(watched_count + 1, max_capacity);
        const bool is_reserved = events_.reserve(capacity);
        return {events_.data(), is_reserved ? capacity : 0};
    }

    /// Keeps the first `count` entries of that array.
    void commit(size_t count) {
        events_.truncate(count);
        // Otherwise an fd whose event is always dropped by an earlier fd's handler would starve.
        if (std::exchange(was_event_dropped_, false) && count != 0) {
            std::ranges::rotate(events_, events_.begin() + ++rotation_ % count);
        }
    }

    void record_dropped_event() { was_event_dropped_ = true; }

    void clear() {
        events_.clear();
        next_index_ = 0;
    }

    Instant timer_cutoff = 0;    // the time at which the latest wait collected timers,
    size_t timer_quota = 0;      // and how many more may be returned before the next wait
    size_t user_space_quota = 0; // likewise for user-space sources

private:
    static constexpr size_t max_capacity = 256;

    Vector<php_poll_event> events_;
    size_t next_index_ = 0;
    size_t rotation_ = 0;
    bool was_event_dropped_ = false;
};

} // namespace php_poll
