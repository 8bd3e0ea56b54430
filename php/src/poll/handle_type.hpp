// Maps an Io\Poll\Handle object to the library handle that a context watches.
#pragma once

#include "php/src/poll/enums.hpp"

namespace io_poll {

struct Source {
    /// Null if the object cannot be watched. A pending exception may give the reason.
    php_poll_handle *handle = nullptr;

    /// The file descriptor of a stream or Socket, which a user wrapper can share; otherwise -1.
    int fd = -1;

    /// Whether the caller must release `handle`.
    bool owned = false;

    /// See engine_handle.hpp.
    bool has_buffer_hook = false;
};

struct HandleType {
    /// The only event that the handle can be watched for, or 0 for a file descriptor.
    Events required_event;

    /// Can run PHP code. Null for TimerHandle, which has no library handle.
    Source (*get_source)(zend_object *handle);

    /// For a class from php_io_poll_api.register_handle_class(): the callback of its extension.
    php_poll_handle *(*get_external_handle)(zend_object *handle) = nullptr;
};

inline zend_class_entry *handle_interface;
inline zend_class_entry *weak_handle_interface;

void start_handle_types();
void stop_handle_types();

/// Call it only during module startup, because all threads share the table.
void register_handle_type(const zend_class_entry *entry, const HandleType &type);

const HandleType &get_handle_type(const zend_object *handle);

/// Reports a signal or process handle that this system cannot watch.
void throw_unsupported_handle();

/// Binds `T`, a NativeObject with a get_source() method, to the Handle class `entry`.
template <typename T>
void bind_handle(zend_class_entry *entry, Events required_event) {
    T::bind(entry);
    register_handle_type(
        entry, {required_event, [](zend_object *self) { return T::from(self).get_source(); }});
}

} // namespace io_poll
