/* SPDX-License-Identifier: BSD-3-Clause */

/* An extension written for PHP's own header, which calls each of its 18 polling functions. */

#include "php.h"

#include "main/php_poll.h"

#define EXPECT(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            return #condition;                                                                     \
        }                                                                                          \
    } while (0)

/* These return the first expectation that fails, or NULL. */

static const char *check_set_up(php_poll_ctx *ctx) {
    php_poll_backend_type type = php_poll_get_backend_type(ctx);
    EXPECT(php_poll_is_backend_available(type));
    EXPECT(php_poll_supports_et(ctx) == php_poll_backend_supports_edge_triggering(type));
    EXPECT(php_poll_set_max_events_hint(ctx, 8) == SUCCESS);
    zend_result (*init)(php_poll_ctx *) = php_poll_init; /* pins the type of the result */
    EXPECT(init(ctx) == SUCCESS);
    return NULL;
}

static const char *check_watching(php_poll_ctx *ctx, int writable) {
    const struct timespec zero = {0, 0};
    struct php_poll_event event;
    EXPECT(php_poll_add(ctx, writable, PHP_POLL_READ, NULL) == SUCCESS);
    EXPECT(php_poll_get_suitable_max_events(ctx) == 1);
    EXPECT(php_poll_wait(ctx, &event, 1, &zero) == 0);
    EXPECT(php_poll_modify(ctx, writable, PHP_POLL_WRITE, &event) == SUCCESS);
    EXPECT(php_poll_wait(ctx, &event, 1, &zero) == 1);
    EXPECT(event.revents == PHP_POLL_WRITE && event.data == &event);
    EXPECT(php_poll_remove(ctx, writable) == SUCCESS);
    EXPECT(php_poll_remove(ctx, writable) == FAILURE);
    EXPECT(php_poll_get_error(ctx) == PHP_POLL_ERR_NOTFOUND);
    EXPECT(strcmp(php_poll_error_string(PHP_POLL_ERR_NOMEM), "Out of memory") == 0);
    return NULL;
}

static void report(php_poll_ctx *ctx, int writable) {
    const char *failure = check_set_up(ctx);
    if (!failure) {
        failure = check_watching(ctx, writable);
    }
    php_printf("%s: %s\n", php_poll_backend_name(ctx), failure ? failure : "ok");
    php_poll_destroy(ctx);
}

static PHP_FUNCTION(core_calls) {
    ZEND_PARSE_PARAMETERS_NONE();
    int ends[2];
    if (pipe(ends) != 0) {
        zend_throw_error(NULL, "Cannot make a pipe");
        RETURN_THROWS();
    }
    php_poll_register_backends();
    report(php_poll_create(PHP_POLL_BACKEND_AUTO, 0), ends[1]);
    report(php_poll_create_by_name("poll", PHP_POLL_FLAG_PERSISTENT), ends[1]);
    close(ends[0]);
    close(ends[1]);
}

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_core_calls, 0, 0, IS_VOID, 0)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {PHP_FE(core_calls, arginfo_core_calls) PHP_FE_END};

static zend_module_entry core_calls_module_entry = {
    STANDARD_MODULE_HEADER,    "core_calls", functions, NULL, NULL, NULL, NULL, NULL, NULL,
    STANDARD_MODULE_PROPERTIES};

ZEND_GET_MODULE(core_calls)
