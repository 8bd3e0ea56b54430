/* Notify handles, on one thread. */
#include "support/additions.h"

enum { ANY_PATH = ANY_LOOP | MANY_NOTIFY_HANDLES };

TEST(a_notification_is_reported_until_it_is_cleared, ANY_PATH) {
    php_poll_handle *handle = watch_notify(ctx, "a");
    for (int round = 0; round < 2; ++round) {
        expect_sleep(ctx);
        php_poll_notify(handle);
        php_poll_notify_raise(handle);
        expect_events(ctx, {"a", PHP_POLL_NOTIFY});
        const Result result = wait_for(ctx, MAX_EVENTS, 0);
        expect_result(result, {"a", PHP_POLL_NOTIFY});
        assert_int_equal(result.entries[0].fd, -1);
        assert_int_equal(result.entries[0].events, PHP_POLL_NOTIFY);
        php_poll_notify_clear(handle);
    }
    expect_no_events(ctx);
}

TEST(only_the_last_raise_or_clear_before_a_wait_counts, ANY_PATH) {
    php_poll_handle *handle = watch_notify(ctx, "a");
    php_poll_notify_clear(handle);
    for (int round = 0; round < 10000; ++round) { /* more than a pipe holds */
        php_poll_notify(handle);
        php_poll_notify_clear(handle);
    }
    expect_sleep(ctx);
    php_poll_notify(handle);
    php_poll_notify_clear(handle);
    php_poll_notify(handle);
    expect_events(ctx, {"a", PHP_POLL_NOTIFY});
}

TEST(a_notification_from_before_the_add_is_reported, ANY_PATH) {
    php_poll_handle *handle = own_handle(php_poll_notify_handle_create());
    php_poll_notify(handle);
    for (int round = 0; round < 2; ++round) {
        expect_ok(php_poll_handle_add(ctx, handle, PHP_POLL_NOTIFY, "a"));
        expect_events(ctx, {"a", PHP_POLL_NOTIFY});
        expect_ok(php_poll_handle_remove(ctx, handle));
        expect_sleep(ctx);
    }
}

TEST(every_context_sees_a_notification_and_its_clearing, ANY_PATH) {
    php_poll_ctx *other = make_context();
    php_poll_handle *handle = watch_notify(ctx, "a");
    expect_ok(php_poll_handle_add(other, handle, PHP_POLL_NOTIFY, "b"));
    for (int round = 0; round < 2; ++round) {
        php_poll_notify(handle);
        expect_events(other, {"b", PHP_POLL_NOTIFY});
        expect_events(ctx, {"a", PHP_POLL_NOTIFY});
        php_poll_notify_clear(handle);
        expect_sleep(round == 0 ? ctx : other);
    }
    dispose(other);
    php_poll_notify(handle);
    expect_events(ctx, {"a", PHP_POLL_NOTIFY});
}

TEST(a_notify_handle_takes_its_own_event_alone, PLAIN) {
    const uint32_t wrong[] = {0,
                              PHP_POLL_READ,
                              PHP_POLL_ONESHOT,
                              PHP_POLL_SIGNAL,
                              PHP_POLL_NOTIFY | PHP_POLL_READ,
                              PHP_POLL_NOTIFY | PHP_POLL_ET};
    php_poll_ctx *other = make_context();
    php_poll_handle *handle = watch_notify(other, "a");
    for (size_t index = 0; index < COUNT(wrong); ++index) {
        expect_error(ctx, php_poll_handle_add(ctx, handle, wrong[index], "b"),
                     PHP_POLL_ERR_INVALID);
        expect_error(other, php_poll_handle_modify(other, handle, wrong[index], "b"),
                     PHP_POLL_ERR_INVALID);
    }
    expect_error(other, php_poll_handle_add(other, handle, PHP_POLL_NOTIFY, "b"),
                 PHP_POLL_ERR_EXISTS);
}

TEST(a_one_shot_notify_watcher_waits_to_be_modified, ANY_PATH) {
    const uint32_t once = PHP_POLL_NOTIFY | PHP_POLL_ONESHOT;
    php_poll_handle *handle = watch_handle(ctx, php_poll_notify_handle_create(), once, "a");
    php_poll_notify(handle);
    expect_events(ctx, {"a", PHP_POLL_NOTIFY});
    expect_sleep(ctx);
    expect_ok(php_poll_handle_modify(ctx, handle, once, "still raised"));
    expect_events(ctx, {"still raised", PHP_POLL_NOTIFY});
    php_poll_notify_clear(handle);
    expect_ok(php_poll_handle_modify(ctx, handle, once, "raised again"));
    expect_sleep(ctx);
    run_delayed_in_thread(raise_notify, handle);
    expect_events(ctx, {"raised again", PHP_POLL_NOTIFY});
}

TEST(each_of_many_handles_is_heard_while_watchers_come_and_go, ANY_LOOP) {
    enum { HANDLES = 20 };
    php_poll_handle *handles[HANDLES];
    for (int index = 0; index < HANDLES; ++index) {
        handles[index] = watch_notify(ctx, "first");
    }
    for (int step = 0; step < 3 * HANDLES; ++step) {
        php_poll_handle *handle = handles[step * 7 % HANDLES];
        php_poll_notify(handle);
        expect_events(ctx, {step < HANDLES ? "first" : "again", PHP_POLL_NOTIFY});
        php_poll_notify_clear(handle);
        expect_ok(php_poll_handle_remove(ctx, handle));
        expect_ok(php_poll_handle_add(ctx, handle, PHP_POLL_NOTIFY, "again"));
    }
    expect_sleep(ctx);
}

TEST(cleared_notifications_take_no_room_from_a_real_event, ANY_PATH) {
    for (int count = 0; count < 5; ++count) {
        php_poll_handle *handle = watch_notify(ctx, "cleared");
        php_poll_notify(handle);
        php_poll_notify_clear(handle);
    }
    watch_readable_pair(ctx, PHP_POLL_READ, "real");
    expect_result(wait_for(ctx, 1, 0), {"real", PHP_POLL_READ});
}

TEST(a_million_notifications_allocate_nothing_and_keep_errno, ANY_PATH) {
    php_poll_handle *handle = watch_notify(ctx, "a");
    const long allocations = allocations_made();
    errno = EDOM;
    for (int round = 0; round < 1000000; ++round) {
        php_poll_notify(handle);
    }
    assert_int_equal(errno, EDOM);
    assert_int_equal(allocations_made(), allocations);
    expect_events(ctx, {"a", PHP_POLL_NOTIFY});
    php_poll_notify_clear(handle);
    expect_sleep(ctx);
}

TEST(an_invalidated_notify_handle_can_still_be_raised_harmlessly, ANY_PATH) {
    const Notices *notices = collect_notices(ctx);
    php_poll_handle *handle = watch_notify(ctx, "a");
    php_poll_handle_invalidate(handle);
    php_poll_notify(handle);
    expect_sleep(ctx);
    assert_string_equal(notices->text, "a");
    expect_error(ctx, php_poll_handle_add(ctx, handle, PHP_POLL_NOTIFY, "a"), PHP_POLL_ERR_INVALID);
}

static void drain_pair(void *pair) {
    assert_true(drain(((Pair *)pair)->watched));
}

TEST(an_external_handle_is_raised_and_cleared_by_its_owner, ANY_LOOP) {
    Pair pair = make_pair();
    php_poll_handle *handle =
        php_poll_notify_handle_create_external(pair.watched, drain_pair, &pair);
    watch_handle(ctx, handle, PHP_POLL_NOTIFY, "a");
    php_poll_notify(handle);
    expect_sleep(ctx);
    assert_false(wait_until_readable(pair.peer, 0));
    make_readable(pair);
    expect_events(ctx, {"a", PHP_POLL_NOTIFY});
    assert_int_equal(next_result(ctx, 1).entries[0].fd, pair.watched);
    php_poll_notify_clear(handle);
    expect_no_events(ctx);
    expect_ok(php_poll_handle_remove(ctx, handle));
    dispose(handle);
    assert_true(is_open(pair.watched));
}

TEST(an_external_handle_without_a_clear_function_stays_raised, ANY_LOOP) {
    const Pair pair = make_pair();
    php_poll_handle *handle = php_poll_notify_handle_create_external(pair.watched, NULL, NULL);
    watch_handle(ctx, handle, PHP_POLL_NOTIFY, "a");
    make_readable(pair);
    php_poll_notify_clear(handle);
    expect_events(ctx, {"a", PHP_POLL_NOTIFY});
}
