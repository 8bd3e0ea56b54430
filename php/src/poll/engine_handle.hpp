// Handle classes that other extensions define with the engine's own C API, from PHP 8.6 on.
#pragma once

#include "php/src/poll/watcher.hpp"

namespace io_poll {

/// Returns an empty Source if `handle` is not such an object or has no file descriptor.
Source get_engine_source(zend_object *handle);

/// Start and stop calling the has_buffered_data hook of an active watcher's handle.
void track_engine_buffer(Watcher &watcher);
void untrack_engine_buffer(Watcher &watcher);

/// Calls each tracked hook and passes the result to the library. The engine's API has no change
/// notification, so this must precede each wait.
void update_engine_buffers();

} // namespace io_poll
