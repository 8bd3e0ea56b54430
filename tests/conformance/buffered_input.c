/* Input that waits in the owner's buffer, where the kernel cannot see it. */
#include "support/additions.h"

static php_poll_handle *watch_buffered(php_poll_ctx *ctx, Pair pair, uint32_t events) {
    php_poll_handle *handle = watch_fd_handle(ctx, pair.watched, events, "a");
    php_poll_handle_set_buffered(handle, true);
    return handle;
}

TEST(a_reader_is_ready_while_input_is_buffered, ANY_LOOP) {
    const Pair pair = make_pair();
    php_poll_handle *handle = watch_fd_handle(ctx, pair.watched, PHP_POLL_READ, "a");
    for (int round = 0; round < 2; ++round) {
        php_poll_handle_set_buffered(handle, true);
        expect_events(ctx, {"a", PHP_POLL_READ});
        assert_int_equal(next_result(ctx, 1).entries[0].fd, pair.watched);
        php_poll_handle_set_buffered(handle, false);
        expect_sleep(ctx);
    }
}

TEST(buffered_input_reaches_later_watchers_and_every_context, ANY_LOOP) {
    php_poll_ctx *other = make_context();
    php_poll_handle *handle = watch_buffered(other, make_pair(), PHP_POLL_READ);
    expect_ok(php_poll_handle_add(ctx, handle, PHP_POLL_READ, "later"));
    expect_events(ctx, {"later", PHP_POLL_READ});
    expect_events(other, {"a", PHP_POLL_READ});
}

TEST(buffered_input_shares_an_entry_with_the_kernel_s_events, ANY_LOOP) {
    const Pair pair = make_pair();
    watch_buffered(ctx, pair, PHP_POLL_READ | PHP_POLL_WRITE);
    expect_events(ctx, {"a", PHP_POLL_READ | PHP_POLL_WRITE});
    make_readable(pair);
    expect_events(ctx, {"a", PHP_POLL_READ | PHP_POLL_WRITE});
}

TEST(buffered_input_is_only_for_readers, ANY_LOOP) {
    php_poll_handle *handle = watch_buffered(ctx, make_pair(), 0);
    expect_sleep(ctx);
    expect_ok(php_poll_handle_modify(ctx, handle, PHP_POLL_WRITE, "a"));
    expect_events(ctx, {"a", PHP_POLL_WRITE});
    expect_ok(php_poll_handle_modify(ctx, handle, PHP_POLL_READ, "a"));
    expect_events(ctx, {"a", PHP_POLL_READ});
}

TEST(buffered_input_is_no_edge, ANY_LOOP) {
    require(php_poll_supports_et(ctx), "edge triggering");
    watch_buffered(ctx, make_pair(), PHP_POLL_READ | PHP_POLL_ET);
    expect_sleep(ctx);
}

TEST(buffered_input_uses_up_a_one_shot, ANY_LOOP) {
    const uint32_t once = PHP_POLL_READ | PHP_POLL_ONESHOT;
    const Pair pair = make_pair();
    php_poll_handle *handle = watch_buffered(ctx, pair, once);
    expect_events(ctx, {"a", PHP_POLL_READ});
    make_readable(pair);
    expect_sleep(ctx);
    drain(pair.watched);
    expect_ok(php_poll_handle_modify(ctx, handle, once, "buffer"));
    expect_result(next_result(ctx, 1), {"buffer", PHP_POLL_READ});
    php_poll_handle_set_buffered(handle, false);
    expect_ok(php_poll_handle_modify(ctx, handle, once, "kernel"));
    expect_no_events(ctx);
    make_readable(pair);
    expect_events(ctx, {"kernel", PHP_POLL_READ});
}

TEST(buffered_input_ends_with_its_watcher, ANY_LOOP) {
    expect_ok(php_poll_handle_remove(ctx, watch_buffered(ctx, make_pair(), PHP_POLL_READ)));
    php_poll_handle_invalidate(watch_buffered(ctx, make_pair(), PHP_POLL_READ));
    expect_sleep(ctx);
}

typedef struct {
    bool has_input;
    int call_count;
} BufferState;

static bool check_buffer(void *arg) {
    BufferState *state = arg;
    ++state->call_count;
    return state->has_input;
}

TEST(a_buffer_check_that_finds_no_input_clears_the_mark, ANY_LOOP) {
    BufferState state = {.has_input = true};
    php_poll_handle *handle = watch_buffered(ctx, make_pair(), PHP_POLL_READ);
    php_poll_handle_set_buffer_check(handle, check_buffer, &state);
    expect_events(ctx, {"a", PHP_POLL_READ});
    state = (BufferState){.has_input = false};
    expect_sleep(ctx);
    expect_sleep(ctx);
    assert_int_equal(state.call_count, 1);
    php_poll_handle_set_buffer_check(handle, NULL, NULL);
}

TEST(a_disarmed_watcher_costs_no_buffer_check, ANY_LOOP) {
    const uint32_t events = PHP_POLL_READ | PHP_POLL_ONESHOT;
    BufferState state = {.has_input = true};
    php_poll_handle *handle = watch_buffered(ctx, make_pair(), events);
    php_poll_handle_set_buffer_check(handle, check_buffer, &state);
    expect_events(ctx, {"a", PHP_POLL_READ});
    state.call_count = 0;
    expect_sleep(ctx);
    assert_int_equal(state.call_count, 0);
    expect_ok(php_poll_handle_modify(ctx, handle, events, "a"));
    expect_events(ctx, {"a", PHP_POLL_READ});
    php_poll_handle_set_buffer_check(handle, NULL, NULL);
}
