/* Giving signals back: php_poll_signal_handle_close(), and a handle that a child inherits. */
#include "support/additions.h"
#include "support/posix.h"

static void expect_termination(pid_t child, int signo) {
    const int status = wait_status(child);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(WTERMSIG(status), signo);
}

/* Leaves `signo` pending in the kernel or, if `is_caught`, in the library's queue. */
static void send_unread_signal(int signo, bool is_caught) {
    if (is_caught) {
        unblock_signal(signo);
    }
    send_to_process(signo);
    block_signal(signo);
}

static void release_term(php_poll_handle *handle) {
    (void)handle;
    php_poll_signal_release_inherited(SIGTERM);
}

static void prepare_exec(php_poll_handle *handle) {
    (void)handle;
    php_poll_signal_prepare_exec();
}

TEST(a_child_that_gives_a_signal_back_dies_of_its_unread_delivery, ONCE) {
    void (*const give_back_functions[])(php_poll_handle *) = {
        php_poll_handle_release, php_poll_signal_handle_close, release_term, prepare_exec};
    php_poll_handle *handle = make_signal_handle(SIGTERM);
    for (size_t index = 0; index < 2 * COUNT(give_back_functions); ++index) {
        const pid_t child = fork_child();
        if (child == 0) {
            send_unread_signal(SIGTERM, index % 2 != 0);
            give_back_functions[index / 2](handle);
            leave_child();
        }
        expect_termination(child, SIGTERM);
    }
}

TEST(a_child_that_only_changes_its_context_still_gets_its_signal_back, ANY_LOOP) {
    php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
    const pid_t child = fork_child();
    if (child == 0) {
        watch_notify(ctx, "notify");
        send_to_process(SIGTERM);
        dispose(handle);
        dispose(ctx);
        leave_child();
    }
    expect_termination(child, SIGTERM);
}

TEST(a_child_that_has_waited_on_a_handle_owns_it, ANY_LOOP) {
    php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
    IN_CHILD {
        expect_no_events(ctx);
        php_poll_signal_release_inherited(SIGTERM);
        send_to_process(SIGTERM);
        expect_signal(ctx, handle, SIGTERM);

        const pid_t grandchild = fork_child();
        send_to_process(SIGTERM);
        php_poll_signal_handle_close(handle);
        if (grandchild == 0) {
            leave_child();
        }
        expect_termination(grandchild, SIGTERM);
    }
}

TEST(an_inherited_handle_keeps_the_signals_that_are_not_given_back, ANY_LOOP) {
    require_signal_handles();
    php_poll_handle *handle = php_poll_signal_handle_create((int[]){SIGHUP, SIGTERM}, 2);
    watch_handle(ctx, handle, PHP_POLL_SIGNAL, "a");
    IN_CHILD {
        watch_notify(ctx, "notify"); /* opens the handle's fds again */
        php_poll_signal_release_inherited(SIGTERM);
        php_poll_signal_release_inherited(-1);
        php_poll_signal_release_inherited(INT32_MAX);
        assert_false(php_poll_signal_is_watched(SIGTERM) || is_blocked(SIGTERM));
        block_signal(SIGTERM);
        send_to_process(SIGTERM);
        send_to_process(SIGHUP);
        expect_signal(ctx, handle, SIGHUP);
        assert_int_equal(php_poll_signal_handle_take(handle, NULL), 0);
        assert_true(is_pending(SIGTERM));
        expect_no_events(ctx);
    }
}

TEST(a_child_s_own_handle_keeps_a_signal_that_inherited_handles_give_back, ANY_LOOP) {
    make_signal_handle(SIGTERM);
    IN_CHILD {
        php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
        send_to_process(SIGTERM);
        php_poll_signal_release_inherited(SIGTERM);
        expect_signal(ctx, handle, SIGTERM);
        php_poll_signal_handle_close(handle);
        assert_false(php_poll_signal_is_watched(SIGTERM) || is_blocked(SIGTERM));
    }
}

/* PHP-FPM's sequence: the master blocks signals around fork(), and the worker resets their actions
 * before it frees the master's loop. */
TEST(a_worker_that_resets_its_actions_dies_when_it_unblocks_the_signal, PLAIN) {
    php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
    php_poll_signal_keep_blocked(SIGTERM, true);
    const Pair control = make_pair();
    const pid_t child = fork_child();
    if (child == 0) {
        wait_for_peer(control.watched);
        set_handler(SIGTERM, SIG_DFL);
        dispose(handle);
        dispose(ctx);
        assert_true(is_pending(SIGTERM));
        unblock_signal(SIGTERM);
        leave_child();
    }
    expect_ok(kill(child, SIGTERM));
    signal_peer(control.peer);
    expect_termination(child, SIGTERM);
    php_poll_signal_keep_blocked(SIGTERM, false);
}

TEST(closing_a_handle_gives_its_signals_back_while_references_remain, ANY_LOOP) {
    const Notices *notices = collect_notices(ctx);
    php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
    send_to_process(SIGTERM);
    expect_events(ctx, {"a", PHP_POLL_SIGNAL});
    send_to_process(SIGTERM);
    php_poll_signal_handle_close(handle);
    php_poll_signal_handle_close(handle);
    assert_false(php_poll_signal_is_watched(SIGTERM) || is_blocked(SIGTERM));
    assert_true(handler_of(SIGTERM) == SIG_DFL);
    assert_false(php_poll_handle_is_valid(handle));
    expect_no_events(ctx);
    assert_string_equal(notices->text, "a");
    assert_int_equal(php_poll_signal_handle_take(handle, NULL), SIGTERM);
    assert_int_equal(php_poll_signal_handle_take(handle, NULL), 0);
}

TEST(closing_ignores_other_handles, PLAIN) {
    php_poll_handle *handle = watch_notify(ctx, "a");
    php_poll_signal_handle_close(handle);
    php_poll_signal_handle_close(NULL);
    assert_true(php_poll_handle_is_valid(handle));
}

static int released_signal;

static bool decline_deliveries(int signo) {
    released_signal = signo;
    return false;
}

TEST(the_release_callback_can_discard_a_handler_s_deliveries, ONCE) {
    set_handler(SIGUSR1, count_signal);
    php_poll_handle *first = make_signal_handle(SIGUSR1);
    php_poll_handle *second = make_signal_handle(SIGUSR1);
    send_to_process(SIGUSR1);
    released_signal = 0;
    php_poll_signal_on_release(decline_deliveries);
    dispose(first);
    const int released_by_first = released_signal;
    dispose(second);
    php_poll_signal_on_release(NULL);
    assert_int_equal(released_by_first, 0);
    assert_int_equal(released_signal, SIGUSR1);
    assert_int_equal(signals_counted, 0);
    assert_true(handler_of(SIGUSR1) == count_signal);
}
