// Context::getStream() and getTimeout(), which embed a context in an external event loop.
#include "php/src/poll/context.hpp"
#include "php/src/streams/buffered_input.hpp"
#include "php/src/streams/stream_endpoint.hpp"
#include "php/src/time/duration.hpp"
#include "php/src/zend/exceptions.hpp"

#include <utility>

namespace io_poll {
namespace {

int cast_context_stream(php_stream *stream, int cast_as, void **result) {
    if (cast_as == PHP_STREAM_AS_STDIO || cast_as == PHP_STREAM_AS_SOCKETD) {
        return FAILURE;
    }
    const int fd = php_poll_get_fd(static_cast<Context *>(stream->abstract)->get_ctx());
    if (result) {
        *reinterpret_cast<int *>(result) = fd;
    }
    // stream_select() casts just before it sleeps.
    update_buffered_sources();
    return fd < 0 ? FAILURE : SUCCESS;
}

constexpr php_stream_ops context_stream_ops = {
    .write = [](php_stream *, const char *, size_t) -> ssize_t { return -1; },
    .read = [](php_stream *, char *, size_t) -> ssize_t { return 0; },
    .close = [](php_stream *, int) { return 0; },
    .flush = [](php_stream *) { return 0; },
    .label = "Io\\Poll\\Context",
    .seek = nullptr,
    .cast = cast_context_stream,
    .stat = nullptr,
    .set_option = nullptr,
};

} // namespace

void Context::close_stream() {
    if (zend_resource *resource = std::exchange(stream, nullptr)) {
        zend_list_close(resource);
        zend_list_delete(resource);
    }
}

} // namespace io_poll

using namespace io_poll;

ZEND_METHOD(Io_Poll_Context, getStream) {
    ZEND_PARSE_PARAMETERS_NONE();
    Context &self = Context::from(ZEND_THIS);
    if (php_poll_get_fd(self.get_ctx()) < 0) {
        return throw_context_error(self.get_ctx(), exceptions.failed_initialization,
                                   "Failed to get the context's descriptor");
    }
    if (!get_stream_if_open(self.stream)) {
        self.close_stream();
        php_stream *stream = php_stream_alloc(&context_stream_ops, &self, nullptr, "r");
        php_stream_auto_cleanup(stream);
        self.stream = stream->res;
    }
    return_resource(return_value, self.stream);
    enable_external_loop_mode();
}

ZEND_METHOD(Io_Poll_Context, getTimeout) {
    ZEND_PARSE_PARAMETERS_NONE();
    update_buffered_sources();
    const int64_t timeout = php_poll_get_timeout(Context::from(ZEND_THIS).get_ctx());
    if (timeout >= 0) {
        create_duration(return_value, timeout);
    }
}
