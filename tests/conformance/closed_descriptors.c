/* Descriptors that are closed while watched, live on in a duplicate, or give up their number. */
#include "support/posix.h"

/* A descriptor handle is invalidated before its close, so it cannot be closed first. */
enum { UNANNOUNCED = ANY_LOOP | BY_CUSTOM_HANDLE };

typedef enum Order { REMOVE_FIRST, CLOSE_FIRST } Order;

/* Ends a watcher whose socket stays open under another number, which the result has. */
static Pair end_but_keep_copy(php_poll_ctx *ctx, Pair pair, Order order) {
    const Pair copy = {duplicate(pair.watched), pair.peer};
    if (order == CLOSE_FIRST) {
        close_fd(pair.watched);
    }
    expect_ok(unwatch(ctx, pair.watched));
    if (order == REMOVE_FIRST) {
        close_fd(pair.watched);
    }
    return copy;
}

/* Leaves a registration that is ready, and that epoll can no longer be told to drop. */
static void haunt(php_poll_ctx *ctx) {
    make_readable(end_but_keep_copy(ctx, watch_pair(ctx, PHP_POLL_READ, "ghost"), CLOSE_FIRST));
}

TEST(the_duplicate_of_a_removed_descriptor_is_silent, ALL_VARIANTS) {
    make_readable(end_but_keep_copy(ctx, watch_pair(ctx, PHP_POLL_READ, "a"), REMOVE_FIRST));
    expect_sleep(ctx);
}

TEST(the_duplicate_is_silent_also_if_the_close_came_first, UNANNOUNCED) {
    for (int round = 0; round < 3; ++round) {
        haunt(ctx);
        expect_sleep(ctx);
    }
    assert_int_equal(php_poll_get_error(ctx), PHP_POLL_ERR_NONE);
}

static void reuse_number(php_poll_ctx *ctx, Order order) {
    const Pair old = watch_pair(ctx, PHP_POLL_READ, "old");
    const Pair copy = end_but_keep_copy(ctx, old, order);
    const Pair fresh = make_pair_at(old.watched);
    expect_ok(watch(ctx, fresh.watched, PHP_POLL_READ, "new"));
    make_readable(copy);
    expect_sleep(ctx);
    make_readable(fresh);
    expect_events(ctx, {"new", PHP_POLL_READ});
    drain(fresh.watched);
}

TEST(a_reused_number_gets_only_its_own_events, ALL_VARIANTS) {
    reuse_number(ctx, REMOVE_FIRST);
}

TEST(a_reused_number_gets_only_its_own_events_if_the_close_came_first, UNANNOUNCED) {
    reuse_number(ctx, CLOSE_FIRST);
}

TEST(a_number_can_change_files_many_times_between_waits, ALL_VARIANTS) {
    Pair pair = watch_pair(ctx, PHP_POLL_READ, "a");
    for (int round = 0; round < 12; ++round) {
        expect_ok(unwatch(ctx, pair.watched));
        if (round % 3 != 0) {
            close_fd(pair.watched);
            pair = make_pair_at(pair.watched);
        }
        expect_ok(watch(ctx, pair.watched, PHP_POLL_READ, "a"));
        if (round % 4 == 3) {
            make_readable(pair);
            expect_events(ctx, {"a", PHP_POLL_READ});
        }
    }
}

/* What redirecting a descriptor for a while, and restoring it, does. */
TEST(a_file_that_returns_to_its_number_is_watched_anew, ALL_VARIANTS) {
    const Pair second = make_pair(), first = watch_pair(ctx, PHP_POLL_READ, "first");
    const int number = first.watched;
    const Pair copies[] = {end_but_keep_copy(ctx, first, REMOVE_FIRST), second};
    for (int turn = 1; turn <= 4; ++turn) {
        const Pair present = copies[turn % 2], absent = copies[1 - turn % 2];
        expect_ok(watch(ctx, duplicate_to(present.watched, number), PHP_POLL_READ, "present"));
        if (turn > 2) {
            make_readable(present);
            expect_events(ctx, {"present", PHP_POLL_READ});
            drain(present.watched);
            make_readable(absent);
            expect_no_events(ctx);
            drain(absent.watched);
        }
        expect_ok(unwatch(ctx, number));
        close_fd(number);
    }
}

TEST(one_file_can_be_watched_under_two_numbers, ALL_VARIANTS) {
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "reader");
    expect_ok(watch(ctx, duplicate(pair.watched), PHP_POLL_WRITE, "writer"));
    expect_events(ctx, {"reader", PHP_POLL_READ}, {"writer", PHP_POLL_WRITE});
    expect_ok(unwatch(ctx, pair.watched));
    close_fd(pair.watched);
    expect_events(ctx, {"writer", PHP_POLL_WRITE});
}

TEST(a_removed_and_closed_number_cannot_be_added_again, ALL_VARIANTS) {
    const int fd = watch_pair(ctx, PHP_POLL_READ, "a").watched;
    expect_ok(unwatch(ctx, fd));
    close_fd(fd);
    expect_error(ctx, watch(ctx, fd, PHP_POLL_READ, "a"), PHP_POLL_ERR_INVALID);
    expect_sleep(ctx);
}

TEST(a_descriptor_that_is_closed_and_forgotten_does_not_spin, UNANNOUNCED) {
    close_fd(watch_readable_pair(ctx, PHP_POLL_READ, "closed").watched);
    const Result result = wait_for(ctx, MAX_EVENTS, 0);
    if (result.count != 0) {
        expect_result(result, {"closed", PHP_POLL_ERROR});
    }
    expect_sleep(ctx);
}

TEST(a_closed_descriptor_cannot_be_modified_but_can_be_removed, UNANNOUNCED) {
    watch_pair(ctx, PHP_POLL_READ, "idle");
    const int fd = watch_pair(ctx, PHP_POLL_READ, "closed").watched;
    close_fd(fd);
    expect_error(ctx, rewatch(ctx, fd, PHP_POLL_WRITE, "closed"), PHP_POLL_ERR_INVALID);
    expect_ok(unwatch(ctx, fd));
    assert_int_equal(php_poll_get_suitable_max_events(ctx), 1);
    expect_sleep(ctx);
}

TEST(the_number_of_a_forgotten_descriptor_can_be_added, ANY_LOOP) {
    const int number = watch_pair(ctx, PHP_POLL_READ, "old").watched;
    close_fd(number);
    wait_for(ctx, MAX_EVENTS, 0); /* poll() can tell the two files apart only if it sees the gap */
    const Pair fresh = make_pair_at(number);
    expect_ok(php_poll_add(ctx, number, PHP_POLL_READ, "new"));
    make_readable(fresh);
    expect_events(ctx, {"new", PHP_POLL_READ});
    assert_int_equal(php_poll_get_suitable_max_events(ctx), 1);
}

TEST(closing_frees_the_number_of_a_spent_one_shot_that_stayed_ready_on_epoll, PLAIN) {
    require(backend_under_test() == PHP_POLL_BACKEND_EPOLL, "epoll");
    const uint32_t once = PHP_POLL_READ | PHP_POLL_ONESHOT;
    const Pair pair = watch_readable_pair(ctx, once, "old");
    expect_events(ctx, {"old", PHP_POLL_READ});
    expect_ok(php_poll_modify(ctx, pair.watched, once, "old"));
    expect_events(ctx, {"old", PHP_POLL_READ});
    close_peer(pair);
    expect_sleep(ctx);
    close_fd(pair.watched);
    make_readable(make_pair_at(pair.watched));
    expect_ok(php_poll_add(ctx, pair.watched, once, "new"));
    expect_events(ctx, {"new", PHP_POLL_READ});
}

/* What a server written for bare epoll does: it only closes, and accepts the next client. */
TEST(closing_is_enough_to_free_a_number_on_epoll, ANY_LOOP) {
    require(backend_under_test() == PHP_POLL_BACKEND_EPOLL, "epoll");
    const uint32_t modes[] = {0, PHP_POLL_ET, PHP_POLL_ONESHOT};
    Pair pair = make_pair();
    for (size_t round = 0; round < 4 * COUNT(modes); ++round) {
        expect_ok(php_poll_add(ctx, pair.watched, PHP_POLL_READ | modes[round / 4], "client"));
        make_readable(pair);
        expect_events(ctx, {"client", PHP_POLL_READ});
        if (round % 2 == 0) {
            wait_for(ctx, MAX_EVENTS, 0);
        }
        close_fd(pair.watched);
        pair = make_pair_at(pair.watched);
    }
}

TEST(every_other_watcher_keeps_its_state_through_a_stray_duplicate, UNANNOUNCED) {
    const uint32_t once = PHP_POLL_READ | PHP_POLL_ONESHOT;
    const Pair fired = watch_readable_pair(ctx, once, "fired");
    expect_events(ctx, {"fired", PHP_POLL_READ});
    const Pair armed = watch_pair(ctx, once, "armed");
    const Pair level = watch_pair(ctx, PHP_POLL_READ, "level");
    watch_readable_pair(ctx, 0, "paused");
    haunt(ctx);
    expect_sleep(ctx);
    make_readable(armed);
    make_readable(level);
    expect_events(ctx, {"armed", PHP_POLL_READ}, {"level", PHP_POLL_READ});
    expect_ok(rewatch(ctx, fired.watched, once, "fired"));
    expect_events(ctx, {"fired", PHP_POLL_READ}, {"level", PHP_POLL_READ});
}

TEST(no_edge_is_lost_to_a_stray_duplicate, UNANNOUNCED) {
    require(php_poll_supports_et(ctx), "edge triggering");
    haunt(ctx);
    watch_readable_pair(ctx, PHP_POLL_READ | PHP_POLL_ET, "edge");
    expect_result(next_result(ctx, 1), {"edge", PHP_POLL_READ});
}

TEST(stray_duplicates_take_no_room_from_a_watcher, UNANNOUNCED) {
    for (int count = 0; count < 5; ++count) {
        haunt(ctx);
    }
    watch_readable_pair(ctx, PHP_POLL_READ, "real");
    for (int round = 0; round < 10; ++round) {
        expect_result(wait_for(ctx, 1, 0), {"real", PHP_POLL_READ});
    }
}

TEST(a_stray_duplicate_is_silenced_with_no_descriptor_to_spare, UNANNOUNCED) {
    const Pair level = watch_pair(ctx, PHP_POLL_READ, "level");
    haunt(ctx);
    limit_descriptors(0);
    expect_sleep(ctx);
    make_readable(level);
    expect_events(ctx, {"level", PHP_POLL_READ});
}

TEST(a_stray_duplicate_does_not_hand_a_forgotten_watcher_a_new_file, UNANNOUNCED) {
    require(backend_under_test() != PHP_POLL_BACKEND_POLL, "watchers that follow files");
    const int number = watch_pair(ctx, PHP_POLL_READ, "forgotten").watched;
    close_fd(number);
    make_readable(make_pair_at(number));
    haunt(ctx);
    expect_sleep(ctx);
}

TEST(a_stray_duplicate_can_be_watched_again_under_its_old_number, UNANNOUNCED) {
    const Pair pair = watch_pair(ctx, PHP_POLL_READ, "a");
    const Pair copy = end_but_keep_copy(ctx, pair, CLOSE_FIRST);
    expect_no_events(ctx);
    make_readable(copy);
    expect_ok(watch(ctx, duplicate_to(copy.watched, pair.watched), PHP_POLL_READ, "back"));
    expect_events(ctx, {"back", PHP_POLL_READ});
}

TEST(a_copy_in_a_child_does_not_keep_a_removed_watcher_alive, ALL_VARIANTS) {
    const Pair pair = watch_pair(ctx, PHP_POLL_READ, "a");
    start_child(0);
    expect_ok(unwatch(ctx, pair.watched));
    close_fd(pair.watched);
    signal_peer(pair.peer);
    expect_sleep(ctx);
}

TEST(a_context_keeps_no_connection_open, ALL_VARIANTS) {
    const Pair pair = watch_pair(ctx, PHP_POLL_READ, "a");
    expect_no_events(ctx);
    expect_ok(unwatch(ctx, pair.watched));
    close_fd(pair.watched);
    assert_true(wait_until_readable(pair.peer, TEST_TIMEOUT_NS));
}
