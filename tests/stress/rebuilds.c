// Rebuilds of a large epoll instance: the cost of each wait, and what can happen between the steps.
#include "support/faults.h"
#include "support/many_fds.h"

static bool advance_clock(uint64_t timeout) {
    clock_advance(timeout);
    return true;
}

enum { IDLE_COUNT = 2000, STALE_COUNT = 3, MAX_REBUILD_POLL_COUNT = 150 };

static int duplicates[STALE_COUNT]; // which keep the stale registrations

/// Watches IDLE_COUNT `idle_fds`, and leaves STALE_COUNT stale registrations that are ready.
static php_poll_ctx *create_stale_context(php_poll_backend_type backend, int *idle_fds) {
    REQUIRE(raise_fd_limit() > 3 * IDLE_COUNT);
    php_poll_ctx *context = new_context(backend);
    for (int index = 0; index < IDLE_COUNT; ++index) {
        idle_fds[index] = eventfd(0, 0);
        REQUIRE(php_poll_add(context, idle_fds[index], PHP_POLL_READ, NULL) == 0);
    }
    for (int index = 0; index < STALE_COUNT; ++index) {
        const int fd = open_readable_fd();
        duplicates[index] = dup(fd);
        REQUIRE(duplicates[index] >= 0 && php_poll_add(context, fd, PHP_POLL_READ, NULL) == 0);
        REQUIRE(php_poll_remove(context, fd) == 0 && close(fd) == 0);
    }
    kernel.sleep = advance_clock;
    kernel.changes = 0;
    return context;
}

static void expect_only_event(php_poll_ctx *context, int fd, int max_events) {
    php_poll_event events[STALE_COUNT + 2];
    eventfd_t value;
    kernel.polls = 0;
    REQUIRE(eventfd_write(fd, 1) == 0);
    REQUIRE(php_poll_wait(context, events, max_events, &(struct timespec){0}) == 1);
    REQUIRE(events[0].fd == fd && eventfd_read(fd, &value) == 0);
}

static void expect_idle_sleep(php_poll_ctx *context, uint64_t max_poll_count) {
    php_poll_event events[STALE_COUNT + 1];
    kernel.polls = 0;
    REQUIRE(php_poll_wait(context, events, COUNT_OF(events), &(struct timespec){1, 0}) == 0);
    EXPECT(kernel.polls <= max_poll_count, "%llu polls", (unsigned long long)kernel.polls);
}

static void a_busy_context_tolerates_stale_events(php_poll_backend_type backend) {
    int idle_fds[IDLE_COUNT];
    php_poll_ctx *context = create_stale_context(backend, idle_fds);
    const uint64_t set_count = kernel.sets_opened;
    for (int max_events = 1; max_events <= STALE_COUNT + 2; ++max_events) {
        expect_only_event(context, idle_fds[0], max_events);
    }
    REQUIRE(kernel.sets_opened == set_count);
}

static void each_wait_makes_a_short_step_of_a_rebuild(php_poll_backend_type backend) {
    int idle_fds[IDLE_COUNT];
    php_poll_ctx *context = create_stale_context(backend, idle_fds);
    const int fd_count = count_descriptors();
    for (int round = 0; round < 50; ++round) {
        kernel.changes = 0;
        REQUIRE(wait_once(context) == 0);
        EXPECT(kernel.changes < 150, "%llu changes", (unsigned long long)kernel.changes);
        expect_only_event(context, idle_fds[round * 997 % IDLE_COUNT], 1 + round % STALE_COUNT);
    }
    REQUIRE(count_descriptors() == fd_count);
    expect_idle_sleep(context, 4);
}

static void a_blocking_wait_finishes_a_rebuild(php_poll_backend_type backend) {
    int idle_fds[IDLE_COUNT];
    php_poll_ctx *context = create_stale_context(backend, idle_fds);
    const int fd_count = count_descriptors();
    expect_idle_sleep(context, MAX_REBUILD_POLL_COUNT);
    REQUIRE(count_descriptors() == fd_count && kernel.changes < (uint64_t)4 * IDLE_COUNT);
    expect_idle_sleep(context, 4);
    for (int index = 0; index < IDLE_COUNT; ++index) {
        expect_only_event(context, idle_fds[index], 1);
    }
}

static void a_small_context_does_not_repeat_many_stale_events(php_poll_backend_type backend) {
    enum { COUNT = 100 };
    php_poll_ctx *context = new_context(backend);
    for (int index = 0; index < COUNT; ++index) {
        const int fd = open_readable_fd();
        REQUIRE(dup(fd) >= 0 && php_poll_add(context, eventfd(0, 0), PHP_POLL_READ, NULL) == 0);
        REQUIRE(php_poll_add(context, fd, PHP_POLL_READ, NULL) == 0);
        REQUIRE(php_poll_remove(context, fd) == 0 && close(fd) == 0);
    }
    REQUIRE(wait_once(context) == 0);
    kernel.changes = 0;
    REQUIRE(wait_once(context) == 0 && kernel.changes == 0);
}

static void a_rebuild_overtakes_new_fds(php_poll_backend_type backend) {
    int idle_fds[IDLE_COUNT];
    php_poll_ctx *context = create_stale_context(backend, idle_fds);
    for (int round = 0; round < 40; ++round) {
        for (int index = 0; index < 70; ++index) {
            REQUIRE(php_poll_add(context, eventfd(0, 0), PHP_POLL_READ, NULL) == 0);
        }
        REQUIRE(wait_once(context) == 0);
    }
    php_poll_event event; // a stale event would fill this result, and cause another poll
    kernel.polls = 0;
    REQUIRE(php_poll_wait(context, &event, 1, &(struct timespec){0}) == 0 && kernel.polls == 1);
}

static void a_handle_that_was_removed_before_a_rebuild_can_be_added(php_poll_backend_type backend) {
    int idle_fds[IDLE_COUNT];
    php_poll_ctx *context = create_stale_context(backend, idle_fds);
    const int fd = eventfd(0, 0);
    php_poll_handle *handle = php_poll_fd_handle_create(fd);
    REQUIRE(php_poll_handle_add(context, handle, PHP_POLL_READ, NULL) == 0);
    REQUIRE(php_poll_handle_remove(context, handle) == 0);
    expect_idle_sleep(context, MAX_REBUILD_POLL_COUNT);
    REQUIRE(php_poll_handle_add(context, handle, PHP_POLL_READ, NULL) == 0);
    php_poll_handle_release(handle);
    expect_only_event(context, fd, 1);
}

static void a_rebuild_needs_no_free_fd(php_poll_backend_type backend) {
    int idle_fds[IDLE_COUNT];
    php_poll_ctx *context = create_stale_context(backend, idle_fds);
    while (dup(idle_fds[0]) >= 0) {
    }
    REQUIRE(wait_once(context) == 0);
    expect_idle_sleep(context, 4);
    expect_only_event(context, idle_fds[0], 1);
}

static void a_rebuild_does_not_watch_the_new_file_of_a_closed_fd(php_poll_backend_type backend) {
    int idle_fds[IDLE_COUNT];
    php_poll_ctx *context = create_stale_context(backend, idle_fds);
    REQUIRE(dup2(open_readable_fd(), idle_fds[IDLE_COUNT - 1]) >= 0);
    expect_idle_sleep(context, MAX_REBUILD_POLL_COUNT);
}

static void a_failed_change_of_the_new_instance_loses_no_event(php_poll_backend_type backend) {
    int idle_fds[IDLE_COUNT];
    php_poll_ctx *context = create_stale_context(backend, idle_fds);
    REQUIRE(php_poll_modify(context, idle_fds[0], 0, NULL) == 0);
    REQUIRE(wait_once(context) == 0 && wait_once(context) == 0);
    fault = (Fault){.countdown = 2, .error = ENOMEM};
    REQUIRE(php_poll_modify(context, idle_fds[0], PHP_POLL_READ, NULL) == 0 && fault.struck);
    expect_idle_sleep(context, MAX_REBUILD_POLL_COUNT);
    expect_only_event(context, idle_fds[0], 1);
}

static void a_rebuild_ends_early_without_stale_events(php_poll_backend_type backend) {
    int idle_fds[IDLE_COUNT];
    php_poll_ctx *context = create_stale_context(backend, idle_fds);
    REQUIRE(wait_once(context) == 0 && wait_once(context) == 0);
    for (int index = 0; index < STALE_COUNT; ++index) {
        REQUIRE(close(duplicates[index]) == 0);
    }
    const int fd_count = count_descriptors();
    expect_idle_sleep(context, 12);
    REQUIRE(count_descriptors() == fd_count - 1 && kernel.changes < 500);
    expect_only_event(context, idle_fds[0], 1);
}

static void a_failed_removal_from_the_new_instance_allows_an_add(php_poll_backend_type backend) {
    int idle_fds[IDLE_COUNT];
    php_poll_ctx *context = create_stale_context(backend, idle_fds);
    REQUIRE(wait_once(context) == 0 && wait_once(context) == 0);
    fault = (Fault){.countdown = 2, .error = EPERM};
    REQUIRE(php_poll_remove(context, idle_fds[0]) == 0 && fault.struck);
    expect_idle_sleep(context, MAX_REBUILD_POLL_COUNT);
    REQUIRE(php_poll_add(context, idle_fds[0], PHP_POLL_READ, NULL) == 0);
    expect_only_event(context, idle_fds[0], 1);
}

static pid_t handler_child = -1;

static void fork_in_handler(int signo) {
    (void)signo;
    handler_child = forked();
}

static void raise_during_step(void) {
    if (kernel.changes == 100) {
        kernel.preempt = NULL;
        REQUIRE(raise(SIGUSR1) == 0);
    }
}

/// A blocking wait must notice the signal. Otherwise the handler runs, and forks, within a step.
static void a_signal_handler_can_fork_during_a_step(php_poll_backend_type backend) {
    REQUIRE(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = fork_in_handler}, NULL) == 0);
    for (int timeout = 0; timeout <= 1; ++timeout) {
        int idle_fds[IDLE_COUNT];
        php_poll_ctx *context = create_stale_context(backend, idle_fds);
        kernel.preempt = raise_during_step;
        int count = 0;
        for (handler_child = -1; handler_child < 0;) {
            php_poll_event event;
            count = php_poll_wait(context, &event, 1, &(struct timespec){timeout, 0});
        }
        REQUIRE(count < 0 ? php_poll_get_error(context) == PHP_POLL_ERR_INTERRUPTED : timeout == 0);
        REQUIRE(handler_child == 0 || status_of(handler_child) == 0);
        for (int index = 0; index < 200; ++index) {
            expect_only_event(context, idle_fds[index], 1);
        }
        if (handler_child == 0) {
            _exit(0);
        }
        php_poll_destroy(context);
        closefrom(3);
    }
}

/// Calls `check` once in each phase of a rebuild.
static void check_in_each_phase(php_poll_backend_type backend,
                                void (*check)(php_poll_ctx *context, const int *idle_fds)) {
    for (int step_count = 10; step_count <= 40; step_count += 30) {
        int idle_fds[IDLE_COUNT];
        php_poll_ctx *context = create_stale_context(backend, idle_fds);
        const int fd_count = count_descriptors();
        for (int step = 0; step < step_count; ++step) {
            REQUIRE(wait_once(context) == 0);
        }
        REQUIRE(count_descriptors() == fd_count + 1);
        check(context, idle_fds);
        php_poll_destroy(context);
        closefrom(3);
    }
}

static void check_embedding(php_poll_ctx *context, const int *idle_fds) {
    struct pollfd outer = {php_poll_get_fd(context), POLLIN, 0};
    for (int index = 0; index < IDLE_COUNT; index += 20) {
        REQUIRE(wait_once(context) == 0 && poll(&outer, 1, 0) == 0);
        REQUIRE(eventfd_write(idle_fds[index], 1) == 0);
        REQUIRE(poll(&outer, 1, 0) == 1 && outer.revents == POLLIN);
        expect_only_event(context, idle_fds[index], 1);
    }
}

static void a_context_can_be_embedded_at_any_step(php_poll_backend_type backend) {
    check_in_each_phase(backend, check_embedding);
}

static void check_fork(php_poll_ctx *context, const int *idle_fds) {
    const pid_t child = forked();
    REQUIRE(child == 0 || status_of(child) == 0);
    expect_idle_sleep(context, MAX_REBUILD_POLL_COUNT);
    for (int index = 0; index < IDLE_COUNT; index += 20) {
        expect_only_event(context, idle_fds[index], 1);
        REQUIRE(php_poll_remove(context, idle_fds[index]) == 0);
    }
    if (child == 0) {
        _exit(0);
    }
}

static void a_process_can_fork_at_any_step(php_poll_backend_type backend) {
    check_in_each_phase(backend, check_fork);
}

int main(int argc, char **argv) {
    static const Test tests[] = {
        TEST(a_busy_context_tolerates_stale_events),
        TEST(each_wait_makes_a_short_step_of_a_rebuild),
        TEST(a_blocking_wait_finishes_a_rebuild),
        TEST(a_small_context_does_not_repeat_many_stale_events),
        TEST(a_rebuild_overtakes_new_fds),
        TEST(a_handle_that_was_removed_before_a_rebuild_can_be_added),
        TEST(a_rebuild_needs_no_free_fd),
        TEST(a_rebuild_does_not_watch_the_new_file_of_a_closed_fd),
        TEST(a_failed_change_of_the_new_instance_loses_no_event),
        TEST(a_rebuild_ends_early_without_stale_events),
        TEST(a_failed_removal_from_the_new_instance_allows_an_add),
        TEST(a_signal_handler_can_fork_during_a_step),
        TEST(a_context_can_be_embedded_at_any_step),
        TEST(a_process_can_fork_at_any_step),
    };
    return run_tests_on(backend_named("epoll"), tests, COUNT_OF(tests), argc > 1 ? argv[1] : NULL);
}
