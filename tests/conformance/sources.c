/* The bare descriptors behind signal and process handles. */
#include "support/additions.h"
#include "support/posix.h"

static void end_source(void *fd) {
    close(*(int *)fd);
}

static int own_source(int fd) {
    assert_true(fd >= 0);
    assert_int_equal(fcntl(fd, F_GETFD), FD_CLOEXEC);
    return *(int *)own(allocate_test_memory(sizeof fd), end_source) = fd;
}

static int watch_process_source(php_poll_ctx *ctx, pid_t pid) {
    require(php_poll_has_process_source(), "process sources");
    const int fd = own_source(php_poll_process_source_open(pid));
    expect_ok(php_poll_add(ctx, fd, PHP_POLL_READ, "source"));
    return fd;
}

static int watch_signal_source(php_poll_ctx *ctx, const sigset_t *set) {
    require(php_poll_has_signal_source(), "signal sources");
    const int fd = own_source(php_poll_signal_source_open(set));
    expect_ok(php_poll_add(ctx, fd, PHP_POLL_READ, "source"));
    return fd;
}

TEST(a_process_source_turns_readable_at_the_exit_and_reaps_nothing, PLAIN) {
    const Child child = start_child(11);
    const int fd = watch_process_source(ctx, child.pid);
    int status = -1;
    expect_no_events(ctx);
    assert_int_equal(php_poll_process_exit_probe(child.pid, fd, &status), 0);
    tell_to_exit(child);
    expect_at_least(ctx, "source", PHP_POLL_READ);
    await_exit(child.pid); /* kqueue can be early */
    assert_int_equal(php_poll_process_exit_probe(child.pid, fd, &status), child.pid);
    assert_int_equal(wait_status(child.pid), status);
    expect_errno(php_poll_process_exit_probe(child.pid, fd, &status), -1, ECHILD);
    expect_errno(php_poll_process_source_open(child.pid), -1, ESRCH);
}

TEST(the_source_of_a_zombie_is_readable_at_once, PLAIN) {
    watch_process_source(ctx, make_zombie(0));
    expect_at_least(ctx, "source", PHP_POLL_READ);
}

TEST(the_probe_needs_no_source_and_gives_waitpid_s_status, ONCE) {
    const pid_t child = start_child(0).pid;
    int status = -1;
    expect_ok(kill(child, SIGSTOP));
    assert_int_equal(php_poll_process_exit_probe(child, -1, &status), 0);
    expect_ok(kill(child, SIGKILL));
    await_exit(child);
    assert_int_equal(php_poll_process_exit_probe(child, -1, &status), child);
    assert_int_equal(wait_status(child), status);
}

TEST(the_probe_refuses_what_is_not_one_child, ONCE) {
    int status = 0;
    const pid_t child = make_zombie(0);
    expect_errno(php_poll_process_exit_probe(getpid(), -1, &status), -1, ECHILD);
    expect_errno(php_poll_process_exit_probe(0, -1, &status), -1, EINVAL);
    expect_errno(php_poll_process_exit_probe(-1, -1, &status), -1, EINVAL);
    expect_errno(php_poll_process_exit_probe(child, -1, NULL), -1, EINVAL);
    assert_int_equal(php_poll_process_source_open(0), -1);
    assert_int_equal(php_poll_process_source_open(-1), -1);
}

TEST(a_signal_source_is_readable_while_a_member_is_pending, PLAIN) {
    require(php_poll_has_signal_source(), "signal sources"); /* a skip would unblock them */
    sigset_t set = set_of(SIGUSR1);
    sigaddset(&set, SIGUSR2);
    block_signal(SIGUSR1);
    block_signal(SIGUSR2);
    block_signal(SIGHUP);
    send_to_process(SIGUSR1);
    const int fd = watch_signal_source(ctx, &set);
    send_to_process(SIGUSR2);
    send_to_process(SIGHUP);

    siginfo_t info;
    expect_events(ctx, {"source", PHP_POLL_READ});
    const int first = php_poll_signal_source_take(fd, &set, &info);
    assert_int_equal(info.si_signo, first);
    expect_events(ctx, {"source", PHP_POLL_READ});
    assert_int_equal(first + php_poll_signal_source_take(fd, &set, NULL), SIGUSR1 + SIGUSR2);
    assert_int_equal(php_poll_signal_source_take(fd, &set, &info), 0);
    expect_no_events(ctx);
}

TEST(a_signal_source_blocks_nothing, PLAIN) {
    const sigset_t set = set_of(SIGUSR1);
    const uint64_t before = signal_state();
    watch_signal_source(ctx, &set);
    assert_int_equal(signal_state(), before);
}

#ifdef SIGRTMIN
TEST(a_signal_source_keeps_the_sender_and_the_value, PLAIN) {
    require(signals_have_details, "sigtimedwait()");
    const sigset_t set = set_of(SIGRTMIN);
    const int fd = watch_signal_source(ctx, &set);
    block_signal(SIGRTMIN);
    expect_ok(sigqueue(getpid(), SIGRTMIN, (union sigval){.sival_ptr = ctx}));
    siginfo_t info;
    assert_int_equal(php_poll_signal_source_take(fd, &set, &info), SIGRTMIN);
    assert_int_equal(info.si_code, SI_QUEUE);
    assert_int_equal(info.si_pid, getpid());
    assert_ptr_equal(info.si_value.sival_ptr, ctx);
}
#endif

TEST(a_pending_signal_can_be_taken_without_a_source, ONCE) {
    const sigset_t set = set_of(SIGUSR1), other = set_of(SIGUSR2);
    siginfo_t info;
    block_signal(SIGUSR1);
    assert_int_equal(php_poll_signal_take_pending(&set, &info), 0);
    raise(SIGUSR1);
    assert_int_equal(php_poll_signal_take_pending(&other, &info), 0);
    assert_int_equal(php_poll_signal_take_pending(&set, &info), SIGUSR1);
    assert_int_equal(info.si_signo, SIGUSR1);
    raise(SIGUSR1);
    assert_int_equal(php_poll_signal_source_take(-1, &set, NULL), SIGUSR1);
    assert_false(is_pending(SIGUSR1));
}

TEST(signal_sources_refuse_a_null_set, ONCE) {
    expect_errno(php_poll_signal_source_open(NULL), -1, EINVAL);
    assert_int_equal(php_poll_signal_source_take(-1, NULL, NULL), 0);
    assert_int_equal(php_poll_signal_take_pending(NULL, NULL), 0);
}
