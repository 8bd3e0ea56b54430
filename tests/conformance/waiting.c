/* The arguments and the timeout of a wait. */
#include "support/suite.h"

static void send_input(void *pair) {
    make_readable(*(Pair *)pair);
}

static void expect_to_block(php_poll_ctx *ctx, const struct timespec *timeout) {
    Pair *pair = allocate_test_memory(sizeof *pair);
    *pair = watch_pair(ctx, PHP_POLL_READ, "a");
    void *sender = run_delayed_in_thread(send_input, pair);
    Result result;
    result.count = php_poll_wait(ctx, result.entries, MAX_EVENTS, timeout);
    dispose(sender);
    expect_result(result, {"a", PHP_POLL_READ});
    expect_ok(unwatch(ctx, pair->watched));
}

TEST(a_wait_needs_an_array_with_room, PLAIN) {
    php_poll_event entry;
    const struct timespec zero = {0};
    watch_readable_pair(ctx, PHP_POLL_READ | PHP_POLL_ONESHOT, "a");
    expect_error(ctx, php_poll_wait(ctx, NULL, 1, &zero), PHP_POLL_ERR_INVALID);
    expect_error(ctx, php_poll_wait(ctx, &entry, 0, &zero), PHP_POLL_ERR_INVALID);
    expect_error(ctx, php_poll_wait(ctx, &entry, -1, &zero), PHP_POLL_ERR_INVALID);
    expect_events(ctx, {"a", PHP_POLL_READ});
}

TEST(a_negative_or_unnormalised_timeout_is_invalid, PLAIN) {
    const struct timespec wrong[] = {{.tv_sec = -1}, {.tv_nsec = -1}, {.tv_nsec = 1000000000}};
    php_poll_event entry;
    watch_readable_pair(ctx, PHP_POLL_READ, "a");
    for (size_t index = 0; index < COUNT(wrong); ++index) {
        expect_error(ctx, php_poll_wait(ctx, &entry, 1, &wrong[index]), PHP_POLL_ERR_INVALID);
    }
}

TEST(an_empty_context_waits_its_timeout_out, ANY_LOOP | CHECKED) {
    expect_no_events(ctx);
    expect_sleep(ctx);
}

TEST(no_timeout_blocks_until_an_event, ALL_VARIANTS | CHECKED) {
    expect_to_block(ctx, NULL);
}

TEST(a_huge_timeout_blocks_until_an_event, PLAIN | CHECKED) {
    const time_t latest = sizeof(time_t) == 8 ? (time_t)INT64_MAX : INT32_MAX;
    const struct timespec huge[] = {
        to_timespec((UINT64_C(1) << 31) * MILLISECOND),
        to_timespec((UINT64_C(1) << 32) * MILLISECOND),
        to_timespec(((UINT64_C(1) << 32) + 1) * MILLISECOND),
        to_timespec(HOUR * 24 * 365 * 5),
        {.tv_sec = latest, .tv_nsec = 999999999},
    };
    for (size_t index = 0; index < COUNT(huge); ++index) {
        expect_to_block(ctx, &huge[index]);
    }
}

TEST(a_short_timeout_never_ends_early, ANY_LOOP | CHECKED) {
    const uint64_t timeouts[] = {1, 500 * MICROSECOND, MILLISECOND, 1500 * MICROSECOND};
    watch_pair(ctx, PHP_POLL_READ, "idle");
    for (size_t round = 0; round < 5 * COUNT(timeouts); ++round) {
        const uint64_t timeout = timeouts[round % COUNT(timeouts)];
        const uint64_t start = clock_now();
        assert_int_equal(wait_for(ctx, 1, timeout).count, 0);
        assert_true(clock_now() - start >= timeout);
    }
}

TEST(the_timeout_is_not_written_to, PLAIN) {
    struct timespec timeout = to_timespec(HOUR + 5);
    expect_to_block(ctx, &timeout);
    assert_int_equal(timeout.tv_sec, 3600);
    assert_int_equal(timeout.tv_nsec, 5);
}

TEST(busy_descriptors_take_turns, ALL_VARIANTS) {
    enum { PAIRS = 100, PER_WAIT = 8, WAITS = 13 };
    int reports[PAIRS] = {0};
    for (int index = 0; index < PAIRS; ++index) {
        watch_readable_pair(ctx, PHP_POLL_READ, &reports[index]);
    }
    for (int lap = 1; lap <= 3; ++lap) {
        for (int wait = 0; wait < WAITS; ++wait) {
            const Result result = next_result(ctx, PER_WAIT);
            assert_int_equal(result.count, PER_WAIT);
            for (int index = 0; index < PER_WAIT; ++index) {
                ++*(int *)result.entries[index].data;
            }
        }
        for (int index = 0; index < PAIRS; ++index) {
            assert_in_range(reports[index], lap, lap + 1);
        }
    }
}

/* What a fiber scheduler does: each reported descriptor is removed, and awaited anew. */
TEST(busy_descriptors_take_turns_while_they_are_added_again, ALL_VARIANTS) {
    enum { PAIRS = 7 };
    Pair pairs[PAIRS];
    unsigned seen = 0;
    for (int index = 0; index < PAIRS; ++index) {
        pairs[index] = watch_readable_pair(ctx, PHP_POLL_READ, &pairs[index]);
    }
    for (int wait = 0; wait < 2 * PAIRS; ++wait) {
        const Result result = next_result(ctx, 1);
        assert_int_equal(result.count, 1);
        Pair *pair = result.entries[0].data;
        seen |= 1U << (pair - pairs);
        expect_ok(unwatch(ctx, pair->watched));
        expect_ok(watch(ctx, pair->watched, PHP_POLL_READ, pair));
    }
    assert_int_equal(seen, (1U << PAIRS) - 1);
}

/* What a server does: clients come, are served and go, while a few stay busy throughout. */
TEST(busy_descriptors_take_turns_while_others_come_and_go, ALL_VARIANTS) {
    enum { BUSY = 4 };
    int reports[BUSY] = {0};
    for (int index = 0; index < BUSY; ++index) {
        watch_readable_pair(ctx, PHP_POLL_READ, &reports[index]);
    }
    Pair client = watch_readable_pair(ctx, PHP_POLL_READ, NULL);
    for (int wait = 0; wait < 10 * BUSY; ++wait) {
        int *count = next_result(ctx, 1).entries[0].data;
        if (count != NULL) {
            ++*count;
        } else {
            const Pair served = client;
            client = watch_readable_pair(ctx, PHP_POLL_READ, NULL);
            expect_ok(unwatch(ctx, served.watched));
        }
    }
    for (int index = 0; index < BUSY; ++index) {
        assert_true(reports[index] >= 4);
    }
}
