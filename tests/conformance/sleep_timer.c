/* The timerfd that replaces the timeouts of epoll's sleeps once many have ended with an event. */
#include "support/additions.h"
#include "support/posix.h"

enum { SLEEP_COUNT = 40, SHORT_TIMEOUT_NS = 50 * MILLISECOND };

static bool write_before_sleep(bool, void *pair) {
    make_readable(*(const Pair *)pair);
    return false;
}

/* Makes SLEEP_COUNT blocking calls of the backend, each of which finds `pair` readable. */
static void sleep_until_events(php_poll_ctx *ctx, Pair pair, uint64_t timeout_ns) {
    require(backend_under_test() == PHP_POLL_BACKEND_EPOLL, "epoll");
    php_poll_set_interrupt_check(ctx, write_before_sleep, &pair);
    for (int index = 0; index < SLEEP_COUNT; ++index) {
        expect_result(wait_for(ctx, MAX_EVENTS, timeout_ns), {"a", PHP_POLL_READ});
        wait_for_peer(pair.watched);
    }
    php_poll_set_interrupt_check(ctx, NULL, NULL);
}

/* As sleep_until_events(), and returns the timer's fd. */
static int start_sleep_timer(php_poll_ctx *ctx, Pair pair, uint64_t timeout_ns) {
    const int lowest_free_fd = dup(pair.watched);
    close(lowest_free_fd);
    sleep_until_events(ctx, pair, timeout_ns);
    assert_true(is_open(lowest_free_fd));
    return lowest_free_fd;
}

static void expect_timeout(php_poll_ctx *ctx, uint64_t timeout_ns) {
    const uint64_t start = php_poll_now();
    assert_int_equal(wait_for(ctx, MAX_EVENTS, timeout_ns).count, 0);
    assert_true(php_poll_now() - start >= timeout_ns);
}

TEST(sleeps_that_end_with_events_stop_passing_a_timeout, PLAIN) {
    const Pair pair = watch_pair(ctx, PHP_POLL_READ, "a");
    const int timer_fd = start_sleep_timer(ctx, pair, TEST_TIMEOUT_NS);
    IN_CHILD {
        assert_false(is_open(timer_fd));
        expect_sleep(ctx);
        start_sleep_timer(ctx, pair, TEST_TIMEOUT_NS);
        forbid_system_call(CALL_EPOLL_PWAIT2);
        sleep_until_events(ctx, pair, TEST_TIMEOUT_NS);
    }
    dispose(ctx);
    assert_false(is_open(timer_fd));
}

TEST(a_timeout_after_the_sleep_timer_s_deadline_expires_and_is_not_cut_short, PLAIN) {
    start_sleep_timer(ctx, watch_pair(ctx, PHP_POLL_READ, "a"), SHORT_TIMEOUT_NS);
    expect_timeout(ctx, 2ULL * SHORT_TIMEOUT_NS);
    expect_sleep(ctx);
}

TEST(a_timeout_or_timer_before_the_sleep_timer_s_deadline_expires, PLAIN) {
    start_sleep_timer(ctx, watch_pair(ctx, PHP_POLL_READ, "a"), 1000 * TEST_TIMEOUT_NS);
    expect_sleep(ctx);
    add_timer(ctx, php_poll_now() + MILLISECOND, "timer");
    expect_result(wait_for(ctx, MAX_EVENTS, 2000 * TEST_TIMEOUT_NS), {"timer", PHP_POLL_TIMER});
}

TEST(the_sleep_timer_is_safe_from_the_watcher_that_had_its_fd, PLAIN) {
    const Pair pair = watch_pair(ctx, PHP_POLL_READ, "a");
    const int closed_fd = dup(pair.peer);
    expect_ok(php_poll_add(ctx, closed_fd, PHP_POLL_READ, "closed"));
    close(closed_fd);
    assert_int_equal(start_sleep_timer(ctx, pair, SHORT_TIMEOUT_NS), closed_fd);
    expect_error(ctx, php_poll_modify(ctx, closed_fd, PHP_POLL_WRITE, "closed"),
                 PHP_POLL_ERR_INVALID);
    expect_ok(php_poll_remove(ctx, closed_fd));
    expect_error(ctx, php_poll_add(ctx, closed_fd, PHP_POLL_WRITE, "closed"), PHP_POLL_ERR_INVALID);
    expect_ok(unwatch(ctx, pair.watched)); /* the next wait applies every pending removal */
    expect_timeout(ctx, SHORT_TIMEOUT_NS);
}

TEST(the_expired_sleep_timer_takes_no_entry_of_the_result, PLAIN) {
    const Pair pair = watch_pair(ctx, PHP_POLL_READ, "a");
    const int timer_fd = start_sleep_timer(ctx, pair, SHORT_TIMEOUT_NS);
    assert_true(wait_until_readable(timer_fd, TEST_TIMEOUT_NS));
    make_readable(pair);
    watch_readable_pair(ctx, PHP_POLL_READ, "b");
    expect_result(wait_for(ctx, 2, 0), {"a", PHP_POLL_READ}, {"b", PHP_POLL_READ});
}

TEST(an_embedded_context_has_no_sleep_timer, PLAIN) {
    const Pair pair = watch_pair(ctx, PHP_POLL_READ, "a");
    start_sleep_timer(ctx, pair, SHORT_TIMEOUT_NS);
    const int pollable_fd = descriptor_of(ctx);
    sleep_until_events(ctx, pair, SHORT_TIMEOUT_NS);
    assert_false(wait_until_readable(pollable_fd, 2ULL * SHORT_TIMEOUT_NS));
}

TEST(sleeps_keep_their_timeout_if_no_fd_is_free, PLAIN) {
    const Pair pair = watch_pair(ctx, PHP_POLL_READ, "a");
    limit_descriptors(0);
    sleep_until_events(ctx, pair, SHORT_TIMEOUT_NS);
    expect_timeout(ctx, SHORT_TIMEOUT_NS);
}
