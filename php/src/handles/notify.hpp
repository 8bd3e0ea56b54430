// Io\Poll\NotifyHandle.
#pragma once

#include "php/src/poll/handle_type.hpp"
#include "php/src/zend/native_object.hpp"

namespace io_poll {

struct NotifyHandle : NativeObject<NotifyHandle> {
    php_poll_handle *handle = nullptr;

    /// Created through the C API: only its extension can notify, and notify() throws.
    bool is_notified_by_owner = false;

    /// An object of that extension that the handle keeps alive, or null.
    zend_object *owner = nullptr;

    Source get_source() const { return {handle}; }
    void dispose();
    void trace(zend_get_gc_buffer *buffer) const { trace_object(buffer, owner); }
};

} // namespace io_poll
