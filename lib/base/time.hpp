// Time conversions. Each saturates, and rounds up so that no wait ends early.
#pragma once

#include <algorithm>
#include <climits>
#include <cstdint>
#include <ctime>
#include <optional>

namespace php_poll {

/// Nanoseconds: on the monotonic clock, and between two of its readings.
using Instant = uint64_t;
using Duration = uint64_t;

inline constexpr Instant never = UINT64_MAX;
inline constexpr Duration forever = UINT64_MAX;
inline constexpr Duration millisecond = 1'000'000;
inline constexpr Duration second = 1'000'000'000;

/// The largest timeout that every kernel accepts. The core repeats the call for a longer wait.
inline constexpr Duration max_kernel_timeout = INT_MAX * millisecond;

constexpr Instant add_saturating(Instant start, Duration duration) {
    return duration > never - start ? never : start + duration;
}

constexpr Duration get_time_until(Instant deadline, Instant now) {
    return deadline == never ? forever : deadline - std::min(deadline, now);
}

/// Returns `forever` for a null `timeout`, and nullopt for a negative or unnormalised value.
constexpr std::optional<Duration> to_duration(const timespec *timeout) {
    if (timeout == nullptr) {
        return forever;
    }
    const auto seconds = static_cast<uint64_t>(timeout->tv_sec);
    const auto fraction = static_cast<Duration>(timeout->tv_nsec);
    if (timeout->tv_sec < 0 || fraction >= second) {
        return std::nullopt;
    }
    return seconds >= forever / second ? forever : seconds * second + fraction;
}

/// Returns -1 for `forever`.
constexpr int to_milliseconds(Duration timeout) {
    if (timeout == forever) {
        return -1;
    }
    return static_cast<int>((std::min(timeout, max_kernel_timeout) + millisecond - 1) /
                            millisecond);
}

template <typename Timespec = timespec>
constexpr Timespec to_timespec(Duration timeout) {
    const Duration limited = std::min(timeout, max_kernel_timeout);
    Timespec result{};
    result.tv_sec = static_cast<int>(limited / second);
    result.tv_nsec = static_cast<int>(limited % second);
    return result;
}

} // namespace php_poll
