#include "lib/api/c_result.hpp"

using namespace php_poll;

// The slow paths are not inlined, so that the fast paths need no stack frame.

[[gnu::noinline, gnu::flatten]] static php_poll_timer *
add_timer(php_poll_ctx *ctx, uint64_t deadline, uint64_t period, void *data) {
    Timer *timer = ctx != nullptr ? ctx->timers.create() : nullptr;
    if (timer == nullptr) {
        record_error(ctx, PHP_POLL_ERR_NOMEM);
        return nullptr;
    }
    ctx->arm_timer(*timer, deadline, period, data);
    return timer;
}

[[gnu::flatten]] php_poll_timer *php_poll_timer_add(php_poll_ctx *ctx, uint64_t deadline,
                                                    uint64_t period, void *data) {
    if (ctx != nullptr && period == 0 && deadline < disarmed_deadline && !ctx->is_embedded())
        [[likely]] {
        if (Timer *timer = ctx->timers.try_create()) [[likely]] {
            ctx->timers.arm(*timer, deadline, 0, data);
            return timer;
        }
    }
    return add_timer(ctx, deadline, period, data);
}

[[gnu::noinline, gnu::flatten]] static php_poll_result rearm_timer(php_poll_ctx *ctx,
                                                                   php_poll_timer *timer,
                                                                   uint64_t deadline,
                                                                   uint64_t period, void *data) {
    if (ctx == nullptr || !ctx->timers.owns(timer)) [[unlikely]] {
        return record_error(ctx, PHP_POLL_ERR_INVALID);
    }
    ctx->arm_timer(*timer, deadline, period, data);
    return 0;
}

php_poll_result php_poll_timer_modify(php_poll_ctx *ctx, php_poll_timer *timer, uint64_t deadline,
                                      uint64_t period, void *data) {
    if (ctx != nullptr && timer != nullptr && period == 0 &&
        ctx->timers.postpone(*timer, deadline, data)) [[likely]] {
        return 0;
    }
    return rearm_timer(ctx, timer, deadline, period, data);
}

php_poll_result php_poll_timer_stop(php_poll_ctx *ctx, php_poll_timer *timer) {
    if (ctx == nullptr || !ctx->timers.owns(timer)) [[unlikely]] {
        return record_error(ctx, PHP_POLL_ERR_INVALID);
    }
    ctx->timers.disarm(*timer);
    return 0;
}

void php_poll_timer_remove(php_poll_ctx *ctx, php_poll_timer *timer) {
    if (ctx != nullptr && ctx->timers.owns(timer)) [[likely]] {
        ctx->timers.destroy(*timer);
    } else if (timer != nullptr) {
        record_error(ctx, PHP_POLL_ERR_INVALID);
    }
}

uint32_t php_poll_timer_count(php_poll_ctx *ctx) {
    return ctx != nullptr ? ctx->timers.get_armed_count() : 0;
}
