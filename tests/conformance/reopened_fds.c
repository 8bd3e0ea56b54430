/* A watched fd that is closed and reopened without being removed, and files that are always ready.
 */
#include "support/additions.h"
#include "support/posix.h"

static Pair reopen_as_socket(int fd) {
    close_fd(fd);
    return make_pair_at(fd);
}

TEST(set_events_follows_a_reopened_fd, ANY_LOOP) {
    static const uint32_t masks[] = {PHP_POLL_READ, PHP_POLL_READ, PHP_POLL_READ | PHP_POLL_RDHUP};
    Pair pair = make_pair();
    for (size_t index = 0; index < COUNT(masks); ++index) {
        pair = reopen_as_socket(pair.watched);
        expect_ok(php_poll_set_events(ctx, pair.watched, masks[index], "a"));
        expect_no_events(ctx);
        make_readable(pair);
        expect_events(ctx, {"a", PHP_POLL_READ});
    }
}

TEST(set_events_ignores_a_duplicate_of_the_old_file, ANY_LOOP) {
    const Pair old_pair = watch_readable_pair(ctx, PHP_POLL_READ, "old");
    duplicate(old_pair.watched);
    const Pair new_pair = reopen_as_socket(old_pair.watched);
    expect_ok(php_poll_set_events(ctx, new_pair.watched, PHP_POLL_READ, "new"));
    expect_sleep(ctx);
    make_readable(new_pair);
    expect_events(ctx, {"new", PHP_POLL_READ});
}

TEST(set_events_takes_files_as_always_ready, ANY_LOOP) {
    const int file = make_regular_file();
    const int null_device = open_file("/dev/null");
    expect_ok(php_poll_set_events(ctx, file, PHP_POLL_WRITE, "file"));
    expect_ok(php_poll_set_events(ctx, null_device, PHP_POLL_READ, "null"));
    expect_events(ctx, {"file", PHP_POLL_WRITE}, {"null", PHP_POLL_READ});
    expect_ok(php_poll_set_events(ctx, file, PHP_POLL_WRITE | PHP_POLL_ONESHOT, "once"));
    expect_events(ctx, {"once", PHP_POLL_WRITE}, {"null", PHP_POLL_READ});
    IN_CHILD {
        expect_events(ctx, {"null", PHP_POLL_READ});
    }
    expect_ok(php_poll_set_events(ctx, null_device, 0, NULL));
    expect_sleep(ctx);
}

TEST(set_events_follows_an_fd_between_a_socket_and_a_file, ANY_LOOP) {
    const int file = make_regular_file();
    const int fd = watch_pair(ctx, PHP_POLL_READ, "socket").watched;
    close_fd(fd);
    duplicate_to(file, fd);
    expect_ok(php_poll_set_events(ctx, fd, PHP_POLL_WRITE, "file"));
    expect_events(ctx, {"file", PHP_POLL_WRITE});
    reopen_as_socket(fd);
    expect_ok(php_poll_set_events(ctx, fd, PHP_POLL_READ, "socket"));
    expect_sleep(ctx);
}

TEST(an_add_replaces_an_always_ready_file_that_was_closed, PLAIN) {
    require(backend_under_test() == PHP_POLL_BACKEND_EPOLL, "epoll");
    const int fd = make_regular_file();
    expect_ok(php_poll_set_events(ctx, fd, PHP_POLL_WRITE, "file"));
    expect_ok(php_poll_add(ctx, reopen_as_socket(fd).watched, PHP_POLL_READ, "socket"));
    expect_sleep(ctx);
}

static void remove_other_fd(Custom *custom) {
    expect_ok(php_poll_set_events(custom->ctx, *(const int *)custom->other, 0, NULL));
    custom->declines = drain(custom->fd);
}

TEST(a_handle_can_remove_an_always_ready_file_during_a_wait, PLAIN) {
    int *file = allocate_test_memory(sizeof *file);
    *file = make_regular_file();
    expect_ok(php_poll_set_events(ctx, *file, PHP_POLL_WRITE, "file"));
    const Pair pair = make_pair();
    Custom *custom = make_custom(pair.watched, PHP_POLL_NOTIFY, 0);
    custom->ctx = ctx;
    custom->other = file;
    custom->on_fired = remove_other_fd;
    expect_ok(php_poll_handle_add(ctx, custom->handle, PHP_POLL_NOTIFY, "custom"));
    make_readable(pair);
    for (int index = 0; index < 4; ++index) {
        wait_for(ctx, 1, 0);
    }
    assert_int_equal(custom->fired, 1);
    expect_no_events(ctx);
}

TEST(always_ready_files_starve_nothing, PLAIN) {
    int counts[4] = {0};
    expect_ok(php_poll_set_events(ctx, make_regular_file(), PHP_POLL_WRITE, &counts[0]));
    expect_ok(php_poll_set_events(ctx, make_regular_file(), PHP_POLL_WRITE, &counts[1]));
    php_poll_notify(watch_notify(ctx, &counts[2]));
    watch_pair(ctx, PHP_POLL_WRITE, &counts[3]);
    for (int index = 0; index < 64; ++index) {
        ++*(int *)next_result(ctx, 1).entries[0].data;
    }
    for (size_t index = 0; index < COUNT(counts); ++index) {
        assert_true(counts[index] >= 4);
    }
}

/* Watches a custom handle that only the context references, then closes its fd. */
static Custom *watch_and_close_custom(php_poll_ctx *ctx) {
    Custom *custom = make_custom(make_pair().watched, 0, 0);
    expect_ok(php_poll_handle_add(ctx, custom->handle, PHP_POLL_READ, "old"));
    dispose(custom->handle);
    close_fd(custom->fd);
    return custom;
}

TEST(a_failed_add_keeps_the_watcher_of_a_closed_fd, ANY_LOOP) {
    const int fd = watch_pair(ctx, PHP_POLL_READ, "a").watched;
    close_fd(fd);
    expect_error(ctx, php_poll_add(ctx, fd, PHP_POLL_READ, "b"), PHP_POLL_ERR_INVALID);
    expect_ok(php_poll_remove(ctx, fd));

    const Custom *custom = watch_and_close_custom(ctx);
    expect_error(ctx, php_poll_add(ctx, custom->fd, PHP_POLL_READ, "b"), PHP_POLL_ERR_INVALID);
    assert_int_equal(custom->cleanups, 0);
    expect_ok(php_poll_handle_remove(ctx, custom->handle));
    assert_int_equal(custom->cleanups, 1);
}

static void remove_other_handle(Custom *custom) {
    expect_ok(php_poll_handle_remove(custom->ctx, custom->other));
}

TEST(the_cleanup_of_an_replaced_handle_finds_the_new_watcher_complete, ANY_LOOP) {
    Custom *custom = watch_and_close_custom(ctx);
    const Pair pair = make_pair_at(custom->fd);
    custom->fd = -1;
    custom->ctx = ctx;
    custom->other = own_handle(php_poll_fd_handle_create(pair.watched));
    custom->on_cleanup = remove_other_handle;
    expect_ok(php_poll_handle_add(ctx, custom->other, PHP_POLL_WRITE, "new"));
    assert_int_equal(custom->cleanups, 1);
    expect_sleep(ctx);
}

static void accept_after_eight_calls(Custom *custom) {
    custom->declines = custom->fired < 8;
}

static void make_pair_readable(void *pair) {
    make_readable(*(const Pair *)pair);
}

/* With this many watchers, a rebuild on epoll takes several steps. */
TEST(a_large_context_sleeps_and_wakes_beside_a_stale_registration, PLAIN | CHECKED) {
    Pair *pair = allocate_test_memory(sizeof *pair);
    for (int index = 0; index < 70; ++index) {
        *pair = watch_pair(ctx, PHP_POLL_READ, "a");
    }
    const int fd = watch_readable_pair(ctx, PHP_POLL_READ, "removed").watched;
    duplicate(fd);
    expect_ok(php_poll_remove(ctx, fd));
    close_fd(fd);
    expect_sleep(ctx);
    run_delayed_in_thread(make_pair_readable, pair);
    expect_result(next_result(ctx, 1), {"a", PHP_POLL_READ});

    /* A handle that leaves its fd readable and reports nothing is called again at once. */
    Custom *custom = make_custom(pair->watched, PHP_POLL_NOTIFY, 0);
    custom->on_fired = accept_after_eight_calls;
    half_close(*pair);
    expect_ok(php_poll_remove(ctx, pair->watched));
    expect_ok(php_poll_handle_add(ctx, custom->handle, PHP_POLL_NOTIFY, "custom"));
    expect_events(ctx, {"custom", PHP_POLL_NOTIFY});
}
