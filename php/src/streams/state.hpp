// The per-request state of stream and Socket support.
#pragma once

#include "php/src/zend/intrusive_list.hpp"
#include "php/src/zend/zend.hpp"

namespace io_poll {

class StreamEndpoint;
struct ProxyOps;

struct StreamState {
    /// Endpoints by the address of their owner. Null until the request creates its first endpoint.
    HashTable *endpoints = nullptr;
    /// Incremented for each StreamEndpoint and each recast_wrappers() call.
    uint64_t sequence_number = 0;

    /// Streams with an ops hook that were read since the last update_buffered_input().
    IntrusiveList<StreamEndpoint> dirty_streams;
    /// Streams that have a handle but no ops hook, and until their next read those whose user
    /// filter was running during an update. Each update_buffered_input() examines them all.
    IntrusiveList<StreamEndpoint> scanned_streams;
    bool is_external_loop_mode = false;
    /// The result of the running probe_tls_stream().
    bool has_probe_read = false;

    /// A linked list with one entry for each original ops table.
    ProxyOps *proxy_ops = nullptr;

    /// A copy of the Socket class's handlers, with a different free_obj.
    zend_object_handlers socket_handlers = {};
    zend_object_free_obj_t original_free_socket = nullptr;
};

inline ZEND_EXT_TLS StreamState stream_state;

} // namespace io_poll
