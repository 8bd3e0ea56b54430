#include "php/src/streams/feature.hpp"

#include "php/src/streams/buffered_input.hpp"
#include "php/src/streams/socket_hooks.hpp"
#include "php/src/streams/state.hpp"
#include "php/src/streams/stream_hooks.hpp"
#include "php/src/streams/tls.hpp"
#include "php/src/zend/deferred_release.hpp"

namespace io_poll {

static int endpoints_resource_type;

void start_streams(int module_number) {
    hook_stdio_ops();
    const auto close_endpoints = [](zend_resource *) {
        const DeferredReleaseGuard release_guard;
        Endpoint::close_all();
    };
    endpoints_resource_type =
        zend_register_list_destructors_ex(close_endpoints, nullptr, "io_poll", module_number);
}

void stop_streams() {
    remove_tls_session_hooks();
    unhook_stdio_ops();
}

void install_stream_hooks() {
    install_buffered_input_hooks();
    install_proxy_wrapper_hooks();
    install_socket_hooks();
    install_tls_session_hooks();
}

void shut_down_stream_request() {
    // PHP closes resources after every module's request shutdown and before it frees the objects.
    if (stream_state.endpoints) {
        zend_register_resource(nullptr, endpoints_resource_type);
    }
}

void reset_stream_state() {
    Endpoint::close_all();
    free_proxy_ops();
    stream_state = {};
}

} // namespace io_poll
