/* Programs with handlers of their own: waking a loop from one, and the interrupt check. */
#include "support/additions.h"
#include "support/posix.h"

static php_poll_handle *_Atomic handler_s_handle;

static void notify_from_handler(int signo) {
    php_poll_notify(handler_s_handle);
    count_signal(signo);
}

static void notify_on(int signo, php_poll_handle *handle) {
    handler_s_handle = handle;
    set_handler(signo, notify_from_handler);
}

TEST(a_handler_s_notification_is_never_lost, PLAIN | MANY_NOTIFY_HANDLES | CHECKED) {
    notify_on(SIGUSR1, watch_notify(ctx, "a"));
    send_signal_repeatedly(SIGUSR1);
    for (int round = 0; round < 10; ++round) {
        Result result = next_result(ctx, 1);
        if (result.count == -1) {
            assert_int_equal(php_poll_get_error(ctx), PHP_POLL_ERR_INTERRUPTED);
            result = wait_for(ctx, 1, 0);
        }
        expect_result(result, {"a", PHP_POLL_NOTIFY});
        php_poll_notify_clear(handler_s_handle);
    }
}

TEST(a_handler_may_notify_in_the_middle_of_any_call, ANY_LOOP | MANY_NOTIFY_HANDLES) {
    php_poll_handle *handle = watch_notify(ctx, "a");
    notify_on(SIGUSR1, handle);
    void *pest = send_signal_repeatedly(SIGUSR1);
    while (signals_counted < 20) {
        php_poll_notify(handle);
        php_poll_notify_clear(handle);
        expect_ok(php_poll_handle_remove(ctx, handle));
        expect_ok(php_poll_handle_add(ctx, handle, PHP_POLL_NOTIFY, "a"));
    }
    dispose(pest);
    php_poll_notify_clear(handle);
    expect_sleep(ctx);
    raise(SIGUSR1);
    expect_events(ctx, {"a", PHP_POLL_NOTIFY});
}

TEST(a_watched_signal_gets_through_a_flood_of_notifications, ANY_LOOP | MANY_NOTIFY_HANDLES) {
    notify_on(SIGUSR1, watch_notify(ctx, "notify"));
    watch_signal(ctx, SIGUSR2, "signal");
    for (int round = 0; round < 1000; ++round) {
        raise(round == 500 ? SIGUSR2 : SIGUSR1);
    }
    expect_events(ctx, {"notify", PHP_POLL_NOTIFY}, {"signal", PHP_POLL_SIGNAL});
}

TEST(an_interruption_loses_no_timer, PLAIN | CHECKED) {
    const uint64_t deadline = php_poll_now() + 10 * MILLISECOND;
    add_timer(ctx, deadline, "a");
    set_handler(SIGUSR1, count_signal);
    send_signal_repeatedly(SIGUSR1);
    Result result;
    while ((result = next_result(ctx, 1)).count == -1) {
        assert_int_equal(php_poll_get_error(ctx), PHP_POLL_ERR_INTERRUPTED);
    }
    expect_result(result, {"a", PHP_POLL_TIMER});
    assert_true(php_poll_now() >= deadline);
}

TEST(a_handler_interrupts_a_wait_that_also_watches_signals, PLAIN | CHECKED) {
    watch_signal(ctx, SIGUSR2, "idle");
    set_handler(SIGUSR1, count_signal);
    send_signal_repeatedly(SIGUSR1);
    expect_error(ctx, wait_for(ctx, 1, TEST_TIMEOUT_NS).count, PHP_POLL_ERR_INTERRUPTED);
}

typedef struct Check {
    bool answer;
    int before_sleep;
    int after_interruption;
} Check;

static bool give_answer(bool interrupted, void *arg) {
    Check *check = arg;
    ++*(interrupted ? &check->after_interruption : &check->before_sleep);
    return check->answer;
}

TEST(a_pending_interrupt_prevents_the_sleep_until_the_check_is_removed, PLAIN) {
    Check check = {.answer = true};
    php_poll_set_interrupt_check(ctx, give_answer, &check);
    expect_no_events(ctx);
    assert_int_equal(check.before_sleep, 0);
    expect_error(ctx, wait_for(ctx, 1, TEST_TIMEOUT_NS).count, PHP_POLL_ERR_INTERRUPTED);
    php_poll_set_interrupt_check(ctx, NULL, NULL);
    expect_sleep(ctx);
    assert_int_equal(check.before_sleep, 1);
    assert_int_equal(check.after_interruption, 0);
}

TEST(a_pending_interrupt_hides_no_event, PLAIN) {
    Check check = {.answer = true};
    php_poll_set_interrupt_check(ctx, give_answer, &check);
    assert_int_equal(wait_for(ctx, 1, TEST_TIMEOUT_NS).count, -1);
    watch_readable_pair(ctx, PHP_POLL_READ | PHP_POLL_ONESHOT, "a");
    expect_events(ctx, {"a", PHP_POLL_READ});
}

/* With the full timeout after each interruption, these waits would never end. */
TEST(a_wait_that_the_check_lets_go_on_uses_the_time_left, PLAIN) {
    Check check = {.answer = false};
    php_poll_set_interrupt_check(ctx, give_answer, &check);
    set_handler(SIGUSR1, count_signal);
    send_signal_repeatedly(SIGUSR1);
    const uint64_t patience_ends = clock_now() + TEST_TIMEOUT_NS;
    while (check.after_interruption < 3) {
        const uint64_t start = clock_now();
        assert_int_equal(wait_for(ctx, 1, 30 * MILLISECOND).count, 0);
        assert_in_range(clock_now(), start + 30 * MILLISECOND, patience_ends);
    }
    assert_int_equal(php_poll_get_error(ctx), PHP_POLL_ERR_NONE);
}

/* Looks at the flag, and is hit by the signal just after it has seen nothing. */
static bool look_too_early(bool interrupted, void *arg) {
    (void)arg;
    const bool pending = signals_counted != 0;
    if (!interrupted) {
        raise(SIGUSR1);
    }
    return pending;
}

TEST(a_signal_between_the_check_and_the_sleep_ends_the_wait, PLAIN) {
    set_handler(SIGUSR1, count_signal);
    php_poll_set_interrupt_check(ctx, look_too_early, NULL);
    expect_error(ctx, wait_for(ctx, 1, TEST_TIMEOUT_NS).count, PHP_POLL_ERR_INTERRUPTED);
    assert_int_equal(signals_counted, 1);
}
