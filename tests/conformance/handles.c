/* References, invalidation, and handles beside plain numbers. */
#include "support/additions.h"

TEST(handle_calls_refuse_null, PLAIN) {
    php_poll_handle *handle = own_handle(php_poll_fd_handle_create(make_pair().watched));
    expect_error(ctx, php_poll_handle_add(ctx, NULL, PHP_POLL_READ, NULL), PHP_POLL_ERR_INVALID);
    expect_error(ctx, php_poll_handle_modify(ctx, NULL, PHP_POLL_READ, NULL), PHP_POLL_ERR_INVALID);
    expect_error(ctx, php_poll_handle_remove(ctx, NULL), PHP_POLL_ERR_INVALID);
    assert_int_equal(php_poll_handle_add(NULL, handle, PHP_POLL_READ, NULL), -1);
    assert_int_equal(php_poll_handle_modify(NULL, handle, PHP_POLL_READ, NULL), -1);
    assert_int_equal(php_poll_handle_remove(NULL, handle), -1);
    assert_false(php_poll_handle_is_valid(NULL));
    php_poll_handle_retain(NULL);
    php_poll_handle_release(NULL);
    php_poll_handle_retire(NULL);
    php_poll_handle_invalidate(NULL);
    php_poll_handle_set_buffered(NULL, true);
    php_poll_notify(NULL);
    php_poll_notify_raise(NULL);
    php_poll_notify_clear(NULL);
}

TEST(a_negative_number_makes_no_handle, ONCE) {
    expect_errno(php_poll_fd_handle_create(-1), NULL, EBADF);
    expect_errno(php_poll_notify_handle_create_external(-1, NULL, NULL), NULL, EBADF);
}

TEST(handles_need_an_initialised_context, PLAIN) {
    php_poll_ctx *fresh = make_uninitialised_context();
    php_poll_handle *handle = watch_notify(ctx, "a");
    expect_error(fresh, php_poll_handle_add(fresh, handle, PHP_POLL_NOTIFY, NULL),
                 PHP_POLL_ERR_INVALID);
    fresh = make_uninitialised_context();
    expect_error(fresh, php_poll_handle_modify(fresh, handle, PHP_POLL_NOTIFY, NULL),
                 PHP_POLL_ERR_INVALID);
    fresh = make_uninitialised_context();
    expect_error(fresh, php_poll_handle_remove(fresh, handle), PHP_POLL_ERR_INVALID);
}

TEST(a_handle_lives_until_its_last_reference_and_watcher_go, PLAIN) {
    php_poll_ctx *other = make_context();
    const int fd = make_pair().watched;
    Custom *custom = make_custom(fd, 0, 0);
    expect_ok(php_poll_handle_add(ctx, custom->handle, PHP_POLL_WRITE, "a"));
    expect_ok(php_poll_handle_add(other, custom->handle, PHP_POLL_WRITE, "b"));
    php_poll_handle_retain(custom->handle);
    php_poll_handle_release(custom->handle);
    dispose(custom->handle);
    expect_events(ctx, {"a", PHP_POLL_WRITE});
    dispose(other);
    assert_int_equal(custom->cleanups, 0);
    expect_ok(php_poll_handle_remove(ctx, custom->handle));
    assert_int_equal(custom->cleanups, 1);
    assert_true(is_open(fd));
}

TEST(a_handle_outlives_its_context, PLAIN) {
    const int fd = make_pair().watched;
    php_poll_handle *handle = watch_fd_handle(ctx, fd, PHP_POLL_WRITE, "first");
    expect_ok(php_poll_handle_remove(ctx, handle));
    expect_ok(php_poll_handle_add(ctx, handle, PHP_POLL_WRITE, "second"));
    dispose(ctx);
    php_poll_ctx *next = make_context();
    assert_true(php_poll_handle_is_valid(handle));
    expect_error(next, php_poll_handle_remove(next, handle), PHP_POLL_ERR_NOTFOUND);
    expect_ok(php_poll_handle_add(next, handle, PHP_POLL_WRITE, "third"));
    expect_events(next, {"third", PHP_POLL_WRITE});
}

TEST(a_descriptor_handle_takes_no_other_source_s_event, PLAIN) {
    const uint32_t foreign[] = {PHP_POLL_TIMER, PHP_POLL_NOTIFY, PHP_POLL_SIGNAL, PHP_POLL_PROCESS};
    php_poll_ctx *other = make_context();
    php_poll_handle *handle = watch_fd_handle(ctx, make_pair().watched, PHP_POLL_WRITE, "a");
    for (size_t index = 0; index < COUNT(foreign); ++index) {
        const uint32_t events = PHP_POLL_READ | foreign[index];
        expect_error(other, php_poll_handle_add(other, handle, events, "b"), PHP_POLL_ERR_INVALID);
        expect_error(ctx, php_poll_handle_modify(ctx, handle, events, "b"), PHP_POLL_ERR_INVALID);
    }
    expect_events(ctx, {"a", PHP_POLL_WRITE});
}

TEST(a_descriptor_has_one_watcher_however_it_is_named, ANY_LOOP) {
    const int fd = make_pair().watched;
    php_poll_handle *first = watch_fd_handle(ctx, fd, PHP_POLL_WRITE, "first");
    php_poll_handle *second = own_handle(php_poll_fd_handle_create(fd));
    expect_error(ctx, php_poll_handle_add(ctx, second, PHP_POLL_WRITE, "b"), PHP_POLL_ERR_EXISTS);
    expect_error(ctx, php_poll_handle_remove(ctx, second), PHP_POLL_ERR_NOTFOUND);
    expect_error(ctx, php_poll_add(ctx, fd, PHP_POLL_WRITE, "b"), PHP_POLL_ERR_EXISTS);
    expect_error(ctx, php_poll_modify(ctx, fd, PHP_POLL_READ, "b"), PHP_POLL_ERR_NOTFOUND);
    expect_error(ctx, php_poll_remove(ctx, fd), PHP_POLL_ERR_NOTFOUND);
    php_poll_handle_invalidate(second);
    expect_events(ctx, {"first", PHP_POLL_WRITE});

    expect_ok(php_poll_handle_remove(ctx, first));
    expect_ok(php_poll_add(ctx, fd, PHP_POLL_WRITE, "number"));
    expect_error(ctx, php_poll_handle_add(ctx, first, PHP_POLL_WRITE, "b"), PHP_POLL_ERR_EXISTS);
    php_poll_handle_invalidate(first);
    expect_events(ctx, {"number", PHP_POLL_WRITE});
}

TEST(invalidation_retires_the_watchers_in_every_context, ANY_LOOP) {
    php_poll_ctx *contexts[] = {ctx, make_context(), make_context()};
    const int fd = make_pair().watched;
    php_poll_handle *handle = own_handle(php_poll_fd_handle_create(fd));
    for (size_t index = 0; index < COUNT(contexts); ++index) {
        expect_ok(php_poll_handle_add(contexts[index], handle, PHP_POLL_WRITE, "old"));
    }
    php_poll_handle_retire(handle);
    php_poll_handle_invalidate(handle);
    assert_false(php_poll_handle_is_valid(handle));
    for (size_t index = 0; index < COUNT(contexts); ++index) {
        php_poll_ctx *each = contexts[index];
        expect_sleep(each);
        expect_ok(php_poll_add(each, fd, PHP_POLL_WRITE, "new"));
        expect_error(each, php_poll_handle_modify(each, handle, PHP_POLL_READ, "old"),
                     PHP_POLL_ERR_NOTFOUND);
        expect_error(each, php_poll_handle_remove(each, handle), PHP_POLL_ERR_NOTFOUND);
        expect_error(each, php_poll_handle_add(each, handle, PHP_POLL_READ, "old"),
                     PHP_POLL_ERR_INVALID);
        expect_events(each, {"new", PHP_POLL_WRITE});
    }
}

TEST(invalidation_may_free_a_handle_that_only_contexts_hold, ANY_LOOP) {
    php_poll_ctx *other = make_context();
    php_poll_handle *handle = watch_fd_handle(ctx, make_pair().watched, PHP_POLL_WRITE, "a");
    expect_ok(php_poll_handle_add(other, handle, PHP_POLL_WRITE, "b"));
    dispose(handle);
    php_poll_handle_invalidate(handle);
    expect_no_events(ctx);
    expect_no_events(other);
}

/* The new handle most likely has the old one's address, and its socket the old one's number. */
TEST(releasing_the_last_reference_is_as_good_as_invalidating, ANY_LOOP) {
    for (int round = 0; round < 4; ++round) {
        const Pair pair = make_pair();
        php_poll_handle *handle = watch_fd_handle(ctx, pair.watched, PHP_POLL_READ, "a");
        make_readable(pair);
        expect_events(ctx, {"a", PHP_POLL_READ});
        expect_ok(php_poll_handle_remove(ctx, handle));
        dispose(handle);
        close_fd(pair.watched);
        close_fd(pair.peer);
    }
    expect_sleep(ctx);
}

TEST(the_suitable_size_counts_handles, ANY_LOOP) {
    watch_pair(ctx, PHP_POLL_READ, "number");
    watch_notify(ctx, "notify");
    php_poll_handle *handle = watch_fd_handle(ctx, make_pair().watched, PHP_POLL_READ, "handle");
    add_timer(ctx, UINT64_MAX, "timer");
    assert_int_equal(php_poll_get_suitable_max_events(ctx), 3);
    php_poll_handle_invalidate(handle);
    assert_int_equal(php_poll_get_suitable_max_events(ctx), 2);
}

TEST(a_new_handle_of_ours_may_get_a_forgotten_number, ANY_LOOP) {
    const Pair pair = watch_pair(ctx, PHP_POLL_READ, "forgotten");
    close_fd(pair.watched);
    php_poll_notify(watch_notify(ctx, "notify"));
    php_poll_remove(ctx, pair.watched);
    expect_events(ctx, {"notify", PHP_POLL_NOTIFY});
}

TEST(calls_for_one_kind_of_handle_ignore_the_others, ANY_LOOP) {
    php_poll_handle *handle = watch_fd_handle(ctx, make_pair().watched, PHP_POLL_READ, "a");
    int status = 42;
    php_poll_notify(handle);
    php_poll_notify_clear(handle);
    assert_int_equal(php_poll_signal_handle_take(handle, NULL), 0);
    assert_int_equal(php_poll_signal_handle_take(NULL, NULL), 0);
    assert_false(php_poll_process_handle_status(handle, &status));
    assert_false(php_poll_process_handle_status(NULL, &status));
    assert_int_equal(status, 42);
    php_poll_handle_set_buffered(watch_notify(ctx, "notify"), true);
    expect_no_events(ctx);
}
