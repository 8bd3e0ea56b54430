#include "php/src/streams/stream_endpoint.hpp"

#include "php/src/streams/buffered_input.hpp"
#include "php/src/streams/state.hpp"
#include "php/src/streams/stream_hooks.hpp"
#include "php/src/streams/tls.hpp"

#include "php_memory_streams.h"

#include <fcntl.h>
#include <initializer_list>
#include <string_view>
#include <unistd.h>

namespace io_poll {
namespace {

/// Returns -1 on failure. Unlike php_stream_cast(), accepts a stream with filters.
int cast_to_fd(php_stream *stream) {
    int fd = -1;
    const auto cast = stream->ops->cast;
    const bool succeeded = cast && cast(stream, PHP_STREAM_AS_FD_FOR_SELECT,
                                        reinterpret_cast<void **>(&fd)) == SUCCESS;
    return succeeded ? fd : -1;
}

/// Returns a file descriptor above stderr that polls like a regular file, or -1.
int open_placeholder_fd() {
    const int opened_fd = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (opened_fd < 0 || opened_fd > STDERR_FILENO) {
        return opened_fd;
    }
    const int fd = fcntl(opened_fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    ::close(opened_fd);
    return fd;
}

StreamKind classify_stream(php_stream *stream) {
    if (php_stream_is(stream, PHP_STREAM_IS_STDIO)) {
        return StreamKind::stdio;
    }
    if (php_stream_is(stream, PHP_STREAM_IS_USERSPACE) &&
        Z_TYPE(stream->wrapperdata) == IS_OBJECT) {
        return StreamKind::user_wrapper;
    }
    if (php_stream_is(stream, PHP_STREAM_IS_TEMP) ||
        php_stream_is(stream, &php_stream_rfc2397_ops)) {
        return StreamKind::temp;
    }
    // PHP does not export most socket ops tables. Their labels are what scripts see as stream_type.
    const std::string_view label = stream->ops->label;
    if (label == "tcp_socket/ssl") {
        return StreamKind::tls_socket;
    }
    for (const char *socket_label :
         {"tcp_socket", "udp_socket", "unix_socket", "udg_socket", "generic_socket"}) {
        // Bind and connect choose the socket type by the address of stream->ops, so a stream that
        // has no socket yet must keep its table.
        if (label == socket_label && cast_to_fd(stream) >= 0) {
            return StreamKind::socket;
        }
    }
    return StreamKind::other;
}

} // namespace

/// Refers to an endpoint across PHP code, which can close the stream.
class StreamEndpoint::WeakPointer {
public:
    explicit WeakPointer(const StreamEndpoint &endpoint)
        : stream_(endpoint.stream), id_(endpoint.id_) {}

    StreamEndpoint *get() const {
        StreamEndpoint *endpoint = find(stream_);
        return endpoint && endpoint->id_ == id_ ? endpoint : nullptr;
    }

private:
    const php_stream *stream_;
    uint64_t id_;
};

StreamEndpoint::StreamEndpoint(php_stream *owner)
    : Endpoint(owner), stream(owner), resource(owner->res), kind(classify_stream(owner)),
      id_(++stream_state.sequence_number) {
    hook_stream(stream, kind);
    // Otherwise stream->res dangles once the script drops a persistent stream.
    if (stream->is_persistent && resource) {
        GC_ADDREF(resource);
    }
}

StreamEndpoint::~StreamEndpoint() {
    unhook_stream(stream);
    if (placeholder_fd_ >= 0) {
        ::close(placeholder_fd_);
    }
    // Once the executor has stopped, the resource list is already destroyed.
    if (stream->is_persistent && resource && EG(active)) {
        zend_list_delete(resource);
    }
}

StreamEndpoint &StreamEndpoint::get_or_create(php_stream *stream) {
    StreamEndpoint *endpoint = find(stream);
    return endpoint ? *endpoint : *new StreamEndpoint(stream);
}

void StreamEndpoint::invalidate_handle() {
    untrack_buffered_input(*this);
    inner = nullptr;
    Endpoint::invalidate_handle();
}

void StreamEndpoint::attach_fd(int fd, bool is_stable) {
    set_fd(fd, is_stable);
    track_buffered_input(*this);
}

int StreamEndpoint::query_own_fd() {
    if (kind == StreamKind::temp) {
        // A cast would move the contents to a file, which changes feof(), fstat() and flock().
        placeholder_fd_ = placeholder_fd_ >= 0 ? placeholder_fd_ : open_placeholder_fd();
        return placeholder_fd_;
    }
    return kind == StreamKind::tls_socket ? get_tls_fd(stream) : cast_to_fd(stream);
}

bool StreamEndpoint::resolve_own_fd() {
    const WeakPointer self(*this);
    const int fd = query_own_fd();
    if (fd < 0 || !self.get()) {
        return false;
    }
    attach_fd(fd, has_ops_hook());
    return true;
}

bool StreamEndpoint::resolve_inner(php_stream *inner_stream, Warnings warnings) {
    const WeakPointer self(*this);
    is_resolving_inner_ = true;
    StreamEndpoint *fd_owner = resolve(inner_stream, warnings);
    if (!self.get()) {
        return false;
    }
    is_resolving_inner_ = false;
    if (!fd_owner) {
        return false;
    }
    const StreamEndpoint *innermost = fd_owner;
    while (innermost->inner) {
        innermost = innermost->inner;
    }
    attach_fd(fd_owner->get_fd(), innermost->has_ops_hook());
    set_fd_owner(*fd_owner);
    inner = fd_owner;
    return true;
}

/// Calls stream_cast() directly, because ops->cast does not reveal the stream that it returns.
bool StreamEndpoint::resolve_wrapper(Warnings warnings) {
    const WeakPointer self(*this);
    zend_object *wrapper = retain_object(Z_OBJ(stream->wrapperdata));
    zend_string *method = ZSTR_INIT_LITERAL("stream_cast", false);
    zval cast_as;
    zval result = {};
    ZVAL_LONG(&cast_as, PHP_STREAM_AS_FD_FOR_SELECT);
    zend_call_method_if_exists(wrapper, method, &result, 1, &cast_as);
    zend_string_release(method);

    bool is_resolved = false;
    if (self.get() && !EG(exception)) {
        php_stream *inner_stream = get_stream_if_open(&result);
        if (inner_stream && inner_stream != stream) {
            is_resolved = resolve_inner(inner_stream, warnings);
        } else if (warnings == Warnings::emit && (Z_ISUNDEF(result) || zend_is_true(&result))) {
            cast_to_fd(stream); // emits PHP's warning for a missing method or an invalid result
        }
    }
    zval_ptr_dtor(&result);
    release_object(wrapper);
    return is_resolved;
}

StreamEndpoint *StreamEndpoint::resolve(php_stream *stream, Warnings warnings) {
    StreamEndpoint *endpoint = &get_or_create(stream);
    if (endpoint->get_handle() && endpoint->has_ops_hook()) [[likely]] {
        return endpoint;
    }
    // is_resolving_inner_ means that the results of stream_cast() form a cycle.
    if (stream->in_free || endpoint->is_resolving_inner_) {
        return nullptr;
    }
    const WeakPointer pointer(*endpoint);
    const char *label = stream->ops->label;
    const bool is_resolved = endpoint->kind == StreamKind::user_wrapper
                                 ? endpoint->resolve_wrapper(warnings)
                                 : endpoint->resolve_own_fd();
    // An exception says nothing about the file descriptor, so existing watchers stay active.
    if (EG(exception)) {
        return nullptr;
    }
    endpoint = pointer.get();
    if (is_resolved) {
        return endpoint && endpoint->get_handle() ? endpoint : nullptr;
    }
    if (endpoint) {
        endpoint->invalidate_handle();
    }
    if (warnings == Warnings::emit) {
        php_error_docref(nullptr, E_WARNING,
                         "Cannot represent a stream of type %s as a pollable descriptor", label);
    }
    return nullptr;
}

bool recast_wrappers(int fd) {
    const uint64_t recast_id = ++stream_state.sequence_number;
    // stream_cast() can modify the list, so the search restarts after each call.
    const auto find_next_wrapper = [&] {
        StreamEndpoint *wrapper = nullptr;
        stream_state.scanned_streams.for_each([&](StreamEndpoint &endpoint) {
            if (endpoint.inner && endpoint.get_fd() == fd && endpoint.last_recast_id_ < recast_id) {
                wrapper = &endpoint;
            }
        });
        return EG(exception) ? nullptr : wrapper;
    };
    bool has_recast = false;
    while (StreamEndpoint *wrapper = find_next_wrapper()) {
        wrapper->last_recast_id_ = recast_id;
        StreamEndpoint::resolve(wrapper->stream, Warnings::suppress);
        has_recast = true;
    }
    return has_recast;
}

} // namespace io_poll
