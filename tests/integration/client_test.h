/* Shared by the tests that run a client library on a context. clients.py starts their servers. */
#ifndef CLIENT_TEST_H
#define CLIENT_TEST_H

#include <php_poll.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

#define MILLISECONDS ((uint64_t)1000000)
enum { TEST_TIMEOUT_SECONDS = 60 };

static php_poll_ctx *ctx;

static const char *get_setting(const char *name) {
    const char *value = getenv(name);
    assert_non_null(value);
    return value;
}

static php_poll_event get_next_event(void) {
    php_poll_event event;
    assert_int_equal(
        php_poll_next_event(ctx, &event, &(struct timespec){.tv_sec = TEST_TIMEOUT_SECONDS}), 1);
    return event;
}

static int create_context(void **) {
    ctx = php_poll_create_by_name(get_setting("BACKEND"), 0);
    return php_poll_init(ctx);
}

static void count_watcher(const php_poll_watcher_info *, void *count) {
    ++*(int *)count;
}

/* Fails if a watcher or timer is left. */
static int destroy_context(void **) {
    int count = 0;
    php_poll_visit(ctx, count_watcher, &count);
    php_poll_destroy(ctx);
    return count;
}

#define CLIENT_TEST(function)                                                                      \
    cmocka_unit_test_setup_teardown(function, create_context, destroy_context)

#endif
