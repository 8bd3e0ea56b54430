// StreamPollHandle and StreamPollWeakHandle.
#pragma once

#include "php/src/handles/weak.hpp"
#include "php/src/poll/handle_type.hpp"
#include "php/src/streams/stream_endpoint.hpp"

namespace io_poll {

struct StreamPollWeakHandle : WeakHandle<StreamPollWeakHandle, StreamEndpoint> {
    /// Whether getStream() returns the stream. False for a stream that is private to an extension.
    bool is_exposed = false;

    /// Returns null once the stream is closed or closing.
    php_stream *get_stream() const;

    Source get_source() const;
};

/// Returns the only weak handle of `stream`, borrowed. `expose` sets is_exposed permanently.
zend_object *get_stream_weak_handle(php_stream *stream, bool expose);

} // namespace io_poll
