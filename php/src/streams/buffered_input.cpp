#include "php/src/streams/buffered_input.hpp"

#include "php/src/streams/state.hpp"
#include "php/src/streams/tls.hpp"
#include "php/src/zend/function_hooks.hpp"

namespace io_poll {
namespace {

/// Returns true if a read can make progress even though the file descriptor is not readable.
bool has_buffered_input(const StreamEndpoint &endpoint) {
    php_stream *stream = endpoint.stream;
    if (stream->writepos > stream->readpos && stream->writepos != endpoint.partial_line_end) {
        return true;
    }
    if (endpoint.kind == StreamKind::tls_socket) {
        return has_tls_input(stream);
    }
    // An inner stream that is in no list has an up-to-date is_buffered.
    const StreamEndpoint *inner = endpoint.inner;
    return inner && (inner->is_buffered || inner->ListNode<StreamEndpoint>::is_linked()) &&
           has_buffered_input(*inner);
}

/// PHP sets the flag while a user filter runs. A read filter fills the buffer after the read hook
/// has returned, and can call wait() or suspend its fiber first.
bool is_in_user_filter(const php_stream *stream) {
    return stream->readfilters.head && (stream->flags & PHP_STREAM_FLAG_NO_FCLOSE);
}

/// A script consumes buffered input without calling any hook, so the library calls this before it
/// reports a marked handle to an armed watcher, and clears the mark on false.
bool check_buffered_input(void *argument) {
    auto &endpoint = *static_cast<StreamEndpoint *>(argument);
    // A dirty stream can be in the middle of a read, with its buffer not yet filled.
    endpoint.is_buffered =
        endpoint.ListNode<StreamEndpoint>::is_linked() || has_buffered_input(endpoint);
    return endpoint.is_buffered;
}

void set_buffered(StreamEndpoint &endpoint, bool is_buffered) {
    if (is_buffered || endpoint.is_buffered) {
        endpoint.is_buffered = is_buffered;
        php_poll_handle_set_buffered(endpoint.get_handle(), is_buffered);
    }
}

void schedule_update(StreamEndpoint &endpoint) {
    if (!endpoint.get_handle()) {
        return;
    }
    if (endpoint.has_ops_hook()) {
        stream_state.dirty_streams.push_back(endpoint);
    }
    // The script has yet to consume the input, so this can cause one spurious wakeup.
    if (stream_state.is_external_loop_mode) [[unlikely]] {
        set_buffered(endpoint, true);
    }
}

void mark_endpoint_dirty(StreamEndpoint *endpoint) {
    if (endpoint) {
        endpoint->partial_line_end = -1;
        schedule_update(*endpoint);
        endpoint->for_each_dependent(
            [](Endpoint &dependent) { mark_endpoint_dirty(dependent.as_stream()); });
    }
}

/// Updates each of `scanned_streams`. Returns a stream that PHP is closing, or null.
StreamEndpoint *scan_streams() {
    StreamEndpoint *closing_endpoint = nullptr;
    stream_state.scanned_streams.for_each([&](StreamEndpoint &endpoint) {
        if (endpoint.stream->in_free) {
            closing_endpoint = &endpoint;
        } else {
            set_buffered(endpoint, has_buffered_input(endpoint));
        }
    });
    return closing_endpoint;
}

/// stream_get_line() is the only function that reads until EAGAIN and consumes nothing. It then
/// returns false, and the buffered bytes are of no use to the script until more arrive.
ZEND_NAMED_FUNCTION(stream_get_line_hook) {
    call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    if (!stream_state.endpoints) {
        return;
    }
    const php_stream *stream = get_stream_if_open(get_argument(execute_data, 1));
    if (StreamEndpoint *endpoint = StreamEndpoint::find(stream)) {
        mark_endpoint_dirty(endpoint);
        if (Z_TYPE_P(return_value) == IS_FALSE) {
            endpoint->partial_line_end = stream->writepos;
        }
    }
}

/// A new read filter rewrites the buffer, which can complete a partial line.
ZEND_NAMED_FUNCTION(stream_filter_append_hook) {
    call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    mark_buffer_dirty(get_stream_if_open(get_argument(execute_data, 1)));
}

/// Removing a read filter flushes its pending output into the buffer.
ZEND_NAMED_FUNCTION(stream_filter_remove_hook) {
    const php_stream *stream = nullptr;
    const zval *filter = get_argument(execute_data, 1);
    if (filter && Z_TYPE_P(filter) == IS_RESOURCE &&
        Z_RES_TYPE_P(filter) == php_file_le_stream_filter()) {
        const php_stream_filter_chain *chain =
            static_cast<php_stream_filter *>(Z_RES_VAL_P(filter))->chain;
        stream = chain ? chain->stream : nullptr;
    }
    call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    mark_buffer_dirty(stream);
}

} // namespace

void update_buffered_input() {
    while (StreamEndpoint *endpoint = stream_state.dirty_streams.pop_front()) {
        if (is_in_user_filter(endpoint->stream)) [[unlikely]] {
            stream_state.scanned_streams.push_back(*endpoint);
        } else {
            set_buffered(*endpoint, has_buffered_input(*endpoint));
        }
    }
    while (StreamEndpoint *closing_endpoint = scan_streams()) {
        closing_endpoint->invalidate_handle();
    }
}

void enable_external_loop_mode() {
    stream_state.is_external_loop_mode = true;
    update_buffered_input();
}

void track_buffered_input(StreamEndpoint &endpoint) {
    if (endpoint.kind == StreamKind::temp) {
        return; // its file descriptor is always ready
    }
    if (endpoint.has_ops_hook()) {
        php_poll_handle_set_buffer_check(endpoint.get_handle(), check_buffered_input, &endpoint);
    } else {
        stream_state.scanned_streams.push_back(endpoint);
    }
    schedule_update(endpoint);
}

void untrack_buffered_input(StreamEndpoint &endpoint) {
    endpoint.ListNode<StreamEndpoint>::unlink();
    set_buffered(endpoint, false);
    php_poll_handle_set_buffer_check(endpoint.get_handle(), nullptr, nullptr);
}

void mark_buffer_dirty(const php_stream *stream) {
    mark_endpoint_dirty(StreamEndpoint::find(stream));
}

void install_buffered_input_hooks() {
    hook_function("stream_get_line", stream_get_line_hook);
    hook_function("stream_filter_append", stream_filter_append_hook);
    hook_function("stream_filter_remove", stream_filter_remove_hook);
}

} // namespace io_poll
