#include "php/src/handles/notify.hpp"

#include "php/src/handles/handles.hpp"
#include "php/src/zend/exceptions.hpp"

namespace io_poll {

void NotifyHandle::dispose() {
    php_poll_handle_release(handle);
    release_object(owner);
}

void bind_notify_handle(zend_class_entry *entry) {
    bind_handle<NotifyHandle>(entry, PHP_POLL_NOTIFY);
}

} // namespace io_poll

using namespace io_poll;

ZEND_METHOD(Io_Poll_NotifyHandle, __construct) {
    ZEND_PARSE_PARAMETERS_NONE();
    auto &self = NotifyHandle::from(ZEND_THIS);
    if (self.handle) {
        return throw_already_constructed(ZEND_THIS);
    }
    self.handle = php_poll_notify_handle_create();
    if (!self.handle) {
        throw_fd_creation_error("notification");
    }
}

ZEND_METHOD(Io_Poll_NotifyHandle, notify) {
    ZEND_PARSE_PARAMETERS_NONE();
    const auto &self = NotifyHandle::from(ZEND_THIS);
    if (self.is_notified_by_owner) {
        zend_throw_error(
            nullptr, "This Io\\Poll\\NotifyHandle is raised by its owner and cannot be notified");
        RETURN_THROWS();
    }
    php_poll_notify_raise(self.handle);
}

ZEND_METHOD(Io_Poll_NotifyHandle, clear) {
    ZEND_PARSE_PARAMETERS_NONE();
    php_poll_notify_clear(NotifyHandle::from(ZEND_THIS).handle);
}
