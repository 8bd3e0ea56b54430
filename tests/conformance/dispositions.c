/* A signal's mask and disposition before, during and after the life of its handles. */
#include "support/additions.h"
#include "support/posix.h"

TEST(a_signal_stays_blocked_until_its_last_handle_goes, ONCE) {
    php_poll_handle *first = make_signal_handle(SIGUSR1);
    php_poll_handle *second =
        own_handle(php_poll_signal_handle_create((int[]){SIGUSR1, SIGUSR2}, 2));
    php_poll_handle *third = make_signal_handle(SIGUSR1);
    dispose(first);
    assert_true(is_blocked(SIGUSR1) && is_blocked(SIGUSR2));
    dispose(second);
    assert_true(is_blocked(SIGUSR1) && php_poll_signal_is_watched(SIGUSR1));
    assert_false(is_blocked(SIGUSR2) || php_poll_signal_is_watched(SIGUSR2));
    dispose(third);
    assert_false(is_blocked(SIGUSR1) || php_poll_signal_is_watched(SIGUSR1));
    assert_false(php_poll_signal_is_watched(0) || php_poll_signal_is_watched(-1) ||
                 php_poll_signal_is_watched(INT32_MAX));
}

TEST(a_context_keeps_a_signal_blocked_while_it_holds_the_handle, PLAIN) {
    dispose(watch_signal(ctx, SIGTERM, "a"));
    send_to_process(SIGTERM);
    expect_events(ctx, {"a", PHP_POLL_SIGNAL});
    dispose(ctx);
    assert_false(is_blocked(SIGTERM));
}

TEST(the_program_s_own_blocking_outlasts_a_handle, ONCE) {
    block_signal(SIGUSR1);
    php_poll_handle *handle = make_signal_handle(SIGUSR1);
    block_signal(SIGUSR2);
    dispose(handle);
    assert_true(is_blocked(SIGUSR1) && is_blocked(SIGUSR2));
}

TEST(a_pending_signal_without_a_handler_is_discarded_at_the_end, ONCE) {
    php_poll_handle *handle = make_signal_handle(SIGTERM);
    send_to_process(SIGTERM);
    raise(SIGTERM);
    dispose(handle);
    assert_false(is_pending(SIGTERM));
    assert_true(handler_of(SIGTERM) == SIG_DFL);
}

TEST(a_pending_signal_passes_to_the_handle_that_remains, ANY_LOOP) {
    php_poll_handle *first = make_signal_handle(SIGTERM);
    php_poll_handle *second = watch_signal(ctx, SIGTERM, "a");
    send_to_process(SIGTERM);
    dispose(first);
    expect_signal(ctx, second, SIGTERM);
}

TEST(a_handler_is_silent_during_the_handle_and_gets_what_is_pending_at_its_end, PLAIN) {
    set_handler(SIGUSR1, count_signal);
    php_poll_handle *handle = watch_signal(ctx, SIGUSR1, "a");
    send_to_process(SIGUSR1);
    expect_signal(ctx, handle, SIGUSR1);
    expect_ok(php_poll_handle_remove(ctx, handle));
    send_to_process(SIGUSR1);
    assert_int_equal(signals_counted, 0);
    dispose(handle);
    assert_int_equal(signals_counted, 1);
    assert_true(handler_of(SIGUSR1) == count_signal);
}

TEST(a_signal_that_other_code_unblocked_is_still_reported, ANY_LOOP | CHECKED) {
    php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
    unblock_signal(SIGTERM);
    send_to_process(SIGTERM);
    assert_true(expect_signal(ctx, handle, SIGTERM).pid == getpid() || !signals_have_details);
    void *pest = send_signal_repeatedly(SIGTERM);
    for (int round = 0; round < 5; ++round) {
        expect_events(ctx, {"a", PHP_POLL_SIGNAL});
    }
    dispose(pest);
}

TEST(reclaiming_takes_a_signal_back_and_keeps_the_new_handler_for_later, ANY_LOOP) {
    set_handler(SIGUSR1, SIG_DFL);
    php_poll_handle *handle = watch_signal(ctx, SIGUSR1, "a");
    install_handler(SIGUSR1, count_signal);
    unblock_signal(SIGUSR1);
    php_poll_signal_reclaim();
    php_poll_signal_reclaim();
    assert_true(is_blocked(SIGUSR1));
    send_to_process(SIGUSR1);
    expect_signal(ctx, handle, SIGUSR1);
    assert_int_equal(signals_counted, 0);
    expect_ok(php_poll_handle_remove(ctx, handle));
    dispose(handle);
    raise(SIGUSR1);
    assert_int_equal(signals_counted, 1);
}

TEST(a_signal_that_other_code_unblocked_ends_unblocked_after_reclaiming, ONCE) {
    block_signal(SIGUSR1);
    php_poll_handle *handle = make_signal_handle(SIGUSR1);
    unblock_signal(SIGUSR1);
    php_poll_signal_reclaim();
    dispose(handle);
    assert_false(is_blocked(SIGUSR1));
}

TEST(the_program_chooses_whether_a_signal_stays_blocked_beyond_its_handle, ONCE) {
    php_poll_handle *handle = make_signal_handle(SIGUSR1);
    php_poll_signal_keep_blocked(SIGUSR1, true);
    php_poll_signal_keep_blocked(SIGUSR2, true);
    php_poll_signal_keep_blocked(-1, true);
    dispose(handle);
    assert_true(is_blocked(SIGUSR1));
    assert_false(is_blocked(SIGUSR2));

    handle = make_signal_handle(SIGUSR1);
    php_poll_signal_keep_blocked(SIGUSR1, false);
    assert_true(is_blocked(SIGUSR1));
    dispose(handle);
    assert_false(is_blocked(SIGUSR1));
}

TEST(a_handler_installed_during_the_handle_s_life_stays, ONCE) {
    set_handler(SIGUSR1, SIG_DFL);
    php_poll_handle *handle = make_signal_handle(SIGUSR1);
    install_handler(SIGUSR1, count_signal);
    dispose(handle);
    assert_true(handler_of(SIGUSR1) == count_signal);
}

static int set_action(int signo, void (*handler)(int signo)) {
    struct sigaction action = {.sa_flags = SA_RESTART};
    action.sa_handler = handler;
    return php_poll_sigaction(signo, &action, NULL);
}

TEST(an_action_for_a_watched_signal_waits_for_the_handle_s_end, ANY_LOOP) {
    set_handler(SIGUSR1, SIG_DFL);
    php_poll_handle *handle = watch_signal(ctx, SIGUSR1, "a");
    void (*const handlers[])(int) = {SIG_IGN, SIG_DFL, count_signal};
    for (size_t index = 0; index < COUNT(handlers); ++index) {
        send_to_process(SIGUSR1);
        expect_ok(set_action(SIGUSR1, handlers[index]));
        expect_signal(ctx, handle, SIGUSR1);
    }
    assert_int_equal(signals_counted, 0);
    expect_ok(php_poll_handle_remove(ctx, handle));
    dispose(handle);
    assert_true(handler_of(SIGUSR1) == count_signal);
}

TEST(a_watched_signal_s_action_can_be_saved_and_restored, ONCE) {
    set_handler(SIGUSR1, count_signal);
    php_poll_handle *handle = make_signal_handle(SIGUSR1);
    struct sigaction saved;
    expect_ok(php_poll_sigaction(SIGUSR1, NULL, &saved));
    expect_ok(set_action(SIGUSR1, SIG_IGN));
    expect_ok(php_poll_sigaction(SIGUSR1, &saved, &saved));
    assert_true(saved.sa_handler == SIG_IGN);

    struct sigaction catcher;
    expect_ok(sigaction(SIGUSR1, NULL, &catcher));
    expect_errno(php_poll_sigaction(SIGUSR1, &catcher, NULL), -1, EINVAL);
    dispose(handle);
    expect_errno(php_poll_sigaction(SIGUSR1, &catcher, NULL), -1, EINVAL);
    assert_true(handler_of(SIGUSR1) == count_signal);
}

TEST(an_action_for_any_other_signal_is_set_at_once_or_refused, ONCE) {
    set_handler(SIGUSR1, SIG_DFL);
    expect_ok(set_action(SIGUSR1, count_signal));
    assert_true(handler_of(SIGUSR1) == count_signal);
    expect_errno(set_action(SIGKILL, count_signal), -1, EINVAL);
    expect_errno(set_action(-1, count_signal), -1, EINVAL);
}
