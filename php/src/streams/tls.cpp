#include "php/src/streams/tls.hpp"

#include "php/src/streams/state.hpp"
#include "php/src/streams/stream_hooks.hpp"
#include "php/src/zend/function_hooks.hpp"

#include <utility>

namespace io_poll {
namespace {

struct TlsProbeResult {
    int fd = -1;
    bool has_pending_data = false;
};

/// If SSL_pending() > 0, openssl's cast fills the read buffer, which can block and run read
/// filters. The probe substitutes a read operation that only records the attempt and fails.
TlsProbeResult probe_tls_stream(php_stream *stream) {
    php_stream_ops probe_ops = *stream->ops;
    probe_ops.read = [](php_stream *, char *, size_t) -> ssize_t {
        stream_state.has_probe_read = true;
        return -1;
    };
    TlsProbeResult result;
    const php_stream_ops *ops = std::exchange(stream->ops, &probe_ops);
    ops->cast(stream, PHP_STREAM_AS_FD_FOR_SELECT, reinterpret_cast<void **>(&result.fd));
    stream->ops = ops;
    result.has_pending_data = std::exchange(stream_state.has_probe_read, false);
    return result;
}

bool is_tls_enabled(php_stream *stream) {
    zval metadata;
    array_init(&metadata);
    stream->ops->set_option(stream, PHP_STREAM_OPTION_META_DATA_API, 0, &metadata);
    const bool is_enabled = zend_hash_str_exists(Z_ARRVAL(metadata), ZEND_STRL("crypto"));
    zval_ptr_dtor(&metadata);
    return is_enabled;
}

/// Gives `stream` proxy ops if `session` has them, so that set_crypto_option() sees its TLS setup.
void prepare_session_reuse(php_stream *stream, const zval *session) {
    const php_stream *session_stream = get_stream_if_open(session);
    if (stream && session_stream && has_proxy_ops(session_stream)) {
        StreamEndpoint::get_or_create(stream);
    }
}

ZEND_NAMED_FUNCTION(stream_socket_enable_crypto_hook) {
    prepare_session_reuse(get_stream_if_open(get_argument(execute_data, 1)),
                          get_argument(execute_data, 4));
    call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

/// Process-wide.
php_stream_transport_factory original_tls_factory = nullptr;

/// Since PHP 8.6, a connect takes a session stream from the context option ssl.session_stream.
php_stream *create_tls_stream(const char *protocol, size_t protocol_length, const char *address,
                              size_t address_length, const char *persistent_id, int options,
                              int flags, timeval *timeout, php_stream_context *context STREAMS_DC) {
    php_stream *stream =
        original_tls_factory(protocol, protocol_length, address, address_length, persistent_id,
                             options, flags, timeout, context STREAMS_REL_CC);
    if (context) {
        prepare_session_reuse(stream,
                              php_stream_context_get_option(context, "ssl", "session_stream"));
    }
    return stream;
}

void replace_transport_factory(php_stream_transport_factory current,
                               php_stream_transport_factory replacement) {
    zval *entry;
    ZEND_HASH_FOREACH_VAL(php_stream_xport_get_hash(), entry) {
        if (Z_PTR_P(entry) == reinterpret_cast<void *>(current)) {
            Z_PTR_P(entry) = reinterpret_cast<void *>(replacement);
        }
    }
    ZEND_HASH_FOREACH_END();
}

} // namespace

int get_tls_fd(php_stream *stream) {
    return probe_tls_stream(stream).fd;
}

bool has_tls_input(php_stream *stream) {
    // After close_notify the TCP connection can stay open. Without TLS, the kernel reports the end
    // of input, and stream->eof can be stale: feof() sets it on a listener, for example.
    return stream->eof ? is_tls_enabled(stream) : probe_tls_stream(stream).has_pending_data;
}

void install_tls_session_hooks() {
    hook_function("stream_socket_enable_crypto", stream_socket_enable_crypto_hook);
    if (PHP_VERSION_ID >= 80600 && !original_tls_factory) {
        original_tls_factory = reinterpret_cast<php_stream_transport_factory>(
            zend_hash_str_find_ptr(php_stream_xport_get_hash(), ZEND_STRL("ssl")));
        replace_transport_factory(original_tls_factory, create_tls_stream);
    }
}

void remove_tls_session_hooks() {
    replace_transport_factory(create_tls_stream, std::exchange(original_tls_factory, nullptr));
}

} // namespace io_poll
