// Io\Poll\ContextHandle.
#include "php/src/poll/context.hpp"
#include "php/src/handles/handles.hpp"
#include "php/src/zend/exceptions.hpp"

namespace io_poll {
namespace {

struct ContextHandle : NativeObject<ContextHandle> {
    zend_object *context = nullptr;

    Source get_source() const {
        if (!context) {
            return {};
        }
        php_poll_ctx *inner_ctx = Context::from(context).get_ctx();
        php_poll_handle *handle = php_poll_ctx_handle(inner_ctx);
        if (!handle) {
            throw_context_error(inner_ctx, exceptions.failed_add, "Failed to add handle");
        }
        return {.handle = handle, .owned = true};
    }

    void dispose() { release_object(context); }
    void trace(zend_get_gc_buffer *buffer) const { trace_object(buffer, context); }
};

} // namespace

void bind_context_handle(zend_class_entry *entry) {
    bind_handle<ContextHandle>(entry, 0);
}

} // namespace io_poll

using namespace io_poll;

ZEND_METHOD(Io_Poll_ContextHandle, __construct) {
    zend_object *context;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_OBJ_OF_CLASS(context, Context::class_entry)
    ZEND_PARSE_PARAMETERS_END();

    auto &self = ContextHandle::from(ZEND_THIS);
    if (self.context) {
        return throw_already_constructed(ZEND_THIS);
    }
    self.context = retain_object(context);
}

ZEND_METHOD(Io_Poll_ContextHandle, getContext) {
    return_member(INTERNAL_FUNCTION_PARAM_PASSTHRU, ContextHandle::from(ZEND_THIS).context);
}
