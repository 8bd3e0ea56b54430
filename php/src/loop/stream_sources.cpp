#include "php/src/loop/stream_sources.hpp"

#include "php/src/streams/buffered_input.hpp"
#include "php/src/streams/stream_endpoint.hpp"
#include "php/src/zend/deferred_release.hpp"

#include "zend_fibers.h"

#include <poll.h>

namespace io_poll::loop {
namespace {

using StreamState = StreamSource::State;

/// A context accepts each fd once, but two streams can share an fd, as two results of pg_socket()
/// do. Watches `source` in a context of its own, and that context in `context`.
php_poll_error watch_nested(php_poll_ctx *context, StreamSource &source, uint32_t events) {
    php_poll_ctx *nested_context = php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, 0);
    if (!nested_context) {
        return errno == ENOMEM ? PHP_POLL_ERR_NOMEM : PHP_POLL_ERR_TOOBIG;
    }
    php_poll_error error = PHP_POLL_ERR_NONE;
    php_poll_handle *nested_handle = php_poll_ctx_handle(nested_context);
    if (!nested_handle) {
        error = PHP_POLL_ERR_EXISTS;
    } else if (php_poll_handle_add(nested_context, source.handle, events, nullptr) != SUCCESS) {
        error = php_poll_get_error(nested_context);
    } else if (php_poll_handle_add(context, nested_handle, PHP_POLL_READ, &source) != SUCCESS) {
        error = php_poll_get_error(context);
    }
    php_poll_handle_release(nested_handle);
    if (error) {
        php_poll_destroy(nested_context);
    } else {
        source.nested_context = nested_context;
        source.state = StreamState::nested;
    }
    return error;
}

php_poll_error watch_stream(php_poll_ctx *context, StreamSource &source, uint32_t events) {
    if (php_poll_handle_add(context, source.handle, events, &source) == SUCCESS) {
        source.state = StreamState::watched;
        return PHP_POLL_ERR_NONE;
    }
    php_poll_error error = php_poll_get_error(context);
    if (error == PHP_POLL_ERR_EXISTS) {
        error = watch_nested(context, source, events);
    }
    if (error == PHP_POLL_ERR_NOSUPPORT) {
        source.state = StreamState::always_ready;
        return PHP_POLL_ERR_NONE;
    }
    return error;
}

/// Also called for unchanged `events`: the library then checks an fd that may have been reopened.
bool try_modify(php_poll_ctx *context, StreamSource &source, uint32_t events) {
    php_poll_ctx *owner = source.state == StreamState::nested ? source.nested_context : context;
    return source.state == StreamState::always_ready ||
           (source.state != StreamState::unwatched &&
            php_poll_handle_modify(owner, source.handle, events, &source) == SUCCESS);
}

void enqueue_all(StreamSource &source, CallbackQueue &ready) {
    enqueue_callbacks(source.readers, ready);
    enqueue_callbacks(source.writers, ready);
}

void report_closed_stream(StreamSource &source, CallbackQueue &ready, ClosedStreamPolicy policy) {
    if (policy == ClosedStreamPolicy::throw_error) {
        zend_throw_error(nullptr,
                         "Stream #" ZEND_LONG_FMT " was closed while the event loop was watching "
                         "it; cancel its callbacks before closing it",
                         source.resource->handle);
        return;
    }
    for (SourceCallbacks *callbacks : {&source.readers, &source.writers}) {
        callbacks->for_each([](Callback &callback) { callback.is_one_shot = true; });
    }
    enqueue_all(source, ready);
}

} // namespace

bool validate_stream(const zval *value, zend_class_entry *error_class) {
    if (!get_stream_if_open(value)) {
        zend_argument_error(error_class, 1, "must be an open stream, %s given",
                            Z_TYPE_P(value) == IS_RESOURCE ? "closed or other resource"
                                                           : zend_zval_type_name(value));
    }
    return !EG(exception);
}

StreamSources::StreamSources() {
    zend_hash_init(&sources_, 0, nullptr, nullptr, false);
    zend_hash_real_init_mixed(&sources_);
}

StreamSource &StreamSources::retain(zend_resource *resource) {
    StreamSource *source = find(resource);
    if (!source) {
        source = new StreamSource(resource);
        zend_hash_index_add_new_ptr(&sources_, resource->handle, source);
    }
    ++source->callback_count;
    return *source;
}

void StreamSources::take_invalidated(php_poll_ctx *context) {
    for (void *data; php_poll_take_removed_watcher(context, &data);) {
        if (data) {
            mark_changed(*static_cast<StreamSource *>(data));
        }
    }
}

/// Afterwards, `context` has no pointer to `source`, even in its queue of invalidated watchers.
void StreamSources::unwatch(php_poll_ctx *context, StreamSource &source) {
    const StreamState state = std::exchange(source.state, StreamState::unwatched);
    if (state == StreamState::watched) {
        if (php_poll_handle_remove(context, source.handle) != SUCCESS) {
            take_invalidated(context);
        }
    } else if (state == StreamState::nested) {
        php_poll_destroy(std::exchange(source.nested_context, nullptr));
        take_invalidated(context);
    }
}

void StreamSources::release(php_poll_ctx *context, StreamSource &source) {
    if (--source.callback_count == 0) {
        unwatch(context, source);
        php_poll_handle_release(source.handle);
        source.unlink();
        zend_hash_index_del(&sources_, source.resource->handle);
        delete &source;
    }
}

/// A stream wrapper's stream_cast() can cancel callbacks, and so free the source of `resource`.
void StreamSources::resolve_handle(zend_resource *resource) {
    GC_ADDREF(resource);
    StreamEndpoint *endpoint = nullptr;
    zend_fiber_switch_block();
    try_finally(
        [&] {
            endpoint = StreamEndpoint::resolve(get_stream_if_open(resource), Warnings::suppress);
        },
        zend_fiber_switch_unblock);
    if (StreamSource *source = find(resource); source && !source->handle) {
        if (endpoint) {
            source->handle = endpoint->get_handle();
            source->fd = endpoint->get_fd();
            php_poll_handle_retain(source->handle);
        } else if (!EG(exception)) {
            source->state = StreamState::always_ready;
        }
        mark_changed(*source);
    }
    zend_list_delete(resource);
}

void StreamSources::update_source(php_poll_ctx *context, StreamSource &source, CallbackQueue &ready,
                                  ClosedStreamPolicy policy) {
    const uint32_t events = source.get_requested_events();
    const bool is_open = get_stream_if_open(source.resource);
    const bool had_writers = std::exchange(source.had_writers, !source.writers.empty());
    const bool should_probe = !had_writers && events == (PHP_POLL_READ | PHP_POLL_WRITE) &&
                              source.state == StreamState::watched;
    if (!events || !is_open ||
        !try_modify(context, source, should_probe ? PHP_POLL_READ : events)) {
        unwatch(context, source);
    } else if (should_probe) {
        unprobed_.push_back(source);
        return;
    }
    if (!events) {
        return;
    }
    if (!is_open) {
        unpolled_.push_back(source);
        report_closed_stream(source, ready, policy);
        return;
    }
    if (source.state == StreamState::unwatched) {
        if (!source.handle || !php_poll_handle_is_valid(source.handle)) {
            php_poll_handle_release(std::exchange(source.handle, nullptr));
            resolve_handle(source.resource);
            return;
        }
        const php_poll_error error = watch_stream(context, source, events);
        if (error == PHP_POLL_ERR_INVALID) {
            // The fd was closed, though the stream is open.
            report_closed_stream(source, ready, policy);
        } else if (error) {
            zend_throw_error(nullptr, "Failed to watch stream #" ZEND_LONG_FMT ": %s",
                             source.resource->handle, php_poll_error_string(error));
        }
    }
    if (source.state != StreamState::watched) {
        unpolled_.push_back(source);
    }
    if (source.state == StreamState::always_ready) {
        enqueue_all(source, ready);
    }
}

/// A stream is usually writable at once, and its writer is then removed: ReactPHP does that for
/// each response. One poll(2) for many such streams replaces two kernel registration changes for
/// each. A stream that is not writable, or still has a writer at the next update, is registered.
void StreamSources::probe_new_writers() {
    constexpr size_t batch_size = 128;
    while (!unprobed_.empty()) {
        StreamSource *sources[batch_size];
        pollfd entries[batch_size];
        size_t count = 0;
        for (; count < batch_size && !unprobed_.empty(); ++count) {
            sources[count] = unprobed_.pop_front();
            entries[count] = {.fd = sources[count]->fd, .events = POLLOUT, .revents = 0};
        }
        const bool has_events = poll(entries, count, 0) > 0;
        for (size_t index = 0; index < count; ++index) {
            if (has_events && (entries[index].revents & POLLOUT)) {
                enqueue_callbacks(sources[index]->writers, probed_writers_);
                unpolled_.push_back(*sources[index]);
            } else {
                mark_changed(*sources[index]);
            }
        }
    }
}

void StreamSources::update(php_poll_ctx *context, CallbackQueue &ready, ClosedStreamPolicy policy) {
    // Left by an update that threw. Their streams may be full by now, and are in `unpolled_`.
    while (probed_writers_.pop_front()) {
    }
    while (StreamSource *source = unpolled_.pop_front()) {
        mark_changed(*source);
    }
    do {
        const DeferredReleaseGuard release_guard;
        while (!changed_.empty() && !EG(exception)) {
            update_source(context, *changed_.pop_front(), ready, policy);
        }
        update_buffered_input();
        take_invalidated(context);
        probe_new_writers();
    } while (!changed_.empty() && !EG(exception));
}

void StreamSources::translate_event(php_poll_event &event) {
    if (php_poll_ctx *nested_context = static_cast<StreamSource *>(event.data)->nested_context) {
        constexpr timespec zero_timeout = {};
        php_poll_event nested_event;
        const int count = php_poll_wait(nested_context, &nested_event, 1, &zero_timeout);
        event.revents = count > 0 ? nested_event.revents : 0;
    }
    if (event.revents & (PHP_POLL_ERROR | PHP_POLL_HUP)) {
        event.revents |= PHP_POLL_READ | PHP_POLL_WRITE;
    }
}

} // namespace io_poll::loop
