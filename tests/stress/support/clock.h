// A monotonic clock that moves only when a test says so, and alarms that ring by it.
#pragma once

#include <stdint.h>

#define MILLISECOND UINT64_C(1000000)
#define SECOND UINT64_C(1000000000)
#define NEVER UINT64_MAX

uint64_t clock_now(void);
void clock_advance(uint64_t duration);

/// Starts again at a fixed time, so that a run can be repeated.
void clock_reset(void);

/// Makes the eventfd `fd` readable from `deadline` on, and unreadable until then.
void alarm_set(int fd, uint64_t deadline);

/// For a descriptor that is being closed.
void alarm_forget(int fd);

/// The time until the next alarm rings, or NEVER.
uint64_t until_next_alarm(void);

static inline uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t later_by(uint64_t start, uint64_t duration) {
    return duration > NEVER - start ? NEVER : start + duration;
}
