/* What a program that we start inherits. */
#include "support/additions.h"
#include "support/posix.h"

#include <spawn.h>
#include <stdlib.h>

static char *const sleeper[] = {"sleep", "15", NULL};

static void expect_death_by_term(pid_t child) {
    expect_ok(kill(child, SIGTERM));
    const int status = wait_status(child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
}

static pid_t spawn_sleeper(const posix_spawnattr_t *attributes) {
    pid_t child;
    expect_ok(posix_spawnp(&child, sleeper[0], NULL, attributes, sleeper, (char *[]){NULL}));
    return child;
}

static void expect_new_descriptors_to_close_on_exec(const bool *was_open) {
    int found = 0;
    for (int fd = 0; fd < LOW_NUMBERS; ++fd) {
        if (!was_open[fd] && is_open(fd)) {
            assert_int_equal(fcntl(fd, F_GETFD), FD_CLOEXEC);
            ++found;
        }
    }
    assert_true(found > 0);
}

TEST(none_of_our_descriptors_survives_an_exec, PLAIN) {
    bool was_open[LOW_NUMBERS];
    for (int fd = 0; fd < LOW_NUMBERS; ++fd) {
        was_open[fd] = is_open(fd);
    }
    php_poll_ctx *full = make_context();
    watch_notify(full, "notify");
    php_poll_get_fd(full);
    if (php_poll_backend_supports_signal_handles(backend_under_test())) {
        watch_signal(full, SIGUSR1, "signal");
    }
    if (php_poll_backend_supports_process_handles(backend_under_test())) {
        watch_process(full, getpid(), 0, "process");
    }
    expect_new_descriptors_to_close_on_exec(was_open);
    IN_CHILD {
        expect_no_events(full);
        expect_new_descriptors_to_close_on_exec(was_open);
    }
}

TEST(a_program_started_after_prepare_exec_dies_of_the_signal, ONCE) {
    set_handler(SIGTERM, count_signal);
    make_signal_handle(SIGTERM);
    const pid_t child = fork_child();
    if (child == 0) {
        php_poll_signal_prepare_exec();
        execvp(sleeper[0], sleeper);
        _exit(EXIT_FAILURE);
    }
    expect_death_by_term(child);
}

TEST(prepare_exec_keeps_what_the_program_itself_blocked_or_ignored, ONCE) {
    require_signal_handles();
    block_signal(SIGUSR1);
    block_signal(SIGUSR2);
    set_handler(SIGHUP, SIG_IGN);
    set_handler(SIGINT, count_signal);
    own_handle(php_poll_signal_handle_create((int[]){SIGUSR1, SIGHUP, SIGINT}, 3));
    IN_CHILD {
        php_poll_signal_prepare_exec();
        assert_true(is_blocked(SIGUSR1) && is_blocked(SIGUSR2));
        assert_false(is_blocked(SIGHUP) || is_blocked(SIGINT));
        assert_true(handler_of(SIGHUP) == SIG_IGN && handler_of(SIGINT) == SIG_DFL);
    }
    assert_true(is_blocked(SIGHUP));
}

TEST(a_program_spawned_with_the_child_mask_dies_of_the_signal, ONCE) {
    block_signal(SIGUSR1);
    make_signal_handle(SIGUSR1);
    make_signal_handle(SIGTERM);
    sigset_t mask = set_of(SIGINT);
    php_poll_signal_child_mask(NULL);
    php_poll_signal_child_mask(&mask);
    assert_true(sigismember(&mask, SIGUSR1));
    assert_false(sigismember(&mask, SIGTERM) || sigismember(&mask, SIGINT));
    assert_true(is_blocked(SIGTERM));

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setsigmask(&attributes, &mask);
    expect_death_by_term(spawn_sleeper(&attributes));
    posix_spawnattr_destroy(&attributes);
}

TEST(a_program_started_inside_the_brackets_dies_of_the_signal, ONCE) {
    make_signal_handle(SIGTERM);
    php_poll_signal_launch_begin();
    const pid_t child = spawn_sleeper(NULL);
    php_poll_signal_launch_end();
    assert_true(is_blocked(SIGTERM));
    expect_death_by_term(child);
}

TEST(a_child_forked_inside_the_brackets_dies_of_the_signal_even_before_its_exec, PLAIN) {
    watch_signal(ctx, SIGTERM, "a");
    php_poll_signal_launch_begin();
    const pid_t child = start_child(0).pid;
    php_poll_signal_launch_end();
    expect_death_by_term(child);
    expect_no_events(ctx);
}

TEST(signals_before_and_inside_the_brackets_are_recorded, ANY_LOOP) {
    php_poll_handle *handle = watch_signal(ctx, SIGTERM, "a");
    raise(SIGTERM);
    php_poll_signal_launch_begin();
    assert_false(is_blocked(SIGTERM));
    raise(SIGTERM);
    php_poll_signal_launch_end();
    expect_signal(ctx, handle, SIGTERM);
    assert_int_equal(php_poll_signal_handle_take(handle, NULL), SIGTERM);
}

TEST(the_brackets_nest, ONCE) {
    make_signal_handle(SIGTERM);
    php_poll_signal_launch_begin();
    php_poll_signal_launch_begin();
    php_poll_signal_launch_end();
    const bool blocked_inside = is_blocked(SIGTERM);
    php_poll_signal_launch_end();
    assert_false(blocked_inside);
    assert_true(is_blocked(SIGTERM));
}

TEST(without_signal_handles_these_calls_change_nothing, ONCE) {
    block_signal(SIGUSR1);
    set_handler(SIGUSR2, count_signal);
    const uint64_t before = signal_state();
    php_poll_signal_launch_begin();
    assert_int_equal(signal_state(), before);
    php_poll_signal_launch_end();
    php_poll_signal_reclaim();
    php_poll_signal_prepare_exec();
    assert_int_equal(signal_state(), before);
}
