/* Process handles. */
#include "support/additions.h"
#include "support/posix.h"

#ifdef __linux__
#include <sys/syscall.h>
#endif

static void release_child(void *child) {
    tell_to_exit(*(Child *)child);
}

TEST(an_exit_is_reported_once_and_the_child_is_reaped, ANY_LOOP | CHECKED) {
    Child child = start_child(42);
    php_poll_handle *handle = watch_process(ctx, child.pid, 0, "a");
    expect_sleep(ctx);
    assert_false(php_poll_process_handle_status(handle, NULL));
    void *releaser = run_delayed_in_thread(release_child, &child);
    const Result result = next_result(ctx, MAX_EVENTS);
    dispose(releaser);
    expect_result(result, {"a", PHP_POLL_PROCESS});
    assert_int_equal(result.entries[0].fd, -1);
    assert_int_equal(result.entries[0].events, PHP_POLL_PROCESS);
    assert_true(php_poll_process_handle_status(handle, NULL));
    assert_int_equal(exit_code_in(handle), 42);
    assert_true(is_reaped(child.pid));
    assert_int_equal(php_poll_reaped_count(), 0);
    expect_sleep(ctx);
}

TEST(an_exit_from_before_the_handle_is_reported_by_the_next_wait, ANY_LOOP) {
    const pid_t child = make_zombie(255);
    php_poll_handle *handle = watch_process(ctx, child, 0, "a");
    assert_false(php_poll_process_handle_status(handle, NULL));
    assert_false(is_reaped(child));
    expect_result(wait_for(ctx, 1, 0), {"a", PHP_POLL_PROCESS});
    assert_int_equal(exit_code_in(handle), 255);
}

/* Returns the tracer, once the child has exited. */
static Child exit_under_a_tracer(Child child) {
    const Child tracer = start_tracer(child.pid);
    const int source = php_poll_process_source_open(child.pid);
    tell_to_exit(child);
    const bool has_exited = wait_until_readable(source, TEST_TIMEOUT_NS);
    close(source);
    assert_true(has_exited);
    return tracer;
}

static void release_tracer(Child tracer) {
    tell_to_exit(tracer);
    expect_success(tracer.pid);
}

TEST(a_wait_sleeps_while_a_tracer_holds_the_exit_and_then_reports_the_status, ANY_LOOP) {
    const Child child = start_child(7);
    php_poll_handle *handle = watch_process(ctx, child.pid, 0, "a");
    Child tracer = exit_under_a_tracer(child);
    expect_sleep(ctx);
    void *releaser = run_delayed_in_thread(release_child, &tracer);
    const Result result = next_result(ctx, MAX_EVENTS);
    dispose(releaser);
    expect_result(result, {"a", PHP_POLL_PROCESS});
    assert_int_equal(exit_code_in(handle), 7);
    assert_true(is_reaped(child.pid));
    expect_sleep(ctx);
}

TEST(every_context_reports_an_exit_that_a_tracer_held, PLAIN) {
    const Child child = start_child(7);
    php_poll_ctx *contexts[] = {ctx, make_context(), make_context(), make_context()};
    php_poll_handle *handle = watch_process(ctx, child.pid, 0, "a");
    expect_ok(php_poll_handle_add(contexts[1], handle, PHP_POLL_PROCESS, "a"));
    expect_ok(php_poll_handle_add(contexts[2], handle, PHP_POLL_PROCESS, "a"));
    const Child tracer = exit_under_a_tracer(child);
    expect_sleep(contexts[0]);
    expect_sleep(contexts[1]);
    expect_ok(php_poll_handle_add(contexts[3], handle, PHP_POLL_PROCESS, "a"));
    release_tracer(tracer);
    for (size_t index = 0; index < COUNT(contexts); ++index) {
        expect_events(contexts[index], {"a", PHP_POLL_PROCESS});
    }
    assert_int_equal(exit_code_in(handle), 7);
}

TEST(an_exit_that_a_tracer_holds_keeps_its_status_without_a_free_fd, PLAIN) {
    const Child child = start_child(7);
    php_poll_handle *handle = watch_process(ctx, child.pid, 0, "a");
    const Child tracer = exit_under_a_tracer(child);
    void *limit = limit_descriptors(0);
    expect_no_events(ctx);
    release_tracer(tracer);
    expect_events(ctx, {"a", PHP_POLL_PROCESS});
    dispose(limit);
    assert_int_equal(exit_code_in(handle), 7);
}

static int count_open_fds(void) {
    int count = 0;
    for (int fd = 0; fd < LOW_NUMBERS; ++fd) {
        count += is_open(fd);
    }
    return count;
}

TEST(a_handle_holds_no_fd_once_its_watchers_have_reported, PLAIN) {
    php_poll_ctx *other = make_context();
    const pid_t child = make_zombie(1);
    const int initial_count = count_open_fds();
    php_poll_handle *handle = watch_process(ctx, child, 0, "a");
    expect_ok(php_poll_handle_add(other, handle, PHP_POLL_PROCESS, "a"));
    expect_events(ctx, {"a", PHP_POLL_PROCESS});
    expect_events(other, {"a", PHP_POLL_PROCESS});
    assert_int_equal(count_open_fds(), initial_count);

    /* The same holds for a later watcher, whether it reports or is removed first. */
    for (int iteration = 0; iteration < 2; ++iteration) {
        expect_ok(php_poll_handle_remove(other, handle));
        assert_int_equal(count_open_fds(), initial_count);
        expect_ok(php_poll_handle_add(other, handle, PHP_POLL_PROCESS, "a"));
    }
    expect_events(other, {"a", PHP_POLL_PROCESS});
    assert_int_equal(count_open_fds(), initial_count);
    IN_CHILD {
        expect_no_events(ctx);
        expect_no_events(other);
        assert_int_equal(count_open_fds(), initial_count);
    }
}

TEST(a_reported_watcher_is_unaffected_by_the_reuse_of_its_fd, ANY_LOOP) {
    php_poll_handle *handle = watch_process(ctx, make_zombie(1), 0, "a");
    expect_events(ctx, {"a", PHP_POLL_PROCESS});
    watch_readable_pair(ctx, PHP_POLL_READ, "socket");
    expect_ok(php_poll_handle_modify(ctx, handle, PHP_POLL_PROCESS, "b"));
    expect_ok(php_poll_handle_remove(ctx, handle));
    expect_events(ctx, {"socket", PHP_POLL_READ});
}

TEST(every_handle_of_a_child_gets_the_status, ANY_LOOP) {
    const pid_t child = make_zombie(9);
    php_poll_handle *late[] = {make_process_handle(child, 0),
                               make_process_handle(child, PHP_POLL_PROCESS_PEEK)};
    watch_process(ctx, child, 0, "first");
    expect_events(ctx, {"first", PHP_POLL_PROCESS});
    for (size_t index = 0; index < COUNT(late); ++index) {
        assert_false(php_poll_process_handle_status(late[index], NULL));
        expect_ok(php_poll_handle_add(ctx, late[index], PHP_POLL_PROCESS, "late"));
        expect_events(ctx, {"late", PHP_POLL_PROCESS});
        assert_int_equal(exit_code_in(late[index]), 9);
    }
}

TEST(kill_signals_the_process_until_it_is_reaped, ANY_LOOP) {
    const pid_t child = start_child(0).pid;
    php_poll_handle *handle = watch_process(ctx, child, 0, "a");
    expect_ok(php_poll_process_handle_kill(handle, 0));
    expect_errno(php_poll_process_handle_kill(handle, -1), -1, EINVAL);
    expect_no_events(ctx);
    expect_ok(php_poll_process_handle_kill(handle, SIGKILL));
    await_exit(child);
    expect_ok(php_poll_process_handle_kill(handle, SIGKILL));
    expect_events(ctx, {"a", PHP_POLL_PROCESS});
    int status = 0;
    assert_true(php_poll_process_handle_status(handle, &status));
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
    expect_errno(php_poll_process_handle_kill(handle, SIGKILL), -1, ESRCH);
}

TEST(kill_works_through_an_inherited_handle, PLAIN) {
    const pid_t sibling = start_child(0).pid;
    php_poll_handle *handle = make_process_handle(sibling, 0);
    IN_CHILD {
        expect_ok(php_poll_process_handle_kill(handle, SIGKILL));
    }
    assert_int_equal(wait_status(sibling), SIGKILL);
    expect_errno(php_poll_process_handle_kill(handle, SIGKILL), -1, ESRCH);
}

TEST(kill_rejects_other_handles, PLAIN) {
    expect_errno(php_poll_process_handle_kill(NULL, 0), -1, EINVAL);
    expect_errno(php_poll_process_handle_kill(watch_notify(ctx, "a"), 0), -1, EINVAL);
}

TEST(a_new_child_with_the_same_pid_is_neither_killed_nor_awaited, PLAIN) {
    IN_CHILD {
        enter_pid_namespace();
        const pid_t pid = make_zombie(1);
        php_poll_handle *handle = watch_process(ctx, pid, 0, "a");
        wait_status(pid);
        choose_next_pid(pid);
        const Child successor = start_child(2);
        assert_int_equal(successor.pid, pid);
        expect_errno(php_poll_process_handle_kill(handle, SIGKILL), -1, ESRCH);
        expect_events(ctx, {"a", PHP_POLL_PROCESS});
        assert_false(php_poll_process_handle_status(handle, NULL));
        tell_to_exit(successor);
        assert_int_equal(wait_status(pid), 2 << 8);
    }
}

#ifdef __linux__

static void require_pidfds(void) {
    require(php_poll_is_backend_available(PHP_POLL_BACKEND_EPOLL), "pidfds");
}

TEST(a_child_without_an_exit_signal_is_reaped, PLAIN) {
    require_pidfds();
    /* With no flags, clone() is fork() without SIGCHLD, whatever the order of its arguments. */
    const pid_t child = (pid_t)syscall(SYS_clone, 0, 0, 0, 0, 0);
    require(child >= 0 || errno != EINVAL, "clone() without SIGCHLD, which qemu-user rejects");
    if (child == 0) {
        _exit(7);
    }
    php_poll_handle *handle = watch_process(ctx, child, 0, "a");
    expect_ok(waitid(P_PID, (id_t)child, &(siginfo_t){0}, WEXITED | WNOWAIT | __WALL));
    int status = 0;
    assert_int_equal(php_poll_process_exit_probe(child, -1, &status), child);
    expect_events(ctx, {"a", PHP_POLL_PROCESS});
    assert_int_equal(exit_code_in(handle), 7);
    expect_errno(waitpid(child, NULL, WNOHANG | __WALL), -1, ECHILD);
}

TEST(an_inherited_handle_follows_its_process_into_a_new_pid_namespace, ANY_LOOP) {
    require_pidfds();
    const Child child = start_child(0);
    watch_process(ctx, child.pid, 0, "a");
    IN_CHILD {
        enter_pid_namespace();
        expect_sleep(ctx);
        tell_to_exit(child);
        expect_events(ctx, {"a", PHP_POLL_PROCESS});
    }
}

TEST(an_inherited_handle_does_not_follow_its_pid_to_a_new_process, PLAIN) {
    require_pidfds();
    IN_CHILD {
        enter_pid_namespace();
        const Pair control = make_pair();
        const pid_t pid = make_zombie(1);
        php_poll_handle *handle = watch_process(ctx, pid, 0, "a");
        const pid_t worker = fork_child();
        if (worker == 0) {
            wait_for_peer(control.watched);
            expect_errno(php_poll_process_handle_kill(handle, SIGKILL), -1, ESRCH);
            expect_events(ctx, {"a", PHP_POLL_PROCESS});
            leave_child();
        }
        wait_status(pid);
        choose_next_pid(pid);
        assert_int_equal(start_child(2).pid, pid);
        signal_peer(control.peer);
        expect_success(worker);
    }
}

#endif

TEST(a_stop_is_no_exit_and_a_kill_is, ANY_LOOP) {
    const pid_t child = start_child(0).pid;
    php_poll_handle *handle = watch_process(ctx, child, 0, "a");
    expect_ok(kill(child, SIGSTOP));
    expect_ok(waitid(P_PID, (id_t)child, &(siginfo_t){0}, WSTOPPED | WNOWAIT));
    expect_no_events(ctx);
    expect_ok(kill(child, SIGKILL));
    await_exit(child);
    expect_events(ctx, {"a", PHP_POLL_PROCESS});
    int status = 0;
    assert_true(php_poll_process_handle_status(handle, &status));
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

TEST(each_watcher_reports_the_exit_once_with_the_same_status, ANY_LOOP) {
    php_poll_ctx *contexts[] = {make_context(), ctx, make_context()};
    php_poll_handle *handle = watch_process(contexts[0], make_zombie(3), 0, "a");
    expect_ok(php_poll_handle_add(contexts[1], handle, PHP_POLL_PROCESS, "a"));
    expect_events(contexts[0], {"a", PHP_POLL_PROCESS});
    expect_ok(php_poll_handle_add(contexts[2], handle, PHP_POLL_PROCESS | PHP_POLL_ONESHOT, "a"));
    for (size_t index = 1; index < COUNT(contexts); ++index) {
        expect_events(contexts[index], {"a", PHP_POLL_PROCESS});
        expect_ok(php_poll_handle_modify(contexts[index], handle, PHP_POLL_PROCESS, "b"));
        expect_sleep(contexts[index]);
        assert_int_equal(exit_code_in(handle), 3);
    }
    expect_error(ctx, php_poll_handle_add(ctx, handle, PHP_POLL_PROCESS, "c"), PHP_POLL_ERR_EXISTS);
    expect_ok(php_poll_handle_remove(ctx, handle));
    expect_ok(php_poll_handle_add(ctx, handle, PHP_POLL_PROCESS, "new watcher"));
    expect_events(ctx, {"new watcher", PHP_POLL_PROCESS});
}

TEST(peeking_leaves_the_child_for_its_owner, ANY_LOOP) {
    const pid_t child = make_zombie(5);
    php_poll_handle *handle = watch_process(ctx, child, PHP_POLL_PROCESS_PEEK, "a");
    expect_events(ctx, {"a", PHP_POLL_PROCESS});
    expect_sleep(ctx);
    int peeked = 0;
    assert_true(php_poll_process_handle_status(handle, &peeked));
    assert_int_equal(wait_status(child), peeked);
    assert_int_equal(exit_code_in(handle), 5);
}

TEST(only_a_watched_child_is_reaped, ANY_LOOP) {
    const pid_t unknown = make_zombie(1), unwatched = make_zombie(2), removed = make_zombie(3);
    dispose(make_process_handle(unwatched, 0));
    expect_ok(php_poll_handle_remove(ctx, watch_process(ctx, removed, 0, "removed")));
    watch_process(ctx, make_zombie(4), 0, "a");
    expect_events(ctx, {"a", PHP_POLL_PROCESS});
    assert_false(is_reaped(unknown) || is_reaped(unwatched) || is_reaped(removed));
}

static void expect_exit_without_status(php_poll_ctx *ctx, php_poll_handle *handle) {
    expect_events(ctx, {"a", PHP_POLL_PROCESS});
    assert_false(php_poll_process_handle_status(handle, NULL));
    expect_sleep(ctx);
}

TEST(a_child_that_was_reaped_elsewhere_has_no_status, ANY_LOOP) {
    const pid_t child = make_zombie(1);
    php_poll_handle *handle = watch_process(ctx, child, PHP_POLL_PROCESS_RECORD, "a");
    wait_status(child);
    expect_exit_without_status(ctx, handle);
    assert_int_equal(php_poll_reaped_count(), 0);
}

TEST(a_child_that_the_kernel_reaps_has_no_status, ANY_LOOP) {
    set_handler(SIGCHLD, SIG_IGN);
    const Child child = start_child(1);
    php_poll_handle *handle = watch_process(ctx, child.pid, 0, "a");
    tell_to_exit(child);
    expect_exit_without_status(ctx, handle);
}

TEST(a_process_that_is_not_our_child_has_no_status, ANY_LOOP) {
    const Child sibling = start_child(6);
    IN_CHILD {
        php_poll_handle *handle = watch_process(ctx, sibling.pid, 0, "a");
        expect_no_events(ctx);
        tell_to_exit(sibling);
        expect_exit_without_status(ctx, handle);
    }
    assert_int_equal(wait_status(sibling.pid), 6 << 8);
}

TEST(two_handles_for_one_child_both_report, ANY_LOOP) {
    const pid_t child = make_zombie(9);
    php_poll_handle *first = watch_process(ctx, child, PHP_POLL_PROCESS_RECORD, "a");
    php_poll_handle *second = watch_process(ctx, child, PHP_POLL_PROCESS_RECORD, "b");
    expect_events(ctx, {"a", PHP_POLL_PROCESS}, {"b", PHP_POLL_PROCESS});
    assert_int_equal(exit_code_in(first), 9);
    assert_int_equal(exit_code_in(second), 9);
    assert_int_equal(php_poll_reaped_count(), 1);
    php_poll_reaped_forget(child);
}

TEST(an_exit_is_both_a_signal_and_a_process_event, ANY_LOOP) {
    php_poll_handle *signals = watch_signal(ctx, SIGCHLD, "signal");
    php_poll_handle *process = watch_process(ctx, make_zombie(8), 0, "process");
    expect_events(ctx, {"signal", PHP_POLL_SIGNAL}, {"process", PHP_POLL_PROCESS});
    assert_int_equal(php_poll_signal_handle_take(signals, NULL), SIGCHLD);
    assert_int_equal(exit_code_in(process), 8);
}

TEST(reaping_a_child_leaves_its_sigchld_for_a_signal_handle, PLAIN) {
    php_poll_handle *signals = make_signal_handle(SIGCHLD);
    watch_process(ctx, make_zombie(8), 0, "process");
    expect_events(ctx, {"process", PHP_POLL_PROCESS});
    expect_ok(php_poll_handle_add(ctx, signals, PHP_POLL_SIGNAL, "a"));
    expect_signal(ctx, signals, SIGCHLD);
}

TEST(a_child_is_reaped_only_when_its_exit_fits_in_the_result, ANY_LOOP) {
    enum { CHILDREN = 6 };
    pid_t children[CHILDREN];
    for (int index = 0; index < CHILDREN; ++index) {
        children[index] = make_zombie(index);
        watch_process(ctx, children[index], 0, "a");
    }
    for (int reported = 1; reported <= CHILDREN; ++reported) {
        expect_result(next_result(ctx, 1), {"a", PHP_POLL_PROCESS});
        int reaped = 0;
        for (int index = 0; index < CHILDREN; ++index) {
            reaped += is_reaped(children[index]);
        }
        assert_int_equal(reaped, reported);
    }
}

TEST(an_exit_is_heard_among_busy_descriptors, ANY_LOOP) {
    for (int count = 0; count < 100; ++count) {
        watch_readable_pair(ctx, PHP_POLL_READ, "busy");
    }
    php_poll_handle *handle = watch_process(ctx, make_zombie(1), 0, "a");
    for (int wait = 0; wait < 13; ++wait) {
        assert_int_equal(next_result(ctx, 8).count, 8);
    }
    assert_int_equal(exit_code_in(handle), 1);
}

TEST(bad_pids_and_flags_are_refused, ONCE) {
    require_process_handles();
    const uint32_t both = PHP_POLL_PROCESS_RECORD | PHP_POLL_PROCESS_PEEK;
    expect_errno(php_poll_process_handle_create(0, 0), NULL, EINVAL);
    expect_errno(php_poll_process_handle_create(-1, 0), NULL, EINVAL);
    expect_errno(php_poll_process_handle_create(getpid(), both), NULL, EINVAL);
    expect_errno(php_poll_process_handle_create(getpid(), 0x80), NULL, EINVAL);
    expect_errno(php_poll_process_handle_create(INT32_MAX, 0), NULL, ESRCH);
    const pid_t gone = make_zombie(0);
    wait_status(gone);
    expect_errno(php_poll_process_handle_create(gone, PHP_POLL_PROCESS_RECORD), NULL, ESRCH);
}

TEST(a_backend_accepts_process_handles_only_if_it_says_so, PLAIN) {
    if (!php_poll_has_process_source()) {
        assert_false(php_poll_backend_supports_process_handles(backend_under_test()));
        expect_errno(php_poll_process_handle_create(getpid(), 0), NULL, ENOSYS);
        return;
    }
    php_poll_handle *handle = own_handle(php_poll_process_handle_create(getpid(), 0));
    expect_error(ctx, php_poll_handle_add(ctx, handle, PHP_POLL_READ, "a"), PHP_POLL_ERR_INVALID);
    if (php_poll_backend_supports_process_handles(backend_under_test())) {
        expect_ok(php_poll_handle_add(ctx, handle, PHP_POLL_PROCESS, "a"));
    } else {
        expect_error(ctx, php_poll_handle_add(ctx, handle, PHP_POLL_PROCESS, "a"),
                     PHP_POLL_ERR_NOSUPPORT);
    }
}
