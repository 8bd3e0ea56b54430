/* Handles that run on their owner's operations. */
#include "support/additions.h"

static int fd_in(void *state) {
    return *(int *)state;
}

static void count_cleanup(void *state) {
    ++*(int *)state;
}

static Custom *watch_custom(php_poll_ctx *ctx, Pair pair, char *data) {
    Custom *custom = make_custom(pair.watched, PHP_POLL_NOTIFY, 0);
    custom->ctx = ctx;
    expect_ok(php_poll_handle_add(ctx, custom->handle, PHP_POLL_NOTIFY, data));
    return custom;
}

static Custom *watch_fired_custom(php_poll_ctx *ctx, char *data, void (*on_fired)(Custom *)) {
    const Pair pair = make_pair();
    Custom *custom = watch_custom(ctx, pair, data);
    custom->on_fired = on_fired;
    make_readable(pair);
    return custom;
}

TEST(a_bad_table_is_refused_without_a_cleanup, ONCE) {
    const php_poll_custom_ops bad[] = {
        {.cleanup = count_cleanup},
        {.get_fd = fd_in, .cleanup = count_cleanup, .event = PHP_POLL_READ},
        {.get_fd = fd_in, .cleanup = count_cleanup, .event = PHP_POLL_TIMER},
        {.get_fd = fd_in, .cleanup = count_cleanup, .event = PHP_POLL_NOTIFY | PHP_POLL_SIGNAL},
        {.get_fd = fd_in, .cleanup = count_cleanup, .flags = 0x80},
    };
    int cleanups = 0;
    for (size_t index = 0; index < COUNT(bad); ++index) {
        expect_errno(php_poll_custom_handle_create(&bad[index], &cleanups), NULL, EINVAL);
    }
    expect_errno(php_poll_custom_handle_create(NULL, &cleanups), NULL, EINVAL);
    limit_allocations(0);
    const php_poll_custom_ops good = {.get_fd = fd_in, .cleanup = count_cleanup};
    expect_errno(php_poll_custom_handle_create(&good, &cleanups), NULL, ENOMEM);
    assert_int_equal(cleanups, 0);
}

TEST(get_fd_is_enough_and_the_table_is_copied, ANY_LOOP) {
    const uint32_t events[] = {PHP_POLL_NOTIFY, PHP_POLL_SIGNAL, PHP_POLL_PROCESS};
    Pair *pair = allocate_test_memory(sizeof *pair);
    make_readable(*pair = make_pair());
    for (size_t index = 0; index < COUNT(events); ++index) {
        php_poll_custom_ops ops = {.event = events[index], .get_fd = fd_in};
        php_poll_handle *handle = own_handle(php_poll_custom_handle_create(&ops, &pair->watched));
        ops = (php_poll_custom_ops){0};
        expect_error(ctx, php_poll_handle_add(ctx, handle, PHP_POLL_READ, "a"),
                     PHP_POLL_ERR_INVALID);
        expect_ok(php_poll_handle_add(ctx, handle, events[index], "a"));
        expect_events(ctx, {"a", events[index]});
        expect_ok(php_poll_handle_remove(ctx, handle));
    }
}

TEST(a_handle_is_refused_while_it_is_invalid_or_has_no_descriptor, PLAIN) {
    for (uint32_t flags = 0; flags <= PHP_POLL_CUSTOM_STABLE_FD; ++flags) {
        Custom *custom = make_custom(-1, 0, flags);
        php_poll_handle *handle = custom->handle;
        expect_error(ctx, php_poll_handle_add(ctx, handle, 0, "a"), PHP_POLL_ERR_INVALID);
        custom->fd = make_pair().watched;
        custom->invalid = true;
        assert_false(php_poll_handle_is_valid(handle));
        expect_error(ctx, php_poll_handle_add(ctx, handle, 0, "a"), PHP_POLL_ERR_INVALID);
        custom->invalid = false;
        expect_ok(php_poll_handle_add(ctx, handle, 0, "a"));
        expect_ok(php_poll_handle_remove(ctx, handle));
        php_poll_handle_invalidate(handle);
        assert_false(php_poll_handle_is_valid(handle));
        expect_error(ctx, php_poll_handle_add(ctx, handle, 0, "a"), PHP_POLL_ERR_INVALID);
    }
}

TEST(a_handle_that_lost_its_descriptor_can_be_removed_and_follow_a_new_one, ANY_LOOP) {
    Custom *custom = make_custom(make_pair().watched, 0, 0);
    expect_ok(php_poll_handle_add(ctx, custom->handle, PHP_POLL_WRITE, "old"));
    custom->fd = -1;
    custom->invalid = true;
    expect_ok(php_poll_handle_remove(ctx, custom->handle));
    custom->fd = make_pair().watched;
    custom->invalid = false;
    expect_ok(php_poll_handle_add(ctx, custom->handle, PHP_POLL_WRITE, "new"));
    const Result result = next_result(ctx, MAX_EVENTS);
    expect_result(result, {"new", PHP_POLL_WRITE});
    assert_int_equal(result.entries[0].fd, custom->fd);
}

TEST(a_watcher_whose_handle_gave_its_number_up_yields_to_the_next_owner, ANY_LOOP) {
    const Notices *notices = collect_notices(ctx);
    const int fd = make_pair().watched;
    Custom *custom = make_custom(fd, 0, 0);
    expect_ok(php_poll_handle_add(ctx, custom->handle, PHP_POLL_READ, "old"));
    custom->fd = -1;
    watch_fd_handle(ctx, fd, PHP_POLL_WRITE, "new");
    expect_error(ctx, php_poll_handle_remove(ctx, custom->handle), PHP_POLL_ERR_NOTFOUND);
    expect_events(ctx, {"new", PHP_POLL_WRITE});
    assert_string_equal(notices->text, "old");
}

TEST(fired_consumes_the_descriptor_before_the_report, ANY_LOOP) {
    const Custom *custom = watch_fired_custom(ctx, "a", NULL);
    const Result result = next_result(ctx, MAX_EVENTS);
    expect_result(result, {"a", PHP_POLL_NOTIFY});
    assert_int_equal(result.entries[0].fd, custom->fd);
    assert_int_equal(result.entries[0].events, PHP_POLL_NOTIFY);
    expect_sleep(ctx);
    assert_int_equal(custom->fired, 1);
}

TEST(fired_is_not_for_plain_descriptors, PLAIN) {
    const Pair pair = make_pair();
    const Custom *custom = make_custom(pair.watched, 0, PHP_POLL_CUSTOM_STABLE_FD);
    expect_ok(php_poll_handle_add(ctx, custom->handle, PHP_POLL_READ, "a"));
    make_readable(pair);
    expect_events(ctx, {"a", PHP_POLL_READ});
    assert_int_equal(custom->fired, 0);
}

TEST(a_declined_event_neither_ends_the_wait_nor_uses_up_a_one_shot, ANY_LOOP) {
    const Pair pair = make_pair();
    Custom *custom = watch_custom(ctx, pair, "a");
    expect_ok(php_poll_handle_modify(ctx, custom->handle, PHP_POLL_NOTIFY | PHP_POLL_ONESHOT, "a"));
    custom->declines = true;
    make_readable(pair);
    expect_sleep(ctx);
    assert_int_equal(custom->fired, 1);
    custom->declines = false;
    make_readable(pair);
    expect_events(ctx, {"a", PHP_POLL_NOTIFY});
    make_readable(pair);
    expect_sleep(ctx);
    assert_int_equal(custom->fired, 2);
}

TEST(declined_events_take_no_room_from_a_real_one, ANY_LOOP) {
    for (int count = 0; count < 4; ++count) {
        watch_fired_custom(ctx, "declined", NULL)->declines = true;
    }
    watch_readable_pair(ctx, PHP_POLL_READ, "real");
    expect_result(wait_for(ctx, 1, 0), {"real", PHP_POLL_READ});
}

TEST(nothing_is_consumed_that_does_not_fit, ANY_LOOP) {
    const Custom *first = watch_fired_custom(ctx, "a", NULL);
    const Custom *second = watch_fired_custom(ctx, "a", NULL);
    for (int reported = 1; reported <= 2; ++reported) {
        expect_result(next_result(ctx, 1), {"a", PHP_POLL_NOTIFY});
        assert_int_equal(first->fired + second->fired, reported);
    }
}

TEST(a_hang_up_is_reported_even_if_fired_declines, ANY_LOOP) {
    const Pair pair = make_pair();
    watch_custom(ctx, pair, "a")->declines = true;
    shut_down_writing(pair.watched); /* on TCP, the peer's close alone is a half-close */
    close_peer(pair);
    const Result result = next_result(ctx, 1);
    assert_int_equal(result.count, 1);
    assert_int_equal(result.entries[0].revents & ~PHP_POLL_ERROR, PHP_POLL_HUP);
}

static void end_self(Custom *custom) {
    php_poll_handle_invalidate(custom->handle);
    dispose(custom->handle);
    assert_int_equal(custom->cleanups, 0);
}

TEST(fired_may_end_its_own_handle, ANY_LOOP) {
    const Custom *custom = watch_fired_custom(ctx, "a", end_self);
    expect_sleep(ctx);
    assert_int_equal(custom->cleanups, 1);
}

static void remove_other(Custom *custom) {
    expect_ok(php_poll_handle_remove(custom->ctx, custom->other));
}

TEST(a_watcher_that_fired_removes_is_not_reported_afterwards, ANY_LOOP) {
    Custom *first = watch_fired_custom(ctx, "either", remove_other);
    Custom *second = watch_fired_custom(ctx, "either", remove_other);
    first->other = second->handle;
    second->other = first->handle;
    expect_events(ctx, {"either", PHP_POLL_NOTIFY});
    assert_int_equal(first->fired + second->fired, 1);
}

TEST(a_ready_watcher_that_fired_removes_does_not_hold_up_the_wait, ANY_LOOP) {
    Custom *custom = watch_fired_custom(ctx, "declined", remove_other);
    custom->declines = true;
    const Pair pair = make_pair();
    custom->other = watch_fd_handle(ctx, pair.watched, PHP_POLL_READ, "removed");
    make_readable(pair);
    while (custom->fired == 0) {
        wait_for(ctx, 1, 0);
    }
    expect_sleep(ctx);
}

static void try_to_reenter(Custom *custom) {
    php_poll_ctx *ctx = custom->ctx;
    const int fd = make_pair().watched;
    expect_error(ctx, wait_for(ctx, 1, 0).count, PHP_POLL_ERR_INVALID);
    expect_error(ctx, php_poll_add(ctx, fd, PHP_POLL_WRITE, "b"), PHP_POLL_ERR_INVALID);
    expect_error(ctx, php_poll_handle_modify(ctx, custom->handle, PHP_POLL_NOTIFY, "b"),
                 PHP_POLL_ERR_INVALID);
    php_poll_ctx *other = make_context();
    expect_ok(php_poll_add(other, fd, PHP_POLL_WRITE, "other"));
    expect_events(other, {"other", PHP_POLL_WRITE});
}

TEST(fired_cannot_reenter_its_context_but_may_use_another, ANY_LOOP) {
    const Custom *custom = watch_fired_custom(ctx, "a", try_to_reenter);
    expect_events(ctx, {"a", PHP_POLL_NOTIFY});
    assert_int_equal(custom->fired, 1);
    expect_sleep(ctx);
}

static void notify_other(Custom *custom) {
    php_poll_notify(custom->other);
}

TEST(what_fired_raises_ends_the_wait, ANY_LOOP | MANY_NOTIFY_HANDLES) {
    Custom *custom = watch_fired_custom(ctx, "declined", notify_other);
    custom->declines = true;
    custom->other = watch_notify(ctx, "raised");
    expect_events(ctx, {"raised", PHP_POLL_NOTIFY});
}

static void arm_timer(Custom *custom) {
    add_timer(custom->ctx, php_poll_now(), "timer");
}

TEST(what_fired_arms_ends_the_wait, ANY_LOOP) {
    watch_fired_custom(ctx, "declined", arm_timer)->declines = true;
    expect_events(ctx, {"timer", PHP_POLL_TIMER});
}

TEST(what_fired_arms_ends_a_wait_without_a_limit, PLAIN) {
    watch_fired_custom(ctx, "declined", arm_timer)->declines = true;
    Result result;
    result.count = php_poll_wait(ctx, result.entries, MAX_EVENTS, NULL);
    expect_result(result, {"timer", PHP_POLL_TIMER});
}

static void invalidate_other(Custom *custom) {
    php_poll_handle_invalidate(custom->other);
}

TEST(cleanup_may_end_another_watcher_while_the_context_is_destroyed, ANY_LOOP) {
    const Notices *notices = collect_notices(ctx);
    Custom *custom = watch_custom(ctx, make_pair(), "a");
    custom->on_cleanup = invalidate_other;
    custom->other = watch_fd_handle(ctx, make_pair().watched, PHP_POLL_READ, "b");
    dispose(custom->handle);
    dispose(ctx);
    assert_int_equal(custom->cleanups, 1);
    assert_false(php_poll_handle_is_valid(custom->other));
    assert_string_equal(notices->text, "");
}

static void expect_add_to_fail(Custom *custom) {
    expect_error(custom->ctx, php_poll_handle_add(custom->ctx, custom->other, PHP_POLL_NOTIFY, "a"),
                 PHP_POLL_ERR_INVALID);
}

TEST(a_cleanup_cannot_add_to_a_context_that_is_being_destroyed, PLAIN) {
    Custom *custom = make_custom(make_pair().watched, 0, 0);
    custom->ctx = make_context();
    custom->other = own_handle(php_poll_notify_handle_create());
    custom->on_cleanup = expect_add_to_fail;
    expect_ok(php_poll_handle_add(custom->ctx, custom->handle, PHP_POLL_READ, "a"));
    dispose(custom->handle);
    dispose(custom->ctx);
    assert_int_equal(custom->cleanups, 1);
}
