#include "php/src/handles/socket.hpp"

#include "php/src/zend/exceptions.hpp"

namespace io_poll {
namespace {

struct SocketPollHandle : NativeObject<SocketPollHandle> {
    zend_object *socket = nullptr;

    bool is_valid() const { return socket && is_socket_open(socket); }
    Source get_source() const {
        return get_endpoint_source(is_valid() ? &SocketEndpoint::get_or_create(socket) : nullptr);
    }
    void dispose() { release_object(socket); }
    void trace(zend_get_gc_buffer *buffer) const { trace_object(buffer, socket); }
};

/// Returns the only argument of the running call. Throws and returns null unless it is an open
/// Socket.
zend_object *parse_socket_argument(zend_execute_data *execute_data) {
    zval *value;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_ZVAL(value)
    ZEND_PARSE_PARAMETERS_END_EX(return nullptr);
    if (!is_socket(value)) {
        zend_wrong_parameter_class_error(1, "Socket", value);
        return nullptr;
    }
    if (!has_known_socket_layout(Z_OBJ_P(value))) {
        zend_throw_error(nullptr,
                         "io_poll does not support the layout of Socket in this PHP version");
        return nullptr;
    }
    if (!is_socket_open(Z_OBJ_P(value))) {
        zend_argument_error(nullptr, 1, "has already been closed");
        return nullptr;
    }
    return Z_OBJ_P(value);
}

} // namespace

void bind_socket_handles(zend_class_entry *strong, zend_class_entry *weak) {
    bind_handle<SocketPollHandle>(strong, 0);
    bind_handle<SocketPollWeakHandle>(weak, 0);
}

} // namespace io_poll

using namespace io_poll;

ZEND_METHOD(SocketPollHandle, __construct) {
    zend_object *socket = parse_socket_argument(execute_data);
    if (!socket) {
        RETURN_THROWS();
    }
    auto &self = SocketPollHandle::from(ZEND_THIS);
    if (self.socket) {
        return throw_already_constructed(ZEND_THIS);
    }
    self.socket = retain_object(socket);
}

ZEND_METHOD(SocketPollHandle, getSocket) {
    return_member(INTERNAL_FUNCTION_PARAM_PASSTHRU, SocketPollHandle::from(ZEND_THIS).socket);
}

ZEND_METHOD(SocketPollHandle, isValid) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_BOOL(SocketPollHandle::from(ZEND_THIS).is_valid());
}

ZEND_METHOD(SocketPollWeakHandle, __construct) {
    throw_direct_instantiation(ZEND_THIS);
}

ZEND_METHOD(SocketPollWeakHandle, create) {
    if (zend_object *socket = parse_socket_argument(execute_data)) {
        RETURN_OBJ_COPY(SocketPollWeakHandle::get_or_create(SocketEndpoint::get_or_create(socket))
                            .get_object());
    }
}

ZEND_METHOD(SocketPollWeakHandle, getSocket) {
    ZEND_PARSE_PARAMETERS_NONE();
    if (const SocketEndpoint *endpoint = SocketPollWeakHandle::from(ZEND_THIS).get_endpoint()) {
        RETURN_OBJ_COPY(endpoint->socket);
    }
}

ZEND_METHOD(SocketPollWeakHandle, isValid) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_BOOL(SocketPollWeakHandle::from(ZEND_THIS).get_endpoint());
}
