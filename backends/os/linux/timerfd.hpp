#pragma once

#include "lib/platform/system.hpp"

#include <limits>
#include <sys/timerfd.h>

namespace php_poll::system {

inline Result<> open_timerfd(OwnedFd &timer) {
    return timer.adopt(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC));
}

/// Makes `timer` readable from `deadline` on, which may be in the past or `never`.
inline Result<> arm_timerfd(const OwnedFd &timer, Instant deadline) {
    itimerspec setting{}; // zero disarms the timer
    if (deadline != never && deadline / second <= std::numeric_limits<time_t>::max()) {
        setting.it_value.tv_sec = static_cast<time_t>(deadline / second);
        setting.it_value.tv_nsec = static_cast<long>(std::max<Instant>(deadline, 1) % second);
    }
    return check_syscall(timerfd_settime(timer.get(), TFD_TIMER_ABSTIME, &setting, nullptr));
}

} // namespace php_poll::system
