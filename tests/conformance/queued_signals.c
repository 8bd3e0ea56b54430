/* Real-time signals, which queue and carry a value. */
#include "support/additions.h"
#include "support/posix.h"

enum { RECORDS = 65536 };

static int real_time_signal(void) {
#ifdef SIGRTMIN
    require(signals_have_details, "sigtimedwait()");
    return SIGRTMIN + 1;
#else
    require(false, "real-time signals");
    return 0;
#endif
}

static void queue_signal(intptr_t value) {
#ifdef SIGRTMIN
    expect_ok(sigqueue(getpid(), real_time_signal(), (union sigval){.sival_ptr = (void *)value}));
#else
    (void)value;
#endif
}

static void expect_payload(php_poll_handle *handle, intptr_t value) {
    php_poll_signal_info info;
    assert_int_equal(php_poll_signal_handle_take(handle, &info), real_time_signal());
    assert_int_equal(info.value, value);
}

static int take_all(php_poll_handle *handle) {
    int count = 0;
    while (php_poll_signal_handle_take(handle, NULL) != 0) {
        ++count;
    }
    return count;
}

TEST(each_queued_signal_is_recorded_in_order_with_its_value, ANY_LOOP) {
    const intptr_t values[] = {1, 0, -1, INTPTR_MAX, INTPTR_MIN};
    php_poll_handle *handle = watch_signal(ctx, real_time_signal(), "a");
    for (size_t index = 0; index < COUNT(values); ++index) {
        queue_signal(values[index]);
    }
    assert_int_equal(expect_signal(ctx, handle, real_time_signal()).code, SI_QUEUE);
    for (size_t index = 1; index < COUNT(values); ++index) {
        expect_payload(handle, values[index]);
    }
    assert_int_equal(take_all(handle), 0);
}

TEST(caught_deliveries_keep_their_value_and_come_before_pending_ones, ANY_LOOP) {
    php_poll_handle *handle = watch_signal(ctx, real_time_signal(), "a");
    php_poll_signal_launch_begin();
    queue_signal(1);
    php_poll_signal_launch_end();
    queue_signal(2);
    expect_events(ctx, {"a", PHP_POLL_SIGNAL});
    expect_payload(handle, 1);
    expect_payload(handle, 2);
}

/* How often a handler with these flags runs for three deliveries that a handle caught and left. */
static int calls_after_the_handle(int flags) {
    set_handler(real_time_signal(), count_signal);
    struct sigaction action = {.sa_flags = flags};
    action.sa_handler = count_signal;
    expect_ok(sigaction(real_time_signal(), &action, NULL));
    php_poll_handle *handle = make_signal_handle(real_time_signal());
    php_poll_signal_launch_begin();
    for (int value = 0; value < 3; ++value) {
        queue_signal(value);
    }
    php_poll_signal_launch_end();
    dispose(handle);
    return signals_counted;
}

TEST(a_handler_gets_each_caught_delivery_that_is_left_at_the_end, ONCE) {
    assert_int_equal(calls_after_the_handle(0), 3);
}

TEST(a_handler_that_runs_once_gets_one_of_them, ONCE) {
    assert_int_equal(calls_after_the_handle((int)SA_RESETHAND), 1);
}

TEST(a_flood_of_caught_deliveries_is_counted_in_full, PLAIN) {
    enum { FLOOD = 5000 };
    php_poll_handle *handle = watch_signal(ctx, real_time_signal(), "a");
    unblock_signal(real_time_signal());
    for (int count = 0; count < FLOOD; ++count) {
        raise(real_time_signal());
    }
    expect_events(ctx, {"a", PHP_POLL_SIGNAL});
    assert_int_equal(take_all(handle), FLOOD);
    expect_sleep(ctx);
}

TEST(unread_deliveries_past_the_limit_are_counted, PLAIN) {
    enum { BATCH = 32, EXTRA = 4 * BATCH };
    php_poll_handle *handle = watch_signal(ctx, real_time_signal(), "a");
    size_t at_limit = 0;
    for (intptr_t sent = 1; sent <= RECORDS + EXTRA; ++sent) {
        queue_signal(sent);
        if (sent % BATCH == 0) {
            expect_events(ctx, {"a", PHP_POLL_SIGNAL});
        }
        at_limit = sent == RECORDS ? bytes_in_use() : at_limit;
    }
    assert_true(bytes_in_use() <= at_limit);
    for (intptr_t taken = 1; taken <= RECORDS + EXTRA; ++taken) {
        expect_payload(handle, taken <= RECORDS ? taken : 0);
    }
    assert_int_equal(take_all(handle), 0);
    assert_true(bytes_in_use() < at_limit / 10);
}

TEST(no_delivery_is_lost_for_lack_of_memory, PLAIN) {
    php_poll_handle *handle = watch_signal(ctx, real_time_signal(), "a");
    limit_allocations(0);
    for (int count = 0; count < 100; ++count) {
        queue_signal(count);
        expect_events(ctx, {"a", PHP_POLL_SIGNAL});
    }
    assert_int_equal(take_all(handle), 100);
}

TEST(every_queued_signal_is_discarded_at_the_end, ONCE) {
    php_poll_handle *handle = make_signal_handle(real_time_signal());
    for (int count = 0; count < 20; ++count) {
        queue_signal(count);
    }
    dispose(handle);
    assert_false(is_pending(real_time_signal()));
}
