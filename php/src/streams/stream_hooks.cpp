#include "php/src/streams/stream_hooks.hpp"

#include "php/src/streams/buffered_input.hpp"
#include "php/src/streams/state.hpp"
#include "php/src/zend/deferred_release.hpp"
#include "php/src/zend/function_hooks.hpp"

#include <cerrno>
#include <new>
#include <utility>

namespace io_poll {

struct ProxyOps : php_stream_ops {
    const php_stream_ops *original;
    ProxyOps *next;
};

namespace {

// An original operation can run an error handler that closes the stream, so no hook dereferences
// `stream` after calling one.

ssize_t read_and_mark(const php_stream_ops &original, php_stream *stream, char *buffer,
                      size_t size) {
    // A tail call, for requests that never poll.
    if (!stream_state.endpoints) {
        return original.read(stream, buffer, size);
    }
    const ssize_t byte_count = original.read(stream, buffer, size);
    // Also for byte_count <= 0: read filters then flush into the buffer.
    mark_buffer_dirty(stream);
    return byte_count;
}

/// Returns true if PHP code can reach `stream` between ops->close and the end of php_stream_free(),
/// through pfsockopen() or a filter resource. No destructor may run then, so the close leaves its
/// deferred releases to the next wait.
bool is_reachable_after_close(const php_stream *stream) {
    return stream->is_persistent || stream->readfilters.head || stream->writefilters.head;
}

int invalidate_and_close(const php_stream_ops &original, php_stream *stream, int close_handle) {
    StreamEndpoint *endpoint = StreamEndpoint::find(stream);
    if (!endpoint) {
        return original.close(stream, close_handle);
    }
    const bool may_run_destructors = !is_reachable_after_close(stream);
    endpoint->close();
    const int result = original.close(stream, close_handle);
    if (may_run_destructors) {
        run_deferred_releases();
    }
    return result;
}

php_stream_ops original_stdio_ops;

ssize_t proxy_read(php_stream *stream, char *buffer, size_t size) {
    // Some PHP versions clear a TLS stream's eof flag if errno is EAGAIN from an unrelated call.
    errno = 0;
    return read_and_mark(get_original_ops(stream), stream, buffer, size);
}

int proxy_close(php_stream *stream, int close_handle) {
    return invalidate_and_close(get_original_ops(stream), stream, close_handle);
}

int set_transport_option(php_stream *stream, int value, php_stream_xport_param &parameter) {
    const int result =
        get_original_ops(stream).set_option(stream, PHP_STREAM_OPTION_XPORT_API, value, &parameter);
    // An accepted client inherits the listener's ops.
    php_stream *client = parameter.outputs.client;
    if (parameter.op == php_stream_xport_param::STREAM_XPORT_OP_ACCEPT && client &&
        !StreamEndpoint::find(client)) {
        unhook_stream(client);
    }
    return result;
}

int set_crypto_option(php_stream *stream, int value, php_stream_xport_crypto_param &parameter) {
    // openssl rejects a session stream that has proxy ops. It reads only `ops` and `abstract`, so
    // it gets a copy, and the session stream itself keeps its hooks.
    php_stream *session = parameter.inputs.session;
    php_stream session_copy;
    if (session && has_proxy_ops(session)) {
        session_copy = *session;
        session_copy.ops = &get_original_ops(session);
        parameter.inputs.session = &session_copy;
    }
    const int result = get_original_ops(stream).set_option(stream, PHP_STREAM_OPTION_CRYPTO_API,
                                                           value, &parameter);
    parameter.inputs.session = session;
    mark_buffer_dirty(stream);
    return result;
}

int proxy_set_option(php_stream *stream, int option, int value, void *parameter) {
    if (option == PHP_STREAM_OPTION_XPORT_API) {
        return set_transport_option(stream, value,
                                    *static_cast<php_stream_xport_param *>(parameter));
    }
    if (option == PHP_STREAM_OPTION_CRYPTO_API) {
        return set_crypto_option(stream, value,
                                 *static_cast<php_stream_xport_crypto_param *>(parameter));
    }
    const int result = get_original_ops(stream).set_option(stream, option, value, parameter);
    // feof() moves a TLS record from the kernel into OpenSSL.
    if (option == PHP_STREAM_OPTION_CHECK_LIVENESS) {
        mark_buffer_dirty(stream);
    }
    return result;
}

const ProxyOps &get_proxy_ops(const php_stream_ops &original) {
    for (const ProxyOps *proxy = stream_state.proxy_ops; proxy; proxy = proxy->next) {
        if (proxy->original == &original) {
            return *proxy;
        }
    }
    auto *proxy =
        new (emalloc(sizeof(ProxyOps))) ProxyOps{original, &original, stream_state.proxy_ops};
    proxy->read = proxy_read;
    proxy->close = proxy_close;
    proxy->set_option = proxy_set_option;
    stream_state.proxy_ops = proxy;
    return *proxy;
}

/// Belongs to one stream.
struct ProxyWrapper : php_stream_wrapper {
    php_stream_wrapper_ops operations;
    php_stream_wrapper *original; ///< null if the stream was not opened through a wrapper
};

int proxy_stream_closer(php_stream_wrapper *, php_stream *stream) {
    StreamEndpoint::find(stream)->close();
    php_stream_wrapper *original = stream->wrapper;
    const auto closer = original ? original->wops->stream_closer : nullptr;
    const int result = closer ? closer(original, stream) : 0;
    if (!is_reachable_after_close(stream)) {
        run_deferred_releases();
    }
    return result;
}

ProxyWrapper *find_proxy_wrapper(const php_stream *stream) {
    php_stream_wrapper *wrapper = stream->wrapper;
    const bool is_proxy = wrapper && wrapper->wops->stream_closer == proxy_stream_closer;
    return is_proxy ? static_cast<ProxyWrapper *>(wrapper) : nullptr;
}

ProxyWrapper *create_proxy_wrapper(php_stream_wrapper *original) {
    auto *proxy = new (emalloc(sizeof(ProxyWrapper))) ProxyWrapper{};
    if (original) {
        *static_cast<php_stream_wrapper *>(proxy) = *original;
        proxy->operations = *original->wops;
    } else {
        // The values for which stream_is_local() and PHP 8.6's stream errors match a null wrapper.
        proxy->is_url = 1;
        proxy->operations.label = "stream";
    }
    proxy->operations.stream_closer = proxy_stream_closer;
    proxy->wops = &proxy->operations;
    proxy->original = original;
    return proxy;
}

/// A stream without a wrapper has no "wrapper_type" entry.
ZEND_NAMED_FUNCTION(stream_get_meta_data_hook) {
    call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    const php_stream *stream = get_stream_if_open(get_argument(execute_data, 1));
    const ProxyWrapper *proxy = stream ? find_proxy_wrapper(stream) : nullptr;
    if (proxy && !proxy->original && Z_TYPE_P(return_value) == IS_ARRAY) {
        zend_hash_str_del(Z_ARRVAL_P(return_value), ZEND_STRL("wrapper_type"));
    }
}

} // namespace

void hook_stdio_ops() {
    original_stdio_ops = php_stream_stdio_ops;
    php_stream_stdio_ops.read = [](php_stream *stream, char *buffer, size_t size) {
        return read_and_mark(original_stdio_ops, stream, buffer, size);
    };
    php_stream_stdio_ops.close = [](php_stream *stream, int close_handle) {
        return invalidate_and_close(original_stdio_ops, stream, close_handle);
    };
}

void unhook_stdio_ops() {
    php_stream_stdio_ops.read = original_stdio_ops.read;
    php_stream_stdio_ops.close = original_stdio_ops.close;
}

void install_proxy_wrapper_hooks() {
    hook_function("stream_get_meta_data", stream_get_meta_data_hook);
    hook_function("socket_get_status", stream_get_meta_data_hook);
}

void hook_stream(php_stream *stream, StreamKind kind) {
    switch (kind) {
    case StreamKind::stdio:
        break;
    case StreamKind::socket:
    case StreamKind::tls_socket:
        stream->ops = &get_proxy_ops(get_original_ops(stream));
        break;
    case StreamKind::user_wrapper:
    case StreamKind::temp:
    case StreamKind::other:
        stream->wrapper = create_proxy_wrapper(stream->wrapper);
        break;
    }
}

void unhook_stream(php_stream *stream) {
    stream->ops = &get_original_ops(stream);
    if (ProxyWrapper *proxy = find_proxy_wrapper(stream)) {
        stream->wrapper = proxy->original;
        efree(proxy);
    }
}

bool has_proxy_ops(const php_stream *stream) {
    return stream->ops->close == proxy_close;
}

const php_stream_ops &get_original_ops(const php_stream *stream) {
    return has_proxy_ops(stream) ? *static_cast<const ProxyOps *>(stream->ops)->original
                                 : *stream->ops;
}

void free_proxy_ops() {
    ProxyOps *&proxy = stream_state.proxy_ops;
    while (proxy) {
        efree(std::exchange(proxy, proxy->next));
    }
}

} // namespace io_poll
