#include "lib/api/c_result.hpp"

#include <cstring>

using namespace php_poll;

namespace {

// From PHP_POLL_BACKEND_AUTO on.
constexpr const char *backend_names[] = {"auto", "poll", "epoll", "kqueue", "eventport", "wsapoll"};

} // namespace

php_poll_ctx *php_poll_create(php_poll_backend_type preferred_backend, uint32_t flags) {
    const BackendCapabilities *capabilities = find_backend(preferred_backend);
    return capabilities != nullptr ? Context::create(*capabilities, flags)
                                   : fail_with(ENOSYS, nullptr);
}

php_poll_ctx *php_poll_create_by_name(const char *preferred_backend, uint32_t flags) {
    int type = PHP_POLL_BACKEND_AUTO;
    for (const char *name : backend_names) {
        if (preferred_backend != nullptr && std::strcmp(name, preferred_backend) == 0) {
            return php_poll_create(static_cast<php_poll_backend_type>(type), flags);
        }
        ++type;
    }
    return fail_with(EINVAL, nullptr);
}

php_poll_ctx *php_poll_ctx_create(php_poll_backend_type backend, uint32_t flags) {
    Context *context = php_poll_create(backend, flags);
    if (const Result<> initialized = context != nullptr ? context->init() : Result<>();
        !initialized) {
        context->destroy();
        return fail_with(initialized.error(), nullptr);
    }
    return context;
}

php_poll_result php_poll_set_max_events_hint(php_poll_ctx *ctx, int max_events) {
    return to_c_result(ctx, [&] {
        return max_events > 0 && !ctx->is_initialized() ? Result<>() : fail(PHP_POLL_ERR_INVALID);
    });
}

[[gnu::flatten]] php_poll_result php_poll_init(php_poll_ctx *ctx) {
    return to_c_result(ctx, [&] { return ctx->init(); });
}

[[gnu::flatten]] void php_poll_destroy(php_poll_ctx *ctx) {
    if (ctx != nullptr) {
        ctx->destroy();
    }
}

php_poll_error php_poll_get_error(php_poll_ctx *ctx) {
    return ctx != nullptr ? ctx->last_error.code : PHP_POLL_ERR_INVALID;
}

int php_poll_get_errno(php_poll_ctx *ctx) {
    return ctx != nullptr ? ctx->last_error.system_errno : 0;
}

const char *php_poll_backend_name(php_poll_ctx *ctx) {
    return ctx != nullptr ? backend_names[ctx->capabilities.type - PHP_POLL_BACKEND_AUTO]
                          : "unknown";
}

php_poll_backend_type php_poll_get_backend_type(php_poll_ctx *ctx) {
    return ctx != nullptr ? ctx->capabilities.type : PHP_POLL_BACKEND_AUTO;
}

bool php_poll_supports_et(php_poll_ctx *ctx) {
    return ctx != nullptr && ctx->capabilities.has_edge_triggering;
}

bool php_poll_supports_priority(php_poll_ctx *ctx) {
    return ctx != nullptr && ctx->capabilities.has_priority;
}

[[gnu::flatten]] php_poll_result php_poll_add(php_poll_ctx *ctx, int fd, uint32_t events,
                                              void *data) {
    return to_c_result(ctx, [&] { return ctx->add(fd, events, data); });
}

[[gnu::flatten]] php_poll_result php_poll_modify(php_poll_ctx *ctx, int fd, uint32_t events,
                                                 void *data) {
    return to_c_result(ctx, [&] { return ctx->modify(fd, events, data); });
}

[[gnu::flatten]] php_poll_result php_poll_remove(php_poll_ctx *ctx, int fd) {
    return to_c_result(ctx, [&] { return ctx->remove(fd); });
}

[[gnu::flatten]] php_poll_result php_poll_set_events(php_poll_ctx *ctx, int fd, uint32_t events,
                                                     void *data) {
    return to_c_result(ctx, [&] { return ctx->set_events(fd, events, data); });
}

php_poll_result php_poll_visit(php_poll_ctx *ctx, php_poll_visit_callback callback, void *arg) {
    return to_c_result(ctx, [&] {
        return callback != nullptr ? ctx->visit_all(callback, arg) : fail(PHP_POLL_ERR_INVALID);
    });
}

[[gnu::flatten]] int php_poll_next_event(php_poll_ctx *ctx, php_poll_event *event,
                                         const struct timespec *timeout) {
    std::optional<Duration> duration = to_duration(timeout);
    if (ctx == nullptr || event == nullptr || !duration) {
        return record_error(ctx, PHP_POLL_ERR_INVALID);
    }
    return ctx->get_next_event(*event, *duration);
}

int php_poll_wait(php_poll_ctx *ctx, php_poll_event *events, int max_events,
                  const struct timespec *timeout) {
    std::optional<Duration> duration = to_duration(timeout);
    if (ctx == nullptr || events == nullptr || max_events < 1 || !duration) {
        return record_error(ctx, PHP_POLL_ERR_INVALID);
    }
    return ctx->wait({events, static_cast<size_t>(max_events)}, *duration);
}

int php_poll_get_suitable_max_events(php_poll_ctx *ctx) {
    if (ctx == nullptr || !ctx->is_initialized()) {
        return -1;
    }
    return std::max(static_cast<int>(ctx->get_watcher_count()), 1);
}

void php_poll_set_interrupt_check(php_poll_ctx *ctx, bool (*pending)(bool interrupted, void *arg),
                                  void *arg) {
    if (ctx != nullptr) {
        ctx->set_interrupt_check({pending, arg});
    }
}

int php_poll_get_fd(php_poll_ctx *ctx) {
    return get_value_or(ctx, -1, [&] { return ctx->get_pollable_fd(); });
}

int64_t php_poll_get_timeout(php_poll_ctx *ctx) {
    const Duration timeout =
        ctx != nullptr ? get_time_until(ctx->get_next_work_time(), system::now()) : forever;
    return timeout != forever ? static_cast<int64_t>(std::min<Duration>(timeout, INT64_MAX)) : -1;
}

php_poll_handle *php_poll_ctx_handle(php_poll_ctx *ctx) {
    return get_value_or<Handle *>(ctx, nullptr, [&] { return ctx->get_pollable_handle(); });
}
