/* A context inside another loop. The EMBEDDED variant of the other topics covers each event. */
#include "support/additions.h"
#ifndef _WIN32
#include "support/posix.h"
#endif

/* A context with a descriptor, whichever backend is under test. */
static php_poll_ctx *make_inner(void) {
    php_poll_ctx *inner = own_context(php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, 0));
    descriptor_of(inner);
    return inner;
}

static php_poll_handle *nest(php_poll_ctx *outer, php_poll_ctx *inner) {
    return watch_handle(outer, php_poll_ctx_handle(inner), PHP_POLL_READ, "inner");
}

TEST(embedding_calls_refuse_null_and_uninitialised_contexts, PLAIN) {
    assert_int_equal(php_poll_get_fd(NULL), -1);
    assert_int_equal(php_poll_get_timeout(NULL), -1);
    assert_null(php_poll_ctx_handle(NULL));
    php_poll_ctx *fresh = make_uninitialised_context();
    expect_error(fresh, php_poll_get_fd(fresh), PHP_POLL_ERR_INVALID);
    fresh = make_uninitialised_context();
    assert_null(php_poll_ctx_handle(fresh));
    assert_int_equal(php_poll_get_error(fresh), PHP_POLL_ERR_INVALID);
}

TEST(only_a_backend_with_a_kernel_object_has_a_descriptor, PLAIN) {
    const php_poll_backend_type type = backend_under_test();
    if (type == PHP_POLL_BACKEND_POLL || type == PHP_POLL_BACKEND_WSAPOLL) {
        expect_error(ctx, php_poll_get_fd(ctx), PHP_POLL_ERR_NOSUPPORT);
        expect_error(ctx, php_poll_ctx_handle(ctx) ? 0 : -1, PHP_POLL_ERR_NOSUPPORT);
    } else if (type != PHP_POLL_BACKEND_EVENTPORT) {
        const int fd = php_poll_get_fd(ctx);
        assert_true(is_open(fd));
        assert_int_equal(php_poll_get_fd(ctx), fd);
        dispose(ctx);
        assert_false(is_open(fd));
    }
}

static void expect_ready_once_embedded(php_poll_ctx *ctx, uint32_t revents) {
    assert_true(wait_until_readable(descriptor_of(ctx), TEST_TIMEOUT_NS));
    expect_result(wait_for(ctx, MAX_EVENTS, 0), {"a", revents});
}

TEST(a_timer_from_before_the_embedding_is_heard, PLAIN) {
    add_timer(ctx, php_poll_now() + MILLISECOND, "a");
    expect_ready_once_embedded(ctx, PHP_POLL_TIMER);
}

TEST(a_notification_from_before_the_embedding_is_heard, PLAIN | MANY_NOTIFY_HANDLES) {
    php_poll_notify(watch_notify(ctx, "a"));
    expect_ready_once_embedded(ctx, PHP_POLL_NOTIFY);
}

TEST(a_notify_watcher_from_before_the_embedding_is_heard, PLAIN | MANY_NOTIFY_HANDLES) {
    php_poll_handle *handle = watch_notify(ctx, "a");
    assert_false(wait_until_readable(descriptor_of(ctx), 0));
    const int fd = descriptor_of(ctx);
    php_poll_notify(handle);
    assert_true(wait_until_readable(fd, TEST_TIMEOUT_NS));
}

TEST(buffered_input_from_before_the_embedding_is_heard, PLAIN) {
    const int fd = make_pair().watched;
    php_poll_handle_set_buffered(watch_fd_handle(ctx, fd, PHP_POLL_READ, "a"), true);
    expect_ready_once_embedded(ctx, PHP_POLL_READ);
}

TEST(a_removed_watcher_does_not_wake_the_outer_loop, PLAIN | BY_HANDLE) {
    expect_ok(unwatch(ctx, watch_readable_pair(ctx, PHP_POLL_READ, "before").watched));
    const int fd = descriptor_of(ctx);
    expect_ok(unwatch(ctx, watch_readable_pair(ctx, PHP_POLL_READ, "after").watched));
    if (backend_under_test() == PHP_POLL_BACKEND_EVENTPORT) {
        expect_no_events(ctx); /* the add has posted a wakeup, which a removal cannot cancel */
    }
    assert_false(wait_until_readable(fd, 0));
}

TEST(watchers_removed_before_the_embedding_do_not_wake_the_outer_loop, PLAIN | BY_HANDLE) {
    Pair pairs[12];
    for (size_t index = 0; index < COUNT(pairs); ++index) {
        pairs[index] = watch_pair(ctx, PHP_POLL_READ, "a");
        expect_ok(unwatch(ctx, pairs[index].watched));
        expect_no_events(ctx);
    }
    const int fd = descriptor_of(ctx);
    for (size_t index = 0; index < COUNT(pairs); ++index) {
        make_readable(pairs[index]);
    }
    assert_false(wait_until_readable(fd, 0));
}

#ifndef _WIN32
TEST(a_duplicate_of_a_number_closed_before_the_embedding_does_not_wake_the_outer_loop, PLAIN) {
    const Pair pair = watch_pair(ctx, PHP_POLL_READ, "removed");
    expect_ok(unwatch(ctx, pair.watched));
    expect_no_events(ctx);
    const Pair copy = {duplicate(pair.watched), pair.peer};
    close_fd(pair.watched);
    const int fd = descriptor_of(ctx);
    make_readable(copy);
    assert_false(wait_until_readable(fd, 0));
}
#endif

TEST(the_timeout_is_never_too_long, ANY_LOOP) {
    watch_notify(ctx, "idle");
    assert_int_equal(php_poll_get_timeout(ctx), -1);
    php_poll_timer *timer = add_timer(ctx, php_poll_now() + 2 * HOUR, "a");
    assert_in_range(php_poll_get_timeout(ctx), HOUR, 2 * HOUR);
    expect_ok(php_poll_timer_modify(ctx, timer, php_poll_now() + HOUR, 0, "a"));
    assert_in_range(php_poll_get_timeout(ctx), 1, HOUR);
    expect_ok(php_poll_timer_modify(ctx, timer, php_poll_now(), 0, "a"));
    assert_int_equal(php_poll_get_timeout(ctx), 0);
    expect_events(ctx, {"a", PHP_POLL_TIMER});
    assert_int_equal(php_poll_get_timeout(ctx), -1);
}

TEST(a_timeout_that_was_too_short_grows_after_a_wait, ANY_LOOP) {
    expect_ok(php_poll_timer_modify(ctx, add_timer(ctx, 0, "a"), php_poll_now() + HOUR, 0, "a"));
    php_poll_timer_remove(ctx, add_timer(ctx, 0, "removed"));
    expect_no_events(ctx);
    assert_in_range(php_poll_get_timeout(ctx), SECOND, HOUR);
}

TEST(the_timeout_does_not_overflow, PLAIN) {
    add_timer(ctx, UINT64_MAX - 1, "a");
    const int64_t timeout = php_poll_get_timeout(ctx);
    assert_true(timeout == -1 || timeout > (int64_t)HOUR);
}

TEST(the_timeout_is_zero_for_work_that_no_descriptor_shows, PLAIN) {
    collect_notices(ctx);
    php_poll_handle *notify = watch_notify(ctx, "notify");
    php_poll_handle *reader = watch_fd_handle(ctx, make_pair().watched, PHP_POLL_READ, "reader");
    php_poll_notify(notify);
    assert_int_equal(php_poll_get_timeout(ctx), 0);
    php_poll_notify_clear(notify);
    php_poll_handle_set_buffered(reader, true);
    assert_int_equal(php_poll_get_timeout(ctx), 0);
    php_poll_handle_invalidate(reader);
    assert_int_equal(php_poll_get_timeout(ctx), 0);
    expect_no_events(ctx);
    assert_int_equal(php_poll_get_timeout(ctx), -1);
}

TEST(a_nested_context_accepts_one_that_has_nested_another, PLAIN) {
    require(backend_under_test() == PHP_POLL_BACKEND_KQUEUE, "more levels than epoll allows");
    php_poll_ctx *upper = make_inner(), *lower = make_inner(), *inner = make_inner();
    nest(ctx, upper);
    nest(lower, inner);
    nest(upper, lower);
    expect_sleep(ctx);
    make_readable(watch_pair(inner, PHP_POLL_READ, "socket"));
    expect_events(ctx, {"inner", PHP_POLL_READ});
    expect_events(upper, {"inner", PHP_POLL_READ});
}

TEST(adding_a_ready_descriptor_wakes_the_outer_loop, PLAIN) {
    const int fd = descriptor_of(ctx);
    assert_false(wait_until_readable(fd, 0));
    watch_pair(ctx, PHP_POLL_WRITE, "a");
    assert_true(wait_until_readable(fd, TEST_TIMEOUT_NS));
}

TEST(a_context_watches_another_through_two_levels, PLAIN) {
    php_poll_ctx *middle = make_inner(), *inner = make_inner();
    nest(ctx, middle);
    nest(middle, inner);
    php_poll_handle *handle = watch_notify(inner, "notify");
    expect_sleep(ctx);
    add_timer(inner, php_poll_now() + MILLISECOND, "timer");
    expect_events(ctx, {"inner", PHP_POLL_READ});
    expect_events(middle, {"inner", PHP_POLL_READ});
    expect_result(wait_for(inner, MAX_EVENTS, 0), {"timer", PHP_POLL_TIMER});
    expect_no_events(middle);
    expect_sleep(ctx);
    run_delayed_in_thread(raise_notify, handle);
    expect_events(ctx, {"inner", PHP_POLL_READ});
}

TEST(a_context_has_one_handle_which_ends_with_it, ANY_LOOP) {
    const Notices *notices = collect_notices(ctx);
    php_poll_ctx *inner = make_inner();
    php_poll_handle *handle = nest(ctx, inner);
    assert_ptr_equal(own_handle(php_poll_ctx_handle(inner)), handle);
    add_timer(inner, 0, "due");
    dispose(inner);
    assert_false(php_poll_handle_is_valid(handle));
    expect_sleep(ctx);
    assert_string_equal(notices->text, "inner");
    expect_error(ctx, php_poll_handle_add(ctx, handle, PHP_POLL_READ, "a"), PHP_POLL_ERR_INVALID);
}

TEST(an_invalidated_context_handle_has_a_successor, ANY_LOOP) {
    php_poll_ctx *inner = make_inner();
    php_poll_handle_invalidate(nest(ctx, inner));
    nest(ctx, inner);
    add_timer(inner, 0, "due");
    expect_events(ctx, {"inner", PHP_POLL_READ});
}

TEST(a_context_cannot_watch_itself, EMBEDDED) {
    php_poll_handle *handle = own_handle(php_poll_ctx_handle(ctx));
    expect_error(ctx, php_poll_handle_add(ctx, handle, PHP_POLL_READ, "a"), PHP_POLL_ERR_INVALID);
    expect_sleep(ctx);
}

TEST(two_contexts_cannot_watch_each_other, EMBEDDED) {
    require(backend_under_test() == PHP_POLL_BACKEND_EPOLL, "a kernel that looks for cycles");
    php_poll_ctx *other = make_context();
    nest(ctx, other);
    php_poll_handle *handle = own_handle(php_poll_ctx_handle(ctx));
    expect_error(other, php_poll_handle_add(other, handle, PHP_POLL_READ, "a"),
                 PHP_POLL_ERR_INVALID);
}

/* epoll allows an fd only 100 paths through two levels of nesting. */
TEST(a_context_can_be_watched_by_many_others_in_turn, PLAIN) {
    watch_pair(ctx, PHP_POLL_READ, "idle");
    const int pollable_fd = descriptor_of(ctx);
    const int idle_fd = make_pair().watched;
    for (int index = 0; index < 110; ++index) {
        php_poll_ctx *outer = make_context();
        expect_ok(php_poll_add(outer, idle_fd, PHP_POLL_READ, "idle"));
        expect_ok(php_poll_add(outer, pollable_fd, PHP_POLL_READ, "inner"));
        expect_ok(php_poll_remove(outer, pollable_fd));
    }
}
