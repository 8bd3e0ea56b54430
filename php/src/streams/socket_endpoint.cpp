#include "php/src/streams/socket_endpoint.hpp"

#include "php/src/streams/socket_hooks.hpp"
#include "php/src/streams/stream_endpoint.hpp"

namespace io_poll {
namespace {

/// php_socket of ext/sockets/php_sockets.h, which is installed only with that extension.
struct SocketLayout {
    php_socket_t fd;
    int family;
    int error;
    int blocking;
    zval stream;
    zend_object object;
};

const SocketLayout &get_socket_layout(const zend_object *socket) {
    return *reinterpret_cast<const SocketLayout *>(reinterpret_cast<const char *>(socket) -
                                                   offsetof(SocketLayout, object));
}

} // namespace

bool is_socket(const zval *value) {
    return value && Z_TYPE_P(value) == IS_OBJECT && Z_OBJCE_P(value)->type == ZEND_INTERNAL_CLASS &&
           zend_string_equals_literal(Z_OBJCE_P(value)->name, "Socket");
}

bool has_known_socket_layout(const zend_object *socket) {
    if (socket->handlers->offset != offsetof(SocketLayout, object)) {
        return false;
    }
    const zval &stream = get_socket_layout(socket).stream;
    return Z_ISUNDEF(stream) || Z_TYPE(stream) == IS_RESOURCE;
}

bool is_socket_open(const zend_object *socket) {
    // Closing the stream that shares the file descriptor does not reset `fd`.
    const SocketLayout &layout = get_socket_layout(socket);
    return layout.fd >= 0 && (Z_ISUNDEF(layout.stream) || get_stream_if_open(&layout.stream));
}

SocketEndpoint::SocketEndpoint(zend_object *owner)
    : Endpoint(owner), socket(owner), is_fd_stable_(attach_to_stream()) {
    hook_socket_object(socket);
}

SocketEndpoint &SocketEndpoint::get_or_create(zend_object *socket) {
    SocketEndpoint *endpoint = find(socket);
    if (!endpoint) {
        endpoint = new SocketEndpoint(socket);
    }
    endpoint->set_fd(get_socket_layout(socket).fd, endpoint->is_fd_stable_);
    return *endpoint;
}

bool SocketEndpoint::attach_to_stream() {
    php_stream *stream = get_stream_if_open(&get_socket_layout(socket).stream);
    if (!stream) {
        return true;
    }
    StreamEndpoint &fd_owner = StreamEndpoint::get_or_create(stream);
    set_fd_owner(fd_owner);
    return fd_owner.has_ops_hook();
}

} // namespace io_poll
