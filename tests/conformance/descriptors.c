/* Adding, modifying and removing level-triggered watchers. */
#include "support/suite.h"

TEST(input_is_reported_until_it_is_read, ALL_VARIANTS) {
    const Pair pair = watch_pair(ctx, PHP_POLL_READ, "a");
    expect_sleep(ctx);
    make_readable(pair);
    for (int round = 0; round < 3; ++round) {
        expect_events(ctx, {"a", PHP_POLL_READ});
    }
    drain(pair.watched);
    expect_sleep(ctx);
}

TEST(input_from_before_the_add_is_reported, ALL_VARIANTS) {
    const Pair pair = make_pair();
    make_readable(pair);
    expect_ok(watch(ctx, pair.watched, PHP_POLL_READ, "a"));
    expect_result(wait_for(ctx, 1, 0), {"a", PHP_POLL_READ});
}

TEST(room_to_write_is_reported_until_it_is_used, ALL_VARIANTS) {
    const Pair pair = watch_pair(ctx, PHP_POLL_WRITE, "a");
    expect_events(ctx, {"a", PHP_POLL_WRITE});
    make_unwritable(pair);
    expect_no_events(ctx);
    make_writable(pair);
    expect_events(ctx, {"a", PHP_POLL_WRITE});
}

TEST(both_directions_share_one_entry, ALL_VARIANTS) {
    const Pair pair = watch_pair(ctx, PHP_POLL_READ | PHP_POLL_WRITE, "a");
    expect_events(ctx, {"a", PHP_POLL_WRITE});
    make_readable(pair);
    expect_events(ctx, {"a", PHP_POLL_READ | PHP_POLL_WRITE});
}

TEST(an_entry_has_the_descriptor_and_the_registered_mask, ALL_VARIANTS) {
    const uint32_t mask = PHP_POLL_READ | PHP_POLL_WRITE | PHP_POLL_ONESHOT;
    const Pair pair = watch_pair(ctx, mask, "a");
    const Result result = next_result(ctx, 1);
    expect_result(result, {"a", PHP_POLL_WRITE});
    assert_int_equal(result.entries[0].fd, pair.watched);
    assert_int_equal(result.entries[0].events, mask);
}

TEST(data_is_returned_whole_and_never_read, ALL_VARIANTS) {
    void *const values[] = {NULL, (void *)1, (void *)UINTPTR_MAX, (void *)(UINTPTR_MAX / 3)};
    const Pair pair = watch_pair(ctx, PHP_POLL_WRITE, NULL);
    for (size_t index = 0; index < COUNT(values); ++index) {
        expect_ok(rewatch(ctx, pair.watched, PHP_POLL_WRITE, values[index]));
        const Result result = next_result(ctx, 1);
        assert_int_equal(result.count, 1);
        assert_ptr_equal(result.entries[0].data, values[index]);
    }
}

TEST(modify_replaces_the_mask_and_the_data, ALL_VARIANTS) {
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "reader");
    expect_ok(rewatch(ctx, pair.watched, PHP_POLL_WRITE, "writer"));
    expect_events(ctx, {"writer", PHP_POLL_WRITE});
    expect_ok(rewatch(ctx, pair.watched, PHP_POLL_READ, "reader again"));
    expect_events(ctx, {"reader again", PHP_POLL_READ});
}

TEST(an_empty_mask_pauses_a_watcher, ALL_VARIANTS) {
    const Pair pair = watch_readable_pair(ctx, 0, "a");
    expect_sleep(ctx);
    expect_error(ctx, watch(ctx, pair.watched, PHP_POLL_READ, "a"), PHP_POLL_ERR_EXISTS);
    expect_ok(rewatch(ctx, pair.watched, PHP_POLL_READ, "a"));
    expect_events(ctx, {"a", PHP_POLL_READ});
    expect_ok(rewatch(ctx, pair.watched, 0, "a"));
    expect_sleep(ctx);
    expect_ok(unwatch(ctx, pair.watched));
}

TEST(unknown_mask_bits_are_accepted, ALL_VARIANTS) {
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ | 0xffff0000, "a");
    expect_events(ctx, {"a", PHP_POLL_READ});
    expect_ok(rewatch(ctx, pair.watched, PHP_POLL_READ | 0xffff0000, "a"));
    expect_events(ctx, {"a", PHP_POLL_READ});
}

TEST(bits_that_mean_nothing_to_a_descriptor_are_dropped, PLAIN) {
    watch_readable_pair(ctx, PHP_POLL_READ | 0xffffff00, "a");
    assert_int_equal(next_result(ctx, 1).entries[0].events, PHP_POLL_READ);
}

TEST(a_second_add_is_refused_and_changes_nothing, ALL_VARIANTS) {
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "first");
    expect_error(ctx, watch(ctx, pair.watched, PHP_POLL_WRITE, "second"), PHP_POLL_ERR_EXISTS);
    expect_events(ctx, {"first", PHP_POLL_READ});
}

TEST(modify_and_remove_need_a_watcher, ALL_VARIANTS) {
    const int fd = make_pair().watched;
    for (int round = 0; round < 2; ++round) {
        expect_error(ctx, rewatch(ctx, fd, PHP_POLL_WRITE, "a"), PHP_POLL_ERR_NOTFOUND);
        expect_error(ctx, unwatch(ctx, fd), PHP_POLL_ERR_NOTFOUND);
        expect_no_events(ctx);
        expect_ok(watch(ctx, fd, PHP_POLL_WRITE, "a"));
        expect_ok(unwatch(ctx, fd));
    }
}

TEST(a_negative_number_is_invalid, PLAIN) {
    expect_error(ctx, php_poll_add(ctx, -1, PHP_POLL_READ, NULL), PHP_POLL_ERR_INVALID);
    expect_error(ctx, php_poll_modify(ctx, -1, PHP_POLL_READ, NULL), PHP_POLL_ERR_INVALID);
    expect_error(ctx, php_poll_remove(ctx, INT32_MIN), PHP_POLL_ERR_INVALID);
}

TEST(a_number_that_is_not_open_is_invalid, ALL_VARIANTS) {
    const int numbers[] = {closed_number(), INT32_MAX};
    for (size_t index = 0; index < COUNT(numbers); ++index) {
        expect_error(ctx, watch(ctx, numbers[index], PHP_POLL_READ, "a"), PHP_POLL_ERR_INVALID);
        expect_error(ctx, unwatch(ctx, numbers[index]), PHP_POLL_ERR_NOTFOUND);
    }
    expect_sleep(ctx);
}

TEST(a_removed_descriptor_is_silent, ALL_VARIANTS) {
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "a");
    expect_events(ctx, {"a", PHP_POLL_READ});
    expect_ok(unwatch(ctx, pair.watched));
    expect_sleep(ctx);
    close_peer(pair);
    expect_sleep(ctx);
}

TEST(a_removed_descriptor_takes_no_room_from_a_watched_one, ALL_VARIANTS) {
    for (int count = 0; count < 5; ++count) {
        expect_ok(unwatch(ctx, watch_readable_pair(ctx, PHP_POLL_READ, "removed").watched));
    }
    watch_readable_pair(ctx, PHP_POLL_READ, "kept");
    expect_result(wait_for(ctx, 1, 0), {"kept", PHP_POLL_READ});
}

TEST(adding_again_takes_the_new_mask_and_data, ALL_VARIANTS) {
    const uint32_t masks[] = {PHP_POLL_READ, PHP_POLL_WRITE, PHP_POLL_READ | PHP_POLL_WRITE};
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "old");
    for (size_t step = 0; step < 2 * COUNT(masks); ++step) {
        char *data = step % 2 == 0 ? "even" : "odd";
        expect_ok(unwatch(ctx, pair.watched));
        expect_ok(watch(ctx, pair.watched, masks[step / 2], data));
        expect_events(ctx, {data, masks[step / 2]});
    }
}

TEST(only_the_last_of_many_changes_between_waits_counts, ALL_VARIANTS) {
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "a");
    for (int round = 0; round < 3; ++round) {
        expect_ok(rewatch(ctx, pair.watched, PHP_POLL_WRITE, "a"));
        expect_ok(unwatch(ctx, pair.watched));
        expect_ok(watch(ctx, pair.watched, PHP_POLL_READ, "b"));
    }
    expect_events(ctx, {"b", PHP_POLL_READ});
    expect_ok(unwatch(ctx, pair.watched));
    expect_ok(watch(ctx, pair.watched, PHP_POLL_READ, "c"));
    expect_ok(unwatch(ctx, pair.watched));
    expect_sleep(ctx);
}

TEST(removing_some_watchers_leaves_the_others, ALL_VARIANTS) {
    enum { PAIRS = 90 };
    Pair pairs[PAIRS];
    for (int index = 0; index < PAIRS; ++index) {
        pairs[index] = watch_readable_pair(ctx, PHP_POLL_READ, &pairs[index]);
    }
    for (int index = 0; index < PAIRS; index += 3) {
        expect_ok(unwatch(ctx, pairs[index].watched));
    }
    const Result result = next_result(ctx, MAX_EVENTS);
    assert_int_equal(result.count, PAIRS * 2 / 3);
    for (int index = 0; index < result.count; ++index) {
        Pair *pair = result.entries[index].data;
        assert_int_not_equal((pair - pairs) % 3, 0);
        assert_true(drain(pair->watched));
    }
}

TEST(contexts_watch_one_descriptor_independently, ALL_VARIANTS) {
    php_poll_ctx *other = make_context();
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "reader");
    expect_ok(watch(other, pair.watched, PHP_POLL_WRITE, "writer"));
    expect_events(ctx, {"reader", PHP_POLL_READ});
    expect_ok(unwatch(ctx, pair.watched));
    expect_no_events(ctx);
    expect_events(other, {"writer", PHP_POLL_WRITE});
}

TEST(entries_outlive_the_removal_of_their_watchers, ALL_VARIANTS) {
    const Pair first = watch_readable_pair(ctx, PHP_POLL_READ, "a");
    const Pair second = watch_readable_pair(ctx, PHP_POLL_READ, "b");
    const Result result = next_result(ctx, MAX_EVENTS);
    expect_ok(unwatch(ctx, second.watched));
    close_fd(second.watched);
    watch_pair(ctx, PHP_POLL_READ, "newcomer, most likely on the same number");
    drain(first.watched);
    expect_result(result, {"a", PHP_POLL_READ}, {"b", PHP_POLL_READ});
    expect_sleep(ctx);
}
