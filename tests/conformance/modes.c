/* One-shot and edge-triggered watchers. */
#include "support/suite.h"

static const uint32_t read_once = PHP_POLL_READ | PHP_POLL_ONESHOT;
static const uint32_t read_edge = PHP_POLL_READ | PHP_POLL_ET;

static Pair fire(php_poll_ctx *ctx, uint32_t events) {
    require((events & PHP_POLL_ET) == 0 || php_poll_supports_et(ctx), "edge triggering");
    const Pair pair = watch_readable_pair(ctx, events, "a");
    expect_events(ctx, {"a", events & (PHP_POLL_READ | PHP_POLL_WRITE)});
    return pair;
}

TEST(a_one_shot_is_silent_after_its_report, ALL_VARIANTS) {
    const Pair pair = fire(ctx, read_once);
    make_readable(pair);
    expect_no_events(ctx);
    close_peer(pair);
    expect_sleep(ctx);
}

TEST(modify_arms_a_one_shot_again, ALL_VARIANTS) {
    const Pair pair = fire(ctx, read_once);
    for (int round = 0; round < 3; ++round) {
        expect_ok(rewatch(ctx, pair.watched, read_once, "again"));
        expect_events(ctx, {"again", PHP_POLL_READ});
        expect_no_events(ctx);
    }
}

TEST(a_one_shot_is_silent_however_often_it_was_armed_again, ALL_VARIANTS) {
    const uint32_t once = PHP_POLL_READ | PHP_POLL_ONESHOT;
    const int fd = watch_readable_pair(ctx, once, "a").watched;
    for (int round = 0; round < 9; ++round) {
        expect_events(ctx, {"a", PHP_POLL_READ});
        if (round % 3 == 2) {
            expect_sleep(ctx);
        }
        expect_ok(rewatch(ctx, fd, once, "a"));
    }
}

TEST(a_fired_one_shot_stays_registered, ALL_VARIANTS) {
    watch_pair(ctx, PHP_POLL_READ, "idle");
    const Pair pair = fire(ctx, read_once);
    expect_no_events(ctx);
    assert_int_equal(php_poll_get_suitable_max_events(ctx), 2);
    expect_error(ctx, watch(ctx, pair.watched, read_once, "b"), PHP_POLL_ERR_EXISTS);
    expect_ok(unwatch(ctx, pair.watched));
}

TEST(a_fired_one_shot_can_be_removed_and_added_again, ALL_VARIANTS) {
    const Pair pair = fire(ctx, read_once);
    for (int round = 0; round < 3; ++round) {
        unwatch(ctx, pair.watched);
        expect_ok(watch(ctx, pair.watched, read_once, "again"));
        expect_events(ctx, {"again", PHP_POLL_READ});
    }
}

TEST(either_direction_ends_a_one_shot, ALL_VARIANTS) {
    const Pair pair = watch_pair(ctx, read_once | PHP_POLL_WRITE, "a");
    expect_events(ctx, {"a", PHP_POLL_WRITE});
    make_readable(pair);
    expect_sleep(ctx);
}

TEST(modify_turns_one_shot_on_and_off, ALL_VARIANTS) {
    const Pair pair = fire(ctx, PHP_POLL_READ);
    expect_ok(rewatch(ctx, pair.watched, read_once, "once"));
    expect_events(ctx, {"once", PHP_POLL_READ});
    expect_no_events(ctx);
    expect_ok(rewatch(ctx, pair.watched, PHP_POLL_READ, "level"));
    expect_events(ctx, {"level", PHP_POLL_READ});
    expect_events(ctx, {"level", PHP_POLL_READ});
}

TEST(one_shots_that_do_not_fit_come_later_and_whole, ALL_VARIANTS) {
    enum { PAIRS = 10 };
    Pair pairs[PAIRS];
    for (int index = 0; index < PAIRS; ++index) {
        pairs[index] = watch_readable_pair(ctx, read_once | PHP_POLL_WRITE, &pairs[index]);
    }
    for (int seen = 0; seen < PAIRS;) {
        const Result result = next_result(ctx, 3);
        assert_true(result.count > 0);
        for (int index = 0; index < result.count; ++index, ++seen) {
            assert_int_equal(result.entries[index].revents, PHP_POLL_READ | PHP_POLL_WRITE);
            assert_true(drain(((Pair *)result.entries[index].data)->watched));
        }
    }
    expect_no_events(ctx);
}

TEST(edge_triggering_is_refused_where_it_is_lacking, ALL_VARIANTS) {
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "level");
    const int other = make_pair().watched;
    if (php_poll_supports_et(ctx)) {
        expect_ok(watch(ctx, other, read_edge, "edge"));
    } else {
        expect_error(ctx, watch(ctx, other, read_edge, "edge"), PHP_POLL_ERR_NOSUPPORT);
        expect_error(ctx, watch(ctx, pair.watched, read_edge, "edge"), PHP_POLL_ERR_NOSUPPORT);
        expect_error(ctx, rewatch(ctx, other, read_edge, "edge"), PHP_POLL_ERR_NOSUPPORT);
        expect_error(ctx, rewatch(ctx, pair.watched, read_edge, "edge"), PHP_POLL_ERR_NOSUPPORT);
    }
    expect_events(ctx, {"level", PHP_POLL_READ});
}

TEST(an_edge_is_reported_once_for_each_arrival, ALL_VARIANTS) {
    const Pair pair = fire(ctx, read_edge);
    expect_sleep(ctx);
    make_readable(pair);
    expect_events(ctx, {"a", PHP_POLL_READ});
    expect_no_events(ctx);
}

TEST(room_to_write_is_an_edge, ALL_VARIANTS) {
    const Pair pair = fire(ctx, PHP_POLL_WRITE | PHP_POLL_ET);
    make_unwritable(pair);
    expect_no_events(ctx);
    make_writable(pair);
    expect_events(ctx, {"a", PHP_POLL_WRITE});
    expect_no_events(ctx);
}

TEST(modify_with_the_same_mask_looks_at_an_edge_again, ALL_VARIANTS) {
    const Pair pair = fire(ctx, read_edge);
    expect_ok(rewatch(ctx, pair.watched, read_edge, "again"));
    expect_events(ctx, {"again", PHP_POLL_READ});
    expect_no_events(ctx);
}

TEST(adding_again_looks_at_an_edge_again, ALL_VARIANTS) {
    const Pair pair = fire(ctx, read_edge);
    expect_ok(unwatch(ctx, pair.watched));
    expect_ok(watch(ctx, pair.watched, read_edge, "again"));
    expect_events(ctx, {"again", PHP_POLL_READ});
    expect_no_events(ctx);
}

TEST(a_refused_add_neither_takes_nor_repeats_an_edge, ALL_VARIANTS) {
    const Pair pair = fire(ctx, read_edge);
    expect_error(ctx, watch(ctx, pair.watched, read_edge, "b"), PHP_POLL_ERR_EXISTS);
    /* kqueue cannot be asked whether it still has the file without looking at readiness again. */
    const int repeats = wait_for(ctx, MAX_EVENTS, 0).count;
    assert_in_range(repeats, 0, backend_under_test() == PHP_POLL_BACKEND_KQUEUE);
    expect_no_events(ctx);
    make_readable(pair);
    expect_error(ctx, watch(ctx, pair.watched, read_edge, "b"), PHP_POLL_ERR_EXISTS);
    expect_events(ctx, {"a", PHP_POLL_READ});
}

TEST(modify_turns_edge_triggering_off_and_on, ALL_VARIANTS) {
    const Pair pair = fire(ctx, read_edge);
    expect_ok(rewatch(ctx, pair.watched, PHP_POLL_READ, "level"));
    expect_events(ctx, {"level", PHP_POLL_READ});
    expect_events(ctx, {"level", PHP_POLL_READ});
    expect_ok(rewatch(ctx, pair.watched, read_edge, "edge"));
    expect_events(ctx, {"edge", PHP_POLL_READ});
    expect_no_events(ctx);
}

TEST(an_edge_that_does_not_fit_comes_later, ALL_VARIANTS) {
    drain(fire(ctx, read_edge).watched);
    watch_readable_pair(ctx, read_edge, "b");
    watch_readable_pair(ctx, read_edge, "c");
    Result both = next_result(ctx, 1);
    both.entries[both.count++] = next_result(ctx, 1).entries[0];
    expect_result(both, {"b", PHP_POLL_READ}, {"c", PHP_POLL_READ});
    expect_no_events(ctx);
}

TEST(an_edge_triggered_one_shot_ignores_new_edges, ALL_VARIANTS) {
    const Pair pair = fire(ctx, read_edge | PHP_POLL_ONESHOT);
    make_readable(pair);
    expect_no_events(ctx);
    expect_ok(rewatch(ctx, pair.watched, read_edge | PHP_POLL_ONESHOT, "a"));
    expect_events(ctx, {"a", PHP_POLL_READ});
}
