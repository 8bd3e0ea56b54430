// The function table for other extensions.
#include "php/src/handles/notify.hpp"
#include "php/src/handles/stream.hpp"
#include "php/src/zend/deferred_release.hpp"
#include "php/src/zend/exceptions.hpp"

#include "php/php_io_poll_api.h"

namespace io_poll {
namespace {

Source get_external_source(zend_object *object) {
    return {get_handle_type(object).get_external_handle(object)};
}

void register_handle_class(zend_class_entry *entry, bool weak,
                           php_poll_handle *(*get_handle)(zend_object *)) {
    zend_class_implements(entry, 1, weak ? weak_handle_interface : handle_interface);
    register_handle_type(entry, {0, get_external_source, get_handle});
}

php_poll_handle *get_object_handle(zend_object *object) {
    if (!instanceof_function(object->ce, handle_interface) || !get_handle_type(object).get_source) {
        return nullptr;
    }
    const Source source = get_handle_type(object).get_source(object);
    if (!source.owned) {
        php_poll_handle_retain(source.handle);
    }
    return source.handle;
}

zend_result wrap_notify_handle(zval *result, php_poll_handle *handle, zend_object *owner) {
    if (!handle) {
        throw_fd_creation_error("notification");
        return FAILURE;
    }
    NotifyHandle &wrapper = NotifyHandle::create();
    wrapper.handle = handle;
    wrapper.is_notified_by_owner = true;
    wrapper.owner = owner ? retain_object(owner) : nullptr;
    ZVAL_OBJ(result, wrapper.get_object());
    return SUCCESS;
}

zend_result create_notify_handle(zval *result, zend_object *owner) {
    return wrap_notify_handle(result, php_poll_notify_handle_create(), owner);
}

zend_result create_external_notify_handle(zval *result, int fd, void (*clear)(void *), void *arg,
                                          zend_object *owner) {
    return wrap_notify_handle(result, php_poll_notify_handle_create_external(fd, clear, arg),
                              owner);
}

void invalidate_handle(php_poll_handle *handle) {
    const DeferredReleaseGuard release_guard;
    php_poll_handle_retire(handle);
}

} // namespace
} // namespace io_poll

extern "C" ZEND_DLEXPORT const php_io_poll_api php_io_poll_api_table = {
    .version = PHP_IO_POLL_API_VERSION,
    .register_handle_class = io_poll::register_handle_class,
    .stream_weak_handle = io_poll::get_stream_weak_handle,
    .object_handle = io_poll::get_object_handle,
    .fd_handle_create = php_poll_fd_handle_create,
    .notify_handle_create = io_poll::create_notify_handle,
    .notify_handle_create_external = io_poll::create_external_notify_handle,
    .notify = php_poll_notify_raise,
    .invalidate = io_poll::invalidate_handle,
    .retain = php_poll_handle_retain,
    .release = php_poll_handle_release,
};
