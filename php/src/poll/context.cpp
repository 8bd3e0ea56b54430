#include "php/src/poll/context.hpp"

#include "php/src/poll/engine_handle.hpp"
#include "php/src/streams/buffered_input.hpp"
#include "php/src/zend/deferred_release.hpp"
#include "php/src/zend/exceptions.hpp"

#include "zend_closures.h"

#include <utility>

namespace io_poll {

void Context::dispose() {
    const DeferredReleaseGuard release_guard;
    close_stream();
    watchers.close();
    zval_ptr_dtor(&removal_callback);
}

void Context::trace(zend_get_gc_buffer *buffer) {
    watchers.trace(buffer);
    zend_get_gc_buffer_add_zval(buffer, &removal_callback);
}

void update_buffered_sources() {
    update_buffered_input();
    update_engine_buffers();
}

} // namespace io_poll

using namespace io_poll;

ZEND_METHOD(Io_Poll_Context, __construct) {
    zend_object *backend_case = nullptr;
    ZEND_PARSE_PARAMETERS_START(0, 1)
    Z_PARAM_OPTIONAL
    Z_PARAM_OBJ_OF_CLASS(backend_case, backend_class)
    ZEND_PARSE_PARAMETERS_END();

    Context &self = Context::from(ZEND_THIS);
    if (self.get_ctx()) {
        return throw_already_constructed(ZEND_THIS);
    }
    const auto backend = backend_case ? get_backend_type(backend_case) : PHP_POLL_BACKEND_AUTO;
    if (!php_poll_is_backend_available(backend)) {
        zend_throw_exception_ex(exceptions.backend_unavailable, 0, "Backend %s not available",
                                Z_STRVAL_P(zend_enum_fetch_case_name(get_backend_case(backend))));
    } else if (const php_poll_error error = self.watchers.open(backend)) {
        zend_throw_exception(exceptions.failed_initialization,
                             "Failed to initialize polling context", error);
    }
}

ZEND_METHOD(Io_Poll_Context, getBackend) {
    ZEND_PARSE_PARAMETERS_NONE();
    php_poll_ctx *ctx = Context::from(ZEND_THIS).get_ctx();
    RETURN_OBJ_COPY(get_backend_case(php_poll_get_backend_type(ctx)));
}

ZEND_METHOD(Io_Poll_Context, onWatcherRemoved) {
    zend_fcall_info call = empty_fcall_info;
    zend_fcall_info_cache call_cache = empty_fcall_info_cache;
    ZEND_PARSE_PARAMETERS_START(0, 1)
    Z_PARAM_OPTIONAL
    Z_PARAM_FUNC_OR_NULL(call, call_cache)
    ZEND_PARSE_PARAMETERS_END();

    zval callback = {};
    if (ZEND_FCI_INITIALIZED(call)) {
        // As a Closure, a private method stays callable from any scope.
        zend_call_method_with_1_params(nullptr, zend_ce_closure, nullptr, "fromcallable", &callback,
                                       &call.function_name);
    }
    Context &self = Context::from(ZEND_THIS);
    self.watchers.set_queue_enabled(!Z_ISUNDEF(callback));
    std::swap(callback, self.removal_callback);
    zval_ptr_dtor(&callback);
}
