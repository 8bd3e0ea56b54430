/* A kernel that is out of descriptors, is old, or sits behind a container's filter. */
#include "support/additions.h"
#include "support/posix.h"

#include <sys/resource.h>

static const int absences[] = {ENOSYS, EPERM};

#define despite_no_descriptors(ctx, succeeds)                                                      \
    despite(limit_descriptors, (record_error_other_than(ctx, PHP_POLL_ERR_TOOBIG), succeeds),      \
            assert_int_equal(php_poll_get_error(ctx), PHP_POLL_ERR_TOOBIG))

TEST(only_init_needs_a_descriptor_and_may_be_tried_again, PLAIN) {
    void *limit = limit_descriptors(0);
    php_poll_ctx *fresh = make_uninitialised_context();
    dispose(limit);
    despite_no_descriptors(fresh, php_poll_init(fresh) == 0);
    watch_readable_pair(fresh, PHP_POLL_READ, "a");
    expect_events(fresh, {"a", PHP_POLL_READ});
}

TEST(making_a_context_survives_each_refused_descriptor, PLAIN) {
    php_poll_ctx *made;
    make_despite(limit_descriptors, made, php_poll_ctx_create(backend_under_test(), 0), EMFILE);
    expect_no_events(own_context(made));
}

TEST(making_a_notify_handle_survives_each_refused_descriptor, PLAIN) {
    php_poll_handle *made;
    make_despite(limit_descriptors, made, php_poll_notify_handle_create(), EMFILE);
    run_delayed_in_thread(raise_notify, watch_handle(ctx, made, PHP_POLL_NOTIFY, "a"));
    expect_events(ctx, {"a", PHP_POLL_NOTIFY});
}

TEST(making_a_signal_handle_survives_each_refusal, PLAIN) {
    require_signal_handles();
    const int signals[] = {SIGUSR1, SIGUSR2};
    php_poll_handle *made;
    make_despite(limit_allocations, made, php_poll_signal_handle_create(signals, 2), ENOMEM);
    php_poll_handle_release(made);
    make_despite(limit_descriptors, made, php_poll_signal_handle_create(signals, 2), EMFILE);
    watch_handle(ctx, made, PHP_POLL_SIGNAL, "a");
    raise(SIGUSR2);
    expect_signal(ctx, made, SIGUSR2);
}

TEST(making_a_process_handle_survives_each_refusal, PLAIN) {
    require_process_handles();
    const pid_t child = make_zombie(3);
    const uint32_t flags = PHP_POLL_PROCESS_RECORD;
    php_poll_handle *made;
    make_despite(limit_allocations, made, php_poll_process_handle_create(child, flags), ENOMEM);
    php_poll_handle_release(made);
    make_despite(limit_descriptors, made, php_poll_process_handle_create(child, 0), EMFILE);
    watch_handle(ctx, made, PHP_POLL_PROCESS, "a");
    expect_events(ctx, {"a", PHP_POLL_PROCESS});
    assert_int_equal(exit_code_in(made), 3);
}

TEST(embedding_survives_each_refused_descriptor, EMBEDDED) {
    php_poll_ctx *fresh = make_context();
    int fd;
    add_timer(fresh, 0, "a");
    despite_no_descriptors(fresh, (fd = php_poll_get_fd(fresh)) >= 0);
    assert_true(wait_until_readable(fd, TEST_TIMEOUT_NS));
}

TEST(capabilities_do_not_depend_on_spare_descriptors, PLAIN) {
    const php_poll_backend_type type = backend_under_test();
    const bool signals = php_poll_backend_supports_signal_handles(type);
    const bool processes = php_poll_backend_supports_process_handles(type);
    limit_descriptors(0);
    assert_true(php_poll_is_backend_available(type));
    assert_int_equal(php_poll_backend_supports_signal_handles(type), signals);
    assert_int_equal(php_poll_backend_supports_process_handles(type), processes);
}

/* An overloaded server must still hear the signal and the exit that will relieve it. */
TEST(a_running_loop_needs_no_spare_descriptor, ANY_LOOP | MANY_NOTIFY_HANDLES) {
    php_poll_handle *notify = watch_notify(ctx, "notify");
    watch_signal(ctx, SIGTERM, "signal");
    watch_process(ctx, make_zombie(0), 0, "process");
    const int fd = make_pair().watched;
    limit_descriptors(0);
    php_poll_notify(notify);
    raise(SIGTERM);
    add_timer(ctx, 0, "timer");
    watch_fd_handle(ctx, fd, PHP_POLL_WRITE, "socket");
    expect_events(ctx, {"notify", PHP_POLL_NOTIFY}, {"signal", PHP_POLL_SIGNAL},
                  {"process", PHP_POLL_PROCESS}, {"timer", PHP_POLL_TIMER},
                  {"socket", PHP_POLL_WRITE});
}

/* What a daemon does that confines itself. poll() refuses a set that is larger than the limit. */
TEST(a_limit_below_the_open_descriptors_loses_no_event, ANY_LOOP) {
    watch_readable_pair(ctx, PHP_POLL_READ | PHP_POLL_ONESHOT, "a");
    void *limit = limit_descriptors(0);
    struct rlimit none;
    expect_ok(getrlimit(RLIMIT_NOFILE, &none));
    none.rlim_cur = 0;
    require(setrlimit(RLIMIT_NOFILE, &none) == 0, "a limit of zero");
    const Result confined = wait_for(ctx, MAX_EVENTS, 0);
    dispose(limit);
    assert_true(confined.count == 1 || backend_under_test() != PHP_POLL_BACKEND_EPOLL);
    expect_result(confined.count != -1 ? confined : next_result(ctx, MAX_EVENTS),
                  {"a", PHP_POLL_READ});
}

static void watch_one_of_each(php_poll_ctx *ctx) {
    watch_readable_pair(ctx, PHP_POLL_READ | PHP_POLL_ONESHOT, "socket");
    php_poll_notify(watch_notify(ctx, "notify"));
    watch_signal(ctx, SIGTERM, "signal");
    watch_process(ctx, make_zombie(0), PHP_POLL_PROCESS_PEEK, "process");
}

static void expect_one_of_each(Result result) {
    expect_result(result, {"socket", PHP_POLL_READ}, {"notify", PHP_POLL_NOTIFY},
                  {"signal", PHP_POLL_SIGNAL}, {"process", PHP_POLL_PROCESS});
}

TEST(a_child_s_first_wait_survives_each_refusal, ANY_LOOP | MANY_NOTIFY_HANDLES) {
    watch_one_of_each(ctx);
    Result result;
    IN_CHILD {
        raise(SIGTERM);
        despite_no_descriptors(ctx, (result = wait_for(ctx, MAX_EVENTS, 0)).count >= 0);
        expect_one_of_each(result);
    }
    IN_CHILD {
        raise(SIGTERM);
        despite(limit_allocations, (result = wait_for(ctx, MAX_EVENTS, 0)).count >= 0,
                assert_int_equal(php_poll_get_error(ctx), PHP_POLL_ERR_NOMEM));
        expect_one_of_each(result);
    }
}

TEST(a_wait_does_without_epoll_pwait2, PLAIN | CHECKED) {
    for (size_t index = 0; index < COUNT(absences); ++index) {
        IN_CHILD {
            refuse_system_call(CALL_EPOLL_PWAIT2, absences[index]);
            const uint64_t start = clock_now();
            assert_int_equal(wait_for(ctx, 1, 1500 * MICROSECOND).count, 0);
            assert_true(clock_now() - start >= 1500 * MICROSECOND);
            expect_sleep(ctx);
            forbid_system_call(CALL_EPOLL_PWAIT2);
            add_timer(ctx, php_poll_now() + 100 * MICROSECOND, "timer");
            expect_events(ctx, {"timer", PHP_POLL_TIMER});
            void *notifier = run_delayed_in_thread(raise_notify, watch_notify(ctx, "notify"));
            expect_result(wait_for(ctx, 1, (UINT64_C(1) << 32) * MILLISECOND),
                          {"notify", PHP_POLL_NOTIFY});
            dispose(notifier);
            assert_int_equal(php_poll_get_error(ctx), PHP_POLL_ERR_NONE);
        }
    }
}

TEST(without_pidfd_open_process_handles_are_unsupported, PLAIN) {
    require_process_handles();
    for (size_t index = 0; index < COUNT(absences); ++index) {
        IN_CHILD {
            refuse_system_call(CALL_PIDFD_OPEN, absences[index]);
            assert_false(php_poll_has_process_source());
            assert_false(php_poll_backend_supports_process_handles(backend_under_test()));
            expect_errno(php_poll_process_handle_create(getpid(), 0), NULL, ENOSYS);
            expect_errno(php_poll_process_source_open(getpid()), -1, ENOSYS);
        }
    }
}

TEST(without_signalfd_signal_handles_are_unsupported, PLAIN) {
    require_signal_handles();
    const sigset_t set = set_of(SIGUSR1);
    for (size_t index = 0; index < COUNT(absences); ++index) {
        IN_CHILD {
            refuse_system_call(CALL_SIGNALFD, absences[index]);
            assert_false(php_poll_has_signal_source());
            assert_false(php_poll_backend_supports_signal_handles(backend_under_test()));
            expect_errno(php_poll_signal_handle_create((int[]){SIGUSR1}, 1), NULL, ENOSYS);
            expect_errno(php_poll_signal_source_open(&set), -1, ENOSYS);
            assert_false(is_blocked(SIGUSR1));
        }
    }
}

TEST(the_kernel_s_reason_for_a_refusal_is_passed_on, PLAIN | BY_HANDLE) {
    require(backend_under_test() == PHP_POLL_BACKEND_EPOLL, "epoll");
    const struct {
        int number;
        php_poll_error error;
    } reasons[] = {{ENOSPC, PHP_POLL_ERR_SYSTEM},
                   {ENOMEM, PHP_POLL_ERR_NOMEM},
                   {EPERM, PHP_POLL_ERR_PERMISSION}};
    const int watched = watch_readable_pair(ctx, PHP_POLL_READ, "a").watched;
    for (size_t index = 0; index < COUNT(reasons); ++index) {
        IN_CHILD {
            expect_events(ctx, {"a", PHP_POLL_READ});
            refuse_system_call(CALL_EPOLL_CTL, reasons[index].number);
            const php_poll_error error = reasons[index].error;
            expect_error(ctx, watch(ctx, make_pair().watched, PHP_POLL_WRITE, "b"), error);
            expect_error(ctx, rewatch(ctx, watched, PHP_POLL_WRITE | PHP_POLL_ET, "b"), error);
            expect_events(ctx, {"a", PHP_POLL_READ});
        }
    }
}

TEST(a_handle_s_mask_reaches_epoll_at_the_next_wait_if_it_has_changed, BY_HANDLE) {
    require(backend_under_test() == PHP_POLL_BACKEND_EPOLL, "epoll");
    const int watched = watch_readable_pair(ctx, PHP_POLL_READ, "a").watched;
    IN_CHILD {
        expect_events(ctx, {"a", PHP_POLL_READ});
        refuse_system_call(CALL_EPOLL_CTL, ENOMEM);
        expect_ok(rewatch(ctx, watched, PHP_POLL_READ | PHP_POLL_WRITE, "b"));
        php_poll_event event;
        for (int round = 0; round < 2; ++round) {
            expect_error(ctx, php_poll_wait(ctx, &event, 1, NULL), PHP_POLL_ERR_NOMEM);
            expect_events(ctx, {"b", PHP_POLL_READ});
        }
        expect_ok(rewatch(ctx, watched, PHP_POLL_READ, "c"));
        expect_events(ctx, {"c", PHP_POLL_READ});
    }
}

static void close_with_pending_mask_change(php_poll_ctx *ctx) {
    require(backend_under_test() == PHP_POLL_BACKEND_EPOLL, "epoll");
    const int fd = dup(make_pair().watched);
    expect_ok(watch(ctx, fd, PHP_POLL_WRITE, "a"));
    expect_ok(rewatch(ctx, fd, PHP_POLL_READ, "a"));
    close(fd);
}

TEST(a_mask_change_of_an_fd_that_was_closed_too_early_gives_one_error, BY_HANDLE) {
    close_with_pending_mask_change(ctx);
    IN_CHILD {
        expect_events(ctx, {"a", PHP_POLL_ERROR});
        expect_sleep(ctx);
    }
    expect_events(ctx, {"a", PHP_POLL_ERROR});
    expect_sleep(ctx);
}

TEST(a_mask_change_of_a_replaced_file_gives_one_error_and_no_later_event, BY_HANDLE) {
    require(backend_under_test() == PHP_POLL_BACKEND_EPOLL, "epoll");
    const Pair pair = make_pair();
    make_readable(pair);
    const int replacements[] = {make_regular_file(), pair.watched};
    for (size_t index = 0; index < 2; ++index) {
        const int fd = watch_pair(ctx, PHP_POLL_WRITE, "a").watched;
        expect_ok(rewatch(ctx, fd, PHP_POLL_READ, "a"));
        assert_int_equal(dup2(replacements[index], fd), fd);
        expect_events(ctx, {"a", PHP_POLL_ERROR});
        expect_sleep(ctx);
        IN_CHILD {
            expect_sleep(ctx);
        }
    }
}

TEST(a_refused_mask_change_of_a_terminal_is_not_taken_for_a_close, BY_HANDLE) {
    require(backend_under_test() == PHP_POLL_BACKEND_EPOLL, "epoll");
    const int fd = make_terminal().watched;
    expect_ok(watch(ctx, fd, PHP_POLL_READ, "a"));
    IN_CHILD {
        expect_no_events(ctx);
        refuse_system_call(CALL_EPOLL_CTL, EPERM);
        expect_ok(rewatch(ctx, fd, PHP_POLL_WRITE, "a"));
        php_poll_event event;
        expect_error(ctx, php_poll_wait(ctx, &event, 1, NULL), PHP_POLL_ERR_PERMISSION);
    }
}

static void expect_one_error_after_embedding(php_poll_ctx *ctx) {
    close_with_pending_mask_change(ctx);
    assert_true(wait_until_readable(descriptor_of(ctx), TEST_TIMEOUT_NS));
    expect_result(wait_for(ctx, MAX_EVENTS, 0), {"a", PHP_POLL_ERROR});
    expect_sleep(ctx);
    assert_false(wait_until_readable(descriptor_of(ctx), 0));
}

TEST(the_error_of_a_closed_fd_survives_the_embedding, BY_HANDLE) {
    expect_one_error_after_embedding(ctx);
}

TEST(the_error_of_a_closed_fd_survives_a_rebuild, BY_HANDLE) {
    /* The embedding rebuilds the kernel queue, because this registration may be stale. */
    const int fd = duplicate(make_pair().watched);
    expect_ok(php_poll_add(ctx, fd, PHP_POLL_READ, "stale"));
    expect_ok(php_poll_remove(ctx, fd));
    assert_int_equal(dup2(make_pair().watched, fd), fd);
    expect_one_error_after_embedding(ctx);
}

TEST(a_stable_handle_is_checked_for_being_open_only_once, PLAIN) {
    php_poll_handle *handle = own_handle(php_poll_fd_handle_create(make_pair().watched));
    IN_CHILD {
        expect_ok(php_poll_handle_add(ctx, handle, PHP_POLL_READ, "first"));
        forbid_system_call(CALL_FCNTL);
        expect_ok(php_poll_handle_remove(ctx, handle));
        expect_no_events(ctx);
        expect_ok(php_poll_handle_add(ctx, handle, PHP_POLL_READ, "again"));
        expect_ok(php_poll_handle_modify(ctx, handle, PHP_POLL_WRITE, "changed"));
        expect_events(ctx, {"changed", PHP_POLL_WRITE});
        _exit(0);
    }
}

TEST(adding_a_stable_handle_again_costs_no_system_call, PLAIN) {
    require(kernel_under_test != KERNEL_MACOS, "a wait that changes no filter");
    php_poll_handle *handles[] = {
        own_handle(php_poll_fd_handle_create(make_pair().watched)),
        make_custom(make_pair().watched, 0, PHP_POLL_CUSTOM_STABLE_FD)->handle};
    for (size_t index = 0; index < COUNT(handles); ++index) {
        IN_CHILD {
            expect_ok(php_poll_handle_add(ctx, handles[index], PHP_POLL_WRITE, "first"));
            forbid_system_call(CALL_EPOLL_CTL);
            forbid_system_call(CALL_FCNTL);
            forbid_system_call(CALL_GETPID);
            for (int round = 0; round < 3; ++round) {
                expect_ok(php_poll_handle_remove(ctx, handles[index]));
                expect_ok(php_poll_handle_add(ctx, handles[index], PHP_POLL_WRITE, "again"));
                expect_events(ctx, {"again", PHP_POLL_WRITE});
            }
            _exit(0);
        }
    }
}
