#pragma once

#include "require.h"

#include <php_poll.h>

typedef struct Backends {
    size_t count;
    php_poll_backend_type types[PHP_POLL_BACKEND_WSAPOLL + 1];
} Backends;

static inline Backends available_backends(void) {
    Backends backends = {0};
    for (php_poll_backend_type type = 0; type <= PHP_POLL_BACKEND_WSAPOLL; ++type) {
        if (php_poll_is_backend_available(type)) {
            backends.types[backends.count++] = type;
        }
    }
    REQUIRE(backends.count != 0);
    return backends;
}

static inline Backends backend_named(const char *name) {
    php_poll_ctx *context = php_poll_create_by_name(name, 0);
    EXPECT(context != NULL, "there is no backend %s", name);
    const Backends backends = {1, {php_poll_get_backend_type(context)}};
    php_poll_destroy(context);
    return backends;
}
