#include "php/src/handles/stream.hpp"

#include "php/src/zend/exceptions.hpp"

namespace io_poll {
namespace {

Source resolve_source(php_stream *stream) {
    return get_endpoint_source(stream ? StreamEndpoint::resolve(stream, Warnings::emit) : nullptr);
}

struct StreamPollHandle : NativeObject<StreamPollHandle> {
    zend_resource *resource = nullptr;

    /// Returns null once the stream is closed, which clears resource->ptr.
    php_stream *get_stream() const {
        return resource ? static_cast<php_stream *>(resource->ptr) : nullptr;
    }

    Source get_source() const { return resolve_source(get_stream()); }

    void dispose() const {
        if (resource) {
            zend_list_delete(resource);
        }
    }
};

/// Returns the only argument of the running call. Throws and returns null unless it is an open
/// stream.
zend_resource *parse_stream_argument(zend_execute_data *execute_data) {
    zval *value;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_RESOURCE(value)
    ZEND_PARSE_PARAMETERS_END_EX(return nullptr);
    if (!get_stream_if_open(value)) {
        zend_argument_type_error(1, "must be an open stream resource");
        return nullptr;
    }
    return Z_RES_P(value);
}

} // namespace

php_stream *StreamPollWeakHandle::get_stream() const {
    // A filter or user wrapper can run PHP code while its stream is being freed.
    const StreamEndpoint *endpoint = get_endpoint();
    return endpoint && !endpoint->stream->in_free ? endpoint->stream : nullptr;
}

Source StreamPollWeakHandle::get_source() const {
    return resolve_source(get_stream());
}

zend_object *get_stream_weak_handle(php_stream *stream, bool expose) {
    auto &handle = StreamPollWeakHandle::get_or_create(StreamEndpoint::get_or_create(stream));
    handle.is_exposed |= expose;
    return handle.get_object();
}

void bind_stream_handles(zend_class_entry *strong, zend_class_entry *weak) {
    bind_handle<StreamPollHandle>(strong, 0);
    bind_handle<StreamPollWeakHandle>(weak, 0);
}

} // namespace io_poll

using namespace io_poll;

ZEND_METHOD(StreamPollHandle, __construct) {
    zend_resource *resource = parse_stream_argument(execute_data);
    if (!resource) {
        RETURN_THROWS();
    }
    auto &self = StreamPollHandle::from(ZEND_THIS);
    if (self.resource) {
        return throw_already_constructed(ZEND_THIS);
    }
    GC_ADDREF(resource);
    self.resource = resource;
}

ZEND_METHOD(StreamPollHandle, getStream) {
    ZEND_PARSE_PARAMETERS_NONE();
    if (zend_resource *resource = StreamPollHandle::from(ZEND_THIS).resource) {
        return_resource(return_value, resource);
    }
}

ZEND_METHOD(StreamPollHandle, isValid) {
    ZEND_PARSE_PARAMETERS_NONE();
    php_stream *stream = StreamPollHandle::from(ZEND_THIS).get_stream();
    RETURN_BOOL(stream && !php_stream_eof(stream));
}

ZEND_METHOD(StreamPollWeakHandle, __construct) {
    throw_direct_instantiation(ZEND_THIS);
}

ZEND_METHOD(StreamPollWeakHandle, create) {
    if (const zend_resource *resource = parse_stream_argument(execute_data)) {
        RETURN_OBJ_COPY(get_stream_weak_handle(get_stream_if_open(resource), true));
    }
}

ZEND_METHOD(StreamPollWeakHandle, getStream) {
    ZEND_PARSE_PARAMETERS_NONE();
    const auto &self = StreamPollWeakHandle::from(ZEND_THIS);
    if (self.is_exposed && self.get_stream() && self.get_endpoint()->resource) {
        return_resource(return_value, self.get_endpoint()->resource);
    }
}

ZEND_METHOD(StreamPollWeakHandle, isExposed) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_BOOL(StreamPollWeakHandle::from(ZEND_THIS).is_exposed);
}

ZEND_METHOD(StreamPollWeakHandle, isValid) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_BOOL(StreamPollWeakHandle::from(ZEND_THIS).get_stream());
}
