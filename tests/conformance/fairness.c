/* How sources of different kinds share a result that is too small for them all. */
#include "support/additions.h"

#include <string.h>

enum { ANY_PATH = ANY_LOOP | MANY_NOTIFY_HANDLES };

static void add_restless_timer(php_poll_ctx *ctx, void *data) {
    assert_non_null(php_poll_timer_add(ctx, 0, 1, data));
}

static void add_buffered_reader(php_poll_ctx *ctx, void *data) {
    const int fd = make_pair().watched;
    php_poll_handle_set_buffered(watch_fd_handle(ctx, fd, PHP_POLL_READ, data), true);
}

TEST(timers_come_first_and_the_rest_follows_in_the_same_result, ANY_PATH) {
    watch_readable_pair(ctx, PHP_POLL_READ, "descriptor");
    php_poll_notify(watch_notify(ctx, "notify"));
    add_buffered_reader(ctx, "buffer");
    add_timer(ctx, 2, "second");
    add_timer(ctx, 1, "first");
    const Result result = next_result(ctx, 5);
    expect_result(result, {"first", PHP_POLL_TIMER}, {"second", PHP_POLL_TIMER},
                  {"descriptor", PHP_POLL_READ}, {"notify", PHP_POLL_NOTIFY},
                  {"buffer", PHP_POLL_READ});
    assert_string_equal(result.entries[0].data, "first");
    assert_string_equal(result.entries[1].data, "second");
}

TEST(a_due_timer_is_in_the_next_result_however_busy_the_descriptors, ANY_PATH) {
    for (int count = 0; count < 100; ++count) {
        watch_readable_pair(ctx, PHP_POLL_READ, "busy");
    }
    for (int max_events = 1; max_events <= 8; max_events *= 2) {
        assert_int_equal(next_result(ctx, max_events).count, max_events);
        add_timer(ctx, php_poll_now(), "timer");
        assert_string_equal(next_result(ctx, max_events).entries[0].data, "timer");
    }
}

TEST(after_a_result_full_of_timers_the_next_has_room_for_something_else, ANY_PATH) {
    watch_readable_pair(ctx, PHP_POLL_READ, "descriptor");
    for (int count = 0; count < 20; ++count) {
        add_restless_timer(ctx, "timer");
    }
    for (int max_events = 1; max_events <= 4; ++max_events) {
        bool was_full = false;
        for (int wait = 0; wait < 6; ++wait) {
            const Result result = next_result(ctx, max_events);
            assert_int_equal(result.count, max_events);
            const bool is_full = result.entries[max_events - 1].revents == PHP_POLL_TIMER;
            assert_false(was_full && is_full);
            was_full = is_full;
        }
    }
}

TEST(room_that_nothing_else_wants_goes_to_the_timers, ANY_PATH) {
    watch_pair(ctx, PHP_POLL_READ, "idle");
    for (int count = 0; count < 12; ++count) {
        add_timer(ctx, 0, "timer");
    }
    for (int wait = 0; wait < 3; ++wait) {
        assert_int_equal(wait_for(ctx, 4, 0).count, 4);
    }
}

TEST(no_source_starves_another_whatever_the_room, ANY_PATH) {
    enum { EACH = 5, KINDS = 4, SOURCES = EACH * KINDS };
    int reports[KINDS][EACH];
    for (int index = 0; index < EACH; ++index) {
        add_restless_timer(ctx, &reports[0][index]);
        php_poll_notify(watch_notify(ctx, &reports[1][index]));
        add_buffered_reader(ctx, &reports[2][index]);
        watch_readable_pair(ctx, PHP_POLL_READ, &reports[3][index]);
    }
    for (int max_events = 1; max_events <= SOURCES; ++max_events) {
        memset(reports, 0, sizeof reports);
        for (int wait = 1; wait <= 4 * SOURCES; ++wait) {
            const Result result = next_result(ctx, max_events);
            assert_true(result.count > 0);
            for (int index = 0; index < result.count; ++index) {
                int *last_report = result.entries[index].data;
                assert_int_not_equal(*last_report, wait); /* one entry for a watcher */
                *last_report = wait;
            }
        }
        for (int index = 0; index < SOURCES; ++index) {
            assert_true(reports[index / EACH][index % EACH] > 0);
        }
    }
}

TEST(a_reader_with_buffered_input_still_hears_the_kernel, ANY_LOOP) {
    const int fd = make_pair().watched;
    php_poll_handle *handle = watch_fd_handle(ctx, fd, PHP_POLL_READ | PHP_POLL_WRITE, "a");
    php_poll_handle_set_buffered(handle, true);
    uint32_t heard = 0;
    for (int wait = 0; wait < 4; ++wait) {
        heard |= next_result(ctx, 1).entries[0].revents;
    }
    assert_int_equal(heard, PHP_POLL_READ | PHP_POLL_WRITE);
}

TEST(a_timer_that_falls_due_during_the_sleep_still_comes_first, ANY_PATH) {
    php_poll_handle *handle = watch_notify(ctx, "notify");
    for (int round = 0; round < 5; ++round) {
        php_poll_timer *timer = add_timer(ctx, php_poll_now() + 5 * MILLISECOND, "timer");
        void *notifier = run_delayed_in_thread(raise_notify, handle);
        const Result result = next_result(ctx, 2);
        assert_true(result.count == 1 || result.entries[0].revents == PHP_POLL_TIMER);
        dispose(notifier);
        php_poll_notify_clear(handle);
        php_poll_timer_remove(ctx, timer);
    }
}
