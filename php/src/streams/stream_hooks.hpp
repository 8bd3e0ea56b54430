// Observes the reads and the close of a stream. PHP identifies a stream's type by the address of
// its ops table, so the mechanism depends on the StreamKind:
//
// - stdio: the read and close entries of PHP's own table are replaced, and its address stays.
// - socket, tls_socket: the tables are read-only, so stream->ops points to proxy ops. PHP compares
//   these tables only in bind and connect (see classify_stream()) and for a TLS session stream.
// - user_wrapper, temp, other: stream->ops is never changed, and reads are not observed.
//   stream->wrapper points to a proxy wrapper, whose stream_closer PHP calls after ops->close.
#pragma once

#include "php/src/streams/stream_endpoint.hpp"

namespace io_poll {

/// Process-wide, for all stdio streams.
void hook_stdio_ops();
void unhook_stdio_ops();

void install_proxy_wrapper_hooks();

void hook_stream(php_stream *stream, StreamKind kind);

/// Does nothing if `stream` has no proxy.
void unhook_stream(php_stream *stream);

bool has_proxy_ops(const php_stream *stream);

/// Returns the table that `stream` has without proxy ops.
const php_stream_ops &get_original_ops(const php_stream *stream);

/// Call after the request, when no stream has proxy ops.
void free_proxy_ops();

} // namespace io_poll
