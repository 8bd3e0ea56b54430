/* Signals that the program handles itself, and job control. */
#include "support/posix.h"

static void expect_interruption(php_poll_ctx *ctx, const struct timespec *timeout) {
    php_poll_event entry;
    set_handler(SIGUSR1, count_signal);
    void *pest = send_signal_repeatedly(SIGUSR1);
    expect_error(ctx, php_poll_wait(ctx, &entry, 1, timeout), PHP_POLL_ERR_INTERRUPTED);
    dispose(pest);
    assert_true(signals_counted > 0);
}

TEST(a_handler_interrupts_a_wait_and_loses_no_event, ALL_VARIANTS | CHECKED) {
    const struct timespec limit = to_timespec(TEST_TIMEOUT_NS);
    const Pair pair = watch_pair(ctx, PHP_POLL_READ | PHP_POLL_ONESHOT, "a");
    expect_interruption(ctx, &limit);
    expect_interruption(ctx, NULL);
    make_readable(pair);
    expect_events(ctx, {"a", PHP_POLL_READ});
}

TEST(a_handler_interrupts_a_timed_wait_for_nothing, ANY_LOOP | CHECKED) {
    const struct timespec limit = to_timespec(TEST_TIMEOUT_NS);
    expect_interruption(ctx, &limit);
}

TEST(a_wait_for_nothing_and_without_a_timeout_blocks, ANY_LOOP | CHECKED) {
    expect_interruption(ctx, NULL);
}

TEST(blocked_and_ignored_signals_leave_a_wait_alone, ANY_LOOP | CHECKED) {
    watch_pair(ctx, PHP_POLL_READ, "idle");
    block_signal(SIGUSR1);
    set_handler(SIGUSR2, SIG_IGN);
    send_signal_repeatedly(SIGUSR1);
    raise(SIGUSR2);
    expect_sleep(ctx);
    assert_true(is_blocked(SIGUSR1));
}

TEST(a_stop_and_continue_is_at_most_an_interruption, PLAIN) {
    const Pair pair = make_pair();
    const pid_t child = fork_child();
    if (child == 0) {
        php_poll_ctx *fresh = make_context();
        expect_ok(watch(fresh, pair.watched, PHP_POLL_READ, "a"));
        signal_peer(pair.watched);
        Result result;
        while ((result = next_result(fresh, 1)).count == -1) {
            assert_int_equal(php_poll_get_error(fresh), PHP_POLL_ERR_INTERRUPTED);
        }
        expect_result(result, {"a", PHP_POLL_READ});
        leave_child();
    }
    wait_for_peer(pair.peer);
    for (int round = 0; round < 3; ++round) {
        pause_for(2 * MILLISECOND);
        expect_ok(kill(child, SIGSTOP));
        assert_int_equal(waitpid(child, NULL, WUNTRACED), child);
        expect_ok(kill(child, SIGCONT));
    }
    signal_peer(pair.peer);
    expect_success(child);
}
