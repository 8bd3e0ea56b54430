// The life cycle of signal support, which module.cpp drives.
#pragma once

namespace io_poll {

void start_signals();
void stop_signals();

/// Idempotent; see start_function_hooks().
void install_signal_hooks();

/// Request shutdown, before pcntl resets its handlers.
void shut_down_signal_request();

/// After the request, when no PHP code can run.
void reset_signal_state();

} // namespace io_poll
