// Context::add().
#include "php/src/poll/context.hpp"
#include "php/src/streams/stream_endpoint.hpp"
#include "php/src/zend/deferred_release.hpp"
#include "php/src/zend/exceptions.hpp"

namespace io_poll {
namespace {

/// Probes with an empty mask. For a duplicate with an unsupported mode, PHP reports the duplicate
/// and the library reports the mode.
bool is_already_watched(php_poll_ctx *ctx, php_poll_handle *source) {
    if (php_poll_handle_add(ctx, source, 0, nullptr) == SUCCESS) {
        php_poll_handle_remove(ctx, source);
        return false;
    }
    return php_poll_get_error(ctx) == PHP_POLL_ERR_EXISTS;
}

void throw_invalid_handle() {
    zend_throw_exception(exceptions.invalid_handle, "Invalid handle for polling", 0);
}

[[gnu::noinline]] void throw_add_error(php_poll_ctx *ctx, const Watcher &watcher,
                                       php_poll_handle *source) {
    const php_poll_error error = php_poll_get_error(ctx);
    if (source && !php_poll_handle_is_valid(source)) {
        throw_invalid_handle();
    } else if (error == PHP_POLL_ERR_NOSUPPORT && watcher.required_event) {
        throw_unsupported_handle();
    } else if (error == PHP_POLL_ERR_EXISTS ||
               (error == PHP_POLL_ERR_NOSUPPORT && is_already_watched(ctx, source))) {
        zend_throw_exception(exceptions.already_watched, "Handle already added", 0);
    } else {
        zend_throw_exception(exceptions.failed_add, "Failed to add handle", error);
    }
}

/// Throws on failure.
void add_watcher(WatcherSet &watchers, Watcher &watcher, const HandleType &type,
                 bool may_retry = true) {
    const Source source = type.get_source ? type.get_source(watcher.handle) : Source{};
    if (type.get_source && !source.handle) {
        if (!EG(exception)) {
            throw_invalid_handle();
        }
        return;
    }
    if (!watchers.add(watcher, source)) [[unlikely]] {
        if (!may_retry || !recast_wrappers(source.fd)) {
            throw_add_error(watchers.get_ctx(), watcher, source.handle);
        } else if (!EG(exception)) {
            add_watcher(watchers, watcher, type, false);
        }
    }
    if (source.owned) {
        php_poll_handle_release(source.handle);
    }
}

} // namespace
} // namespace io_poll

using namespace io_poll;

[[gnu::flatten]] ZEND_METHOD(Io_Poll_Context, add) {
    zend_object *handle;
    HashTable *event_list;
    zval *data = &EG(uninitialized_zval);
    ZEND_PARSE_PARAMETERS_START(2, 3)
    Z_PARAM_OBJ_OF_CLASS(handle, handle_interface)
    Z_PARAM_ARRAY_HT(event_list)
    Z_PARAM_OPTIONAL
    Z_PARAM_ZVAL(data)
    ZEND_PARSE_PARAMETERS_END();

    const HandleType &type = get_handle_type(handle);
    const Events events = parse_events(event_list, 2);
    if (!events || !validate_events(events, type.required_event, 2)) {
        RETURN_THROWS();
    }
    const DeferredReleaseGuard release_guard;
    Watcher &watcher = Watcher::create();
    RETVAL_OBJ(watcher.get_object());
    watcher.required_event = type.required_event;
    watcher.watched_events = events;
    watcher.handle = retain_object(handle);
    ZVAL_COPY(&watcher.data, data);
    add_watcher(Context::from(ZEND_THIS).watchers, watcher, type);
}
