// Streams of the openssl extension. Neither OpenSSL nor that extension's private structs are used.
#pragma once

#include "php/src/zend/zend.hpp"

namespace io_poll {

/// Returns the file descriptor of `stream`, or -1. Does no I/O and runs no read filter.
int get_tls_fd(php_stream *stream);

/// Returns true if OpenSSL holds decrypted data or the end of input for `stream`, whose read buffer
/// is empty. Does no I/O and runs no read filter.
bool has_tls_input(php_stream *stream);

/// Hooks each function that takes a session stream, which can have proxy ops.
void install_tls_session_hooks();
void remove_tls_session_hooks();

} // namespace io_poll
