/* What PHP 8.6 fixes. These pins also hold for its own header and implementation. */
#include "pins.h"

#ifdef PHP_H
typedef zend_result Result;
#else
typedef int Result;
#endif

TEST(events_and_flags) {
    pin(PHP_POLL_READ, 0x01);
    pin(PHP_POLL_WRITE, 0x02);
    pin(PHP_POLL_ERROR, 0x04);
    pin(PHP_POLL_HUP, 0x08);
    pin(PHP_POLL_RDHUP, 0x10);
    pin(PHP_POLL_ONESHOT, 0x20);
    pin(PHP_POLL_ET, 0x40);
    pin(PHP_POLL_FLAG_PERSISTENT, 0x01);
    pin(PHP_POLL_FLAG_RAW_EVENTS, 0x02);
}

TEST(backends) {
    pin(PHP_POLL_BACKEND_AUTO, -1);
    pin(PHP_POLL_BACKEND_POLL, 0);
    pin(PHP_POLL_BACKEND_EPOLL, 1);
    pin(PHP_POLL_BACKEND_KQUEUE, 2);
    pin(PHP_POLL_BACKEND_EVENTPORT, 3);
    pin(PHP_POLL_BACKEND_WSAPOLL, 4);
}

static void pin_error(php_poll_error error, int macro, int value, const char *text) {
    assert_string_equal(php_poll_error_string(error), text);
    pin(error, value);
    pin(macro, value);
}

TEST(errors) {
    pin_error(PHP_POLL_ERR_NONE, PHP_POLL_ERROR_CODE_NONE, 0, "No error");
    pin_error(PHP_POLL_ERR_SYSTEM, PHP_POLL_ERROR_CODE_SYSTEM, 1, "System error");
    pin_error(PHP_POLL_ERR_NOMEM, PHP_POLL_ERROR_CODE_NOMEM, 2, "Out of memory");
    pin_error(PHP_POLL_ERR_INVALID, PHP_POLL_ERROR_CODE_INVALID, 3, "Invalid argument");
    pin_error(PHP_POLL_ERR_EXISTS, PHP_POLL_ERROR_CODE_EXISTS, 4, "File descriptor already exists");
    pin_error(PHP_POLL_ERR_NOTFOUND, PHP_POLL_ERROR_CODE_NOTFOUND, 5, "File descriptor not found");
    pin_error(PHP_POLL_ERR_TIMEOUT, PHP_POLL_ERROR_CODE_TIMEOUT, 6, "Operation timed out");
    pin_error(PHP_POLL_ERR_INTERRUPTED, PHP_POLL_ERROR_CODE_INTERRUPTED, 7,
              "Operation interrupted");
    pin_error(PHP_POLL_ERR_PERMISSION, PHP_POLL_ERROR_CODE_PERMISSION, 8, "Permission denied");
    pin_error(PHP_POLL_ERR_TOOBIG, PHP_POLL_ERROR_CODE_TOOBIG, 9, "Too many open files");
    pin_error(PHP_POLL_ERR_AGAIN, PHP_POLL_ERROR_CODE_AGAIN, 10,
              "Resource temporarily unavailable");
    pin_error(PHP_POLL_ERR_NOSUPPORT, PHP_POLL_ERROR_CODE_NOSUPPORT, 11, "Operation not supported");
    assert_string_equal(php_poll_error_string((php_poll_error)12), "Unknown error");
    assert_string_equal(php_poll_error_string((php_poll_error)-1), "Unknown error");
}

TEST(layouts) {
    pin_size(Result, 4, 4);
    pin_size(php_poll_backend_type, 4, 4);
    pin_size(php_poll_error, 4, 4);
    pin_size(php_poll_event, 16, 24);
    pin_member(php_poll_event, fd, 0, 0, int);
    pin_member(php_poll_event, events, 4, 4, uint32_t);
    pin_member(php_poll_event, revents, 8, 8, uint32_t);
    pin_member(php_poll_event, data, 12, 16, void *);
}

TEST(tags) {
    pin_type(php_poll_event, struct php_poll_event);
    pin_type(php_poll_ctx *, struct php_poll_ctx *);
    pin_type(php_poll_backend_ops *, struct php_poll_backend_ops *);
    pin_type(php_poll_backend_type, enum php_poll_backend_type);
    pin_type(php_poll_error, enum php_poll_error);
}

TEST(signatures) {
    pin_function(php_poll_error_string, const char *, (php_poll_error));
    pin_function(php_poll_register_backends, void, (void));
    pin_function(php_poll_is_backend_available, bool, (php_poll_backend_type));
    pin_function(php_poll_backend_supports_edge_triggering, bool, (php_poll_backend_type));
    pin_function(php_poll_create, php_poll_ctx *, (php_poll_backend_type, uint32_t));
    pin_function(php_poll_create_by_name, php_poll_ctx *, (const char *, uint32_t));
    pin_function(php_poll_set_max_events_hint, Result, (php_poll_ctx *, int));
    pin_function(php_poll_init, Result, (php_poll_ctx *));
    pin_function(php_poll_destroy, void, (php_poll_ctx *));
    pin_function(php_poll_get_error, php_poll_error, (php_poll_ctx *));
    pin_function(php_poll_backend_name, const char *, (php_poll_ctx *));
    pin_function(php_poll_get_backend_type, php_poll_backend_type, (php_poll_ctx *));
    pin_function(php_poll_supports_et, bool, (php_poll_ctx *));
    pin_function(php_poll_add, Result, (php_poll_ctx *, int, uint32_t, void *));
    pin_function(php_poll_modify, Result, (php_poll_ctx *, int, uint32_t, void *));
    pin_function(php_poll_remove, Result, (php_poll_ctx *, int));
    pin_function(php_poll_wait, int,
                 (php_poll_ctx *, php_poll_event *, int, const struct timespec *));
    pin_function(php_poll_get_suitable_max_events, int, (php_poll_ctx *));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_and_flags),
        cmocka_unit_test(backends),
        cmocka_unit_test(errors),
        cmocka_unit_test(layouts),
        cmocka_unit_test(tags),
        cmocka_unit_test(signatures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
