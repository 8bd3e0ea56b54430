// What signal handles need from the operating system. backends/os implements it.
#pragma once

#include "lib/platform/system.hpp"

#include <csignal>
#include <span>

namespace php_poll::system {

/// The highest signal number plus 1. FreeBSD's NSIG excludes the real-time signals.
#ifdef __FreeBSD__
inline constexpr int signal_limit = SIGRTMAX + 1;
#else
inline constexpr int signal_limit = NSIG;
#endif

/// The most signals that one call of take_signals() returns.
inline constexpr size_t signal_batch_size = 16;

/// True without sigtimedwait(): take_pending_signal() then blocks if a thread that does not block
/// the signal receives it in the same instant.
PHP_POLL_HIDDEN extern const bool can_block_taking_signal;

inline sigset_t make_single_set(int signo) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, signo);
    return set;
}

/// Returns true if `si_value` is valid for the `si_code` `code`.
bool has_signal_value(int code);

/// Returns the lowest member of `set` that is pending for this thread, or 0.
int find_pending_signal(const sigset_t &set);

/// Consumes one pending member of `set`, and returns its number or 0.
int take_pending_signal(const sigset_t &set, siginfo_t &info);

/// Sends the signal of `info` to this process, with its details where the kernel allows that.
void resend_signal(const php_poll_signal_info &info);

/// Returns a close-on-exec fd that is readable while a member of `set` is pending, or -1 with
/// `errno`: ENOSYS if the system has no signal sources.
int open_signal_source(const sigset_t &set);

/// Limits `source_fd`, which may be -1, to `set`, a subset of the set that it was opened with.
void restrict_signal_source(int source_fd, const sigset_t &set);

/// Consumes pending members of `set`, and returns their count. None is left if that is less than
/// both `output.size()` and `signal_batch_size`.
size_t take_signals(int source_fd, const sigset_t &set, std::span<siginfo_t> output);

/// Resets the readiness of `source_fd`, for a caller that then consumes all pending members of
/// `set` without it.
void drain_signal_source(int source_fd, const sigset_t &set);

} // namespace php_poll::system
