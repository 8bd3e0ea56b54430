// Timers in exact order, where most changes cost only a store.
//
// A timer never moves. It belongs to a group inside a slab, and a tournament tree holds a lower
// bound for each group. Cancelling or postponing a timer leaves every bound valid, so the tree is
// not touched. An outdated bound is corrected when it reaches the root.
#pragma once

#include "lib/timers/due_timer_list.hpp"

#include <array>

namespace php_poll {

class TimerQueue : NonCopyable {
public:
    TimerQueue();

    uint32_t get_armed_count() const { return armed_count_; }
    bool owns(Timer *timer) const {
        return timer != nullptr &&
               (timer->period_or_tag == tag_ ||
                (timer->period_or_tag != 0 && TimerSlab::from(*timer).header.queue_id == get_id()));
    }

    /// Returns a disarmed timer, or null if memory is exhausted.
    Timer *create() {
        Timer *timer = try_create();
        return timer == nullptr && grow_pool() ? try_create() : timer;
    }

    /// The fast path of create(). Returns null if the pool must grow.
    Timer *try_create() {
        Timer *timer =
            spare_timer_ != nullptr ? std::exchange(spare_timer_, nullptr) : pool_.try_take_timer();
        if (timer != nullptr) [[likely]] {
            // Only the tag changes. The other two stores let the compiler simplify arm().
            timer->deadline = disarmed_deadline;
            timer->sequence = 0;
            timer->period_or_tag = tag_;
        }
        return timer;
    }

    void destroy(Timer &timer) {
        disarm(timer);
        timer.period_or_tag = 0;
        if (Timer *previous = std::exchange(spare_timer_, &timer)) {
            return_to_pool(*previous);
        }
    }

    /// The fast path of arm(), for a later `deadline` on an armed one-shot timer of this queue.
    /// Returns false, and changes nothing, in any other case.
    bool postpone(Timer &timer, Instant deadline, void *data) {
        if (timer.period_or_tag != tag_ || deadline < timer.deadline ||
            deadline >= disarmed_deadline) [[unlikely]] {
            return false;
        }
        timer.deadline = deadline;
        timer.sequence = allocate_sequence();
        timer.data = data;
        return true;
    }

    void arm(Timer &timer, Instant deadline, Duration period, void *data) {
        const Instant previous = timer.deadline;
        if (timer.sequence == 0) {
            ++armed_count_;
        }
        timer.deadline = std::min(deadline, disarmed_deadline);
        timer.sequence = allocate_sequence();
        timer.data = data;
        timer.period_or_tag = tag_;
        if (period != 0) [[unlikely]] {
            timer.period_or_tag = period < min_tag ? period : forever;
            has_had_periodic_timer_ = true;
        }
        if (deadline < previous) {
            advance_bounds(timer);
        }
    }

    void disarm(Timer &timer) {
        armed_count_ -= timer.sequence != 0 ? 1 : 0;
        timer.sequence = 0;
        timer.deadline = disarmed_deadline;
    }

    /// Calls `visit(info)` for each timer. `visit` may create and destroy any timer.
    template <typename Visit>
    void for_each(Visit visit) {
        for (size_t index = 0; index / timers_per_slab < pool_.get_slab_index_limit(); ++index) {
            TimerSlab *slab = pool_.find_slab(index / timers_per_slab);
            if (slab != nullptr && slab->timers[index % timers_per_slab].period_or_tag != 0) {
                Timer &timer = slab->timers[index % timers_per_slab];
                const bool is_armed = timer.sequence != 0;
                visit(php_poll_watcher_info{.fd = -1,
                                            .events = PHP_POLL_TIMER,
                                            .data = timer.data,
                                            .handle = nullptr,
                                            .timer = &timer,
                                            .deadline =
                                                is_armed ? due_timers_.get_deadline(timer) : 0,
                                            .period = is_periodic(timer) ? timer.period_or_tag : 0,
                                            .is_armed = is_armed});
            }
        }
    }

    /// No timer is due before the returned time.
    Instant get_earliest_bound() const {
        return armed_count_ != 0 ? std::min(get_tree_bound(), due_timers_.get_earliest_bound())
                                 : disarmed_deadline;
    }

    /// Returns the next deadline or `never`, or an earlier time if many bounds are outdated.
    [[gnu::noinline]] Instant get_next_deadline();

    /// Fires at most `max_count` due timers, earliest first, and returns their count. To stay
    /// short, it stops early if very many bounds are outdated; get_earliest_bound() is then at most
    /// `now`.
    [[gnu::noinline]] size_t collect(Instant now, php_poll_event *events, size_t max_count);

    /// Fires the earliest timer into `event` if it was due at `cutoff`, a past time. Returns false
    /// otherwise, or if it stops early as collect() does. Reads the clock only for the next tick of
    /// a periodic timer.
    [[gnu::noinline]] bool collect_one(Instant cutoff, php_poll_event &event);

    /// The fast path of collect_one(). Returns false, and changes nothing, unless the earliest
    /// timer is the first in the list of due timers. With equal deadlines, that one was armed
    /// first.
    bool try_collect_one(php_poll_event &event) {
        if (due_timers_.empty() || due_timers_.front().is_outdated() ||
            get_tree_bound() < due_timers_.front().deadline) {
            return false;
        }
        event = fire_due_timer(due_timers_.pop_front());
        return true;
    }

private:
    /// Tags are in [min_tag, forever). A period in that range is over 584 years, and is stored as
    /// `forever`.
    static constexpr uint64_t min_tag = forever - UINT32_MAX;

    /// The earliest bound of the timers that are not in due_timers_. There must be a timer.
    Instant get_tree_bound() const { return std::min(tree_[1].deadline, pending_key_.deadline); }

    size_t get_slab_leaf(size_t slab_index) const { return tree_.size() / 2 + slab_index; }
    uint32_t get_id() const { return static_cast<uint32_t>(tag_); }
    bool is_periodic(const Timer &timer) const { return timer.period_or_tag != tag_; }
    uint64_t allocate_sequence() { return last_sequence_ += sequence_step; }

    /// Consecutive timers of one group share one update of the trees.
    void advance_bounds(Timer &timer) {
        if (get_group(timer) == pending_group_) {
            if (timer.deadline < pending_key_.deadline) {
                pending_key_ = get_key(timer);
            }
        } else if (timer.deadline <
                   TimerSlab::from(timer).get_tree()[get_group_leaf(timer)].deadline) {
            replace_pending_key(timer);
        }
    }

    [[gnu::noinline, gnu::flatten]] void replace_pending_key(Timer &timer);

    void apply_pending_key() {
        // Copying pending_key_ as a whole makes GCC reload it from the stack after a partial store,
        // which store forwarding cannot serve.
        const TimerKey key{std::exchange(pending_key_.deadline, disarmed_deadline),
                           pending_key_.order};
        if (key.deadline == disarmed_deadline) {
            return;
        }
        TimerSlab &slab = TimerSlab::from(*pending_group_);
        if (sift_up(slab.get_tree(), get_group_leaf(*pending_group_), key)) {
            sift_up(tree_.data(), get_slab_leaf(slab.header.index), slab.to_slab_key(key));
        }
    }

    [[gnu::noinline, gnu::flatten]] void correct_root(Instant now);
    php_poll_event fire_timer(Timer &timer, Instant deadline, Instant now);
    php_poll_event fire_due_timer(const DueTimer &due);
    [[gnu::noinline, gnu::flatten]] bool fire_earliest(Instant cutoff, php_poll_event &event);

    // These extract the timers that are due at `now` from the trees, earliest first. `Entry` is
    // php_poll_event to fire them, or DueTimer to list them.
    void extract_timer(Timer &timer, Instant now, php_poll_event &entry);
    static void extract_timer(Timer &timer, Instant now, DueTimer &entry);
    template <typename Entry>
    size_t extract_due_timers(Instant now, Entry *entries, size_t max_count);
    template <typename Entry>
    [[gnu::noinline, gnu::flatten]] size_t extract_run(Instant now, Entry *entries,
                                                       size_t max_count);
    template <typename Entry>
    size_t extract_group(Timer &earliest, const TimerKey &limit, Instant now, Entry *entries,
                         size_t max_count);

    size_t get_extra_correction_limit(Instant now) const;
    void update_slab_leaf(size_t slab_index, const SlabKey &key);
    bool prefetch_following_slabs(size_t leaf, Instant deadline);
    void prefetch_path(const SlabKey &upcoming);

    [[gnu::noinline]] bool grow_pool();
    [[gnu::noinline, gnu::flatten]] void return_to_pool(Timer &timer);
    bool grow_tree(size_t slab_count);

    const uint64_t tag_;
    uint32_t armed_count_ = 0;
    uint64_t last_sequence_ = 0;
    Timer *spare_timer_ = nullptr;   // the latest to be destroyed, which is still in the cache
    TimerKey pending_key_;           // a bound that is not in the trees yet,
    Timer *pending_group_ = nullptr; // and its group
    TimerPool pool_;
    DueTimerList due_timers_;
    Vector<SlabKey> tree_;              // its leaves are the roots of the slabs' trees
    Instant previous_deadline_ = 0;     // of the root before the latest update_slab_leaf()
    size_t previous_leaf_range_ = 0;    // of the latest prefetch_following_slabs()
    Timer *prefetched_timer_ = nullptr; // of the latest prefetch_path()
    Instant early_stop_time_ = 0;       // `now` of the latest extraction that stopped early
    bool has_had_periodic_timer_ = false;
};

} // namespace php_poll
