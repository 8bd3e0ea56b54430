// pcntl_signal() for a signal that a handle watches.
#pragma once

namespace io_poll {

/// The callback of php_poll_signal_on_release(). Runs no PHP code.
bool prepare_signal_release(int signo);

/// Idempotent; pcntl must have started.
void hook_pcntl_signal();

/// Observes the handlers that the script set before it loaded this extension with dl().
void observe_existing_handlers();

} // namespace io_poll
