/* What threads may share, and what they need not. */
#include "support/additions.h"

enum { ANY_PATH = ANY_LOOP | MANY_NOTIFY_HANDLES | CHECKED, THREADS = 3 };

typedef struct Worker {
    php_poll_ctx *ctx;
    php_poll_handle *request;
    php_poll_handle *reply;
    int rounds;
    int value; /* not atomic: only the notifications order it */
    atomic_int published;
    bool failed;
} Worker;

static Worker *make_worker(php_poll_handle *request, int rounds) {
    Worker *worker = allocate_test_memory(sizeof *worker);
    worker->ctx = make_context();
    worker->request = request;
    worker->rounds = rounds;
    return worker;
}

/* Whether one entry comes before our patience ends. */
static bool is_woken(php_poll_ctx *ctx) {
    php_poll_event entry;
    const struct timespec limit = to_timespec(TEST_TIMEOUT_NS);
    const uint64_t start = clock_now();
    return php_poll_wait(ctx, &entry, 1, &limit) == 1 && clock_now() - start < TEST_TIMEOUT_NS;
}

TEST(another_thread_wakes_a_sleeping_wait, ANY_PATH) {
    php_poll_handle *handle = watch_notify(ctx, "a");
    for (int round = 0; round < 2; ++round) {
        void *notifier = run_delayed_in_thread(raise_notify, handle);
        expect_events(ctx, {"a", PHP_POLL_NOTIFY});
        dispose(notifier);
        php_poll_notify_clear(handle);
        expect_sleep(ctx);
    }
}

/* Only a notification that finds a sleeper reaches the handle's descriptor. */
static void wake_and_clear(php_poll_ctx *ctx) {
    php_poll_handle *handle = watch_notify(ctx, "a");
    void *notifier = run_delayed_in_thread(raise_notify, handle);
    expect_events(ctx, {"a", PHP_POLL_NOTIFY});
    dispose(notifier);
    php_poll_notify_clear(handle);
}

TEST(a_cleared_wake_up_takes_no_room_from_real_events, ANY_PATH) {
    wake_and_clear(ctx);
    watch_readable_pair(ctx, PHP_POLL_READ, "b");
    watch_readable_pair(ctx, PHP_POLL_READ, "c");
    assert_int_equal(next_result(ctx, 2).count, 2);
}

TEST(a_cleared_wake_up_from_before_the_embedding_is_not_heard, PLAIN) {
    require(backend_under_test() == PHP_POLL_BACKEND_EPOLL,
            "a descriptor that turns quiet when its events lapse");
    wake_and_clear(ctx);
    assert_false(wait_until_readable(descriptor_of(ctx), 0));
}

static void answer_requests(void *arg) {
    Worker *worker = arg;
    for (int round = 0; round < worker->rounds && is_woken(worker->ctx); ++round) {
        php_poll_notify_clear(worker->request);
        ++worker->value;
        php_poll_notify(worker->reply);
    }
}

TEST(what_was_written_before_a_notification_is_seen_after_the_clear, ANY_PATH) {
    Worker *worker = make_worker(own_handle(php_poll_notify_handle_create()), 500);
    worker->reply = watch_notify(ctx, "reply");
    expect_ok(php_poll_handle_add(worker->ctx, worker->request, PHP_POLL_NOTIFY, NULL));
    start_thread(answer_requests, worker);
    for (int round = 0; round < worker->rounds; ++round) {
        worker->value = 2 * round;
        php_poll_notify(worker->request);
        expect_events(ctx, {"reply", PHP_POLL_NOTIFY});
        php_poll_notify_clear(worker->reply);
        assert_int_equal(worker->value, 2 * round + 1);
    }
}

static void publish_work(void *arg) {
    Worker *worker = arg;
    for (int round = 0; round < worker->rounds; ++round) {
        atomic_fetch_add_explicit(&worker->published, 1, memory_order_relaxed);
        php_poll_notify(worker->request);
    }
}

TEST(clearing_first_and_looking_afterwards_misses_no_work, ANY_PATH) {
    Worker *worker = make_worker(watch_notify(ctx, "work"), 1000000 / THREADS);
    for (int count = 0; count < THREADS; ++count) {
        start_thread(publish_work, worker);
    }
    do {
        expect_events(ctx, {"work", PHP_POLL_NOTIFY});
        php_poll_notify_clear(worker->request);
    } while (atomic_load_explicit(&worker->published, memory_order_relaxed) <
             THREADS * worker->rounds);
}

static void watch_and_wait(void *arg) {
    Worker *worker = arg;
    for (int round = 0; round < worker->rounds && !worker->failed; ++round) {
        php_poll_handle_retain(worker->request);
        worker->failed =
            php_poll_handle_add(worker->ctx, worker->request, PHP_POLL_NOTIFY, NULL) != 0 ||
            !is_woken(worker->ctx) || php_poll_handle_remove(worker->ctx, worker->request) != 0;
        php_poll_handle_release(worker->request);
    }
}

TEST(one_notification_wakes_contexts_on_every_thread_while_they_come_and_go, ANY_PATH) {
    php_poll_handle *handle = watch_notify(ctx, "a");
    Worker *workers[THREADS];
    void *threads[THREADS];
    for (int index = 0; index < THREADS; ++index) {
        workers[index] = make_worker(handle, 500);
        threads[index] = start_thread(watch_and_wait, workers[index]);
    }
    run_delayed_in_thread(raise_notify, handle);
    expect_events(ctx, {"a", PHP_POLL_NOTIFY});
    for (int index = 0; index < THREADS; ++index) {
        dispose(threads[index]);
        assert_false(workers[index]->failed);
    }
}

static void raise_and_clear(void *arg) {
    const Worker *worker = arg;
    for (int round = 0; round < worker->rounds; ++round) {
        php_poll_notify(worker->request);
        php_poll_notify_clear(worker->request);
    }
}

TEST(racing_clears_leave_the_handle_neither_stuck_nor_deaf, ANY_PATH) {
    Worker *worker = make_worker(watch_notify(ctx, "a"), 5000);
    void *first = start_thread(raise_and_clear, worker);
    void *second = start_thread(raise_and_clear, worker);
    for (int round = 0; round < 20; ++round) {
        assert_true(wait_for(ctx, 1, MICROSECOND).count >= 0);
    }
    dispose(first);
    dispose(second);
    expect_sleep(ctx);
    run_delayed_in_thread(raise_notify, worker->request);
    expect_events(ctx, {"a", PHP_POLL_NOTIFY});
}

static void notify_and_release(void *handle) {
    php_poll_notify(handle);
    php_poll_handle_release(handle);
}

TEST(a_notifier_may_hold_the_last_reference, ANY_LOOP) {
    for (int round = 0; round < 50; ++round) {
        php_poll_handle *handle = watch_notify(ctx, "a");
        disown(handle);
        start_thread(notify_and_release, handle);
        expect_events(ctx, {"a", PHP_POLL_NOTIFY});
        expect_ok(php_poll_handle_remove(ctx, handle));
    }
}

static void run_own_loops(void *arg) {
    Worker *worker = arg;
    for (int round = 0; round < worker->rounds && !worker->failed; ++round) {
        php_poll_ctx *ctx = php_poll_ctx_create(backend_under_test(), 0);
        php_poll_handle *handle = php_poll_fd_handle_create(worker->value);
        worker->failed = php_poll_handle_add(ctx, handle, PHP_POLL_WRITE, NULL) != 0 ||
                         !is_woken(ctx) || php_poll_handle_remove(ctx, handle) != 0 ||
                         php_poll_timer_add(ctx, 0, 0, NULL) == NULL || !is_woken(ctx);
        php_poll_handle_release(handle);
        php_poll_destroy(ctx);
    }
}

TEST(contexts_on_separate_threads_are_independent, PLAIN) {
    Worker *workers[THREADS];
    void *threads[THREADS];
    for (int index = 0; index < THREADS; ++index) {
        workers[index] = make_worker(NULL, 200);
        workers[index]->value = make_pair().watched;
        threads[index] = start_thread(run_own_loops, workers[index]);
    }
    for (int index = 0; index < THREADS; ++index) {
        dispose(threads[index]);
        assert_false(workers[index]->failed);
    }
}

static void wait_once(void *arg) {
    Worker *worker = arg;
    worker->failed = !is_woken(worker->ctx);
}

TEST(a_context_can_move_between_threads, PLAIN) {
    Worker *worker = make_worker(NULL, 1);
    add_timer(worker->ctx, 0, "for the worker");
    watch_readable_pair(worker->ctx, PHP_POLL_READ, "for us");
    dispose(start_thread(wait_once, worker));
    assert_false(worker->failed);
    expect_events(worker->ctx, {"for us", PHP_POLL_READ});
}
