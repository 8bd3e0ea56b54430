// The owner of each signal's state, and of the fallback handler that replaces its action while the
// signal has a subscription. The handler runs on a thread that does not block the signal. It adds
// the delivery to one process-wide queue and wakes all of the signal's subscriptions; the first to
// read takes it, as with a signal that is pending in the kernel.
//
// The caller must hold ProcessLock, unless a function is marked async-signal-safe or thread-safe.
#pragma once

#include "lib/signals/subscription.hpp"

#include <span>

namespace php_poll::signal_table {

IntrusiveList<Subscription> &get_subscriptions();

/// Sets the signals of `subscription`, which is listed while it has any. The caller must call
/// install_handler() after adding a signal, and restore_action() before removing its last
/// subscription.
void set_signals(Subscription &subscription, const SignalSet &signals);

/// Async-signal-safe.
bool is_subscribed(int signo);

/// True if `signo` is blocked only because of a handle. Async-signal-safe.
std::atomic<bool> &is_blocked_by_handle(int signo);

/// Installs the fallback handler, and saves the action that it replaces.
Result<> install_handler(int signo);

/// Restores the saved action, unless other code has replaced the fallback handler.
void restore_action(int signo);

/// Implements php_poll_sigaction().
int exchange_action(int signo, const struct sigaction *action, struct sigaction *previous_action);

/// Replaces a handler with what exec() would leave of the saved action. Async-signal-safe.
void reset_action_for_exec(int signo);

/// Returns true if the queue holds a delivery of `signo` to this process. Async-signal-safe.
bool has_caught(int signo);

/// Moves the deliveries of `signals` that are pending for this thread to the queue. Thread-safe.
void catch_pending(const SignalSet &signals);

/// Moves queued deliveries of `signals` to `output`, and returns their count. Thread-safe.
size_t take_caught(const SignalSet &signals, std::span<php_poll_signal_info> output);

/// Makes the waker of `subscription` readable, or drains it. Thread-safe.
void set_woken(Subscription &subscription, bool is_woken);

/// Discards the parent's deliveries. If `is_about_to_exec`, the fallback handler takes the default
/// action, as the new program would, until adopt_process() is called.
void reset_after_fork(bool is_about_to_exec);
void adopt_process();

} // namespace php_poll::signal_table
