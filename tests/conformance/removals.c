/* Watchers that are removed while their descriptors stay open. The library may put off
 * telling the kernel, which must never show. */
#include "support/suite.h"

enum { MANY = 40 };

/* Watches MANY pairs and removes them, with waits enough for the library to forget them. */
static Pair *remove_many(php_poll_ctx *ctx) {
    Pair *pairs = allocate_test_memory(MANY * sizeof *pairs);
    for (int index = 0; index < MANY; ++index) {
        pairs[index] = watch_pair(ctx, PHP_POLL_READ, "removed");
    }
    for (int index = 0; index < MANY; ++index) {
        expect_ok(unwatch(ctx, pairs[index].watched));
        expect_no_events(ctx);
    }
    return pairs;
}

TEST(removed_descriptors_are_silent_when_they_turn_ready, ALL_VARIANTS) {
    const Pair *pairs = remove_many(ctx);
    for (int index = 0; index < MANY; ++index) {
        make_readable(pairs[index]);
    }
    expect_sleep(ctx);
}

TEST(descriptors_removed_long_ago_can_be_watched_for_something_else, ALL_VARIANTS) {
    const Pair *pairs = remove_many(ctx);
    for (int index = 0; index < MANY; ++index) {
        make_readable(pairs[index]);
        expect_ok(watch(ctx, pairs[index].watched, PHP_POLL_WRITE, "again"));
        expect_events(ctx, {"again", PHP_POLL_WRITE});
        expect_ok(unwatch(ctx, pairs[index].watched));
    }
}

TEST(removed_descriptors_take_no_room_from_a_watcher, ALL_VARIANTS) {
    enum { KEPT = 5 };
    for (int max_events = 1; max_events <= KEPT + 2; ++max_events) {
        int fds[KEPT * 4];
        int reports[KEPT * 4] = {0};
        for (int index = 0; index < KEPT * 4; ++index) {
            fds[index] = watch_readable_pair(ctx, PHP_POLL_READ, &reports[index]).watched;
        }
        for (int index = 0; index < KEPT * 4; ++index) {
            expect_ok(index % 4 != 0 ? unwatch(ctx, fds[index]) : 0);
        }
        const Result result = next_result(ctx, max_events);
        assert_int_equal(result.count, max_events < KEPT ? max_events : KEPT);
        for (int index = 0; index < result.count; ++index) {
            int *count = result.entries[index].data;
            assert_int_equal((count - reports) % 4, 0);
            assert_int_equal(++*count, 1);
        }
        assert_int_equal(next_result(ctx, MAX_EVENTS).count, KEPT);
        for (int index = 0; index < KEPT * 4; index += 4) {
            expect_ok(unwatch(ctx, fds[index]));
            close_fd(fds[index]);
        }
    }
}
