/* The version, the allocator, the capabilities, and making a context in one call. */
#include "support/additions.h"

#include <stdlib.h>

TEST(the_running_version_is_the_header_s, ONCE) {
    assert_string_equal(php_poll_version(), PHP_POLL_VERSION);
}

TEST(an_incomplete_allocator_is_refused_and_changes_nothing, ONCE) {
    expect_errno(php_poll_set_allocator(&(php_poll_allocator){malloc, NULL}), -1, EINVAL);
    expect_errno(php_poll_set_allocator(&(php_poll_allocator){NULL, free}), -1, EINVAL);
    const long before = allocations_made();
    make_context();
    assert_true(allocations_made() > before);
}

TEST(a_null_allocator_is_the_c_heap, ONCE) {
    const long before = allocations_made();
    expect_ok(php_poll_set_allocator(NULL));
    dispose(make_context());
    use_counting_allocator();
    assert_int_equal(allocations_made(), before);
}

TEST(a_context_from_one_call_is_ready, PLAIN) {
    php_poll_ctx *ready = own_context(php_poll_ctx_create(backend_under_test(), 0));
    assert_int_equal(php_poll_get_backend_type(ready), backend_under_test());
    watch_readable_pair(ready, PHP_POLL_READ, "a");
    expect_events(ready, {"a", PHP_POLL_READ});
}

TEST(a_wrong_name_sets_errno, ONCE) {
    expect_errno(php_poll_create_by_name("select", 0), NULL, EINVAL);
    expect_errno(php_poll_create_by_name(NULL, 0), NULL, EINVAL);
    const bool has_wsapoll = php_poll_is_backend_available(PHP_POLL_BACKEND_WSAPOLL);
    expect_errno(php_poll_create_by_name(has_wsapoll ? "epoll" : "wsapoll", 0), NULL, ENOSYS);
}

TEST(an_unavailable_backend_supports_nothing, ONCE) {
    for (int type = -2; type < 8; ++type) {
        if (!php_poll_is_backend_available(type)) {
            expect_errno(php_poll_create(type, 0), NULL, ENOSYS);
            expect_errno(php_poll_ctx_create(type, 0), NULL, ENOSYS);
            assert_false(php_poll_backend_supports_priority(type));
            assert_false(php_poll_backend_supports_process_handles(type));
            assert_false(php_poll_backend_supports_signal_handles(type));
        }
    }
}

TEST(auto_answers_for_the_backend_that_it_picks, ONCE) {
    const php_poll_backend_type any = PHP_POLL_BACKEND_AUTO;
    const php_poll_backend_type picked = php_poll_get_backend_type(make_context());
    assert_int_equal(php_poll_backend_supports_priority(any),
                     php_poll_backend_supports_priority(picked));
    assert_int_equal(php_poll_backend_supports_process_handles(any),
                     php_poll_backend_supports_process_handles(picked));
    assert_int_equal(php_poll_backend_supports_signal_handles(any),
                     php_poll_backend_supports_signal_handles(picked));
}

TEST(capabilities_follow_the_rfc_s_table, PLAIN) {
    const php_poll_backend_type type = backend_under_test();
    const bool has_epoll = php_poll_is_backend_available(PHP_POLL_BACKEND_EPOLL);
    const bool as_linux = has_epoll && type <= PHP_POLL_BACKEND_EPOLL;
    const bool has_sources = as_linux || type == PHP_POLL_BACKEND_KQUEUE;
    assert_int_equal(php_poll_backend_supports_signal_handles(type), has_sources);
    assert_true(has_sources || !php_poll_backend_supports_process_handles(type));
    if (as_linux || type != PHP_POLL_BACKEND_POLL) {
        assert_int_equal(php_poll_supports_priority(ctx),
                         as_linux || type == PHP_POLL_BACKEND_EVENTPORT);
    }
    assert_int_equal(php_poll_supports_priority(make_uninitialised_context()),
                     php_poll_backend_supports_priority(type));
    assert_false(php_poll_supports_priority(NULL));
}

TEST(setters_ignore_a_null_context, ONCE) {
    php_poll_set_interrupt_check(NULL, NULL, NULL);
    php_poll_on_watcher_removed(NULL, note_watcher, NULL);
    php_poll_on_watcher_retired(NULL, note_watcher, NULL);
    php_poll_abort_wait(NULL);
    assert_int_equal(php_poll_get_error(NULL), PHP_POLL_ERR_INVALID);
}
