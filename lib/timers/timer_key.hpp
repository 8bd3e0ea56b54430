// The sort keys of timers, which the tournament trees store.
#pragma once

#include "lib/base/time.hpp"

#include <bit>
#include <type_traits>

namespace php_poll {

/// Later than any reachable deadline. It is not `never`, so that is_earlier() cannot overflow.
inline constexpr Instant disarmed_deadline = never - 1;

/// The sort key that a timer had when it entered the tree of its slab.
struct TimerKey {
    Instant deadline = disarmed_deadline;
    uint64_t order = 0; // the timer's sequence number plus its index in the slab
};

/// The root of a slab's tree, in the tree of all slabs.
struct SlabKey : TimerKey {
    php_poll_timer *timer = nullptr; // for `disarmed_deadline`, null or any address in the slab
};

constexpr bool is_earlier(const TimerKey &left, const TimerKey &right) {
    return left.deadline < right.deadline + (left.order < right.order ? 1 : 0);
}

/// `condition ? left : right` without a branch, for outcomes that are equally likely.
template <typename T>
T select_value(bool condition, T left, T right) {
    using Bits = std::conditional_t<std::is_pointer_v<T>, uintptr_t, T>;
    const Bits mask = condition ? ~Bits{0} : 0;
    const Bits difference = std::bit_cast<Bits>(left) ^ std::bit_cast<Bits>(right);
    return std::bit_cast<T>(std::bit_cast<Bits>(right) ^ (difference & mask));
}

inline TimerKey select_key(bool condition, TimerKey left, TimerKey right) {
    return {select_value(condition, left.deadline, right.deadline),
            select_value(condition, left.order, right.order)};
}

inline SlabKey select_key(bool condition, SlabKey left, SlabKey right) {
    return {select_key(condition, TimerKey(left), TimerKey(right)),
            select_value(condition, left.timer, right.timer)};
}

inline constexpr auto select_earlier = []<typename Key>(Key left, Key right) {
    return select_key(is_earlier(left, right), left, right);
};

/// Equals select_earlier(). It has half the latency, unless equal deadlines mispredict its branch.
inline constexpr auto select_by_deadline = []<typename Key>(Key left, Key right) {
    if (left.deadline == right.deadline) [[unlikely]] {
        return select_earlier(left, right);
    }
    return select_key(left.deadline < right.deadline, left, right);
};

} // namespace php_poll
