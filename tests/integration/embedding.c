/* A context inside another library's loop, which knows only the context's descriptor. Every change
 * is made between that loop's turns, with no wait of ours to apply it. */
#include "outer_loop.h"

#include <php_poll.h>

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

enum { TIMEOUT_MS = 30000, IDLE_MS = 20, MAX_EMPTY_WAKEUPS = 16 };
#define MILLISECONDS ((uint64_t)1000000)

static php_poll_ctx *ctx;
static struct outer_loop *outer;
static int sockets[2];
static int tag;

static int look(php_poll_event *event) {
    static const struct timespec zero;
    return php_poll_wait(ctx, event, 1, &zero);
}

/* A wake-up may find nothing, but a run of those is a spin. */
static void expect_event(uint32_t revents) {
    php_poll_event event;
    int empty_wakeups = 0;
    do {
        assert_in_range(empty_wakeups++, 0, MAX_EMPTY_WAKEUPS);
        assert_true(outer_loop_wakes_within(outer, TIMEOUT_MS));
    } while (look(&event) == 0);
    assert_int_equal(event.revents, revents);
    assert_ptr_equal(event.data, &tag);
}

static void expect_no_events(void) {
    php_poll_event event;
    for (int empty_wakeups = 0; outer_loop_wakes_within(outer, IDLE_MS); empty_wakeups++) {
        assert_in_range(empty_wakeups, 0, MAX_EMPTY_WAKEUPS);
        assert_int_equal(look(&event), 0);
    }
}

static php_poll_handle *watch(php_poll_handle *handle, uint32_t events) {
    assert_int_equal(php_poll_handle_add(ctx, handle, events, &tag), 0);
    php_poll_handle_release(handle);
    return handle;
}

static void make_readable(void) {
    assert_int_equal(write(sockets[1], "x", 1), 1);
}

static void a_timer_wakes_it_and_not_early(void **state) {
    (void)state;
    const uint64_t deadline = php_poll_now() + 30 * MILLISECONDS;
    assert_non_null(php_poll_timer_add(ctx, deadline, 0, &tag));
    expect_event(PHP_POLL_TIMER);
    assert_true(php_poll_now() >= deadline);
    expect_no_events();
}

static void a_timer_that_is_pulled_earlier_wakes_it_every_period(void **state) {
    (void)state;
    php_poll_timer *timer = php_poll_timer_add(ctx, php_poll_now() + 3600000 * MILLISECONDS, 0, 0);
    expect_no_events();
    assert_int_equal(php_poll_timer_modify(ctx, timer, php_poll_now(), 5 * MILLISECONDS, &tag), 0);
    for (int tick = 0; tick < 3; tick++) {
        expect_event(PHP_POLL_TIMER);
    }
    php_poll_timer_remove(ctx, timer);
    expect_no_events();
}

static void timers_that_did_not_fit_wake_it_again(void **state) {
    (void)state;
    for (int i = 0; i < 3; i++) {
        assert_non_null(php_poll_timer_add(ctx, 1, 0, &tag));
    }
    for (int i = 0; i < 3; i++) {
        expect_event(PHP_POLL_TIMER);
    }
    expect_no_events();
}

static void *notify(void *handle) {
    php_poll_notify(handle);
    return NULL;
}

static void another_thread_wakes_it_until_the_handle_is_cleared(void **state) {
    (void)state;
    php_poll_handle *handle = watch(php_poll_notify_handle_create(), PHP_POLL_NOTIFY);
    for (int round = 0; round < 3; round++) {
        expect_no_events();
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, notify, handle), 0);
        expect_event(PHP_POLL_NOTIFY);
        expect_event(PHP_POLL_NOTIFY);
        pthread_join(thread, NULL);
        php_poll_notify_clear(handle);
    }
}

static void a_handle_that_was_raised_before_it_was_added_wakes_it(void **state) {
    (void)state;
    php_poll_handle *handle = php_poll_notify_handle_create();
    php_poll_notify(handle);
    watch(handle, PHP_POLL_NOTIFY);
    expect_event(PHP_POLL_NOTIFY);
}

static void changes_by_number_take_effect(void **state) {
    (void)state;
    assert_int_equal(php_poll_add(ctx, sockets[0], PHP_POLL_READ, &tag), 0);
    expect_no_events();
    assert_int_equal(php_poll_modify(ctx, sockets[0], PHP_POLL_WRITE, &tag), 0);
    expect_event(PHP_POLL_WRITE);
    assert_int_equal(php_poll_remove(ctx, sockets[0]), 0);
    make_readable();
    expect_no_events();
    assert_int_equal(php_poll_add(ctx, sockets[0], PHP_POLL_READ, &tag), 0);
    expect_event(PHP_POLL_READ);
}

static void a_handle_that_is_added_again_with_other_events_wakes_it(void **state) {
    (void)state;
    php_poll_handle *handle = watch(php_poll_fd_handle_create(sockets[0]), PHP_POLL_READ);
    expect_no_events();
    php_poll_handle_retain(handle);
    assert_int_equal(php_poll_handle_remove(ctx, handle), 0);
    watch(handle, PHP_POLL_WRITE);
    expect_event(PHP_POLL_WRITE);
}

static void a_one_shot_watcher_wakes_it_once_for_each_arming(void **state) {
    (void)state;
    make_readable();
    assert_int_equal(php_poll_add(ctx, sockets[0], PHP_POLL_READ | PHP_POLL_ONESHOT, &tag), 0);
    expect_event(PHP_POLL_READ);
    expect_no_events();
    assert_int_equal(php_poll_modify(ctx, sockets[0], PHP_POLL_READ | PHP_POLL_ONESHOT, &tag), 0);
    expect_event(PHP_POLL_READ);
}

static void buffered_input_wakes_it(void **state) {
    (void)state;
    php_poll_handle *handle = watch(php_poll_fd_handle_create(sockets[0]), PHP_POLL_READ);
    expect_no_events();
    php_poll_handle_set_buffered(handle, true);
    expect_event(PHP_POLL_READ);
    php_poll_handle_set_buffered(handle, false);
    expect_no_events();
}

static void count_notice(php_poll_handle *handle, void *data, void *count) {
    (void)handle;
    *(int *)count += data == &tag;
}

static void a_removal_notice_wakes_it(void **state) {
    (void)state;
    int notices = 0;
    php_poll_on_watcher_removed(ctx, count_notice, &notices);
    php_poll_handle *handle = watch(php_poll_fd_handle_create(sockets[0]), PHP_POLL_READ);
    expect_no_events();
    php_poll_handle_invalidate(handle);
    assert_true(outer_loop_wakes_within(outer, TIMEOUT_MS));
    expect_no_events();
    assert_int_equal(notices, 1);
}

static void a_signal_wakes_it(void **state) {
    (void)state;
    const int number = SIGUSR1;
    php_poll_handle *handle = watch(php_poll_signal_handle_create(&number, 1), PHP_POLL_SIGNAL);
    expect_no_events();
    assert_int_equal(kill(getpid(), number), 0);
    expect_event(PHP_POLL_SIGNAL);
    assert_int_equal(php_poll_signal_handle_take(handle, NULL), number);
    expect_no_events();
}

static void a_child_wakes_it_once(void **state) {
    (void)state;
    const pid_t child = fork();
    if (child == 0) {
        _exit(3);
    }
    php_poll_handle *handle = watch(php_poll_process_handle_create(child, 0), PHP_POLL_PROCESS);
    expect_event(PHP_POLL_PROCESS);
    int status = 0;
    assert_true(php_poll_process_handle_status(handle, &status));
    assert_int_equal(WEXITSTATUS(status), 3);
    expect_no_events();
}

static void a_timer_two_contexts_down_wakes_it(void **state) {
    (void)state;
    php_poll_ctx *innermost = php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, 0);
    watch(php_poll_ctx_handle(innermost), PHP_POLL_READ);
    assert_non_null(php_poll_timer_add(innermost, php_poll_now() + MILLISECONDS, 0, NULL));
    expect_event(PHP_POLL_READ);
    php_poll_destroy(innermost);
    expect_no_events();
}

static int embed(void **state) {
    (void)state;
    ctx = php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, 0);
    outer = outer_loop_create(php_poll_get_fd(ctx));
    return socketpair(AF_UNIX, SOCK_STREAM, 0, sockets);
}

static int tear_down(void **state) {
    (void)state;
    outer_loop_destroy(outer);
    php_poll_destroy(ctx);
    return close(sockets[0]) | close(sockets[1]);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, embed, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_timer_wakes_it_and_not_early),
        TEST(a_timer_that_is_pulled_earlier_wakes_it_every_period),
        TEST(timers_that_did_not_fit_wake_it_again),
        TEST(another_thread_wakes_it_until_the_handle_is_cleared),
        TEST(a_handle_that_was_raised_before_it_was_added_wakes_it),
        TEST(changes_by_number_take_effect),
        TEST(a_handle_that_is_added_again_with_other_events_wakes_it),
        TEST(a_one_shot_watcher_wakes_it_once_for_each_arming),
        TEST(buffered_input_wakes_it),
        TEST(a_removal_notice_wakes_it),
        TEST(a_signal_wakes_it),
        TEST(a_child_wakes_it_once),
        TEST(a_timer_two_contexts_down_wakes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
