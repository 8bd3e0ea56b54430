// SocketPollHandle and SocketPollWeakHandle.
#pragma once

#include "php/src/handles/weak.hpp"
#include "php/src/poll/handle_type.hpp"
#include "php/src/streams/socket_endpoint.hpp"

namespace io_poll {

struct SocketPollWeakHandle : WeakHandle<SocketPollWeakHandle, SocketEndpoint> {
    Source get_source() const { return get_endpoint_source(get_endpoint()); }
};

} // namespace io_poll
