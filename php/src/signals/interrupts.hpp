// Tracks pcntl's queue of signals: a signal for a PHP handler ends a wait.
#pragma once

#include "php/src/zend/zend.hpp"

namespace io_poll {

/// Call this before each wait on `context`. While the script has a pcntl handler, the wait then
/// fails with INTERRUPTED also for a signal that arrives just before it sleeps.
void update_interrupt_check(php_poll_ctx *context);

/// Replaces update_interrupt_check() for `context`, and saves its two system calls per sleep: each
/// queued signal causes a NOTIFY event with null data. Returns the borrowed handle, which the
/// caller clears before it dispatches. Returns null on failure, or if the script has no handler.
php_poll_handle *watch_queued_signals(php_poll_ctx *context);

/// Returns true if pcntl_signal_dispatch() may run a handler now.
bool is_dispatch_due();

/// Returns true if the engine has requested serve_interrupt(). No signal accompanies the request
/// for an exceeded memory limit (ZEND_HAS_OOM()), so it would not end a blocking wait.
bool has_vm_interrupt();

/// Does what the engine does between two opcodes: enforces the time and memory limits and runs
/// asynchronous handlers, which can throw. Returns true if a signal has arrived for a PHP handler,
/// asynchronous or not, since the previous call.
bool serve_interrupt();

/// Records that pcntl has queued a delivery. Async-signal-safe.
void count_queued_signal();

/// Counts the deliveries of `signo`, for which pcntl's C handler must be installed.
void observe_pcntl_handler(int signo);

/// Wraps the three callers of pcntl's dispatch. Idempotent; pcntl must have started.
void hook_pcntl_dispatch();
void unhook_pcntl_dispatch();

void reset_signal_counts();

} // namespace io_poll
