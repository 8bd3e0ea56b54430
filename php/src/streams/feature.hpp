// The life cycle of stream and Socket support, which module.cpp drives.
#pragma once

namespace io_poll {

void start_streams(int module_number);
void stop_streams();

/// Idempotent; see start_function_hooks().
void install_stream_hooks();

/// Request shutdown. Session handlers can still run PHP code afterwards.
void shut_down_stream_request();

/// After the request, when no PHP code can run.
void reset_stream_state();

} // namespace io_poll
