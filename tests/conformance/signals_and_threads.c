/* Signal handles in a program with other threads. */
#include "support/additions.h"
#include "support/posix.h"

/* A thread that runs one job when told to, and until then is blocked in a read. */
typedef struct Bystander {
    Pair orders;
    void (*job)(struct Bystander *self);
    php_poll_ctx *ctx;
    php_poll_handle *handle;
    Result result;
    bool read_failed;
    void *thread;
} Bystander;

static void stand_by(void *arg) {
    Bystander *bystander = arg;
    bystander->read_failed = read(bystander->orders.watched, &(char){0}, 1) != 1;
    if (bystander->job != NULL) {
        bystander->job(bystander);
    }
}

static void let_go(void *arg) {
    Bystander *bystander = arg;
    signal_peer(bystander->orders.peer);
    dispose(bystander->thread);
}

/* dispose() has it do its job, and joins it. */
static Bystander *start_bystander(void (*job)(Bystander *self)) {
    require_signal_handles();
    Bystander *bystander = allocate_test_memory(sizeof *bystander);
    bystander->orders = make_pipe();
    bystander->job = job;
    bystander->thread = start_thread(stand_by, bystander);
    return own(bystander, let_go);
}

static void raise_term(Bystander *self) {
    (void)self;
    raise(SIGTERM);
}

static void send_term(void *unused) {
    (void)unused;
    kill(getpid(), SIGTERM);
}

/* Not in read(), where ThreadSanitizer would hold a handler back. */
static void idle_until_readable(void *pair) {
    while (!wait_until_readable(((Pair *)pair)->watched, TEST_TIMEOUT_NS)) {
    }
}

static void end_idling(void *pair) {
    signal_peer(((Pair *)pair)->peer);
}

TEST(a_signal_is_reported_although_an_earlier_thread_does_not_block_it, ANY_LOOP | CHECKED) {
    Pair *orders = allocate_test_memory(sizeof *orders);
    *orders = make_pair();
    start_thread(idle_until_readable, orders);
    own(orders, end_idling);
    php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
    // Enough rounds for the two threads to reach for one signal at the same moment.
    for (int round = 0; round < 2000; ++round) {
        send_term(NULL);
        assert_true(expect_signal(ctx, handle, SIGTERM).pid == getpid() || !signals_have_details);
    }
    expect_sleep(ctx);
}

TEST(catching_a_signal_does_not_break_a_thread_s_blocking_call, PLAIN) {
    Bystander *bystander = start_bystander(NULL);
    php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
    dispose(run_delayed_in_thread(send_term, NULL));
    pause_for(MILLISECOND);
    dispose(bystander);
    assert_false(bystander->read_failed);
    expect_signal(ctx, handle, SIGTERM);
}

TEST(a_signal_that_an_earlier_thread_raises_in_itself_is_reported, ANY_LOOP) {
    Bystander *bystander = start_bystander(raise_term);
    php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
    dispose(bystander);
    expect_signal(ctx, handle, SIGTERM);
}

TEST(a_signal_that_a_later_thread_sends_to_the_process_is_reported, ANY_LOOP | CHECKED) {
    php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
    run_delayed_in_thread(send_term, NULL);
    expect_signal(ctx, handle, SIGTERM);
}

TEST(a_caught_signal_reaches_the_handle_that_is_watched, ANY_LOOP) {
    Bystander *bystander = start_bystander(raise_term);
    make_signal_handle(SIGTERM);
    php_poll_handle *watched = watch_signal(ctx, SIGTERM, "a");
    make_signal_handle(SIGTERM);
    dispose(bystander);
    expect_signal(ctx, watched, SIGTERM);
}

TEST(a_caught_signal_passes_from_a_removed_handle_to_one_that_is_watched, ANY_LOOP) {
    Bystander *bystander = start_bystander(raise_term);
    php_poll_handle *older = watch_signal(ctx, SIGTERM, "removed");
    php_poll_handle *watched = watch_signal(ctx, SIGTERM, "a");
    php_poll_handle *newer = watch_signal(ctx, SIGTERM, "removed");
    dispose(bystander);
    expect_ok(php_poll_handle_remove(ctx, older));
    expect_ok(php_poll_handle_remove(ctx, newer));
    expect_signal(ctx, watched, SIGTERM);
}

static void raise_hup_and_term(Bystander *self) {
    raise(SIGHUP);
    raise_term(self);
}

TEST(a_handle_that_nobody_watches_keeps_only_the_caught_signals_that_no_other_wants, ANY_LOOP) {
    Bystander *bystander = start_bystander(raise_hup_and_term);
    php_poll_handle *watched = watch_signal(ctx, SIGTERM, "a");
    php_poll_handle *both = own_handle(php_poll_signal_handle_create((int[]){SIGHUP, SIGTERM}, 2));
    dispose(bystander);
    expect_ok(php_poll_handle_remove(ctx, watched));
    expect_ok(php_poll_handle_add(ctx, watched, PHP_POLL_SIGNAL, "a"));
    expect_signal(ctx, watched, SIGTERM);
    expect_ok(php_poll_handle_add(ctx, both, PHP_POLL_SIGNAL, "a"));
    expect_signal(ctx, both, SIGHUP);
    expect_no_events(ctx);
}

TEST(a_caught_signal_passes_to_the_handle_that_remains, ANY_LOOP) {
    Bystander *bystander = start_bystander(raise_term);
    php_poll_handle *first = make_signal_handle(SIGTERM);
    dispose(bystander);
    php_poll_handle *second = make_signal_handle(SIGTERM);
    dispose(first);
    expect_ok(php_poll_handle_add(ctx, second, PHP_POLL_SIGNAL, "a"));
    expect_signal(ctx, second, SIGTERM);
}

TEST(a_caught_signal_that_no_wait_saw_goes_to_the_handler_at_the_end, ONCE) {
    set_handler(SIGTERM, count_signal);
    Bystander *bystander = start_bystander(raise_term);
    php_poll_handle *handle = make_signal_handle(SIGTERM);
    dispose(bystander);
    assert_int_equal(signals_counted, 0);
    dispose(handle);
    assert_int_equal(signals_counted, 1);
}

static void send_and_wait(Bystander *self) {
    const struct timespec limit = to_timespec(TEST_TIMEOUT_NS);
    send_term(NULL);
    self->result.count = php_poll_wait(self->ctx, self->result.entries, MAX_EVENTS, &limit);
}

TEST(the_loop_may_run_on_another_thread_than_the_handle_s, PLAIN | CHECKED) {
    Bystander *bystander = start_bystander(send_and_wait);
    bystander->ctx = ctx;
    watch_signal(ctx, SIGTERM, "a");
    dispose(bystander);
    expect_result(bystander->result, {"a", PHP_POLL_SIGNAL});
}

static void make_and_release(Bystander *self) {
    php_poll_handle_release(php_poll_signal_handle_create((int[]){SIGTERM}, 1));
    self->result.count = is_blocked(SIGTERM);
}

TEST(each_thread_gets_its_own_mask_back, ONCE) {
    Bystander *earlier = start_bystander(make_and_release);
    block_signal(SIGTERM);
    php_poll_handle *handle = make_signal_handle(SIGTERM);
    dispose(earlier);
    assert_false(earlier->result.count);
    dispose(handle);
    assert_true(is_blocked(SIGTERM));
}

static void launch(Bystander *self) {
    php_poll_signal_launch_begin();
    php_poll_signal_launch_end();
    self->result.count = is_blocked(SIGTERM);
}

TEST(the_launch_brackets_leave_another_thread_s_mask_as_it_was, ONCE) {
    Bystander *earlier = start_bystander(launch);
    make_signal_handle(SIGTERM);
    Bystander *later = start_bystander(launch);
    dispose(earlier);
    dispose(later);
    assert_false(earlier->result.count);
    assert_true(later->result.count);
}

static void churn_handles(void *failures) {
    for (int round = 0; round < 100; ++round) {
        php_poll_handle *handle = php_poll_signal_handle_create((int[]){SIGUSR1, SIGUSR2}, 2);
        *(atomic_int *)failures += handle == NULL || !is_blocked(SIGUSR1);
        raise(SIGUSR2);
        php_poll_handle_release(handle);
    }
}

TEST(threads_may_make_and_release_handles_at_once, ONCE) {
    require_signal_handles();
    atomic_int *failures = allocate_test_memory(sizeof *failures);
    void *first = start_thread(churn_handles, (void *)failures);
    void *second = start_thread(churn_handles, (void *)failures);
    dispose(first);
    dispose(second);
    assert_int_equal(*failures, 0);
    assert_false(php_poll_signal_is_watched(SIGUSR1));
}

static void *raise_with_cancellation_pending(void *unused) {
    unblock_signal(SIGTERM);
    pthread_cancel(pthread_self());
    raise(SIGTERM);
    pthread_testcancel();
    return unused;
}

TEST(a_thread_is_not_cancelled_inside_the_fallback_handler, PLAIN) {
    php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
    pthread_t thread;
    expect_ok(pthread_create(&thread, NULL, raise_with_cancellation_pending, NULL));
    expect_ok(pthread_join(thread, NULL));
    expect_signal(ctx, handle, SIGTERM);
}
