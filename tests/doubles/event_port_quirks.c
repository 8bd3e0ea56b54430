/* What only event ports can get wrong. */
#include "switches.h"

TEST(an_event_that_has_lapsed_in_the_queue_is_not_reported, ONCE) {
    ctx = context_on_double(0);
    const Pair pair = make_pair();
    make_readable(pair);
    expect_ok(watch(ctx, pair.watched, PHP_POLL_READ, "a"));
    drain(pair.watched);
    expect_no_events(ctx);
    make_readable(pair);
    expect_events(ctx, {"a", PHP_POLL_READ});
}

TEST(only_what_was_reported_is_associated_again, ONCE) {
    ctx = context_on_double(0);
    for (int count = 0; count < 100; ++count) {
        watch_pair(ctx, PHP_POLL_READ, "idle");
    }
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "busy");
    expect_calls(0, expect_events(ctx, {"busy", PHP_POLL_READ}));
    expect_calls(1, expect_events(ctx, {"busy", PHP_POLL_READ}));
    drain(pair.watched);
    expect_calls(1, expect_no_events(ctx));
    expect_calls(0, expect_no_events(ctx));
}

TEST(events_that_come_with_an_interruption_are_delivered, ONCE) {
    ctx = context_on_double(0);
    doubles.interrupts_with_events = true;
    watch_readable_pair(ctx, PHP_POLL_READ, "a");
    watch_readable_pair(ctx, PHP_POLL_READ, "b");
    expect_events(ctx, {"a", PHP_POLL_READ}, {"b", PHP_POLL_READ});
}

TEST(a_refused_association_fails_the_wait_and_is_tried_again, ONCE) {
    ctx = context_on_double(0);
    watch_readable_pair(ctx, PHP_POLL_READ, "a");
    expect_events(ctx, {"a", PHP_POLL_READ});
    doubles.failure_count = 1;
    expect_error(ctx, wait_for(ctx, MAX_EVENTS, TEST_TIMEOUT_NS).count, PHP_POLL_ERR_AGAIN);
    expect_events(ctx, {"a", PHP_POLL_READ});
}

TEST(a_refused_association_holds_no_other_event_up, ONCE) {
    ctx = context_on_double(0);
    const Pair later = watch_pair(ctx, PHP_POLL_READ, "b");
    watch_readable_pair(ctx, PHP_POLL_READ, "a");
    expect_events(ctx, {"a", PHP_POLL_READ});
    make_readable(later);
    doubles.failure_count = 1;
    expect_events(ctx, {"b", PHP_POLL_READ});
    expect_events(ctx, {"a", PHP_POLL_READ}, {"b", PHP_POLL_READ});
}

TEST(a_refused_association_wakes_the_outer_loop, ONCE) {
    ctx = context_on_double(0);
    const int outer = php_poll_get_fd(ctx);
    watch_readable_pair(ctx, PHP_POLL_READ, "a");
    doubles.failure_count = 1;
    expect_events(ctx, {"a", PHP_POLL_READ});
    assert_true(wait_until_readable(outer, 0));
    expect_events(ctx, {"a", PHP_POLL_READ});
}

TEST(a_watcher_survives_a_duplicate_add_that_cannot_associate_it_again, ONCE) {
    ctx = context_on_double(0);
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "a");
    doubles.failure_count = 1;
    expect_error(ctx, watch(ctx, pair.watched, PHP_POLL_READ, "b"), PHP_POLL_ERR_EXISTS);
    expect_events(ctx, {"a", PHP_POLL_READ});
}

TEST(the_alarm_needs_no_privilege, ONCE) {
    ctx = context_on_double(0);
    doubles.reserves_monotonic_timers = true;
    const int outer = php_poll_get_fd(ctx);
    add_timer(ctx, php_poll_now() + MILLISECOND, "timer");
    assert_true(wait_until_readable(outer, TEST_TIMEOUT_NS));
}
