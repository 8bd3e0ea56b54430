#include "support/additions.h"

static const uint64_t long_ago = 1000;

static uint64_t in(uint64_t nanoseconds) {
    return php_poll_now() + nanoseconds;
}

static void *number(size_t value) {
    return (void *)value;
}

/* The next timers are those numbered from 0 up, whatever the size of the results. */
static void expect_in_order(php_poll_ctx *ctx, size_t count, int max_events) {
    for (size_t seen = 0; seen < count;) {
        const Result result = next_result(ctx, max_events);
        assert_true(result.count > 0);
        for (int index = 0; index < result.count; ++index) {
            assert_ptr_equal(result.entries[index].data, number(seen++));
        }
    }
    assert_int_equal(wait_for(ctx, 1, 0).count, 0);
}

TEST(the_clock_is_the_monotonic_one, ONCE) {
    const uint64_t before = clock_now();
    const uint64_t now = php_poll_now();
    assert_in_range(now, before, clock_now());
}

TEST(timer_calls_refuse_null, PLAIN) {
    php_poll_timer *timer = add_timer(ctx, long_ago, "a");
    assert_null(php_poll_timer_add(NULL, 0, 0, NULL));
    assert_int_equal(php_poll_timer_modify(NULL, timer, 0, 0, NULL), -1);
    assert_int_equal(php_poll_timer_count(NULL), 0);
    php_poll_timer_remove(NULL, timer);
    php_poll_timer_remove(ctx, NULL);
    assert_int_equal(php_poll_get_error(ctx), PHP_POLL_ERR_NONE);
    expect_error(ctx, php_poll_timer_modify(ctx, NULL, 0, 0, NULL), PHP_POLL_ERR_INVALID);
    expect_events(ctx, {"a", PHP_POLL_TIMER});
}

TEST(a_timer_of_another_context_is_refused, PLAIN) {
    php_poll_ctx *other = make_context();
    php_poll_timer *timer = add_timer(ctx, long_ago, "a");
    php_poll_timer_remove(other, timer);
    assert_int_equal(php_poll_get_error(other), PHP_POLL_ERR_INVALID);
    expect_error(other, php_poll_timer_modify(other, timer, 0, 0, "b"), PHP_POLL_ERR_INVALID);
    expect_no_events(other);
    expect_events(ctx, {"a", PHP_POLL_TIMER});
}

TEST(a_timer_ends_the_wait_once, ANY_LOOP | CHECKED) {
    const uint64_t deadline = in(3 * MILLISECOND);
    add_timer(ctx, deadline, "a");
    const Result result = next_result(ctx, MAX_EVENTS);
    assert_true(php_poll_now() >= deadline);
    expect_result(result, {"a", PHP_POLL_TIMER});
    assert_int_equal(result.entries[0].fd, -1);
    assert_int_equal(result.entries[0].events, PHP_POLL_TIMER);
    expect_sleep(ctx);
}

TEST(a_timer_ends_a_wait_without_a_timeout, PLAIN) {
    php_poll_event entry;
    add_timer(ctx, in(2 * MILLISECOND), "a");
    assert_int_equal(php_poll_wait(ctx, &entry, 1, NULL), 1);
}

TEST(a_deadline_in_the_past_is_due_at_once, ANY_LOOP) {
    add_timer(ctx, 0, "zero");
    add_timer(ctx, php_poll_now(), "now");
    expect_events(ctx, {"zero", PHP_POLL_TIMER}, {"now", PHP_POLL_TIMER});
}

TEST(a_timer_can_be_armed_before_init, PLAIN) {
    php_poll_ctx *fresh = make_uninitialised_context();
    add_timer(fresh, long_ago, "a");
    expect_ok(php_poll_init(fresh));
    expect_events(fresh, {"a", PHP_POLL_TIMER});
}

TEST(distant_deadlines_neither_fire_nor_spin, ANY_LOOP) {
    const uint64_t distant[] = {UINT64_MAX,
                                UINT64_MAX - 1,
                                UINT64_C(1) << 63,
                                INT64_MAX,
                                in(((UINT64_C(1) << 32) + 1) * MILLISECOND),
                                in(HOUR)};
    for (size_t index = 0; index < COUNT(distant); ++index) {
        add_timer(ctx, distant[index], "distant");
        expect_sleep(ctx);
    }
    assert_int_equal(php_poll_timer_count(ctx), COUNT(distant));
}

TEST(a_polling_loop_never_sees_a_timer_early, PLAIN) {
    php_poll_timer *timer = add_timer(ctx, UINT64_MAX, "a");
    for (uint64_t round = 0; round < 1000; ++round) {
        const uint64_t deadline = in(round % 100 == 0 ? MILLISECOND : round * 37);
        expect_ok(php_poll_timer_modify(ctx, timer, deadline, 0, "a"));
        while (wait_for(ctx, 1, 0).count == 0) {
            assert_true(clock_now() < deadline + TEST_TIMEOUT_NS);
        }
        assert_true(clock_now() >= deadline);
    }
}

TEST(a_sleeping_loop_never_sees_a_timer_early, ANY_LOOP) {
    for (uint64_t round = 0; round < 20; ++round) {
        const uint64_t deadline = in(round * 77 * MICROSECOND);
        add_timer(ctx, deadline, "a");
        expect_events(ctx, {"a", PHP_POLL_TIMER});
        assert_true(clock_now() >= deadline);
    }
}

TEST(timers_fire_earliest_first_to_the_nanosecond, ANY_LOOP) {
    enum { TIMERS = 1009 };
    const uint64_t gaps[] = {1, 1000};
    for (size_t gap = 0; gap < COUNT(gaps); ++gap) {
        const uint64_t start = in(MILLISECOND);
        for (size_t step = 0; step < TIMERS; ++step) {
            const size_t rank = step * 389 % TIMERS;
            add_timer(ctx, start + rank * gaps[gap], number(rank));
        }
        expect_in_order(ctx, TIMERS, 7);
    }
}

TEST(equal_deadlines_fire_in_arming_order, ANY_LOOP) {
    const uint64_t deadline = in(MILLISECOND);
    for (size_t index = 0; index < 100; ++index) {
        add_timer(ctx, deadline, number(index));
    }
    expect_in_order(ctx, 100, 8);
}

TEST(arming_again_goes_to_the_back_from_any_side, ANY_LOOP) {
    php_poll_timer *same = add_timer(ctx, long_ago, NULL);
    php_poll_timer *later = add_timer(ctx, long_ago + 1, NULL);
    php_poll_timer *earlier = add_timer(ctx, long_ago - 1, NULL);
    add_timer(ctx, long_ago, number(0));
    expect_ok(php_poll_timer_modify(ctx, later, long_ago, 0, number(1)));
    expect_ok(php_poll_timer_modify(ctx, earlier, long_ago, 0, number(2)));
    expect_ok(php_poll_timer_modify(ctx, same, long_ago, 0, number(3)));
    add_timer(ctx, long_ago, number(4));
    expect_in_order(ctx, 5, 2);
}

TEST(order_holds_after_many_moves_and_removals, ANY_LOOP) {
    enum { TIMERS = 503 };
    php_poll_timer *timers[TIMERS];
    for (size_t index = 0; index < TIMERS; ++index) {
        timers[index] = add_timer(ctx, in(HOUR + index), NULL);
    }
    for (size_t stride = 2; stride < 12; ++stride) {
        assert_int_equal(wait_for(ctx, 1, 0).count, 0);
        for (size_t index = 0; index < TIMERS; ++index) {
            const size_t rank = index * stride % TIMERS;
            const uint64_t deadline = stride == 11 ? long_ago + rank : in(HOUR + rank * SECOND);
            php_poll_timer_remove(ctx, add_timer(ctx, rank, "removed"));
            expect_ok(php_poll_timer_modify(ctx, timers[index], deadline, 0, number(rank)));
        }
    }
    expect_in_order(ctx, TIMERS, 50);
}

TEST(a_postponed_timer_does_not_fire_at_its_old_deadline, ANY_LOOP) {
    php_poll_timer *due = add_timer(ctx, long_ago, "due");
    php_poll_timer *soon = add_timer(ctx, in(MILLISECOND), "soon");
    expect_ok(php_poll_timer_modify(ctx, due, in(HOUR), 0, "due"));
    expect_ok(php_poll_timer_modify(ctx, soon, in(HOUR), 0, "soon"));
    expect_sleep(ctx);
    assert_int_equal(php_poll_timer_count(ctx), 2);
}

TEST(a_postponed_timer_fires_at_its_new_deadline, ANY_LOOP) {
    const uint64_t deadline = in(4 * MILLISECOND);
    expect_ok(
        php_poll_timer_modify(ctx, add_timer(ctx, in(MILLISECOND), "old"), deadline, 0, "new"));
    expect_events(ctx, {"new", PHP_POLL_TIMER});
    assert_true(php_poll_now() >= deadline);
}

TEST(a_timer_can_be_brought_forward, ANY_LOOP) {
    add_timer(ctx, in(HOUR), "first");
    php_poll_timer *timer = add_timer(ctx, in(2 * HOUR), "old");
    expect_no_events(ctx);
    expect_ok(php_poll_timer_modify(ctx, timer, in(3 * HOUR), 0, "later"));
    expect_ok(php_poll_timer_modify(ctx, timer, in(MILLISECOND), 0, "sooner"));
    expect_events(ctx, {"sooner", PHP_POLL_TIMER});
}

TEST(a_removed_timer_is_silent_and_leaves_nothing_to_its_successor, ANY_LOOP) {
    php_poll_timer_remove(ctx, php_poll_timer_add(ctx, long_ago, 1, "removed"));
    php_poll_timer_remove(ctx, add_timer(ctx, in(MILLISECOND), "removed"));
    add_timer(ctx, in(HOUR), "successor");
    expect_sleep(ctx);
}

TEST(a_due_timer_that_did_not_fit_can_still_be_removed_or_postponed, ANY_LOOP) {
    add_timer(ctx, long_ago, "first");
    php_poll_timer *removed = add_timer(ctx, long_ago, "removed");
    php_poll_timer *postponed = add_timer(ctx, long_ago, "postponed");
    add_timer(ctx, long_ago, "last");
    expect_result(next_result(ctx, 1), {"first", PHP_POLL_TIMER});
    php_poll_timer_remove(ctx, removed);
    expect_ok(php_poll_timer_modify(ctx, postponed, in(HOUR), 0, "postponed"));
    add_timer(ctx, long_ago - 1, "latecomer");
    expect_result(next_result(ctx, 1), {"latecomer", PHP_POLL_TIMER});
    expect_events(ctx, {"last", PHP_POLL_TIMER});
}

TEST(only_armed_timers_are_counted, ANY_LOOP) {
    php_poll_timer *once = add_timer(ctx, long_ago, "once");
    php_poll_timer *periodic = php_poll_timer_add(ctx, php_poll_now(), HOUR, "periodic");
    assert_int_equal(php_poll_timer_count(ctx), 2);
    assert_int_equal(php_poll_get_suitable_max_events(ctx), 1);
    expect_events(ctx, {"once", PHP_POLL_TIMER}, {"periodic", PHP_POLL_TIMER});
    assert_int_equal(php_poll_timer_count(ctx), 1);
    expect_ok(php_poll_timer_modify(ctx, once, long_ago, 0, "again"));
    assert_int_equal(php_poll_timer_count(ctx), 2);
    expect_events(ctx, {"again", PHP_POLL_TIMER});
    php_poll_timer_remove(ctx, once);
    assert_int_equal(php_poll_timer_count(ctx), 1);
    php_poll_timer_remove(ctx, periodic);
    assert_int_equal(php_poll_timer_count(ctx), 0);
}

TEST(a_periodic_timer_keeps_firing, ANY_LOOP) {
    const uint64_t start = php_poll_now();
    php_poll_timer_add(ctx, start, MILLISECOND, "tick");
    for (uint64_t tick = 0; tick < 5; ++tick) {
        expect_events(ctx, {"tick", PHP_POLL_TIMER});
        assert_true(php_poll_now() >= start + tick * MILLISECOND);
    }
}

/* Markers just before and after each possible tick show its deadline without any timing. */
TEST(a_late_periodic_timer_catches_up_in_one_step_and_does_not_drift, ANY_LOOP) {
    const uint64_t period = 4 * MILLISECOND;
    const uint64_t start = php_poll_now() - 10 * period - period / 2;
    php_poll_timer_add(ctx, start, period, "tick");
    expect_events(ctx, {"tick", PHP_POLL_TIMER});
    const uint64_t last = (php_poll_now() - start) / period + 1;
    for (uint64_t tick = 11; tick <= last; ++tick) {
        add_timer(ctx, start + tick * period - 1, "before");
        add_timer(ctx, start + tick * period + 1, "after");
    }
    const char *previous = "nothing";
    for (const char *data; *(data = next_result(ctx, 1).entries[0].data) != 't';) {
        previous = data;
    }
    assert_string_equal(previous, "before");
    expect_result(next_result(ctx, 1), {"after", PHP_POLL_TIMER});
}

TEST(a_periodic_timer_has_one_entry_however_short_its_period, ANY_LOOP) {
    php_poll_timer_add(ctx, 0, 1, "tick");
    for (int round = 0; round < 20; ++round) {
        expect_events(ctx, {"tick", PHP_POLL_TIMER});
    }
}

TEST(a_period_past_the_end_of_time_does_not_wrap, ANY_LOOP) {
    php_poll_timer_add(ctx, long_ago, UINT64_MAX, "a");
    expect_events(ctx, {"a", PHP_POLL_TIMER});
    expect_sleep(ctx);
    assert_int_equal(php_poll_timer_count(ctx), 1);
}

TEST(modify_turns_the_period_on_and_off, ANY_LOOP) {
    php_poll_timer *timer = add_timer(ctx, in(HOUR), "once");
    expect_ok(php_poll_timer_modify(ctx, timer, long_ago, MICROSECOND, "periodic"));
    expect_events(ctx, {"periodic", PHP_POLL_TIMER});
    expect_events(ctx, {"periodic", PHP_POLL_TIMER});
    expect_ok(php_poll_timer_modify(ctx, timer, long_ago, 0, "once"));
    expect_events(ctx, {"once", PHP_POLL_TIMER});
    expect_sleep(ctx);
}
