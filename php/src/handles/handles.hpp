// Each function binds the class entries of one handle kind and registers their HandleType.
#pragma once

#include "php/src/zend/zend.hpp"

namespace io_poll {

void bind_stream_handles(zend_class_entry *strong, zend_class_entry *weak);
void bind_socket_handles(zend_class_entry *strong, zend_class_entry *weak);
void bind_timer_handle(zend_class_entry *entry);
void bind_notify_handle(zend_class_entry *entry);
void bind_signal_handle(zend_class_entry *entry);
void bind_process_handle(zend_class_entry *entry);
void bind_context_handle(zend_class_entry *entry);

} // namespace io_poll
