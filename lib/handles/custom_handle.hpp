// Handles on an fd that the user manages. Each function returns null if memory is exhausted.
#pragma once

#include "lib/handles/handle.hpp"

namespace php_poll {

Handle *create_custom_handle(const php_poll_custom_ops &ops, void *state);
Handle *create_external_notify_handle(int fd, void (*clear)(void *arg), void *arg);

} // namespace php_poll
