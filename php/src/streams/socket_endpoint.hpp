// The endpoint of a Socket object. The sockets extension can be absent or loaded later, so none of
// its symbols is used.
#pragma once

#include "php/src/streams/endpoint.hpp"

namespace io_poll {

class SocketEndpoint final : public Endpoint {
public:
    zend_object *const socket;

    /// Returns the endpoint of `socket`, or null.
    static SocketEndpoint *find(const zend_object *socket) {
        return static_cast<SocketEndpoint *>(Endpoint::find(socket));
    }

    /// Returns the endpoint of the open `socket`, with its handle.
    static SocketEndpoint &get_or_create(zend_object *socket);

    /// If the Socket shares its file descriptor with a stream, becomes a dependent of that stream.
    /// Returns false if the file descriptor can then close without notification.
    bool attach_to_stream();

private:
    explicit SocketEndpoint(zend_object *owner);

    void on_fd_owner_invalidated() override { close(); }

    bool is_fd_stable_;
};

bool is_socket(const zval *value);

/// Returns false if `socket` lacks the layout of php_socket that is_socket_open() and
/// SocketEndpoint require.
bool has_known_socket_layout(const zend_object *socket);

bool is_socket_open(const zend_object *socket);

} // namespace io_poll
