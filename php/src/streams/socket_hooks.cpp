#include "php/src/streams/socket_hooks.hpp"

#include "php/src/streams/socket_endpoint.hpp"
#include "php/src/streams/state.hpp"
#include "php/src/zend/deferred_release.hpp"
#include "php/src/zend/function_hooks.hpp"

namespace io_poll {
namespace {

/// Returns the endpoint of the only argument, or null. With other arguments the call fails.
SocketEndpoint *find_argument_endpoint(zend_execute_data *execute_data) {
    const zval *socket = get_argument(execute_data, 1);
    return ZEND_NUM_ARGS() == 1 && is_socket(socket) ? SocketEndpoint::find(Z_OBJ_P(socket))
                                                     : nullptr;
}

void free_socket(zend_object *socket) {
    const DeferredReleaseGuard release_guard;
    if (SocketEndpoint *endpoint = SocketEndpoint::find(socket)) {
        endpoint->close();
    }
    stream_state.original_free_socket(socket);
}

ZEND_NAMED_FUNCTION(socket_close_hook) {
    const DeferredReleaseGuard release_guard;
    if (SocketEndpoint *endpoint = find_argument_endpoint(execute_data)) {
        endpoint->close();
    }
    call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

ZEND_NAMED_FUNCTION(socket_export_stream_hook) {
    call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    if (SocketEndpoint *endpoint = find_argument_endpoint(execute_data)) {
        endpoint->attach_to_stream();
    }
}

} // namespace

void install_socket_hooks() {
    hook_function("socket_close", socket_close_hook);
    hook_function("socket_export_stream", socket_export_stream_hook);
}

void hook_socket_object(zend_object *socket) {
    zend_object_handlers &handlers = stream_state.socket_handlers;
    if (socket->handlers != &handlers) {
        stream_state.original_free_socket = socket->handlers->free_obj;
        handlers = *socket->handlers;
        handlers.free_obj = free_socket;
        socket->handlers = &handlers;
    }
}

} // namespace io_poll
