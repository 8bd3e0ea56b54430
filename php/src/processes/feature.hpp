// The life cycle of process support, which module.cpp drives.
#pragma once

namespace io_poll {

/// Idempotent; see start_function_hooks().
void install_process_hooks();

/// For RSHUTDOWN.
void shut_down_process_request();

/// After the request, when no PHP code can run.
void reset_process_state();

} // namespace io_poll
