// Due timers that have left the trees in one batch, and wait in order to be fired one at a time.
//
// A listed timer is still armed, and has `disarmed_deadline` in place of its deadline. Any change
// of the timer replaces its sequence number, and so outdates its entry.
#pragma once

#include "lib/timers/timer_pool.hpp"

#include <span>

namespace php_poll {

struct DueTimer {
    Timer *timer;
    Instant deadline;
    uint64_t sequence;

    bool is_outdated() const { return timer->sequence != sequence; }
};

class DueTimerList {
public:
    bool empty() const { return unfired_.empty(); }
    Instant get_earliest_bound() const { return empty() ? disarmed_deadline : front().deadline; }
    const DueTimer &front() const { return unfired_.front(); }

    const DueTimer &pop_front() { return std::exchange(unfired_, unfired_.subspan(1)).front(); }

    void pop_outdated() {
        while (!empty() && front().is_outdated()) {
            pop_front();
        }
    }

    /// Call this before the memory of a timer is freed.
    void erase_outdated() {
        const auto erased = std::ranges::remove_if(unfired_, &DueTimer::is_outdated);
        unfired_ = unfired_.first(unfired_.size() - erased.size());
    }

    /// Fills the empty list by `extract(entries, max_count)`, which returns the count. The list
    /// stays empty if memory is exhausted.
    void fill(auto extract) {
        if (entries_.reserve(capacity)) {
            unfired_ = {entries_.data(), extract(entries_.data(), capacity)};
        }
    }

    /// Returns the deadline of the armed `timer`, whether or not it is listed.
    Instant get_deadline(const Timer &timer) const {
        if (timer.deadline != disarmed_deadline) {
            return timer.deadline;
        }
        const auto entry = std::ranges::find(unfired_, timer.sequence, &DueTimer::sequence);
        return entry != unfired_.end() ? entry->deadline : disarmed_deadline;
    }

private:
    static constexpr size_t capacity = 128;

    Vector<DueTimer> entries_;
    std::span<DueTimer> unfired_;
};

} // namespace php_poll
