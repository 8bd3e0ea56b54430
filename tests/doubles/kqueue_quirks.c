/* What only kqueue can get wrong. */
#include "switches.h"

#include <sys/resource.h>

enum { BOTH = PHP_POLL_READ | PHP_POLL_WRITE };

TEST(raw_events_keep_the_directions_apart, ONCE) {
    ctx = context_on_double(PHP_POLL_FLAG_RAW_EVENTS);
    const Pair pair = watch_readable_pair(ctx, BOTH, "a");
    expect_events(ctx, {"a", PHP_POLL_READ}, {"a", PHP_POLL_WRITE});
    close_peer(pair);
    expect_events(ctx, {"a", PHP_POLL_READ | PHP_POLL_HUP}, {"a", PHP_POLL_WRITE | PHP_POLL_HUP});
}

TEST(a_raw_one_shot_fires_once_for_each_direction, ONCE) {
    ctx = context_on_double(PHP_POLL_FLAG_RAW_EVENTS);
    const Pair pair = watch_pair(ctx, BOTH | PHP_POLL_ONESHOT, "a");
    expect_events(ctx, {"a", PHP_POLL_WRITE});
    expect_no_events(ctx);
    make_readable(pair);
    expect_events(ctx, {"a", PHP_POLL_READ});
    expect_sleep(ctx);
}

TEST(directions_that_are_queued_far_apart_make_one_entry_and_take_one_turn, ONCE) {
    enum { PAIRS = 200 };
    ctx = context_on_double(0);
    Pair pairs[PAIRS];
    int turns[PAIRS] = {0};
    for (int index = 0; index < PAIRS; ++index) {
        pairs[index] = watch_pair(ctx, BOTH, &turns[index]);
    }
    for (int index = 0; index < PAIRS; ++index) {
        make_readable(pairs[index]);
    }
    const int rooms[] = {1, 8, 100};
    for (int round = 0; round < (int)COUNT(rooms); ++round) {
        for (int seen = 0; seen < PAIRS; seen += rooms[round]) {
            const Result result = wait_for(ctx, rooms[round], 0);
            assert_int_equal(result.count, rooms[round]);
            for (int index = 0; index < result.count; ++index) {
                assert_int_equal(result.entries[index].revents, BOTH);
                assert_int_equal((*(int *)result.entries[index].data)++, round);
            }
        }
    }
}

TEST(a_direction_that_was_reported_early_does_not_bring_its_descriptor_back, ONCE) {
    ctx = context_on_double(0);
    const char *const names[] = {"a", "b", "c"};
    for (size_t index = 0; index < COUNT(names); ++index) {
        const Pair pair = make_pair();
        make_readable(pair);
        expect_ok(watch(ctx, pair.watched, BOTH, (void *)names[index]));
    }
    for (size_t turn = 0; turn < 2 * COUNT(names); ++turn) {
        expect_result(wait_for(ctx, 1, 0), {names[turn % COUNT(names)], BOTH});
    }
}

TEST(a_one_shot_handle_that_is_armed_again_at_once_costs_no_call, ONCE) {
    const uint32_t once = PHP_POLL_READ | PHP_POLL_ONESHOT;
    ctx = context_on_double(0);
    const Pair pair = make_pair();
    make_readable(pair);
    php_poll_handle *handle = watch_fd_handle(ctx, pair.watched, once, "a");
    for (int round = 0; round < 4; ++round) {
        expect_calls(1, expect_result(wait_for(ctx, MAX_EVENTS, 0), {"a", PHP_POLL_READ}));
        expect_calls(round == 0, expect_ok(php_poll_handle_modify(ctx, handle, once, "a")));
    }
}

TEST(each_change_is_one_call_and_removals_travel_with_the_wait, ONCE) {
    ctx = context_on_double(0);
    Pair pairs[16];
    for (size_t index = 0; index < COUNT(pairs); ++index) {
        expect_calls(1, pairs[index] = watch_readable_pair(ctx, BOTH, "a"));
    }
    expect_calls(1, expect_ok(rewatch(ctx, pairs[0].watched, PHP_POLL_READ | PHP_POLL_ET, "b")));
    for (size_t index = 1; index < COUNT(pairs); ++index) {
        expect_calls(0, expect_ok(unwatch(ctx, pairs[index].watched)));
    }
    expect_calls(1, expect_result(wait_for(ctx, MAX_EVENTS, 0), {"b", PHP_POLL_READ}));
}

TEST(removals_that_the_kernel_refuses_hide_no_event, ONCE) {
    ctx = context_on_double(0);
    watch_readable_pair(ctx, PHP_POLL_READ, "kept");
    for (int room = 1; room <= MAX_EVENTS; room *= 2) {
        const Pair closed[] = {watch_pair(ctx, BOTH, "closed"), watch_pair(ctx, BOTH, "closed")};
        const Pair open = watch_pair(ctx, BOTH, "removed");
        for (size_t index = 0; index < COUNT(closed); ++index) {
            expect_ok(unwatch(ctx, closed[index].watched));
            close_fd(closed[index].watched);
        }
        expect_ok(unwatch(ctx, open.watched));
        expect_result(wait_for(ctx, room, 0), {"kept", PHP_POLL_READ});
    }
}

TEST(a_failed_call_changes_nothing, ONCE) {
    ctx = context_on_double(0);
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "a");
    doubles.failure_count = 1;
    expect_error(ctx, watch(ctx, pair.peer, BOTH, "b"), PHP_POLL_ERR_NOMEM);
    doubles.failure_count = 1;
    expect_error(ctx, rewatch(ctx, pair.watched, PHP_POLL_WRITE, "b"), PHP_POLL_ERR_NOMEM);
    expect_events(ctx, {"a", PHP_POLL_READ});
}

TEST(a_removal_that_was_lost_with_its_call_is_made_again, ONCE) {
    ctx = context_on_double(0);
    watch_pair(ctx, PHP_POLL_READ, "idle");
    expect_ok(unwatch(ctx, watch_readable_pair(ctx, BOTH, "a").watched));
    doubles.failure_count = 1;
    expect_error(ctx, wait_for(ctx, MAX_EVENTS, 0).count, PHP_POLL_ERR_NOMEM);
    expect_sleep(ctx);
}

TEST(a_pipe_that_has_lost_its_reader_can_still_be_added, ONCE) {
    ctx = context_on_double(0);
    const Pair pipe = make_pipe();
    close_fd(pipe.watched);
    expect_ok(watch(ctx, pipe.peer, PHP_POLL_WRITE, "a"));
    expect_events(ctx, {"a", PHP_POLL_WRITE | PHP_POLL_ERROR});
    expect_events(ctx, {"a", PHP_POLL_WRITE | PHP_POLL_ERROR});
}

TEST(the_end_of_one_direction_is_no_hang_up, ONCE) {
    ctx = context_on_double(0);
    const Pair pair = watch_pair(ctx, PHP_POLL_WRITE, "a");
    shut_down_writing(pair.watched);
    expect_events(ctx, {"a", PHP_POLL_WRITE});
    half_close(pair);
    expect_events(ctx, {"a", PHP_POLL_WRITE | PHP_POLL_HUP});
}

TEST(an_exit_that_is_announced_early_still_has_its_status, ONCE) {
    ctx = context_on_double(0);
    const Child child = start_child(7);
    php_poll_handle *handle = own_handle(php_poll_process_handle_create(child.pid, 0));
    expect_ok(php_poll_handle_add(ctx, handle, PHP_POLL_PROCESS, "child"));
    tell_to_exit(child);
    await_exit(child.pid);
    doubles.exit_lag = 1;
    expect_events(ctx, {"child", PHP_POLL_PROCESS});
    int status = 0;
    assert_true(php_poll_process_handle_status(handle, &status));
    assert_int_equal(status, 7 << 8);
}

static int number_to_take = -1;

static void take_number(void) {
    if (number_to_take >= 0) {
        dup2(STDERR_FILENO, number_to_take);
    }
}

/* Ahead of the library's handler. */
__attribute__((constructor)) static void watch_forks(void) {
    pthread_atfork(NULL, NULL, take_number);
}

TEST(a_child_keeps_the_file_that_took_the_number_of_its_parents_queue, ONCE) {
    const int number = number_to_take = php_poll_get_fd(context_on_double(0));
    IN_CHILD {
        assert_true(is_open(number));
    }
    number_to_take = -1;
}

TEST(a_signal_that_was_raised_in_this_thread_is_reported, ONCE) {
    ctx = context_on_double(0);
    php_poll_handle *handle = own_handle(php_poll_signal_handle_create((int[]){SIGUSR1}, 1));
    expect_ok(php_poll_handle_add(ctx, handle, PHP_POLL_SIGNAL, "signal"));
    raise(SIGUSR1);
    expect_result(wait_for(ctx, MAX_EVENTS, 0), {"signal", PHP_POLL_SIGNAL});
    expect_sleep(ctx);
}

TEST(a_signal_is_reported_before_its_source_has_notified_the_queue, ONCE) {
    ctx = context_on_double(0);
    php_poll_handle *handle = watch_signal(ctx, SIGUSR1, "signal");
    doubles.delays_nested_queues = true;
    send_to_process(SIGUSR1);
    expect_result(wait_for(ctx, MAX_EVENTS, 0), {"signal", PHP_POLL_SIGNAL});
    take_signal(handle, SIGUSR1);
}

TEST(an_exit_is_reported_before_its_source_has_notified_the_queue, ONCE) {
    php_poll_ctx *queue = context_on_double(0);
    const Child child = start_child(7);
    php_poll_handle *handle = own_handle(php_poll_process_handle_create(child.pid, 0));
    expect_ok(php_poll_handle_add(queue, handle, PHP_POLL_PROCESS, "child"));
    expect_no_events(queue);
    doubles.delays_nested_queues = true;
    tell_to_exit(child);
    await_exit(child.pid);
    expect_result(wait_for(queue, 1, 0), {"child", PHP_POLL_PROCESS});
    assert_int_equal(exit_code_in(handle), 7);
}

TEST(a_source_reports_a_signal_that_the_kernel_discards, ONCE) {
    block_signal(SIGWINCH);
    const sigset_t set = set_of(SIGWINCH);
    const int source = php_poll_signal_source_open(&set);
    send_to_process(SIGWINCH);
    assert_false(is_pending(SIGWINCH));
    assert_true(wait_until_readable(source, TEST_TIMEOUT_NS));
    siginfo_t info;
    assert_int_equal(php_poll_signal_source_take(source, &set, &info), SIGWINCH);
    close(source);
}

#ifdef PHP_POLL_USE_OPENBSD_POLL

__attribute__((constructor)) static void imitate_openbsd(void) {
    kernel_under_test = KERNEL_OPENBSD;
    kqueue_system = KQUEUE_OPENBSD;
    signals_have_details = false;
}

#elif defined(PHP_POLL_USE_DARWIN_POLL)

__attribute__((constructor)) static void imitate_macos(void) {
    kernel_under_test = KERNEL_MACOS;
    kqueue_system = KQUEUE_MACOS;
    signals_have_details = false;
}

static void send_user_signal(void *unused) {
    (void)unused;
    kill(getpid(), SIGUSR1);
}

TEST(a_signal_that_is_announced_before_it_is_pending_is_reported, ONCE) {
    ctx = context_on_double(0);
    php_poll_handle *handle = watch_signal(ctx, SIGUSR1, "a");
    doubles.signal_delay_ns = 20 * MILLISECOND;
    run_delayed_in_thread(send_user_signal, NULL);
    expect_signal(ctx, handle, SIGUSR1);
}

static void *wait_for_one_event(void *ctx) {
    php_poll_event event;
    const struct timespec timeout = to_timespec(TEST_TIMEOUT_NS);
    return php_poll_wait(ctx, &event, 1, &timeout) == 1 ? event.data : NULL;
}

TEST(a_signal_that_is_pending_for_the_first_thread_reaches_a_loop_on_another, ONCE) {
    ctx = context_on_double(0);
    php_poll_handle *handle = watch_signal(ctx, SIGUSR1, "a");
    doubles.pends_signals_on_first_thread = true;
    send_user_signal(NULL);
    pthread_t thread;
    void *data = NULL;
    expect_ok(pthread_create(&thread, NULL, wait_for_one_event, ctx));
    expect_ok(pthread_join(thread, &data));
    assert_non_null(data);
    take_signal(handle, SIGUSR1);
    expect_sleep(ctx);
}

TEST(poll_takes_more_than_10240_descriptors, ONCE) {
    enum { FD_COUNT = 10241 };
    IN_CHILD {
        struct rlimit limit;
        expect_ok(getrlimit(RLIMIT_NOFILE, &limit));
        limit.rlim_cur = limit.rlim_max;
        require(limit.rlim_max >= 16384 && setrlimit(RLIMIT_NOFILE, &limit) == 0,
                "a high RLIMIT_NOFILE");
        ctx = own(php_poll_ctx_create(PHP_POLL_BACKEND_POLL, 0), destroy_context);
        const int idle_fd = make_pair().watched;
        for (int index = 0; index < FD_COUNT; ++index) {
            const int fd = fcntl(idle_fd, F_DUPFD, LOW_NUMBERS + index);
            expect_ok(php_poll_add(ctx, fd, PHP_POLL_READ, "idle"));
        }
        watch_readable_pair(ctx, PHP_POLL_READ, "ready");
        expect_events(ctx, {"ready", PHP_POLL_READ});
    }
}

#else

TEST(a_regular_file_is_readable_at_its_end, ONCE) {
    ctx = context_on_double(0);
    const int fd = make_regular_file();
    lseek(fd, 0, SEEK_END);
    expect_ok(watch(ctx, fd, PHP_POLL_READ, "a"));
    expect_events(ctx, {"a", PHP_POLL_READ});
}

#endif
