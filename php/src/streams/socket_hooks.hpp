// Observes the close of a Socket.
#pragma once

#include "php/src/zend/zend.hpp"

namespace io_poll {

void install_socket_hooks();

/// Makes `socket` close its endpoint when it is freed.
void hook_socket_object(zend_object *socket);

} // namespace io_poll
