/* Memory that is refused, and memory that must not grow. */
#include "support/additions.h"

static const size_t modest = (size_t)256 * 1024;

/* Fails each allocation of a call that records its errors in `ctx`. */
#define despite_no_memory(ctx, succeeds)                                                           \
    despite(limit_allocations, (record_error_other_than(ctx, PHP_POLL_ERR_NOMEM), succeeds),       \
            assert_int_equal(php_poll_get_error(ctx), PHP_POLL_ERR_NOMEM))

TEST(making_a_context_survives_each_refused_allocation, PLAIN) {
    php_poll_ctx *made;
    make_despite(limit_allocations, made, php_poll_ctx_create(backend_under_test(), 0), ENOMEM);
    watch_readable_pair(own_context(made), PHP_POLL_READ, "a");
    expect_events(made, {"a", PHP_POLL_READ});
}

TEST(making_a_handle_survives_each_refused_allocation, ONCE) {
    const int fd = make_pair().watched;
    php_poll_handle *made;
    make_despite(limit_allocations, made, php_poll_fd_handle_create(fd), ENOMEM);
    own_handle(made);
    make_despite(limit_allocations, made, php_poll_notify_handle_create(), ENOMEM);
    own_handle(made);
    make_despite(limit_allocations, made, php_poll_notify_handle_create_external(fd, NULL, NULL),
                 ENOMEM);
    own_handle(made);
}

TEST(adding_survives_each_refused_allocation, ANY_LOOP) {
    enum { PAIRS = 40 };
    php_poll_ctx *other = make_context();
    for (int count = 0; count < PAIRS; ++count) {
        const int number = make_pair().watched;
        php_poll_handle *handle = watch_fd_handle(other, make_pair().watched, 0, NULL);
        despite_no_memory(ctx, php_poll_add(ctx, number, PHP_POLL_WRITE, "number") == 0);
        despite_no_memory(ctx, php_poll_handle_add(ctx, handle, PHP_POLL_WRITE, "handle") == 0);
    }
    assert_int_equal(php_poll_get_suitable_max_events(ctx), 2 * PAIRS);
    assert_int_equal(next_result(ctx, MAX_EVENTS).count, 2 * PAIRS);
}

TEST(a_refused_add_leaves_no_watcher, ANY_LOOP) {
    const int fd = make_pair().watched;
    void *limit = limit_allocations(0);
    expect_error(ctx, php_poll_add(ctx, fd, PHP_POLL_WRITE, "a"), PHP_POLL_ERR_NOMEM);
    dispose(limit);
    expect_sleep(ctx);
    expect_error(ctx, php_poll_remove(ctx, fd), PHP_POLL_ERR_NOTFOUND);
}

TEST(adding_timers_survives_each_refused_allocation, ANY_LOOP) {
    enum { TIMERS = 2000 };
    for (uint64_t count = 0; count < TIMERS; ++count) {
        despite_no_memory(ctx, php_poll_timer_add(ctx, count, 0, "a") != NULL);
    }
    assert_int_equal(php_poll_timer_count(ctx), TIMERS);
    for (int left = TIMERS; left > 0; left -= 100) {
        assert_int_equal(next_result(ctx, 100).count, 100);
    }
}

TEST(making_a_context_handle_survives_each_refused_allocation, EMBEDDED) {
    php_poll_handle *made;
    despite_no_memory(ctx, (made = php_poll_ctx_handle(ctx)) != NULL);
    assert_true(php_poll_handle_is_valid(own_handle(made)));
}

TEST(a_running_loop_needs_no_memory, ANY_LOOP) {
    const Notices *notices = collect_notices(ctx);
    const int number = watch_readable_pair(ctx, PHP_POLL_READ, "removed").watched;
    php_poll_handle *lost = watch_fd_handle(ctx, make_pair().watched, PHP_POLL_WRITE, "lost");
    php_poll_handle *buffered = watch_fd_handle(ctx, make_pair().watched, PHP_POLL_READ, "buffer");
    php_poll_handle *notify = watch_notify(ctx, "notify");
    php_poll_timer *timer = add_timer(ctx, UINT64_MAX, "timer");
    watch_readable_pair(ctx, PHP_POLL_READ | PHP_POLL_ONESHOT, "once");

    limit_allocations(0);
    expect_ok(php_poll_remove(ctx, number));
    expect_ok(php_poll_timer_modify(ctx, timer, 0, 0, "timer"));
    php_poll_handle_invalidate(lost);
    php_poll_handle_set_buffered(buffered, true);
    php_poll_notify(notify);
    expect_events(ctx, {"timer", PHP_POLL_TIMER}, {"notify", PHP_POLL_NOTIFY},
                  {"buffer", PHP_POLL_READ}, {"once", PHP_POLL_READ});
    assert_string_equal(notices->text, "lost");
    expect_ok(php_poll_handle_remove(ctx, buffered));
    php_poll_notify_clear(notify);
    expect_sleep(ctx);
}

TEST(huge_arguments_cost_no_memory, PLAIN) {
    enum { HUGE_ROOM = 1 << 20 };
    php_poll_ctx *hinted = make_uninitialised_context();
    expect_ok(php_poll_set_max_events_hint(hinted, INT32_MAX));
    expect_ok(php_poll_init(hinted));
    watch_readable_pair(hinted, PHP_POLL_READ, "a");
    assert_int_equal(php_poll_add(hinted, INT32_MAX, PHP_POLL_READ, "closed"), -1);
    php_poll_event *entries = allocate_test_memory(HUGE_ROOM * sizeof *entries);
    assert_int_equal(php_poll_wait(hinted, entries, HUGE_ROOM, NULL), 1);
    assert_true(bytes_in_use() < modest);
}

TEST(memory_stays_flat_while_watchers_are_armed_and_added_again, ALL_VARIANTS) {
    const uint32_t once = PHP_POLL_READ | PHP_POLL_WRITE | PHP_POLL_ONESHOT;
    const int fired = watch_readable_pair(ctx, once, "a").watched;
    const int idle = watch_pair(ctx, PHP_POLL_READ, "idle").watched;
    size_t warmed_up = 0;
    for (int round = 0; round < 1000; ++round) {
        expect_events(ctx, {"a", PHP_POLL_READ | PHP_POLL_WRITE});
        expect_ok(rewatch(ctx, fired, once, "a"));
        warmed_up = round == 10 ? bytes_in_use() : warmed_up;
    }
    for (int round = 0; round < 1000; ++round) {
        expect_ok(unwatch(ctx, idle));
        expect_ok(watch(ctx, idle, PHP_POLL_READ, "idle"));
    }
    assert_true(bytes_in_use() <= warmed_up + 512);
    assert_int_equal(php_poll_get_suitable_max_events(ctx), 2);
}

TEST(memory_stays_flat_while_timers_are_moved_and_replaced_without_a_wait, PLAIN) {
    php_poll_timer *timer = add_timer(ctx, UINT64_MAX, "moved");
    for (uint64_t round = 0; round < 100000; ++round) {
        expect_ok(php_poll_timer_modify(ctx, timer, UINT64_MAX - round * 7919 % 1000, 0, "moved"));
        php_poll_timer_remove(ctx, add_timer(ctx, UINT64_MAX - round, "replaced"));
    }
    assert_true(bytes_in_use() < modest);
}

TEST(memory_comes_back_after_a_burst_of_timers, PLAIN) {
    enum { TIMERS = 100000 };
    php_poll_timer **timers = allocate_test_memory(TIMERS * sizeof(php_poll_timer *));
    for (size_t index = 0; index < TIMERS; ++index) {
        timers[index] = add_timer(ctx, UINT64_MAX - index, "burst");
    }
    const size_t peak = bytes_in_use();
    for (size_t index = 0; index < TIMERS; ++index) {
        php_poll_timer_remove(ctx, timers[index]);
    }
    expect_no_events(ctx);
    assert_true(bytes_in_use() < peak / 10);
}
