// Each backend's file defines one of these.
#pragma once

#include "lib/platform/backend.hpp"

namespace php_poll {

extern const BackendCapabilities epoll_capabilities;
extern const BackendCapabilities event_port_capabilities;
extern const BackendCapabilities kqueue_capabilities;
extern const BackendCapabilities poll_capabilities;
extern const BackendCapabilities wsapoll_capabilities;

} // namespace php_poll
