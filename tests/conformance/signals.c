/* Signal handles: which signals they take, and how deliveries are reported. */
#include "support/additions.h"
#include "support/posix.h"

#include <sys/time.h>

TEST(a_signal_is_reported_once_and_recorded_with_its_sender, ANY_LOOP | CHECKED) {
    php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
    expect_sleep(ctx);
    send_to_process(SIGTERM);
    assert_int_equal(php_poll_signal_handle_take(handle, NULL), 0);
    const Result result = next_result(ctx, MAX_EVENTS);
    expect_result(result, {"a", PHP_POLL_SIGNAL});
    assert_int_equal(result.entries[0].fd, -1);
    assert_int_equal(result.entries[0].events, PHP_POLL_SIGNAL);
    expect_sleep(ctx);

    php_poll_signal_info info;
    assert_int_equal(php_poll_signal_handle_take(handle, &info), SIGTERM);
    assert_int_equal(info.signo, SIGTERM);
    if (signals_have_details) {
        assert_int_equal(info.code, SI_USER);
        assert_int_equal(info.pid, getpid());
        assert_int_equal(info.uid, getuid());
    }
    assert_int_equal(php_poll_signal_handle_take(handle, &info), 0);
}

TEST(a_signal_from_another_process_wakes_a_sleeping_wait, ANY_LOOP | CHECKED) {
    php_poll_handle *handle = watch_signal(ctx, SIGHUP, "a");
    const pid_t sender = fork_child();
    if (sender == 0) {
        pause_for(5 * MILLISECOND);
        expect_ok(kill(getppid(), SIGHUP));
        leave_child();
    }
    expect_signal(ctx, handle, SIGHUP);
    expect_success(sender);
}

TEST(a_signal_from_before_the_add_is_reported, ANY_LOOP) {
    block_signal(SIGUSR1);
    require_signal_handles();
    send_to_process(SIGUSR1);
    php_poll_handle *handle = watch_signal(ctx, SIGUSR1, "a");
    expect_signal(ctx, handle, SIGUSR1);
    expect_ok(php_poll_handle_remove(ctx, handle));
    send_to_process(SIGUSR1);
    expect_sleep(ctx);
    expect_ok(php_poll_handle_add(ctx, handle, PHP_POLL_SIGNAL, "a"));
    expect_signal(ctx, handle, SIGUSR1);
}

TEST(deliveries_are_taken_oldest_first, ANY_LOOP) {
    require_signal_handles();
    const int listed[] = {SIGUSR1, SIGINT, SIGUSR2, SIGUSR1};
    const int sent[] = {SIGUSR2, SIGINT, SIGUSR1, SIGUSR2, SIGINT};
    php_poll_handle *handle = php_poll_signal_handle_create(listed, COUNT(listed));
    watch_handle(ctx, handle, PHP_POLL_SIGNAL, "a");
    for (size_t index = 0; index < COUNT(sent); ++index) {
        send_to_process(sent[index]);
        expect_events(ctx, {"a", PHP_POLL_SIGNAL});
    }
    expect_ok(php_poll_handle_remove(ctx, handle));
    for (size_t index = 0; index < COUNT(sent); ++index) {
        assert_int_equal(php_poll_signal_handle_take(handle, NULL), sent[index]);
    }
}

TEST(signals_that_arrive_together_share_one_entry, ANY_LOOP) {
    require_signal_handles();
    php_poll_handle *handle = php_poll_signal_handle_create((int[]){SIGUSR1, SIGUSR2}, 2);
    watch_handle(ctx, handle, PHP_POLL_SIGNAL, "a");
    send_to_process(SIGUSR1);
    send_to_process(SIGUSR2);
    expect_events(ctx, {"a", PHP_POLL_SIGNAL});
    const int first = php_poll_signal_handle_take(handle, NULL);
    assert_int_equal(first + php_poll_signal_handle_take(handle, NULL), SIGUSR1 + SIGUSR2);
    expect_no_events(ctx);
}

TEST(handles_for_different_signals_hear_only_their_own, ANY_LOOP) {
    watch_signal(ctx, SIGUSR1, "other");
    php_poll_handle *handle = watch_signal(ctx, SIGUSR2, "a");
    send_to_process(SIGUSR2);
    expect_signal(ctx, handle, SIGUSR2);
}

TEST(one_of_several_handles_gets_each_delivery, ANY_LOOP) {
    php_poll_handle *first = watch_signal(ctx, SIGUSR1, "either");
    php_poll_handle *second = watch_signal(ctx, SIGUSR1, "either");
    send_to_process(SIGUSR1);
    expect_events(ctx, {"either", PHP_POLL_SIGNAL});
    const int taken = php_poll_signal_handle_take(first, NULL);
    assert_int_equal(taken + php_poll_signal_handle_take(second, NULL), SIGUSR1);
    expect_sleep(ctx);
}

TEST(one_of_several_contexts_reports_each_delivery, ANY_LOOP) {
    php_poll_ctx *other = make_context();
    php_poll_handle *handle = watch_signal(ctx, SIGUSR1, "a");
    expect_ok(php_poll_handle_add(other, handle, PHP_POLL_SIGNAL, "a"));
    send_to_process(SIGUSR1);
    expect_signal(other, handle, SIGUSR1);
    expect_sleep(ctx);
}

TEST(a_one_shot_signal_watcher_loses_nothing_while_it_is_silent, ANY_LOOP) {
    const uint32_t once = PHP_POLL_SIGNAL | PHP_POLL_ONESHOT;
    php_poll_handle *handle = make_signal_handle(SIGUSR1);
    expect_ok(php_poll_handle_add(ctx, handle, once, "a"));
    send_to_process(SIGUSR1);
    expect_signal(ctx, handle, SIGUSR1);
    send_to_process(SIGUSR1);
    expect_sleep(ctx);
    expect_ok(php_poll_handle_modify(ctx, handle, once, "a"));
    expect_signal(ctx, handle, SIGUSR1);
}

TEST(a_child_s_exit_is_recorded_with_its_status, ANY_LOOP) {
    require(signals_have_details, "sigtimedwait()");
    php_poll_handle *handle = watch_signal(ctx, SIGCHLD, "a");
    const pid_t child = make_zombie(7);
    const php_poll_signal_info info = expect_signal(ctx, handle, SIGCHLD);
    assert_int_equal(info.code, CLD_EXITED);
    assert_int_equal(info.pid, child);
    assert_int_equal(info.status, 7);
    assert_int_equal(wait_status(child), 7 << 8);
}

/* qemu-user does not pass the flag on. */
static bool has_no_child_wait(void) {
    set_handler(SIGCHLD, count_signal);
    struct sigaction action = {.sa_flags = SA_NOCLDWAIT | SA_RESTART};
    action.sa_handler = count_signal;
    expect_ok(sigaction(SIGCHLD, &action, NULL));
    const Child child = start_child(0);
    tell_to_exit(child);
    return waitpid(child.pid, NULL, 0) < 0;
}

TEST(a_program_that_wants_no_zombies_gets_none, ANY_LOOP) {
    require(has_no_child_wait(), "SA_NOCLDWAIT");
    set_handler(SIGCHLD, SIG_IGN);
    watch_signal(ctx, SIGCHLD, "a");
    const Child child = start_child(0);
    tell_to_exit(child);
    expect_errno(waitpid(child.pid, NULL, 0), -1, ECHILD);
}

TEST(a_broken_pipe_is_a_signal_like_any_other, ANY_LOOP) {
    php_poll_handle *handle = watch_signal(ctx, SIGPIPE, "a");
    const Pair ends = make_pipe();
    close_fd(ends.watched);
    expect_errno(write(ends.peer, "x", 1), -1, EPIPE);
    expect_signal(ctx, handle, SIGPIPE);
}

TEST(an_alarm_is_a_signal_like_any_other, ANY_LOOP) {
    php_poll_handle *handle = watch_signal(ctx, SIGALRM, "a");
    expect_ok(setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 2000}, NULL));
    expect_signal(ctx, handle, SIGALRM);
}

TEST(ignored_and_job_control_signals_are_reported, ANY_LOOP) {
    const int signals[] = {SIGHUP, SIGWINCH, SIGTSTP, SIGCONT};
    set_handler(SIGHUP, SIG_IGN);
    for (size_t index = 0; index < COUNT(signals); ++index) {
        php_poll_handle *handle = watch_signal(ctx, signals[index], "a");
        send_to_process(signals[index]);
        expect_signal(ctx, handle, signals[index]);
    }
}

TEST(signals_that_cannot_be_watched_are_refused, ONCE) {
    require_signal_handles();
    const int refused[] = {SIGKILL,  SIGSTOP, SIGSEGV, SIGBUS, SIGFPE, SIGILL, 0, -1, 1000,
#ifdef __linux__
                           32, /* the first real-time signal, which every C library keeps */
#endif
                           INT32_MAX};
    for (size_t index = 0; index < COUNT(refused); ++index) {
        const int signals[] = {SIGUSR1, refused[index]};
        expect_errno(php_poll_signal_handle_create(signals, 2), NULL, EINVAL);
        assert_false(is_blocked(SIGUSR1));
    }
    expect_errno(php_poll_signal_handle_create((int[]){SIGUSR1}, 0), NULL, EINVAL);
    expect_errno(php_poll_signal_handle_create(NULL, 1), NULL, EINVAL);
}

TEST(a_backend_accepts_signal_handles_only_if_it_says_so, PLAIN) {
    const int signo = SIGUSR1;
    if (php_poll_backend_supports_signal_handles(backend_under_test())) {
        php_poll_handle *handle = make_signal_handle(signo);
        expect_error(ctx, php_poll_handle_add(ctx, handle, PHP_POLL_READ, "a"),
                     PHP_POLL_ERR_INVALID);
    } else if (php_poll_has_signal_source()) {
        php_poll_handle *handle = own_handle(php_poll_signal_handle_create(&signo, 1));
        expect_error(ctx, php_poll_handle_add(ctx, handle, PHP_POLL_SIGNAL, "a"),
                     PHP_POLL_ERR_NOSUPPORT);
    } else {
        expect_errno(php_poll_signal_handle_create(&signo, 1), NULL, ENOSYS);
    }
}

TEST(a_signal_is_heard_among_busy_descriptors, ANY_LOOP) {
    php_poll_handle *handle = watch_signal(ctx, SIGUSR1, "a");
    for (int count = 0; count < 20; ++count) {
        watch_readable_pair(ctx, PHP_POLL_READ, "busy");
    }
    send_to_process(SIGUSR1);
    for (int wait = 0; wait < 6; ++wait) {
        /* On kqueue, both fds of the handle may be ready, and they give one entry. */
        assert_in_range(next_result(ctx, 4).count, 3, 4);
    }
    assert_int_equal(php_poll_signal_handle_take(handle, NULL), SIGUSR1);
}

TEST(a_caught_signal_goes_to_the_handle_that_is_waited_on, ANY_LOOP) {
    php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
    php_poll_ctx *idle_context = make_context();
    watch_signal(idle_context, SIGTERM, "idle");
    php_poll_signal_launch_begin();
    send_to_process(SIGTERM);
    php_poll_signal_launch_end();
    expect_signal(ctx, handle, SIGTERM);
    expect_no_events(idle_context);
}

TEST(a_one_shot_watcher_is_disarmed_for_caught_and_for_pending_signals, ANY_LOOP) {
    const uint32_t events = PHP_POLL_SIGNAL | PHP_POLL_ONESHOT;
    php_poll_handle *handle = make_signal_handle(SIGUSR1);
    expect_ok(php_poll_handle_add(ctx, handle, events, "a"));
    send_to_process(SIGUSR1);
    for (int round = 0; round < 4; ++round) {
        expect_signal(ctx, handle, SIGUSR1);
        (round < 2 ? unblock_signal : block_signal)(SIGUSR1);
        send_to_process(SIGUSR1);
        expect_sleep(ctx);
        expect_ok(php_poll_handle_modify(ctx, handle, events, "a"));
    }
    assert_int_equal(php_poll_get_suitable_max_events(ctx), 1);
}

/* Linux allows 500 wakeup paths through a nested epoll instance. */
TEST(more_than_500_contexts_can_watch_one_signal_handle, PLAIN) {
    enum { CONTEXT_COUNT = 600 };
#ifdef __linux__
    require(backend_under_test() != PHP_POLL_BACKEND_KQUEUE, "a kqueue that is not built on epoll");
#endif
    require(highest_number() > CONTEXT_COUNT + LOW_NUMBERS / 2, "more file descriptors");
    php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
    php_poll_ctx **contexts = allocate_test_memory(CONTEXT_COUNT * sizeof *contexts);
    int added_count = 0;
    for (int index = 0; index < CONTEXT_COUNT; ++index) {
        contexts[index] = php_poll_ctx_create(backend_under_test(), 0);
        added_count += php_poll_handle_add(contexts[index], handle, PHP_POLL_SIGNAL, NULL) == 0;
    }
    for (int index = 0; index < CONTEXT_COUNT; ++index) {
        php_poll_destroy(contexts[index]);
    }
    assert_int_equal(added_count, CONTEXT_COUNT);
}

TEST(the_fallback_handler_preserves_errno, ONCE) {
    require_signal_handles();
    IN_CHILD {
        make_signal_handle(SIGTERM);
        unblock_signal(SIGTERM);
        /* The handler's write() to the handle's fd then fails with EBADF. */
        for (int fd = STDERR_FILENO + 1; fd < LOW_NUMBERS; ++fd) {
            close(fd);
        }
        errno = EDOM;
        raise(SIGTERM);
        _exit(errno == EDOM ? 0 : 1);
    }
}

static void count_visit(const php_poll_watcher_info *info, void *count) {
    *(int *)count += info->events == PHP_POLL_SIGNAL ? 1 : 100;
}

TEST(a_signal_watcher_is_visited_once, PLAIN) {
    watch_signal(ctx, SIGTERM, "a");
    int count = 0;
    expect_ok(php_poll_visit(ctx, count_visit, &count));
    assert_int_equal(count, 1);
}
