#pragma once

#include "support/additions.h"
#include "support/posix.h"

#include <doubles.h>

static inline void reset_doubles(void *switches) {
    *(Doubles *)switches = (Doubles){0};
}

static inline void destroy_context(void *ctx) {
    php_poll_destroy(ctx);
}

/* A context on the double, whose switches go back when the test ends. */
static inline php_poll_ctx *context_on_double(uint32_t flags) {
    own(&doubles, reset_doubles);
    return own(php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, flags), destroy_context);
}

#define expect_calls(count, statement)                                                             \
    do {                                                                                           \
        const long calls_before = doubles.calls;                                                   \
        statement;                                                                                 \
        assert_int_equal(doubles.calls - calls_before, count);                                     \
    } while (0)
