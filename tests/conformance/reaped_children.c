/* The registry of reaped children, and pids that go to a new process. */
#include "support/additions.h"
#include "support/posix.h"

#include <sys/resource.h>

static php_poll_handle *reap(php_poll_ctx *ctx, pid_t child) {
    php_poll_handle *handle = watch_process(ctx, child, PHP_POLL_PROCESS_RECORD, "a");
    expect_events(ctx, {"a", PHP_POLL_PROCESS});
    return handle;
}

static pid_t record_exit(php_poll_ctx *ctx, int exit_code) {
    const pid_t child = make_zombie(exit_code);
    reap(ctx, child);
    return child;
}

static void expect_to_wait_for(pid_t selector, pid_t child, int exit_code) {
    int status = -1;
    assert_int_equal(php_poll_waitpid(selector, &status, 0), child);
    assert_true(WIFEXITED(status));
    assert_int_equal(WEXITSTATUS(status), exit_code);
}

TEST(a_recorded_child_can_be_waited_for_once_even_after_its_handle, PLAIN) {
    const pid_t child = make_zombie(4);
    dispose(reap(ctx, child));
    dispose(ctx);
    assert_true(is_reaped(child));
    assert_int_equal(php_poll_reaped_count(), 1);
    expect_to_wait_for(child, child, 4);
    assert_int_equal(php_poll_reaped_count(), 0);
    expect_errno(php_poll_waitpid(child, NULL, WNOHANG), -1, ECHILD);
}

TEST(waiting_for_any_child_takes_the_records_oldest_first_and_then_the_kernel_s, PLAIN) {
    const pid_t unrecorded = make_zombie(3), later = make_zombie(2);
    const pid_t earlier = record_exit(ctx, 1);
    reap(ctx, later);
    expect_to_wait_for(-1, earlier, 1);
    expect_to_wait_for(-1, later, 2);
    expect_to_wait_for(-1, unrecorded, 3);
    expect_errno(php_poll_waitpid(-1, NULL, 0), -1, ECHILD);
}

TEST(waiting_for_a_running_child_is_waitpid, PLAIN) {
    const pid_t recorded = record_exit(ctx, 1);
    const Child running = start_child(2);
    assert_int_equal(php_poll_waitpid(running.pid, NULL, WNOHANG), 0);
    expect_ok(kill(running.pid, SIGSTOP));
    int status = 0;
    assert_int_equal(php_poll_waitpid(running.pid, &status, WUNTRACED), running.pid);
    assert_true(WIFSTOPPED(status));
    expect_ok(kill(running.pid, SIGCONT));
    tell_to_exit(running);
    expect_to_wait_for(running.pid, running.pid, 2);
    assert_int_equal(php_poll_waitpid(recorded, NULL, WNOHANG), recorded);
}

TEST(records_are_selected_by_process_group, PLAIN) {
    const Child leader = start_child(1);
    expect_ok(setpgid(leader.pid, leader.pid));
    tell_to_exit(leader);
    await_exit(leader.pid);
    reap(ctx, leader.pid);
    const pid_t ours = record_exit(ctx, 2), ours_too = record_exit(ctx, 3);
    assert_int_equal(php_poll_reaped_take(-INT32_MAX, NULL, NULL), 0);
    assert_int_equal(php_poll_reaped_take(INT32_MIN, NULL, NULL), 0);
    expect_to_wait_for(0, ours, 2);
    expect_to_wait_for(getpgrp() > 1 ? -getpgrp() : 0, ours_too, 3);
    assert_int_equal(php_poll_reaped_take(0, NULL, NULL), 0);
    expect_to_wait_for(-leader.pid, leader.pid, 1);
}

TEST(taking_a_record_gives_the_usage_and_never_asks_the_kernel, PLAIN) {
    const pid_t unrecorded = make_zombie(0), child = fork_child();
    if (child == 0) {
        while (thread_cpu_time() < 20 * MILLISECOND) {
        }
        _exit(6);
    }
    await_exit(child);
    reap(ctx, child);
    int status = 0;
    struct rusage usage = {0};
    assert_int_equal(php_poll_reaped_take(unrecorded, &status, &usage), 0);
    assert_int_equal(php_poll_reaped_take(-1, &status, &usage), child);
    assert_int_equal(WEXITSTATUS(status), 6);
    assert_true(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec > 0);
    assert_int_equal(php_poll_reaped_take(-1, NULL, NULL), 0);
}

TEST(peeking_at_a_record_leaves_it_in_place, PLAIN) {
    assert_int_equal(php_poll_reaped_peek(-1, NULL, NULL), 0);
    const pid_t earlier = record_exit(ctx, 1), later = record_exit(ctx, 2);
    int status = 0;
    assert_int_equal(php_poll_reaped_peek(-1, NULL, NULL), earlier);
    assert_int_equal(php_poll_reaped_peek(later, &status, &(struct rusage){0}), later);
    assert_int_equal(WEXITSTATUS(status), 2);
    expect_to_wait_for(-1, earlier, 1);
    expect_to_wait_for(-1, later, 2);
}

TEST(records_can_be_forgotten_singly_or_all, PLAIN) {
    const pid_t first = record_exit(ctx, 1);
    record_exit(ctx, 2);
    record_exit(ctx, 3);
    php_poll_reaped_forget(getpid());
    php_poll_reaped_forget(0);
    assert_int_equal(php_poll_reaped_count(), 3);
    php_poll_reaped_forget(first);
    assert_int_equal(php_poll_reaped_count(), 2);
    assert_int_equal(php_poll_reaped_take(first, NULL, NULL), 0);
    php_poll_reaped_forget(-1);
    assert_int_equal(php_poll_reaped_count(), 0);
}

TEST(a_status_is_recorded_with_no_memory_to_spare, PLAIN) {
    const pid_t child = make_zombie(7);
    watch_process(ctx, child, PHP_POLL_PROCESS_RECORD, "a");
    limit_allocations(0);
    expect_events(ctx, {"a", PHP_POLL_PROCESS});
    expect_to_wait_for(child, child, 7);
}

TEST(a_forked_child_starts_with_no_records, PLAIN) {
    const pid_t child = record_exit(ctx, 1);
    IN_CHILD {
        assert_int_equal(php_poll_reaped_count(), 0);
        expect_errno(php_poll_waitpid(child, NULL, 0), -1, ECHILD);
    }
    expect_to_wait_for(child, child, 1);
}

static void wait_for_anyone(void *found) {
    *(pid_t *)found = php_poll_waitpid(*(pid_t *)found, NULL, 0);
}

TEST(a_thread_that_is_already_waiting_gets_the_child_whoever_reaps_it, PLAIN) {
    for (int round = 0; round < 10; ++round) {
        const Child child = start_child(0);
        pid_t *found = allocate_test_memory(sizeof *found);
        *found = child.pid;
        watch_process(ctx, child.pid, PHP_POLL_PROCESS_RECORD, "a");
        void *waiter = start_thread(wait_for_anyone, found);
        tell_to_exit(child);
        expect_events(ctx, {"a", PHP_POLL_PROCESS});
        dispose(waiter);
        assert_int_equal(*found, child.pid);
    }
}

static pid_t make_zombie_with_pid(pid_t pid, int exit_code) {
    choose_next_pid(pid);
    assert_int_equal(make_zombie(exit_code), pid);
    return pid;
}

TEST(an_old_handle_leaves_the_pid_s_new_owner_alone, PLAIN) {
    IN_CHILD {
        enter_pid_namespace();
        const pid_t pid = make_zombie(1);
        php_poll_handle *old = reap(ctx, pid);
        make_zombie_with_pid(pid, 2);
        php_poll_ctx *other = make_context();
        expect_ok(php_poll_handle_add(other, old, PHP_POLL_PROCESS, "old"));
        expect_events(other, {"old", PHP_POLL_PROCESS});
        assert_int_equal(exit_code_in(old), 1);
        assert_false(is_reaped(pid));
    }
}

TEST(a_record_never_answers_for_the_pid_s_new_owner, PLAIN) {
    IN_CHILD {
        enter_pid_namespace();
        const pid_t pid = record_exit(ctx, 1);
        assert_int_equal(php_poll_reaped_peek(make_zombie_with_pid(pid, 2), NULL, NULL), 0);
        expect_to_wait_for(pid, pid, 2);
        expect_errno(php_poll_waitpid(pid, NULL, 0), -1, ECHILD);

        reap(ctx, make_zombie_with_pid(pid, 3));
        reap(ctx, make_zombie_with_pid(pid, 4));
        assert_int_equal(php_poll_reaped_count(), 1);
        expect_to_wait_for(pid, pid, 4);
    }
}

TEST(a_late_handle_neither_reaps_the_pid_s_new_owner_nor_takes_its_status, PLAIN) {
    require(backend_under_test() != PHP_POLL_BACKEND_KQUEUE, "a source that outlasts the pid");
    IN_CHILD {
        enter_pid_namespace();
        const pid_t pid = make_zombie(1);
        php_poll_handle *late[] = {make_process_handle(pid, 0), make_process_handle(pid, 0)};
        wait_status(pid);
        make_zombie_with_pid(pid, 2);
        for (size_t index = 0; index < COUNT(late); ++index) {
            expect_ok(php_poll_handle_add(ctx, late[index], PHP_POLL_PROCESS, "late"));
            expect_events(ctx, {"late", PHP_POLL_PROCESS});
            assert_false(php_poll_process_handle_status(late[index], NULL));
            if (index == 0) {
                assert_int_equal(exit_code_in(reap(ctx, pid)), 2);
            }
        }
    }
}

TEST(an_inherited_handle_does_not_reap_a_new_child_that_has_its_pid, PLAIN) {
    IN_CHILD {
        enter_pid_namespace();
        const Pair control = make_pair();
        const pid_t pid = make_zombie(1);
        php_poll_handle *inherited = watch_process(ctx, pid, 0, "a");
        const pid_t worker = fork_child();
        if (worker == 0) {
            wait_for_peer(control.watched);
            make_zombie_with_pid(pid, 2);
            expect_events(ctx, {"a", PHP_POLL_PROCESS});
            assert_false(php_poll_process_handle_status(inherited, NULL) || is_reaped(pid));
            leave_child();
        }
        wait_status(pid);
        signal_peer(control.peer);
        expect_success(worker);
    }
}
