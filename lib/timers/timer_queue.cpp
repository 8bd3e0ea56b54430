#include "lib/timers/timer_queue.hpp"

#include "lib/platform/system.hpp"

#include <atomic>
#include <bit>

namespace php_poll {
namespace {

constinit std::atomic<uint32_t> queue_count{0};

/// The nodes of TimerQueue::tree_ below this index tend to stay in the cache.
constexpr size_t cached_node_count = 8192;

/// Returns the first `deadline + k * period` that is later than `now`.
Instant get_next_tick(Instant deadline, Duration period, Instant now) {
    const Duration lateness = now - deadline;
    return add_saturating(now, period - (lateness < period ? lateness : lateness % period));
}

void prefetch_timer(const SlabKey &key) {
    if (key.deadline != disarmed_deadline) {
        TimerSlab::from(*key.timer).prefetch_group(*key.timer);
    }
}

/// Clears the leaf `node`, and returns the earliest of `limit` and the other leaves.
template <typename Key>
TimerKey clear_leaf(Key *tree, size_t node, const TimerKey &limit) {
    return select_earlier(limit, TimerKey(update_path(tree, node, {})));
}

} // namespace

TimerQueue::TimerQueue()
    : tag_(min_tag + queue_count.fetch_add(1, std::memory_order_relaxed) % UINT32_MAX) {}

Instant TimerQueue::get_next_deadline() {
    apply_pending_key();
    due_timers_.pop_outdated();
    // The limit keeps each call short. An early wakeup continues the correction.
    constexpr int max_iterations = 64;
    for (int iteration = 0;
         iteration < max_iterations && armed_count_ != 0 && get_tree_bound() != disarmed_deadline;
         ++iteration) {
        if (!is_outdated(tree_[1])) {
            break;
        }
        correct_root(0);
    }
    return get_earliest_bound() != disarmed_deadline ? get_earliest_bound() : never;
}

[[gnu::flatten]] size_t TimerQueue::collect(Instant now, php_poll_event *events, size_t max_count) {
    size_t count = 0;
    while (!due_timers_.empty() && count < max_count && fire_earliest(now, events[count])) {
        ++count;
    }
    return count +
           (due_timers_.empty() ? extract_due_timers(now, events + count, max_count - count) : 0);
}

[[gnu::flatten]] bool TimerQueue::collect_one(Instant cutoff, php_poll_event &event) {
    if (get_earliest_bound() > cutoff) {
        return false;
    }
    due_timers_.pop_outdated();
    if (due_timers_.empty()) {
        due_timers_.fill([&](DueTimer *entries, size_t max_count) {
            return extract_due_timers(cutoff, entries, max_count);
        });
    }
    return fire_earliest(cutoff, event);
}

/// Fires the earliest timer of the trees and the list if it was due at `cutoff`.
bool TimerQueue::fire_earliest(Instant cutoff, php_poll_event &event) {
    due_timers_.pop_outdated();
    if (get_earliest_bound() > cutoff) {
        return false;
    }
    if (try_collect_one(event)) {
        return true;
    }
    const Instant limit = std::min(cutoff, due_timers_.get_earliest_bound() - 1);
    if (DueTimer due; extract_due_timers(limit, &due, 1) != 0) {
        event = fire_due_timer(due);
        return true;
    }
    // The extraction has corrected outdated bounds, after which the list may come first.
    return get_earliest_bound() <= cutoff && try_collect_one(event);
}

template <typename Entry>
size_t TimerQueue::extract_due_timers(Instant now, Entry *entries, size_t max_count) {
    apply_pending_key();
    size_t count = 0;
    size_t correction_count = 0;
    const Timer *previous_group = nullptr;
    bool is_long_run = false; // which probably continues in another slab
    while (count < max_count && armed_count_ != 0 && tree_[1].deadline <= now) {
        Timer &timer = *tree_[1].timer;
        if (std::exchange(previous_group, get_group(timer)) == get_group(timer) || is_long_run) {
            const size_t run_length = extract_run(now, entries + count, max_count - count);
            count += run_length;
            is_long_run = run_length >= timers_per_group;
        } else if (!is_outdated(tree_[1])) {
            extract_timer(timer, now, entries[count++]);
            TimerSlab &slab = TimerSlab::from(timer);
            update_slab_leaf(slab.header.index, slab.update_bound(timer));
        } else if (correction_count++ < count + get_extra_correction_limit(now)) {
            correct_root(now);
        } else {
            early_stop_time_ = std::max(early_stop_time_, now);
            break;
        }
    }
    return count;
}

/// The corrections that one extraction may make beyond one for each timer. One can visit a whole
/// slab, in up to 2 µs. A backlog also gets a quarter of the time since the previous early stop, or
/// a loop with long iterations would fall behind.
size_t TimerQueue::get_extra_correction_limit(Instant now) const {
    constexpr size_t min_limit = 128;
    constexpr Duration time_per_correction = 8000;
    const bool has_backlog =
        early_stop_time_ != 0 && tree_[1].deadline <= early_stop_time_ && early_stop_time_ < now;
    return min_limit +
           (has_backlog ? static_cast<size_t>((now - early_stop_time_) / time_per_correction) : 0);
}

/// Timers that were created together tend to be due together. This extracts whole groups of the
/// root's slab while that holds, with one update of the slab's tree for each group, and at most
/// two of tree_.
template <typename Entry>
size_t TimerQueue::extract_run(Instant now, Entry *entries, size_t max_count) {
    SlabKey earliest = tree_[1];
    TimerSlab &slab = TimerSlab::from(*earliest.timer);
    const size_t slab_leaf = get_slab_leaf(slab.header.index);
    const TimerKey slab_limit = clear_leaf(tree_.data(), slab_leaf, {now + 1, 0});
    size_t count = 0;
    size_t extracted_count = 0;
    do {
        Timer &timer = *earliest.timer;
        const TimerKey limit = clear_leaf(slab.get_tree(), get_group_leaf(timer), slab_limit);
        extracted_count = extract_group(timer, limit, now, entries + count, max_count - count);
        count += extracted_count;
        const bool is_group_empty = extracted_count == timers_per_group && !has_had_periodic_timer_;
        earliest = is_group_empty ? slab.to_slab_key(slab.get_tree()[1]) : slab.update_bound(timer);
    } while (extracted_count != 1 && count != max_count && is_earlier(earliest, slab_limit));
    if (earliest.deadline != disarmed_deadline) {
        update_path(tree_.data(), slab_leaf, earliest);
    }
    return count;
}

/// Extracts the timers in the group of `earliest` that are earlier than `limit`.
template <typename Entry>
size_t TimerQueue::extract_group(Timer &earliest, const TimerKey &limit, Instant now,
                                 Entry *entries, size_t max_count) {
    // `limit` is the key of no timer in this group, so the index in the slab decides no comparison.
    const auto get_sort_key = [](const Timer &timer) {
        return TimerKey{timer.deadline, timer.sequence};
    };
    std::array<Timer *, timers_per_group> due;
    size_t count = 0;
    Timer *group = get_group(earliest);
    // Starting at the end that is nearer to `earliest` keeps the sort linear in both directions.
    const size_t index_mask = &earliest < group + timers_per_group / 2 ? 0 : timers_per_group - 1;
    TimerKey latest{0, 0};
#pragma GCC unroll 8
    for (size_t step = 0; step < timers_per_group; ++step) {
        Timer &timer = group[step ^ index_mask];
        const TimerKey key = get_sort_key(timer);
        if (!is_earlier(key, limit)) {
            continue;
        }
        size_t index = count++;
        if (is_earlier(latest, key)) [[likely]] {
            latest = key;
        } else {
            for (; index != 0 && is_earlier(key, get_sort_key(*due[index - 1])); --index) {
                due[index] = due[index - 1];
            }
        }
        due[index] = &timer;
    }
    count = std::min(count, max_count);
    for (size_t index = 0; index < count; ++index) {
        extract_timer(*due[index], now, entries[index]);
    }
    return count;
}

void TimerQueue::extract_timer(Timer &timer, Instant now, php_poll_event &entry) {
    entry = fire_timer(timer, timer.deadline, now);
}

void TimerQueue::extract_timer(Timer &timer, Instant /*now*/, DueTimer &entry) {
    entry = {&timer, std::exchange(timer.deadline, disarmed_deadline), timer.sequence};
}

php_poll_event TimerQueue::fire_due_timer(const DueTimer &due) {
    return fire_timer(*due.timer, due.deadline, is_periodic(*due.timer) ? system::now() : 0);
}

php_poll_event TimerQueue::fire_timer(Timer &timer, Instant deadline, Instant now) {
    if (is_periodic(timer)) {
        const Duration period = timer.period_or_tag;
        arm(timer, get_next_tick(deadline, period, now), period, timer.data);
    } else {
        disarm(timer);
    }
    return {-1, PHP_POLL_TIMER, PHP_POLL_TIMER, timer.data};
}

/// Corrects the outdated root. Timers tend to be postponed together, so the other outdated bounds
/// of its slab that are due at `now` share that update of tree_.
void TimerQueue::correct_root(Instant now) {
    SlabKey earliest = tree_[1];
    TimerSlab &slab = TimerSlab::from(*earliest.timer);
    do {
        earliest = slab.update_bound(*earliest.timer);
    } while (earliest.deadline <= now && is_outdated(earliest));
    update_slab_leaf(slab.header.index, earliest);
}

void TimerQueue::update_slab_leaf(size_t slab_index, const SlabKey &key) {
    const size_t leaf = get_slab_leaf(slab_index);
    const Instant deadline = tree_[1].deadline;
    // If consecutive roots have equal deadlines, so do many keys on the path.
    if (std::exchange(previous_deadline_, deadline) == deadline) {
        prefetch_timer(key);
        update_path(tree_.data(), leaf, key);
        if (prefetch_following_slabs(leaf, deadline)) {
            return;
        }
    } else {
        update_path<select_by_deadline>(tree_.data(), leaf, key);
    }

    // The earliest timer of this subtree fires about sixty timers from now: late enough for a
    // prefetch to finish, and early enough for its page to stay in the TLB.
    constexpr int lookahead_bits = 7;
    if (const int levels_below = std::bit_width(leaf) - lookahead_bits; levels_below >= 0) {
        prefetch_timer(tree_[leaf >> levels_below]);
        if (tree_.size() > 4 * cached_node_count) {
            prefetch_path(tree_[leaf >> levels_below]);
        }
    }
}

/// Equal deadlines fire in the order of arming, which follows the slabs until timers are reused.
/// When `leaf` enters the next range of leaves, this prefetches the roots with `deadline` in the
/// range after it. Returns false if `leaf` does not follow that order.
bool TimerQueue::prefetch_following_slabs(size_t leaf, Instant deadline) {
    constexpr size_t range_size = 8;
    const size_t range = leaf / range_size;
    const size_t step = range - std::exchange(previous_leaf_range_, range);
    if (step == 1 && (range + 2) * range_size <= tree_.size()) {
        for (const SlabKey &key : std::span(&tree_[(range + 1) * range_size], range_size)) {
            if (key.deadline == deadline) {
                prefetch_timer(key);
            }
        }
    }
    return step <= 1;
}

/// For over 1.8 million timers. It lags by one call, because the leaf is found through the slab's
/// header, which is still being prefetched for `upcoming`.
void TimerQueue::prefetch_path(const SlabKey &upcoming) {
    if (Timer *timer = std::exchange(prefetched_timer_, upcoming.timer)) {
        for (size_t node = get_slab_leaf(TimerSlab::from(*timer).header.index);
             node >= cached_node_count; node /= 2) {
            __builtin_prefetch(&tree_[node & ~size_t{1}]);
            __builtin_prefetch(&tree_[node | 1].timer);
        }
    }
}

void TimerQueue::replace_pending_key(Timer &timer) {
    apply_pending_key();
    pending_key_ = get_key(timer);
    pending_group_ = get_group(timer);
}

bool TimerQueue::grow_pool() {
    return grow_tree(pool_.get_next_slab_index_limit()) && pool_.add_slab(get_id());
}

void TimerQueue::return_to_pool(Timer &timer) {
    if (TimerBlock *block = pool_.return_timer(timer)) {
        apply_pending_key();
        pending_group_ = prefetched_timer_ = nullptr;
        due_timers_.erase_outdated();
        for (size_t offset = 0; offset < block->slabs.size(); ++offset) {
            update_path(tree_.data(), get_slab_leaf(block->first_slab_index + offset), {});
        }
        pool_.free_block(*block);
    }
}

bool TimerQueue::grow_tree(size_t slab_count) {
    const size_t previous_leaf_count = tree_.size() / 2;
    if (slab_count <= previous_leaf_count) {
        return true;
    }
    const size_t leaf_count = std::bit_ceil(slab_count);
    if (!tree_.grow_to(2 * leaf_count, {})) {
        return false;
    }
    std::copy_n(&tree_[previous_leaf_count], previous_leaf_count, &tree_[leaf_count]);
    for (size_t node = leaf_count - 1; node != 0; --node) {
        tree_[node] = select_earlier(tree_[2 * node], tree_[2 * node + 1]);
    }
    return true;
}

} // namespace php_poll
