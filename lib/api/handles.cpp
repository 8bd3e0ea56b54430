#include "lib/api/c_result.hpp"
#include "lib/context/handle_operations.hpp"
#include "lib/handles/custom_handle.hpp"
#include "lib/handles/notify_handle.hpp"

using namespace php_poll;

php_poll_handle *php_poll_fd_handle_create(int fd) {
    return fd >= 0 ? new Handle(Handle::Kind::stable_fd, 0, fd) : fail_with(EBADF, nullptr);
}

php_poll_handle *php_poll_custom_handle_create(const php_poll_custom_ops *ops, void *state) {
    const bool is_valid = ops != nullptr && ops->get_fd != nullptr &&
                          (ops->flags & ~uint32_t{PHP_POLL_CUSTOM_STABLE_FD}) == 0 &&
                          (ops->event == 0 || ops->event == PHP_POLL_NOTIFY ||
                           ops->event == PHP_POLL_SIGNAL || ops->event == PHP_POLL_PROCESS);
    return is_valid ? create_custom_handle(*ops, state) : fail_with(EINVAL, nullptr);
}

void php_poll_handle_retain(php_poll_handle *handle) {
    if (handle != nullptr) {
        handle->retain();
    }
}

void php_poll_handle_release(php_poll_handle *handle) {
    if (handle != nullptr) {
        handle->release();
    }
}

// Not inlined, so that the fast path of php_poll_handle_add() needs no stack frame.
[[gnu::noinline, gnu::flatten]] static php_poll_result
add_handle(php_poll_ctx *ctx, php_poll_handle *handle, uint32_t events, void *data) {
    return to_c_result(ctx, [&] {
        return handle != nullptr ? ctx->add(*handle, events, data) : fail(PHP_POLL_ERR_INVALID);
    });
}

[[gnu::flatten]] php_poll_result php_poll_handle_add(php_poll_ctx *ctx, php_poll_handle *handle,
                                                     uint32_t events, void *data) {
    if (ctx != nullptr && handle != nullptr && ctx->try_add_again(*handle, events, data))
        [[likely]] {
        return 0;
    }
    return add_handle(ctx, handle, events, data);
}

[[gnu::flatten]] php_poll_result php_poll_handle_modify(php_poll_ctx *ctx, php_poll_handle *handle,
                                                        uint32_t events, void *data) {
    return to_c_result(ctx, [&] {
        return handle != nullptr ? ctx->modify(*handle, events, data) : fail(PHP_POLL_ERR_INVALID);
    });
}

[[gnu::flatten]] php_poll_result php_poll_handle_remove(php_poll_ctx *ctx,
                                                        php_poll_handle *handle) {
    return to_c_result(
        ctx, [&] { return handle != nullptr ? ctx->remove(*handle) : fail(PHP_POLL_ERR_INVALID); });
}

[[gnu::flatten]] void php_poll_handle_retire(php_poll_handle *handle) {
    if (handle != nullptr) {
        invalidate_handle(*handle);
    }
}

bool php_poll_handle_is_valid(php_poll_handle *handle) {
    return handle != nullptr && handle->is_valid();
}

void php_poll_handle_set_buffered(php_poll_handle *handle, bool buffered) {
    if (handle != nullptr) {
        set_handle_buffered(*handle, buffered);
    }
}

void php_poll_handle_set_buffer_check(php_poll_handle *handle, bool (*check)(void *arg),
                                      void *arg) {
    if (handle != nullptr) {
        handle->set_buffer_check(check, arg);
    }
}

void php_poll_on_watcher_removed(php_poll_ctx *ctx, php_poll_watcher_callback callback, void *arg) {
    if (ctx != nullptr) {
        ctx->get_removal_queue().on_removed = {callback, arg};
    }
}

void php_poll_on_watcher_retired(php_poll_ctx *ctx, php_poll_watcher_callback callback, void *arg) {
    if (ctx != nullptr) {
        ctx->get_removal_queue().on_invalidated = {callback, arg};
    }
}

void php_poll_abort_wait(php_poll_ctx *ctx) {
    if (ctx != nullptr) {
        ctx->get_removal_queue().abort_dispatch();
    }
}

void php_poll_queue_removed_watchers(php_poll_ctx *ctx, bool enabled) {
    if (ctx != nullptr) {
        ctx->get_removal_queue().is_queue_enabled = enabled;
    }
}

bool php_poll_take_removed_watcher(php_poll_ctx *ctx, void **data) {
    const std::optional<void *> taken =
        ctx != nullptr ? ctx->get_removal_queue().take() : std::nullopt;
    if (taken && data != nullptr) {
        *data = *taken;
    }
    return taken.has_value();
}

php_poll_handle *php_poll_notify_handle_create() {
    return open_or_release(new NotifyHandle);
}

php_poll_handle *php_poll_notify_handle_create_external(int fd, void (*clear)(void *arg),
                                                        void *arg) {
    return fd >= 0 ? create_external_notify_handle(fd, clear, arg) : fail_with(EBADF, nullptr);
}

void php_poll_notify_raise(php_poll_handle *handle) {
    if (NotifyHandle *notify = handle != nullptr ? NotifyHandle::from(*handle) : nullptr) {
        notify->set();
    }
}

void php_poll_notify_clear(php_poll_handle *handle) {
    if (handle != nullptr) {
        handle->clear();
    }
}

// Weak, so that a host that defines these two names keeps its own definitions.

PHP_POLL_WEAK void php_poll_notify(php_poll_handle *handle) {
    php_poll_notify_raise(handle);
}

PHP_POLL_WEAK void php_poll_handle_invalidate(php_poll_handle *handle) {
    php_poll_handle_retire(handle);
}
