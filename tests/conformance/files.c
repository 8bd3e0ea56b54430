/* Descriptors that are not sockets, and unusual numbers. */
#include "support/posix.h"

#include <stdlib.h>
#include <sys/ioctl.h>

static void expect_refused_or_ready(php_poll_ctx *ctx, int fd) {
    if (backend_under_test() == PHP_POLL_BACKEND_POLL ||
        backend_under_test() == PHP_POLL_BACKEND_EVENTPORT) {
        expect_ok(watch(ctx, fd, PHP_POLL_READ, "file"));
        expect_events(ctx, {"file", PHP_POLL_READ});
        expect_events(ctx, {"file", PHP_POLL_READ});
        expect_ok(unwatch(ctx, fd));
    } else {
        require(backend_under_test() == PHP_POLL_BACKEND_EPOLL, "a rule for such files");
        expect_error(ctx, watch(ctx, fd, PHP_POLL_READ, "file"), PHP_POLL_ERR_NOSUPPORT);
    }
    watch_readable_pair(ctx, PHP_POLL_READ, "socket");
    expect_events(ctx, {"socket", PHP_POLL_READ});
    assert_int_equal(php_poll_get_suitable_max_events(ctx), 1);
}

TEST(a_regular_file_is_refused_by_epoll_and_ready_on_poll, ALL_VARIANTS) {
    expect_refused_or_ready(ctx, make_regular_file());
}

TEST(a_directory_is_like_a_regular_file, ALL_VARIANTS) {
    expect_refused_or_ready(ctx, open_file("."));
}

TEST(the_null_device_is_like_a_regular_file, ALL_VARIANTS) {
    expect_refused_or_ready(ctx, open_file("/dev/null"));
}

TEST(a_regular_file_on_a_socket_s_old_number_is_still_a_regular_file, ALL_VARIANTS) {
    const int file = make_regular_file();
    const int number = watch_pair(ctx, PHP_POLL_READ, "old").watched;
    expect_ok(unwatch(ctx, number));
    close_fd(number);
    expect_refused_or_ready(ctx, duplicate_to(file, number));
}

TEST(an_unwatched_regular_file_is_simply_not_found, ALL_VARIANTS) {
    const int file = make_regular_file();
    expect_error(ctx, rewatch(ctx, file, PHP_POLL_READ, "file"), PHP_POLL_ERR_NOTFOUND);
    expect_error(ctx, unwatch(ctx, file), PHP_POLL_ERR_NOTFOUND);
}

TEST(a_pipe_hangs_up_when_its_writer_goes, ALL_VARIANTS) {
    const Pair ends = make_pipe();
    expect_ok(watch(ctx, ends.watched, PHP_POLL_READ, "reader"));
    signal_peer(ends.peer);
    expect_events(ctx, {"reader", PHP_POLL_READ});
    close_fd(ends.peer);
    expect_events(ctx, {"reader", PHP_POLL_READ | PHP_POLL_HUP});
    wait_for_peer(ends.watched);
    expect_at_least(ctx, "reader", PHP_POLL_HUP);
}

TEST(a_pipe_s_writer_learns_that_its_reader_went, ALL_VARIANTS) {
    const Pair ends = make_pipe();
    expect_ok(watch(ctx, ends.peer, PHP_POLL_WRITE, "writer"));
    expect_events(ctx, {"writer", PHP_POLL_WRITE});
    close_fd(ends.watched);
    assert_true(next_result(ctx, 1).entries[0].revents & (PHP_POLL_ERROR | PHP_POLL_HUP));
}

TEST(watching_leaves_a_descriptor_s_flags_alone, ALL_VARIANTS) {
    const int fd = make_pipe().watched;
    const int status_flags = fcntl(fd, F_GETFL);
    expect_ok(watch(ctx, fd, PHP_POLL_READ, "a"));
    expect_no_events(ctx);
    assert_int_equal(fcntl(fd, F_GETFL), status_flags);
    assert_int_equal(fcntl(fd, F_GETFD), 0);
}

static void expect_typed_line(php_poll_ctx *ctx, Pair terminal) {
    expect_no_events(ctx);
    assert_int_equal(write(terminal.peer, "line\n", 5), 5);
    expect_events(ctx, {"terminal", PHP_POLL_READ});
}

TEST(a_terminal_is_watched_under_its_own_name, ALL_VARIANTS) {
    const Pair terminal = make_terminal();
    expect_ok(watch(ctx, terminal.watched, PHP_POLL_READ, "terminal"));
    expect_typed_line(ctx, terminal);
}

TEST(the_controlling_terminal_is_watched_as_dev_tty, PLAIN) {
    const Pair terminal = make_terminal();
    IN_CHILD {
        require(setsid() > 0 && ioctl(terminal.watched, TIOCSCTTY, 0) == 0, "a new session");
        php_poll_ctx *fresh = make_context();
        const int fd = open_file("/dev/tty");
        expect_ok(watch(fresh, fd, PHP_POLL_READ, "terminal"));
        expect_typed_line(fresh, terminal);
    }
}

TEST(number_zero_is_a_descriptor_like_any_other, ALL_VARIANTS) {
    IN_CHILD {
        close(STDIN_FILENO);
        const Pair pair = make_pair_at(STDIN_FILENO);
        expect_ok(watch(ctx, pair.watched, PHP_POLL_READ, "zero"));
        make_readable(pair);
        expect_events(ctx, {"zero", PHP_POLL_READ});
        expect_ok(unwatch(ctx, pair.watched));
        expect_sleep(ctx);
    }
}

TEST(the_highest_number_is_a_descriptor_like_any_other, ALL_VARIANTS) {
    const Pair pair = make_pair_at(highest_number());
    expect_ok(watch(ctx, pair.watched, PHP_POLL_READ, "high"));
    watch_readable_pair(ctx, PHP_POLL_READ, "low");
    make_readable(pair);
    expect_events(ctx, {"high", PHP_POLL_READ}, {"low", PHP_POLL_READ});
}
