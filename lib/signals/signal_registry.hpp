// Subscribing to signals and unsubscribing. Each function takes ProcessLock.
#pragma once

#include "lib/signals/subscription.hpp"

namespace php_poll::signal_registry {

/// Opens the fds of `subscription`, blocks `signals` in the calling thread, and installs the
/// fallback handler. The caller must call unsubscribe(), also after a failure.
Result<> subscribe(Subscription &subscription, const SignalSet &signals);

/// Closes the fds, and releases each signal that has no other subscription. Idempotent.
void unsubscribe(Subscription &subscription);

/// Opens the fds again if a fork has closed them.
Result<> reopen(Subscription &subscription);

/// Ends the inherited state of `subscription`.
void adopt(Subscription &subscription);

// These implement php_poll_signal_release_inherited(), _reclaim(), _keep_blocked() and
// _on_release().
void release_inherited(int signo);
void reclaim();
void keep_blocked(int signo, bool should_keep);
void set_release_callback(bool (*callback)(int signo));

} // namespace php_poll::signal_registry
