/* Closed standard streams, thread cancellation, job control, and fork() in a signal handler. */
#include "support/additions.h"
#include "support/posix.h"

#include <stdio.h>
#include <sys/time.h>

TEST(library_fds_are_never_standard_streams, PLAIN) {
    const pid_t watched_child = start_child(0).pid;
    IN_CHILD {
        const int saved_stderr = duplicate(STDERR_FILENO);
        for (int fd = 0; fd <= STDERR_FILENO; ++fd) {
            close(fd);
        }
        php_poll_get_fd(make_context());
        own_handle(php_poll_notify_handle_create());
        if (php_poll_backend_supports_signal_handles(backend_under_test())) {
            make_signal_handle(SIGUSR1);
            make_process_handle(watched_child, 0);
        }
        const bool is_any_open = is_open(0) || is_open(1) || is_open(2);
        for (int fd = 0; fd <= STDERR_FILENO; ++fd) {
            dup2(saved_stderr, fd);
        }
        assert_false(is_any_open);
    }
}

typedef struct BlockedWait {
    php_poll_ctx *ctx;
    const struct timespec *timeout;
    Pair started;
} BlockedWait;

static void *wait_once(void *arg) {
    const BlockedWait *wait = arg;
    php_poll_event event;
    make_readable(wait->started);
    php_poll_wait(wait->ctx, &event, 1, wait->timeout);
    return NULL;
}

TEST(a_blocked_wait_can_be_cancelled, PLAIN) {
    const struct timespec timeout = to_timespec(TEST_TIMEOUT_NS);
    watch_notify(ctx, "idle");
    BlockedWait wait = {ctx, &timeout, make_pair()};
    pthread_t thread;
    expect_ok(pthread_create(&thread, NULL, wait_once, &wait));
    assert_true(wait_until_readable(wait.started.watched, TEST_TIMEOUT_NS));
    pause_for(20 * MILLISECOND); /* makes it likely that the cancellation finds it blocked */
    expect_ok(pthread_cancel(thread));
    void *result = NULL;
    expect_ok(pthread_join(thread, &result));
    assert_ptr_equal(result, PTHREAD_CANCELED);
}

static void *wait_while_cancelled(void *ctx) {
    php_poll_event event;
    pthread_cancel(pthread_self());
    php_poll_wait(ctx, &event, 1, NULL);
    return NULL;
}

TEST(a_wait_that_need_not_block_can_be_cancelled, PLAIN) {
    watch_readable_pair(ctx, PHP_POLL_READ, "a");
    pthread_t thread;
    expect_ok(pthread_create(&thread, NULL, wait_while_cancelled, ctx));
    void *result = NULL;
    expect_ok(pthread_join(thread, &result));
    assert_ptr_equal(result, PTHREAD_CANCELED);
}

static void *notify_while_cancelled(void *handle) {
    pthread_cancel(pthread_self());
    php_poll_notify(handle);
    return NULL;
}

TEST(a_cancelled_notifier_still_wakes_the_loop, PLAIN) {
    const int pollable_fd = descriptor_of(ctx);
    php_poll_handle *notify = watch_notify(ctx, "a");
    pthread_t thread;
    expect_ok(pthread_create(&thread, NULL, notify_while_cancelled, notify));
    expect_ok(pthread_join(thread, NULL));
    assert_true(wait_until_readable(pollable_fd, TEST_TIMEOUT_NS));
}

static void wait_until_asleep(pid_t pid) {
    char path[32];
    snprintf(path, sizeof path, "/proc/%d/stat", (int)pid);
    const uint64_t deadline = clock_now() + TEST_TIMEOUT_NS;
    for (char state = 0; state != 'S'; pause_for(MILLISECOND)) {
        char text[128] = {0};
        const int fd = open(path, O_RDONLY);
        assert_true(fd >= 0 && read(fd, text, sizeof text - 1) > 0 && close(fd) == 0);
        assert_int_equal(sscanf(text, "%*s %*s %c", &state), 1);
        assert_true(clock_now() < deadline);
    }
}

/* The timer falls due while the child is stopped, so the child must not sleep again before it
 * has reported the timer. */
TEST(time_spent_stopped_counts_towards_a_timer, PLAIN | CHECKED) {
    require_real_kernel();
    require(access("/proc/self/stat", R_OK) == 0, "Linux's /proc");
    const uint64_t delay = 200 * MILLISECOND;
    const Pair pair = make_pair();
    const pid_t child = fork_child();
    if (child == 0) {
        expect_no_events(ctx); /* recovers from the fork */
        add_timer(ctx, php_poll_now() + delay, "a");
        signal_peer(pair.watched);
        php_poll_event event;
        while (php_poll_wait(ctx, &event, 1, NULL) != 1) {
        }
        signal_peer(pair.watched);
        wait_for_peer(pair.watched);
        leave_child();
    }
    wait_for_peer(pair.peer);
    wait_until_asleep(child);
    expect_ok(kill(child, SIGSTOP));
    assert_int_equal(waitpid(child, NULL, WUNTRACED), child);
    pause_for(delay);
    expect_ok(kill(child, SIGCONT));
    wait_until_asleep(child);
    assert_true(wait_until_readable(pair.peer, 0));
    signal_peer(pair.peer);
    expect_success(child);
}

static volatile sig_atomic_t fork_count;
static volatile sig_atomic_t is_forked_child;

static void fork_and_reap(int signo) {
    (void)signo;
    const int saved_errno = errno;
    const pid_t child = is_forked_child || fork_count < 0 ? -1 : fork();
    int status = -1;
    if (child == 0) {
        is_forked_child = true;
    } else if (child > 0) {
        fork_count = waitpid(child, &status, 0) == child && status == 0 ? fork_count + 1 : -1;
    }
    errno = saved_errno;
}

/* Each child returns from the handler into the interrupted call, and then uses the library. */
TEST(a_signal_handler_may_fork_inside_any_call, PLAIN) {
    require_real_kernel();
    IN_CHILD {
        php_poll_handle *notify = own_handle(php_poll_notify_handle_create());
        set_handler(SIGPROF, fork_and_reap);
        int armed_fork_count = -1;
        const uint64_t deadline = clock_now() + TEST_TIMEOUT_NS;
        while (fork_count >= 0 && fork_count < 40 && clock_now() < deadline) {
            /* A periodic timer would starve this loop where fork() takes longer than its period. */
            if (armed_fork_count != fork_count) {
                armed_fork_count = fork_count;
                expect_ok(setitimer(ITIMER_PROF, &(struct itimerval){.it_value = {0, 1000}}, NULL));
            }
            php_poll_event event;
            expect_ok(php_poll_handle_add(ctx, notify, PHP_POLL_NOTIFY, "a"));
            assert_true(php_poll_wait(ctx, &event, 1, &(struct timespec){0}) == 0 ||
                        php_poll_get_error(ctx) == PHP_POLL_ERR_INTERRUPTED);
            expect_ok(php_poll_handle_remove(ctx, notify));
            php_poll_reaped_count();
            if (is_forked_child) {
                php_poll_notify(watch_notify(ctx, "b"));
                expect_events(ctx, {"b", PHP_POLL_NOTIFY});
                _exit(0);
            }
        }
        if (is_forked_child) {
            _exit(0);
        }
        block_signal(SIGPROF);
        expect_ok(setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL));
        if (is_forked_child) {
            _exit(0);
        }
        assert_true(fork_count > 0);
    }
}
