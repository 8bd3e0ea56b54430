// Tells the library which streams have input above their file descriptor: in PHP's read buffer, in
// OpenSSL, or in the stream behind a user wrapper. No function here runs PHP code or does I/O.
// A wait examines the streams that were read since the last wait, and those without an ops hook.
#pragma once

#include "php/src/streams/stream_endpoint.hpp"

namespace io_poll {

/// Call before each wait. Needs a DeferredReleaseGuard, because it invalidates the handle of a user
/// wrapper whose stream_close() is running.
void update_buffered_input();

/// For the rest of the request, the process can sleep in an external event loop that does not call
/// update_buffered_input() first.
void enable_external_loop_mode();

/// Call when `endpoint` gets a handle, and before it loses that handle.
void track_buffered_input(StreamEndpoint &endpoint);
void untrack_buffered_input(StreamEndpoint &endpoint);

/// Records that `stream` may have new buffered input. `stream` may be null or already freed.
void mark_buffer_dirty(const php_stream *stream);

void install_buffered_input_hooks();

} // namespace io_poll
