// Io\Poll\Context. Its methods are in context.cpp, add.cpp, wait.cpp and embedding.cpp.
#pragma once

#include "php/src/poll/watcher_set.hpp"

namespace io_poll {

struct Context : NativeObject<Context> {
    WatcherSet watchers;

    /// The Closure from onWatcherRemoved(), or IS_UNDEF.
    zval removal_callback = {};

    /// See ReadyEvents.
    size_t result_capacity_hint = 0;

    /// The resource from getStream(), which the script may have closed; or null.
    zend_resource *stream = nullptr;

    php_poll_ctx *get_ctx() const { return watchers.get_ctx(); }

    void close_stream();
    void dispose();
    void trace(zend_get_gc_buffer *buffer);
};

/// Tells the library which handles have input buffered above their fd. Must precede each wait, and
/// each sleep of an external event loop.
void update_buffered_sources();

} // namespace io_poll
