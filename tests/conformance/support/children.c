/* Forked children, none of which outlives its test. */
#include "internal.h"
#include "posix.h"

#include <stdio.h>
#include <stdlib.h>

/* LeakSanitizer's hook. A child ends in the middle of its test, with everything still owned. */
int __lsan_is_turned_off(void) {
    return forks_deep != 0;
}

static int peek_at(pid_t child, int options) {
    siginfo_t info;
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOWAIT | options);
}

bool is_reaped(pid_t child) {
    return peek_at(child, WNOHANG) != 0 && errno == ECHILD;
}

static void end_child(void *pid) {
    if (!is_reaped(*(pid_t *)pid)) {
        kill(*(pid_t *)pid, SIGKILL);
        waitpid(*(pid_t *)pid, NULL, 0);
    }
}

pid_t fork_child(void) {
    fflush(NULL);
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        ++forks_deep;
        setenv("CMOCKA_TEST_ABORT", "1", 1); /* or a failure would go on with the next test */
        alarm(4 * TEST_TIMEOUT_NS / SECOND);
    } else {
        *(pid_t *)own(allocate_test_memory(sizeof child), end_child) = child;
    }
    return child;
}

/* Not _exit(), which would lose the child's coverage counts. */
void leave_child(void) {
    exit(EXIT_SUCCESS);
}

int wait_status(pid_t child) {
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

void expect_success(pid_t child) {
    const int status = wait_status(child);
    require(!WIFEXITED(status) || WEXITSTATUS(status) != EXIT_SKIPPED, "what its child needs");
    if (status != 0) {
        fail_msg("The child ended with wait status %#x", status);
    }
}

bool enter_child(void) {
    const pid_t child = fork_child();
    if (child != 0) {
        expect_success(child);
    }
    return child == 0;
}

void wait_for_peer(int fd) {
    assert_true(wait_until_readable(fd, TEST_TIMEOUT_NS));
    assert_int_equal(read(fd, &(char){0}, 1), 1);
}

void signal_peer(int fd) {
    assert_int_equal(write(fd, "x", 1), 1);
}

Child start_child(int exit_code) {
    const Pair leash = make_pair();
    const pid_t pid = fork_child();
    if (pid == 0) {
        signal_peer(leash.watched);
        wait_for_peer(leash.watched);
        _exit(exit_code);
    }
    close_fd(leash.watched);
    wait_for_peer(leash.peer);
    return (Child){pid, leash.peer};
}

void tell_to_exit(Child child) {
    signal_peer(child.leash);
}

void await_exit(pid_t child) {
    expect_ok(peek_at(child, 0));
}

pid_t make_zombie(int exit_code) {
    const pid_t child = fork_child();
    if (child == 0) {
        _exit(exit_code);
    }
    await_exit(child);
    return child;
}
