/* Pipes, named FIFOs and pseudo-terminals whose other end closes. */
#include "support/additions.h"
#include "support/posix.h"

enum { WRITE_ERROR = PHP_POLL_WRITE | PHP_POLL_ERROR };

static void close_from_thread(void *fd) {
    close(*(int *)fd);
}

/* Closes `fd` from another thread, most likely while the caller sleeps in a wait. */
static void close_during_wait(int fd) {
    int *duplicate_fd = allocate_test_memory(sizeof *duplicate_fd);
    *duplicate_fd = dup(fd);
    close_fd(fd);
    run_delayed_in_thread(close_from_thread, duplicate_fd);
}

static void fill_pipe(int fd) {
    static const char block[1 << 12];
    expect_ok(fcntl(fd, F_SETFL, O_NONBLOCK));
    while (write(fd, block, sizeof block) > 0 || write(fd, block, 1) > 0) {
    }
}

/* Linux reports HUP alone for an empty pipe, and the BSDs' poll() may add READ. */
static void expect_repeated_hang_up(php_poll_ctx *ctx, const char *name) {
    for (int count = 0; count < 3; ++count) {
        expect_at_least(ctx, name, PHP_POLL_HUP);
    }
}

TEST(a_pipe_without_a_reader_reports_an_error_at_every_wait, ALL_VARIANTS) {
    const Pair ends = make_pipe();
    expect_ok(watch(ctx, ends.peer, PHP_POLL_WRITE, "writer"));
    close_fd(ends.watched);
    for (int count = 0; count < 3; ++count) {
        expect_events(ctx, {"writer", WRITE_ERROR});
    }
    expect_error(ctx, php_poll_add(ctx, ends.peer, PHP_POLL_WRITE, "again"), PHP_POLL_ERR_EXISTS);
    expect_ok(unwatch(ctx, ends.peer));
    expect_sleep(ctx);
}

TEST(a_pipe_without_a_reader_is_one_edge, ALL_VARIANTS) {
    require(php_poll_supports_et(ctx), "edge triggering");
    const Pair ends = make_pipe();
    expect_ok(watch(ctx, ends.peer, PHP_POLL_WRITE | PHP_POLL_ET, "writer"));
    expect_events(ctx, {"writer", PHP_POLL_WRITE});
    close_fd(ends.watched);
    expect_events(ctx, {"writer", WRITE_ERROR});
    expect_sleep(ctx);
    expect_ok(rewatch(ctx, ends.peer, PHP_POLL_WRITE, "writer"));
    expect_events(ctx, {"writer", WRITE_ERROR});
}

static void expect_error_for_full_writer(php_poll_ctx *ctx, Pair ends) {
    fill_pipe(ends.peer);
    expect_ok(watch(ctx, ends.peer, PHP_POLL_WRITE, "writer"));
    expect_sleep(ctx);
    close_during_wait(ends.watched);
    expect_at_least(ctx, "writer", PHP_POLL_ERROR);
    expect_at_least(ctx, "writer", PHP_POLL_ERROR);
}

TEST(a_full_pipe_wakes_its_writer_when_the_reader_closes, ALL_VARIANTS) {
    expect_error_for_full_writer(ctx, make_pipe());
}

TEST(a_full_fifo_wakes_its_writer_when_the_reader_closes, ALL_VARIANTS) {
    expect_error_for_full_writer(ctx, make_fifo());
}

TEST(a_fifo_without_a_reader_reports_an_error_to_its_writer, ALL_VARIANTS) {
    const Pair ends = make_fifo();
    expect_ok(watch(ctx, ends.peer, PHP_POLL_WRITE, "writer"));
    expect_events(ctx, {"writer", PHP_POLL_WRITE});
    close_fd(ends.watched);
    expect_events(ctx,
                  {"writer", kernel_under_test == KERNEL_MACOS ? PHP_POLL_WRITE : WRITE_ERROR});
}

TEST(a_full_pipe_without_a_reader_is_one_edge, ALL_VARIANTS) {
    require(php_poll_supports_et(ctx), "edge triggering");
    const Pair ends = make_pipe();
    fill_pipe(ends.peer);
    expect_ok(watch(ctx, ends.peer, PHP_POLL_WRITE | PHP_POLL_ET, "writer"));
    expect_sleep(ctx);
    close_fd(ends.watched);
    expect_at_least(ctx, "writer", PHP_POLL_ERROR);
    expect_sleep(ctx);
}

TEST(a_fifo_wakes_its_reader_when_the_writer_closes, ALL_VARIANTS | CHECKED) {
    const Pair ends = make_fifo();
    expect_ok(watch(ctx, ends.watched, PHP_POLL_READ, "reader"));
    expect_sleep(ctx);
    signal_peer(ends.peer);
    expect_events(ctx, {"reader", PHP_POLL_READ});
    wait_for_peer(ends.watched);
    close_during_wait(ends.peer);
    expect_repeated_hang_up(ctx, "reader");
    expect_ok(unwatch(ctx, ends.watched));
    expect_sleep(ctx);
}

TEST(a_fifo_delivers_its_input_before_its_end, ALL_VARIANTS) {
    const Pair ends = make_fifo();
    signal_peer(ends.peer);
    close_fd(ends.peer);
    expect_ok(watch(ctx, ends.watched, PHP_POLL_READ, "reader"));
    const uint32_t hang_up = kernel_under_test == KERNEL_MACOS ? 0 : PHP_POLL_HUP;
    expect_events(ctx, {"reader", PHP_POLL_READ | hang_up});
    char byte;
    assert_int_equal(read(ends.watched, &byte, 1), 1);
    expect_repeated_hang_up(ctx, "reader");
}

static void expect_large_write(php_poll_ctx *ctx, uint32_t mode) {
    static const char block[1 << 18];
    const Pair ends = make_fifo();
    expect_ok(watch(ctx, ends.watched, PHP_POLL_READ | mode, "reader"));
    const pid_t writer = fork_child();
    if (writer == 0) {
        expect_ok(fcntl(ends.peer, F_SETFL, 0));
        assert_int_equal(write(ends.peer, block, sizeof block), sizeof block);
        leave_child();
    }
    for (size_t total_size = 0; total_size < sizeof block;) {
        expect_events(ctx, {"reader", PHP_POLL_READ});
        char buffer[1 << 12];
        for (ssize_t size; (size = read(ends.watched, buffer, sizeof buffer)) > 0;) {
            total_size += (size_t)size;
        }
    }
    expect_success(writer);
}

TEST(a_blocking_write_that_exceeds_a_fifo_s_capacity_wakes_its_reader, ALL_VARIANTS) {
    expect_large_write(ctx, 0);
    if (php_poll_supports_et(ctx)) {
        expect_large_write(ctx, PHP_POLL_ET);
    }
}

static void expect_single_fifo_events(php_poll_ctx *ctx, uint32_t mode) {
    const Pair ends = make_fifo();
    expect_ok(watch(ctx, ends.watched, PHP_POLL_READ | mode, "reader"));
    signal_peer(ends.peer);
    expect_events(ctx, {"reader", PHP_POLL_READ});
    if (mode != PHP_POLL_ET || kernel_under_test != KERNEL_MACOS) {
        expect_sleep(ctx);
    }
    wait_for_peer(ends.watched);
    expect_sleep(ctx);
    expect_ok(rewatch(ctx, ends.watched, PHP_POLL_READ | mode, "reader"));
    close_fd(ends.peer);
    expect_at_least(ctx, "reader", PHP_POLL_HUP);
    expect_sleep(ctx);
}

TEST(the_end_of_a_fifo_is_one_edge, ALL_VARIANTS) {
    require(php_poll_supports_et(ctx), "edge triggering");
    expect_single_fifo_events(ctx, PHP_POLL_ET);
}

TEST(the_end_of_a_fifo_fires_a_one_shot_watcher_once, ALL_VARIANTS) {
    expect_single_fifo_events(ctx, PHP_POLL_ONESHOT);
}

TEST(an_ended_fifo_and_a_ready_socket_alternate, ALL_VARIANTS) {
    const Pair ends = make_fifo();
    expect_ok(watch(ctx, ends.watched, PHP_POLL_READ, "fifo"));
    close_fd(ends.peer);
    watch_readable_pair(ctx, PHP_POLL_READ, "socket");
    const void *previous_data = NULL;
    for (int count = 0; count < 6; ++count) {
        const void *data = next_result(ctx, 1).entries[0].data;
        assert_ptr_not_equal(data, previous_data);
        previous_data = data;
    }
}

TEST(a_fifo_accepts_a_direction_that_it_was_not_opened_for, ALL_VARIANTS) {
    const Pair ends = make_fifo();
    expect_ok(watch(ctx, ends.peer, PHP_POLL_READ | PHP_POLL_WRITE, "writer"));
    expect_events(ctx, {"writer", PHP_POLL_WRITE});
}

TEST(an_empty_mask_on_a_fifo_reports_that_the_reader_closed, ALL_VARIANTS) {
    const Pair ends = make_fifo();
    expect_ok(watch(ctx, ends.peer, 0, "writer"));
    expect_sleep(ctx);
    close_fd(ends.watched);
    /* OpenBSD's poll() shows the closed reader only as POLLOUT. */
    const bool is_openbsd_poll =
        kernel_under_test == KERNEL_OPENBSD && backend_under_test() == PHP_POLL_BACKEND_POLL;
    if (kernel_under_test == KERNEL_MACOS || is_openbsd_poll) {
        expect_sleep(ctx);
    } else {
        expect_events(ctx, {"writer", PHP_POLL_ERROR});
    }
}

TEST(a_terminal_hangs_up_when_its_master_closes, ALL_VARIANTS) {
    const Pair terminal = make_terminal();
    expect_ok(watch(ctx, terminal.watched, PHP_POLL_READ, "slave"));
    close_fd(terminal.peer);
    expect_at_least(ctx, "slave", PHP_POLL_READ | PHP_POLL_HUP);
    expect_ok(rewatch(ctx, terminal.watched, PHP_POLL_WRITE, "slave"));
    expect_at_least(ctx, "slave", PHP_POLL_WRITE | PHP_POLL_HUP);
}

TEST(a_terminal_that_has_hung_up_can_be_added, ALL_VARIANTS) {
    const Pair terminal = make_terminal();
    close_fd(terminal.peer);
    expect_ok(watch(ctx, terminal.watched, PHP_POLL_READ, "slave"));
    expect_at_least(ctx, "slave", PHP_POLL_READ | PHP_POLL_HUP);
    expect_repeated_hang_up(ctx, "slave");
    expect_ok(unwatch(ctx, terminal.watched));
    expect_sleep(ctx);
}

static void expect_master_hang_up(php_poll_ctx *ctx, uint32_t events) {
    const Pair terminal = make_terminal();
    expect_ok(watch(ctx, terminal.peer, events, "master"));
    close_fd(terminal.watched);
    expect_repeated_hang_up(ctx, "master");
}

TEST(the_reader_of_a_master_gets_a_hang_up_when_the_slave_closes, ALL_VARIANTS) {
    expect_master_hang_up(ctx, PHP_POLL_READ);
}

TEST(the_writer_of_a_master_gets_a_hang_up_when_the_slave_closes, ALL_VARIANTS) {
    expect_master_hang_up(ctx, PHP_POLL_WRITE);
}
