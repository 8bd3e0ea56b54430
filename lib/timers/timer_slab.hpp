// One page of timers, with the tournament tree of their groups.
//
// A slab is aligned to its size, so the address of a timer gives the address of its group's bound.
// The cache misses on the two then overlap, and they share one TLB entry.
#pragma once

#include "lib/timers/timer_key.hpp"
#include "lib/timers/tournament_tree.hpp"

/// Half a cache line.
struct alignas(32) php_poll_timer {
    php_poll::Instant deadline;
    uint64_t sequence; // of arming; 0 while disarmed
    union {
        void *data;
        php_poll_timer *next_free;
    };
    /// 0 while free. A one-shot timer has the tag of its queue instead of a period, so that a call
    /// can check the timer without reading its slab's header.
    uint64_t period_or_tag;
};

namespace php_poll {

using Timer = php_poll_timer;
struct TimerBlock;

inline constexpr size_t cache_line = 64;
inline constexpr size_t slab_size = 4096;
inline constexpr size_t timers_per_group = 8;
inline constexpr size_t group_size = timers_per_group * sizeof(Timer);

/// The header and the tree have the space of the first two groups, whose leaves stay disarmed.
inline constexpr size_t leaves_per_slab = slab_size / group_size;
inline constexpr size_t timers_per_slab = (leaves_per_slab - 2) * timers_per_group;

/// Sequence numbers are multiples of this, so that a timer's index in its slab can be added. They
/// overflow after 22 years of 200 million armings per second.
inline constexpr uint64_t sequence_step = slab_size / sizeof(Timer);

/// Returns the offset of `timer` from the start of its slab, in units of sizeof(Timer).
inline size_t get_index(const Timer &timer) {
    return reinterpret_cast<uintptr_t>(&timer) % slab_size / sizeof(Timer);
}

/// Returns the first timer in the group of `timer`.
inline Timer *get_group(Timer &timer) {
    return &timer - get_index(timer) % timers_per_group;
}

/// Returns the node that holds the bound of the group of `timer`.
inline size_t get_group_leaf(const Timer &timer) {
    return leaves_per_slab + get_index(timer) / timers_per_group;
}

inline TimerKey get_key(const Timer &timer) {
    return {timer.deadline, timer.sequence + get_index(timer)};
}

/// Returns true if the timer of `key` has changed since it entered the trees.
inline bool is_outdated(const SlabKey &key) {
    return get_key(*key.timer).order != key.order;
}

struct alignas(slab_size) TimerSlab {
    struct Header {
        TimerBlock *block;
        uint32_t index;
        uint32_t queue_id;
    };

    /// Links the timers, which are free, in index order.
    explicit TimerSlab(const Header &initial_header) : header(initial_header) {
        for (Timer &timer : timers) {
            timer = {.deadline = disarmed_deadline,
                     .sequence = 0,
                     .next_free = &timer + 1,
                     .period_or_tag = 0};
        }
        timers[timers_per_slab - 1].next_free = nullptr;
    }

    static TimerSlab &from(Timer &timer) {
        return *reinterpret_cast<TimerSlab *>(&timer - get_index(timer));
    }

    /// The header has the space of node 0, which a tree does not use.
    TimerKey *get_tree() { return reinterpret_cast<TimerKey *>(this); }

    SlabKey to_slab_key(const TimerKey &key) {
        return {key, reinterpret_cast<Timer *>(this) + key.order % sequence_step};
    }

    /// Recomputes the bound of the group of `timer`, and returns the earliest key of the slab.
    SlabKey update_bound(Timer &timer) {
        const Timer *group = get_group(timer);
        const auto select_in_pair = [group](size_t index) {
            return select_earlier(
                TimerKey{group[index].deadline, group[index].sequence + index},
                TimerKey{group[index + 1].deadline, group[index + 1].sequence + index + 1});
        };
        static_assert(timers_per_group == 8);
        TimerKey earliest = select_earlier(select_earlier(select_in_pair(0), select_in_pair(2)),
                                           select_earlier(select_in_pair(4), select_in_pair(6)));
        earliest.order += get_index(*group);
        return to_slab_key(update_path(get_tree(), get_group_leaf(timer), earliest));
    }

    /// Prefetches what update_bound() reads.
    void prefetch_group(Timer &timer) {
#pragma GCC unroll 4
        for (size_t index = 0; index < timers_per_group; index += cache_line / sizeof(Timer)) {
            __builtin_prefetch(get_group(timer) + index);
        }
#pragma GCC unroll 4
        for (size_t divisor = 1; divisor < leaves_per_slab; divisor *= 2) {
            __builtin_prefetch(&get_tree()[get_group_leaf(timer) / divisor]);
        }
    }

    alignas(sizeof(TimerKey)) const Header header;
    alignas(sizeof(TimerKey)) TimerKey nodes[2 * leaves_per_slab - 1];
    Timer timers[timers_per_slab];
};
static_assert(sizeof(TimerSlab) == slab_size && offsetof(TimerSlab, nodes) == sizeof(TimerKey) &&
              offsetof(TimerSlab, timers) == 2 * group_size);

} // namespace php_poll
