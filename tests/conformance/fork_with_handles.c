/* Timers, handles and embedding across fork(). */
#include "support/additions.h"
#include "support/posix.h"

enum { ANY_PATH = ANY_LOOP | MANY_NOTIFY_HANDLES };

TEST(each_process_has_its_own_timers, ANY_LOOP) {
    php_poll_timer *timer = add_timer(ctx, php_poll_now() + MILLISECOND, "a");
    IN_CHILD {
        expect_events(ctx, {"a", PHP_POLL_TIMER});
    }
    IN_CHILD {
        expect_ok(php_poll_timer_modify(ctx, timer, php_poll_now() + HOUR, 0, "postponed"));
        php_poll_timer_remove(ctx, add_timer(ctx, 0, "removed"));
        expect_sleep(ctx);
    }
    expect_events(ctx, {"a", PHP_POLL_TIMER});
}

TEST(a_raised_notify_handle_stays_raised_in_both, ANY_PATH) {
    php_poll_handle *handle = watch_notify(ctx, "a");
    php_poll_notify(handle);
    IN_CHILD {
        expect_events(ctx, {"a", PHP_POLL_NOTIFY});
        php_poll_notify_clear(handle);
        expect_sleep(ctx);
        raise_notify(handle);
        expect_events(ctx, {"a", PHP_POLL_NOTIFY});
    }
    IN_CHILD {
        php_poll_notify_clear(handle);
        expect_sleep(ctx);
    }
    expect_events(ctx, {"a", PHP_POLL_NOTIFY});
}

TEST(a_child_s_notification_stays_in_the_child, ANY_PATH) {
    php_poll_handle *handle = watch_notify(ctx, "a");
    IN_CHILD {
        php_poll_notify(handle);
        expect_events(ctx, {"a", PHP_POLL_NOTIFY});
    }
    IN_CHILD {
        void *notifier = run_delayed_in_thread(raise_notify, handle);
        expect_events(ctx, {"a", PHP_POLL_NOTIFY});
        dispose(notifier);
    }
    expect_sleep(ctx);
}

TEST(the_parent_s_notification_stays_in_the_parent, ANY_PATH) {
    php_poll_handle *handle = watch_notify(ctx, "a");
    const Pair control = make_pair();
    const pid_t child = fork_child();
    if (child == 0) {
        wait_for_peer(control.watched);
        expect_sleep(ctx);
        leave_child();
    }
    php_poll_notify(handle);
    signal_peer(control.peer);
    expect_success(child);
    expect_events(ctx, {"a", PHP_POLL_NOTIFY});
}

TEST(a_fired_one_shot_notify_watcher_stays_silent_in_a_child, ANY_PATH) {
    const uint32_t once = PHP_POLL_NOTIFY | PHP_POLL_ONESHOT;
    php_poll_handle *handle = watch_handle(ctx, php_poll_notify_handle_create(), once, "a");
    php_poll_notify(handle);
    expect_events(ctx, {"a", PHP_POLL_NOTIFY});
    IN_CHILD {
        expect_sleep(ctx);
        expect_ok(php_poll_handle_modify(ctx, handle, once, "again"));
        expect_events(ctx, {"again", PHP_POLL_NOTIFY});
    }
}

TEST(a_child_may_first_remove_or_invalidate_what_it_inherited, ANY_PATH) {
    const Notices *notices = collect_notices(ctx);
    php_poll_handle *removed = watch_notify(ctx, "removed");
    php_poll_handle *invalidated = watch_notify(ctx, "invalidated");
    php_poll_notify(removed);
    php_poll_notify(invalidated);
    IN_CHILD {
        expect_ok(php_poll_handle_remove(ctx, removed));
        php_poll_handle_invalidate(invalidated);
        dispose(removed);
        expect_sleep(ctx);
        assert_string_equal(notices->text, "invalidated");
    }
    expect_events(ctx, {"removed", PHP_POLL_NOTIFY}, {"invalidated", PHP_POLL_NOTIFY});
}

TEST(a_child_may_first_make_new_handles_on_the_numbers_that_were_ours, ANY_PATH) {
    php_poll_handle *inherited = watch_notify(ctx, "inherited");
    IN_CHILD {
        watch_readable_pair(ctx, PHP_POLL_READ, "socket");
        php_poll_notify(watch_notify(ctx, "new"));
        php_poll_notify(inherited);
        expect_events(ctx, {"socket", PHP_POLL_READ}, {"new", PHP_POLL_NOTIFY},
                      {"inherited", PHP_POLL_NOTIFY});
    }
}

TEST(a_child_hears_its_own_signals_and_none_of_the_parent_s, ANY_LOOP) {
    php_poll_handle *handle = watch_signal(ctx, SIGUSR1, "a");
    kill(getpid(), SIGUSR1);
    expect_events(ctx, {"a", PHP_POLL_SIGNAL});
    php_poll_signal_launch_begin();
    kill(getpid(), SIGUSR1);
    php_poll_signal_launch_end();
    kill(getpid(), SIGUSR1);
    IN_CHILD {
        assert_int_equal(php_poll_signal_handle_take(handle, NULL), 0);
        expect_sleep(ctx);
        kill(getpid(), SIGUSR1);
        assert_true(expect_signal(ctx, handle, SIGUSR1).pid == getpid() || !signals_have_details);
        assert_int_equal(php_poll_signal_handle_take(handle, NULL), 0);
    }
    expect_events(ctx, {"a", PHP_POLL_SIGNAL});
    for (int count = 0; count < 4; ++count) {
        assert_int_equal(php_poll_signal_handle_take(handle, NULL), count < 3 ? SIGUSR1 : 0);
    }
}

TEST(a_signal_before_the_child_s_first_call_is_kept_for_it, ANY_LOOP) {
    php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
    for (int unblocks = 0; unblocks <= 1; ++unblocks) {
        IN_CHILD {
            if (unblocks) {
                unblock_signal(SIGTERM);
            }
            raise(SIGTERM);
            expect_signal(ctx, handle, SIGTERM);
        }
    }
    expect_no_events(ctx);
}

TEST(a_child_that_releases_a_signal_handle_gets_its_signal_back, PLAIN) {
    php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
    IN_CHILD {
        dispose(handle);
        dispose(ctx);
        assert_false(is_blocked(SIGTERM));
        assert_true(handler_of(SIGTERM) == SIG_DFL);
    }
    raise(SIGTERM);
    expect_signal(ctx, handle, SIGTERM);
}

TEST(a_child_hears_its_sibling_s_exit_and_leaves_the_status_to_the_parent, ANY_LOOP) {
    const Child sibling = start_child(12);
    php_poll_handle *handle = watch_process(ctx, sibling.pid, 0, "a");
    IN_CHILD {
        expect_no_events(ctx);
        tell_to_exit(sibling);
        expect_events(ctx, {"a", PHP_POLL_PROCESS});
        assert_false(php_poll_process_handle_status(handle, NULL));
    }
    expect_events(ctx, {"a", PHP_POLL_PROCESS});
    IN_CHILD {
        expect_sleep(ctx);
        assert_int_equal(exit_code_in(handle), 12);
    }
}

TEST(a_child_hears_of_a_sibling_that_was_reaped_before_it_looked, ANY_LOOP) {
    watch_process(ctx, make_zombie(0), 0, "a");
    const Pair control = make_pair();
    const pid_t child = fork_child();
    if (child == 0) {
        wait_for_peer(control.watched);
        expect_events(ctx, {"a", PHP_POLL_PROCESS});
        expect_sleep(ctx);
        leave_child();
    }
    expect_events(ctx, {"a", PHP_POLL_PROCESS});
    signal_peer(control.peer);
    expect_success(child);
}

TEST(nested_contexts_stay_nested_in_a_child, ANY_LOOP) {
    php_poll_ctx *inner = own_context(php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, 0));
    descriptor_of(inner);
    watch_handle(ctx, php_poll_ctx_handle(inner), PHP_POLL_READ, "inner");
    php_poll_handle *handle = watch_notify(inner, "a");
    IN_CHILD {
        expect_sleep(ctx);
        php_poll_notify(handle);
        expect_events(ctx, {"inner", PHP_POLL_READ});
    }
    IN_CHILD {
        add_timer(inner, 0, "due");
        expect_events(ctx, {"inner", PHP_POLL_READ});
    }
    IN_CHILD {
        dispose(inner);
        expect_sleep(ctx);
    }
    expect_sleep(ctx);
}

TEST(a_child_that_closes_everything_keeps_the_numbers_that_it_reuses, ANY_PATH) {
    enum { FIRST = 3, LAST = 100 };
    php_poll_handle *notify = watch_notify(ctx, "notify");
    php_poll_handle *signals = watch_signal(ctx, SIGUSR1, "signal");
    php_poll_handle *process = watch_process(ctx, getpid(), 0, "process");
    IN_CHILD {
        const Pair trap = make_pair_at(LAST + 1);
        const int witness = duplicate_to(trap.peer, LAST + 2);
        for (int fd = FIRST; fd <= LAST; ++fd) {
            assert_int_equal(dup2(trap.watched, fd), fd);
        }
        signal_peer(witness);
        php_poll_notify(notify);
        php_poll_notify_clear(notify);
        unblock_signal(SIGUSR1);
        raise(SIGUSR1);
        expect_events(ctx, {"signal", PHP_POLL_SIGNAL});
        dispose(ctx);
        dispose(notify);
        dispose(signals);
        dispose(process);
        for (int fd = FIRST; fd <= LAST; ++fd) {
            assert_true(is_open(fd));
        }
        assert_true(drain(trap.watched));
        assert_false(wait_until_readable(witness, 0));
    }
}

static void fork_in_callback(php_poll_handle *handle, void *data, void *child) {
    (void)handle;
    (void)data;
    *(pid_t *)child = fork_child();
}

/* What a supervisor does that replaces a worker as soon as it learns of the loss. */
TEST(a_removal_callback_may_fork, ANY_LOOP) {
    pid_t child = -1;
    php_poll_on_watcher_removed(ctx, fork_in_callback, &child);
    php_poll_handle_invalidate(watch_notify(ctx, "lost"));
    watch_readable_pair(ctx, PHP_POLL_READ | PHP_POLL_ONESHOT, "a");
    expect_result(wait_for(ctx, MAX_EVENTS, 0), {"a", PHP_POLL_READ});
    if (child == 0) {
        leave_child();
    }
    expect_success(child);
}

static void fork_when_fired(Custom *custom) {
    *(pid_t *)custom->other = fork_child();
}

TEST(a_custom_handle_may_fork_when_it_fires, ANY_LOOP) {
    pid_t child = -1;
    const Pair trigger = make_pair();
    Custom *custom = make_custom(trigger.watched, PHP_POLL_NOTIFY, 0);
    custom->on_fired = fork_when_fired;
    custom->other = &child;
    custom->declines = true;
    expect_ok(php_poll_handle_add(ctx, custom->handle, PHP_POLL_NOTIFY, "declined"));
    const Pair kept = watch_pair(ctx, PHP_POLL_READ, "kept");
    const Pair removed = watch_pair(ctx, PHP_POLL_READ, "removed");
    expect_ok(unwatch(ctx, removed.watched));
    make_readable(trigger);
    make_readable(removed);
    wait_for(ctx, MAX_EVENTS, 0);
    if (child == 0) {
        make_readable(kept);
        expect_events(ctx, {"kept", PHP_POLL_READ});
        leave_child();
    }
    expect_success(child);
}

typedef struct BackgroundThread {
    atomic_bool started;
    atomic_bool stopped;
} BackgroundThread;

static void use_process_state(void *self) {
    BackgroundThread *background = self;
    background->started = true;
    while (!background->stopped) {
        php_poll_reaped_count();
        php_poll_signal_reclaim();
        sched_yield();
    }
}

static void stop_thread(void *background) {
    ((BackgroundThread *)background)->stopped = true;
}

TEST(a_fork_while_another_thread_is_in_the_library_leaves_no_lock_held, PLAIN) {
    BackgroundThread *background = allocate_test_memory(sizeof *background);
    start_thread(use_process_state, background);
    own(background, stop_thread);
    /* A starting thread allocates, and a fork then may leave a sanitizer's allocator locked. */
    while (!background->started) {
        sched_yield();
    }
    for (int round = 0; round < 20; ++round) {
        IN_CHILD {
            assert_int_equal(php_poll_reaped_count(), 0);
            php_poll_notify(watch_notify(ctx, "a"));
            expect_events(ctx, {"a", PHP_POLL_NOTIFY});
            _exit(0);
        }
    }
}
