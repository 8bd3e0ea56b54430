#pragma once

#include "backends.h"
#include "processes.h"

#include <string.h>

typedef struct Test {
    const char *name;
    void (*run)(php_poll_backend_type backend);
} Test;

#define TEST(function) {#function, function}

/// Runs the tests whose names contain `part`, on each of `backends`, each in its own process.
static inline int run_tests_on(Backends backends, const Test *tests, size_t count,
                               const char *part) {
    int run = 0;
    int failed = 0;
    for (size_t index = 0; index < count * backends.count; ++index) {
        const Test *test = &tests[index / backends.count];
        const php_poll_backend_type backend = backends.types[index % backends.count];
        if (part != NULL && strstr(test->name, part) == NULL) {
            continue;
        }
        fflush(stdout);
        const pid_t child = forked();
        if (child == 0) {
            test->run(backend);
            fflush(stdout);
            _exit(0);
        }
        const bool passed = status_of(child) == 0;
        printf("%s: %s on backend %d\n", passed ? "ok" : "FAILED", test->name, backend);
        ++run;
        failed += !passed;
    }
    return run == 0 || failed != 0;
}

static inline int run_tests(const Test *tests, size_t count, const char *part) {
    return run_tests_on(available_backends(), tests, count, part);
}

static inline php_poll_ctx *new_context(php_poll_backend_type backend) {
    php_poll_ctx *context = php_poll_ctx_create(backend, 0);
    REQUIRE(context != NULL);
    return context;
}

/// Hands the caller's reference over to the context.
static inline php_poll_handle *watched(php_poll_ctx *context, php_poll_handle *handle,
                                       uint32_t events) {
    REQUIRE(php_poll_handle_add(context, handle, events, handle) == 0);
    php_poll_handle_release(handle);
    return handle;
}

/// How many entries a wait gives at once.
static inline int count_ready(php_poll_ctx *context) {
    php_poll_event entries[64];
    return php_poll_wait(context, entries, COUNT_OF(entries), &(struct timespec){0});
}
