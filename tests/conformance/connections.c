/* The life of a connection: accept, refusal, half-close, hang-up and reset. */
#include "support/suite.h"

static uint32_t only_events(php_poll_ctx *ctx) {
    const Result result = next_result(ctx, MAX_EVENTS);
    assert_int_equal(result.count, 1);
    return result.entries[0].revents;
}

static Pair watch_tcp_pair(php_poll_ctx *ctx, uint32_t events) {
    const Pair pair = make_tcp_pair();
    expect_ok(watch(ctx, pair.watched, events, "a"));
    return pair;
}

TEST(a_listener_is_readable_while_a_client_waits, ALL_VARIANTS) {
    const int listener = make_listener();
    expect_ok(watch(ctx, listener, PHP_POLL_READ, "listener"));
    expect_no_events(ctx);
    connect_to(listener);
    expect_events(ctx, {"listener", PHP_POLL_READ});
    accept_from(listener);
    expect_no_events(ctx);
}

TEST(a_finished_connect_is_writable, ALL_VARIANTS) {
    expect_ok(watch(ctx, connect_to(make_listener()), PHP_POLL_WRITE, "client"));
    expect_events(ctx, {"client", PHP_POLL_WRITE});
}

/* FreeBSD and OpenBSD set a socket's error before they shut the socket down. A wait on another CPU
 * in between reports `direction` without all of `expected`. */
static void expect_socket_error(php_poll_ctx *ctx, uint32_t direction, uint32_t expected) {
    const bool is_error_set_first =
        kernel_under_test == KERNEL_FREEBSD || kernel_under_test == KERNEL_OPENBSD;
    const uint64_t deadline = clock_now() + TEST_TIMEOUT_NS;
    uint32_t revents = only_events(ctx);
    while (is_error_set_first && (revents & expected) != expected && clock_now() < deadline) {
        assert_int_equal(revents & direction, direction);
        revents = only_events(ctx);
    }
    assert_int_equal(revents & expected, expected);
}

TEST(a_refused_connect_is_an_error, ALL_VARIANTS) {
    expect_ok(watch(ctx, start_refused_connection(), PHP_POLL_WRITE, "client"));
    expect_socket_error(ctx, PHP_POLL_WRITE, PHP_POLL_ERROR);
}

TEST(a_reset_is_an_error_that_needs_no_asking, ALL_VARIANTS) {
    reset_by_peer(watch_tcp_pair(ctx, PHP_POLL_READ));
    expect_socket_error(ctx, PHP_POLL_READ, PHP_POLL_ERROR | PHP_POLL_HUP);
}

TEST(a_half_close_is_input_and_no_hang_up, ALL_VARIANTS) {
    half_close(watch_tcp_pair(ctx, PHP_POLL_READ));
    expect_events(ctx, {"a", PHP_POLL_READ});
}

TEST(a_half_close_wakes_a_reader, ALL_VARIANTS) {
    half_close(watch_tcp_pair(ctx, PHP_POLL_READ));
    assert_true(only_events(ctx) & (PHP_POLL_READ | PHP_POLL_HUP));
}

TEST(input_sent_before_a_close_is_still_readable, ALL_VARIANTS) {
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "a");
    close_peer(pair);
    expect_at_least(ctx, "a", PHP_POLL_READ);
    assert_true(drain(pair.watched));
}

static void expect_hang_up_for(php_poll_ctx *ctx, uint32_t events) {
    const Pair pair = watch_tcp_pair(ctx, events);
    make_readable(pair);
    expect_sleep(ctx);
    drain(pair.watched);
    shut_down_writing(pair.watched);
    half_close(pair);
    if (backend_reports_hang_up_alone()) {
        expect_events(ctx, {"a", PHP_POLL_HUP});
    } else {
        expect_sleep(ctx);
    }
}

TEST(a_watcher_for_errors_and_hang_ups_hears_only_those, ALL_VARIANTS) {
    expect_hang_up_for(ctx, PHP_POLL_ERROR | PHP_POLL_HUP);
}

TEST(an_empty_mask_still_hears_a_hang_up, ALL_VARIANTS) {
    expect_hang_up_for(ctx, 0);
}

static void follow_read_hang_up(php_poll_ctx *ctx, uint32_t mode) {
    require(backend_reports_read_hang_up(), "read hang-ups");
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_RDHUP | mode, "a");
    expect_sleep(ctx);
    if (backend_under_test() == PHP_POLL_BACKEND_WSAPOLL) {
        drain(pair.watched); /* Wine shows the end only behind the input */
    }
    half_close(pair);
    expect_result(wait_for(ctx, MAX_EVENTS, 0), {"a", PHP_POLL_RDHUP});
    close_peer(pair);
    expect_at_least(ctx, "a", PHP_POLL_RDHUP);
}

TEST(a_read_hang_up_comes_with_the_shutdown_and_not_with_data, ALL_VARIANTS) {
    follow_read_hang_up(ctx, 0);
}

TEST(a_read_hang_up_is_an_edge, ALL_VARIANTS) {
    require(php_poll_supports_et(ctx), "edge triggering");
    follow_read_hang_up(ctx, PHP_POLL_ET);
}

TEST(a_read_hang_up_comes_with_the_end_of_input, ALL_VARIANTS) {
    require(backend_reports_read_hang_up(), "read hang-ups");
    half_close(watch_tcp_pair(ctx, PHP_POLL_READ | PHP_POLL_RDHUP));
    expect_events(ctx, {"a", PHP_POLL_READ | PHP_POLL_RDHUP});
}
