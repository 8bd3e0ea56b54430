// poll() with a signal mask, which the kqueue and event ports backends also use.
#pragma once

#include "backends/common/event_bits.hpp"
#include "backends/config.hpp"
#include "lib/platform/system.hpp"

#include <poll.h>
#include <span>

namespace php_poll {

#if defined(POLLRDHUP) && !defined(PHP_POLL_USE_DARWIN_POLL)
using PollBits = EventBits<POLLIN, POLLOUT, POLLERR | POLLNVAL, POLLHUP, POLLRDHUP, POLLPRI>;
#else
using PollBits = EventBits<POLLIN, POLLOUT, POLLERR | POLLNVAL, POLLHUP, 0, POLLPRI>;
#endif

constexpr pollfd to_pollfd(int fd, Events events) {
#ifdef __NetBSD__ // a terminal reports POLLHUP only on request
    return {fd, static_cast<short>(PollBits::to_kernel(events) | (events != 0 ? POLLHUP : 0)), 0};
#else
    return {fd, static_cast<short>(PollBits::to_kernel(events)), 0};
#endif
}

constexpr Events get_revents(const pollfd &entry) {
    return PollBits::from_kernel(static_cast<uint16_t>(entry.revents));
}

namespace system {

/// Returns the kernel timeout that ends a sleep closest to `timeout`. Linux adds 50 µs of timer
/// slack by default. The core resumes a sleep that ends early.
constexpr Duration subtract_timer_slack(Duration timeout) {
#ifdef __linux__
    constexpr Duration slack = 50'000;
    return timeout > slack ? timeout - slack : timeout;
#else
    return timeout;
#endif
}

/// ppoll(). Returns the number of ready entries. If `guard` is not null, its signals are unblocked
/// while sleeping. On macOS, `revents` has only POLLIN, POLLOUT and POLLNVAL.
Result<size_t> poll_fds(std::span<pollfd> entries, Duration timeout, const SignalBlockGuard *guard);

/// Waits until `fd` is readable. A kernel queue whose own call takes no signal mask sleeps here.
inline Result<size_t> poll_readable(int fd, Duration timeout, const SignalBlockGuard *guard) {
    pollfd entry = to_pollfd(fd, PHP_POLL_READ);
    return poll_fds({&entry, 1}, timeout, guard);
}

} // namespace system
} // namespace php_poll
