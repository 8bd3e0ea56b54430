// The endpoint of a php_stream.
#pragma once

#include "php/src/streams/endpoint.hpp"

namespace io_poll {

enum class StreamKind : uint8_t {
    stdio,        ///< a plain file, pipe or terminal
    socket,       ///< a socket that cannot enable TLS
    tls_socket,   ///< a socket of the openssl extension, whether or not TLS is enabled
    user_wrapper, ///< polled through the stream that its stream_cast() returns
    temp,         ///< php://temp or data:, polled as a file that is always ready
    other,        ///< any other stream; its file descriptor can close without notification
};

enum class Warnings : bool { suppress, emit };

/// Its ListNode<StreamEndpoint> is in one of the stream lists of StreamState, or in none.
class StreamEndpoint final : public Endpoint, public ListNode<StreamEndpoint> {
public:
    php_stream *const stream;
    zend_resource *const resource; ///< null if an extension has removed the stream's resource
    const StreamKind kind;

    /// For a user wrapper that has a handle: the endpoint of the result of stream_cast().
    StreamEndpoint *inner = nullptr;

    /// Whether the handle is marked with php_poll_handle_set_buffered().
    bool is_buffered = false;

    /// stream->writepos when stream_get_line() last found no complete line, or -1.
    zend_off_t partial_line_end = -1;

    /// Returns the endpoint of `stream`, or null. `stream` may be null or already freed.
    static StreamEndpoint *find(const php_stream *stream) {
        return static_cast<StreamEndpoint *>(Endpoint::find(stream));
    }

    static StreamEndpoint &get_or_create(php_stream *stream);

    /// Returns the endpoint of `stream` with a handle for its current file descriptor, or null if
    /// `stream` has none or an exception was thrown. Can run PHP code.
    static StreamEndpoint *resolve(php_stream *stream, Warnings warnings);

    /// Whether each read is observed, and the close is observed before the file descriptor closes.
    bool has_ops_hook() const {
        return kind == StreamKind::stdio || kind == StreamKind::socket ||
               kind == StreamKind::tls_socket;
    }

    StreamEndpoint *as_stream() override { return this; }
    void invalidate_handle() override;

private:
    class WeakPointer;
    friend bool recast_wrappers(int fd);

    /// Distinguishes this endpoint from a later one at the same address.
    const uint64_t id_;
    uint64_t last_recast_id_ = 0;
    bool is_resolving_inner_ = false;
    int placeholder_fd_ = -1; ///< owned; only for StreamKind::temp

    explicit StreamEndpoint(php_stream *owner);
    ~StreamEndpoint() override;

    /// These return false on failure. They can run PHP code, which can delete the endpoint.
    bool resolve_own_fd();
    bool resolve_wrapper(Warnings warnings);
    bool resolve_inner(php_stream *inner_stream, Warnings warnings);

    /// Returns -1 on failure.
    int query_own_fd();
    void attach_fd(int fd, bool is_stable);
};

/// Calls stream_cast() again on each user wrapper that resolved to `fd`, which invalidates the
/// handles of those that now have another file descriptor. Call it when adding `fd` fails with
/// PHP_POLL_ERR_EXISTS. Returns true if there was such a wrapper: PHP code has then run, and the
/// caller checks for an exception, resolves its stream again and retries once.
bool recast_wrappers(int fd);

/// Returns null if `resource` is null, closed or not a stream.
inline php_stream *get_stream_if_open(const zend_resource *resource) {
    const bool is_stream = resource && (resource->type == php_file_le_stream() ||
                                        resource->type == php_file_le_pstream());
    return is_stream ? static_cast<php_stream *>(resource->ptr) : nullptr;
}

inline php_stream *get_stream_if_open(const zval *value) {
    return value && Z_TYPE_P(value) == IS_RESOURCE ? get_stream_if_open(Z_RES_P(value)) : nullptr;
}

inline void return_resource(zval *return_value, zend_resource *resource) {
    GC_ADDREF(resource);
    RETURN_RES(resource);
}

} // namespace io_poll
