#include "php/src/poll/engine_handle.hpp"

#include "php/src/poll/request_state.hpp"

#include <utility>

// The release candidates of PHP 8.6.0 lack this function.
#pragma weak php_poll_handle_get_ext_ops

namespace io_poll {
namespace {

#if PHP_VERSION_ID >= 80600

using BufferHook = bool (*)(php_poll_handle_object *);

BufferHook find_buffer_hook(zend_object *handle) {
    const php_poll_handle_ext_ops *ops =
        php_poll_handle_get_ext_ops
            ? php_poll_handle_get_ext_ops(PHP_POLL_HANDLE_OBJ_FROM_ZOBJ(handle)->ops)
            : nullptr;
    return ops ? ops->has_buffered_data : nullptr;
}

int get_engine_fd(void *handle) {
    return php_poll_handle_get_fd(PHP_POLL_HANDLE_OBJ_FROM_ZOBJ(handle));
}

#endif

} // namespace

Source get_engine_source([[maybe_unused]] zend_object *handle) {
#if PHP_VERSION_ID >= 80600
    if (handle->handlers->offset == offsetof(php_poll_handle_object, std) &&
        get_engine_fd(handle) >= 0) {
        // No PHP_POLL_CUSTOM_STABLE_FD: the owner closes the fd without invalidating the handle.
        php_poll_custom_ops ops = {};
        ops.get_fd = get_engine_fd;
        return {.handle = php_poll_custom_handle_create(&ops, handle),
                .owned = true,
                .has_buffer_hook = find_buffer_hook(handle) != nullptr};
    }
#endif
    return {};
}

void track_engine_buffer(Watcher &watcher) {
    HashTable *&watchers = poll_state.buffer_hook_watchers;
    if (!watchers) {
        watchers = zend_new_array(0);
    }
    zend_hash_index_add_new_ptr(watchers, watcher.get_object()->handle, &watcher);
    watcher.has_buffer_hook = true;
}

void untrack_engine_buffer(Watcher &watcher) {
    HashTable *&watchers = poll_state.buffer_hook_watchers;
    zend_hash_index_del(watchers, watcher.get_object()->handle);
    if (zend_hash_num_elements(watchers) == 0) {
        zend_array_destroy(std::exchange(watchers, nullptr));
    }
}

void update_engine_buffers() {
#if PHP_VERSION_ID >= 80600
    if (!poll_state.buffer_hook_watchers) {
        return;
    }
    void *item;
    ZEND_HASH_FOREACH_PTR(poll_state.buffer_hook_watchers, item) {
        const auto &watcher = *static_cast<Watcher *>(item);
        const BufferHook has_data = find_buffer_hook(watcher.handle);
        php_poll_handle_set_buffered(watcher.source,
                                     has_data(PHP_POLL_HANDLE_OBJ_FROM_ZOBJ(watcher.handle)));
    }
    ZEND_HASH_FOREACH_END();
#endif
}

} // namespace io_poll
