// What large numbers cost, in bytes and in system calls.
#include "support/faults.h"
#include "support/many_fds.h"

#include <fcntl.h>
#include <limits.h>

#define KIB ((size_t)1024)
enum { DAY = 86400 };

static void a_huge_number_is_cheap(php_poll_backend_type backend) {
    php_poll_ctx *context = new_context(backend);
    const size_t before = heap.allocations;
    REQUIRE(php_poll_add(context, INT_MAX, PHP_POLL_READ, NULL) == -1);
    REQUIRE(php_poll_modify(context, INT_MAX, PHP_POLL_READ, NULL) == -1);
    REQUIRE(php_poll_remove(context, INT_MAX) == -1 && heap.allocations == before);

    const int highest = fcntl(open_readable_fd(), F_DUPFD, raise_fd_limit() - 1);
    REQUIRE(php_poll_add(context, highest, PHP_POLL_READ, NULL) == 0 && wait_once(context) == 1);
    EXPECT(heap.bytes <= 8 * KIB + (size_t)highest / 8, "%zu bytes", heap.bytes);
}

static void a_huge_max_events_is_cheap(php_poll_backend_type backend) {
    php_poll_ctx *context = php_poll_create(backend, 0);
    REQUIRE(php_poll_set_max_events_hint(context, INT_MAX) == 0 && php_poll_init(context) == 0);
    REQUIRE(php_poll_add(context, open_readable_fd(), PHP_POLL_READ, NULL) == 0);
    // Touching anything past the first page is a crash.
    const size_t room = least(INT_MAX, SIZE_MAX / 8 / sizeof(php_poll_event));
    php_poll_event *entries =
        mmap(NULL, room * sizeof *entries, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(entries != MAP_FAILED && mprotect(entries, 1, PROT_READ | PROT_WRITE) == 0);
    REQUIRE(php_poll_wait(context, entries, (int)room, NULL) == 1 && kernel.polls == 1);
    EXPECT(heap.bytes <= 8 * KIB, "%zu bytes", heap.bytes);
}

static bool sleep_it_out(uint64_t timeout) {
    clock_advance(timeout != NEVER ? timeout : 0);
    return timeout != NEVER;
}

static void a_huge_timeout_is_cheap(php_poll_backend_type backend) {
    php_poll_ctx *context = new_context(backend);
    php_poll_event entry;
    const size_t allocations = heap.allocations;
    const uint64_t start = clock_now();
    const time_t years = (time_t)5 * 365 * DAY;
    kernel.sleep = sleep_it_out;
    REQUIRE(php_poll_wait(context, &entry, 1, &(struct timespec){years, 0}) == 0);
    REQUIRE(clock_now() - start == years * SECOND &&
            kernel.polls <= (uint64_t)years / DAY / 24 + 2);

    if (sizeof(time_t) == sizeof(int64_t)) {
        kernel.polls = 0;
        const struct timespec longest = {(time_t)INT64_MAX, SECOND - 1};
        REQUIRE(php_poll_wait(context, &entry, 1, &longest) == -1 && kernel.polls <= 2);
    }
    REQUIRE(heap.allocations == allocations);
}

static void expect_bytes_each(size_t count, size_t most_each, size_t besides) {
    EXPECT(heap.bytes <= count * most_each + besides, "%zu bytes for %zu", heap.bytes, count);
}

/// Each timer's `data` is its deadline.
static void fire_in_order(php_poll_ctx *context, size_t count) {
    static php_poll_event entries[4096];
    for (uintptr_t latest = 0; count != 0;) {
        kernel.polls = 0;
        const int fired = php_poll_wait(context, entries, COUNT_OF(entries), &(struct timespec){0});
        REQUIRE(fired > 0);
        for (int index = 0; index < fired; ++index, --count) {
            REQUIRE((uintptr_t)entries[index].data >= latest);
            latest = (uintptr_t)entries[index].data;
        }
    }
}

static void ten_million_timers_grow_linearly(php_poll_backend_type backend) {
    // They are the core's, so one backend at full size is enough.
    const size_t count = backend == PHP_POLL_BACKEND_POLL ? 10000000 : 100000;
    php_poll_ctx *context = new_context(backend);
    php_poll_timer **timers = calloc(count, sizeof(php_poll_timer *));
    for (size_t index = 0; index < count; ++index) {
        const uintptr_t deadline = index ^ 0x5555;
        timers[index] = php_poll_timer_add(context, deadline, 0, (void *)deadline);
        expect_bytes_each(index + 1, 56, 32 * KIB);
    }
    const size_t peak = heap.bytes;
    REQUIRE(php_poll_timer_count(context) == count && heap.allocations < count / 100);
    fire_in_order(context, count);
    for (size_t index = 0; index < count; ++index) {
        php_poll_timer_remove(context, timers[index]);
    }
    printf("%zu timers took %zu bytes, and left %zu\n", count, peak, heap.bytes);
    expect_bytes_each(count, 1, 64 * KIB);
    REQUIRE(kernel.changes == 0);
    free(timers);
}

/// Adds `count` stopped timers, and a last one with `data` that is due after their outdated bounds.
static void add_outdated_bounds(php_poll_ctx *context, size_t count, bool is_scattered,
                                void *data) {
    php_poll_timer **timers = calloc(count, sizeof(php_poll_timer *));
    for (size_t index = 0; index < count; ++index) {
        timers[index] =
            php_poll_timer_add(context, is_scattered ? index * 7919 % count : 0, 0, NULL);
    }
    REQUIRE(php_poll_timer_add(context, count, 0, data) != NULL);
    for (size_t index = 0; index < count; ++index) {
        php_poll_timer_stop(context, timers[index]);
    }
    free(timers);
}

static void outdated_timers_neither_delay_an_fd_nor_hide_a_timer(php_poll_backend_type backend) {
    for (int round = 0; round < 4; ++round) {
        const bool is_scattered = round % 2 != 0;
        const bool uses_next_event = round / 2 != 0;
        php_poll_ctx *context = new_context(backend);
        const int fd = open_readable_fd();
        REQUIRE(php_poll_add(context, fd, PHP_POLL_READ | PHP_POLL_ONESHOT, NULL) == 0);
        add_outdated_bounds(context, 200000, is_scattered, context);
        for (int wait_index = 0; wait_index < 3; ++wait_index) {
            const struct timespec zero = {0};
            php_poll_event events[2];
            const int count = uses_next_event ? php_poll_next_event(context, events, &zero)
                                              : php_poll_wait(context, events, 2, &zero);
            REQUIRE(count == (wait_index < 2 ? 1 : 0));
            REQUIRE(wait_index != 0 || events[0].fd == fd);
            REQUIRE(wait_index != 1 || events[0].data == context);
        }
        php_poll_destroy(context);
    }
}

static void a_slow_loop_catches_up_with_outdated_timers(php_poll_backend_type backend) {
    php_poll_ctx *context = new_context(backend);
    REQUIRE(php_poll_add(context, open_readable_fd(), PHP_POLL_READ, NULL) == 0);
    add_outdated_bounds(context, 200000, true, NULL);
    REQUIRE(wait_once(context) == 1);
    clock_advance(20 * MILLISECOND);
    REQUIRE(wait_once(context) == 2);
}

static void an_invalidated_watcher_does_not_hide_a_timer(php_poll_backend_type backend) {
    php_poll_ctx *context = new_context(backend);
    php_poll_queue_removed_watchers(context, true);
    php_poll_handle_invalidate(
        watched(context, php_poll_fd_handle_create(open_readable_fd()), PHP_POLL_READ));
    add_outdated_bounds(context, 200000, true, NULL);
    REQUIRE(wait_once(context) == 1);
}

static void the_most_descriptors_grow_linearly(php_poll_backend_type backend) {
    php_poll_ctx *context = new_context(backend);
    const int end = raise_fd_limit();
    const int first = open_readable_fd();
    size_t count = 0;
    for (int fd = first; fd >= 0; fd = dup(first)) {
        REQUIRE(php_poll_add(context, fd, PHP_POLL_READ | PHP_POLL_ONESHOT, NULL) == 0);
        expect_bytes_each(++count, backend == PHP_POLL_BACKEND_POLL ? 31 : 17, 16 * KIB);
    }
    const size_t peak = heap.bytes;
    REQUIRE(errno == EMFILE && kernel.changes <= count);
    php_poll_event *entries = calloc(count, sizeof *entries);
    REQUIRE(php_poll_wait(context, entries, (int)count, NULL) == (int)count && kernel.polls == 1);
    for (size_t index = 0; index < count; ++index) {
        REQUIRE(php_poll_remove(context, entries[index].fd) == 0);
    }
    REQUIRE(wait_once(context) == 0 && kernel.changes <= 2 * count);
    printf("%zu descriptors took %zu bytes, and left %zu\n", count, peak, heap.bytes);
    expect_bytes_each(1, (size_t)end / 8, 16 * KIB);
    free(entries);
}

/// Every kind of source fires in every turn, and some watchers leave and come back.
static void a_steady_loop_allocates_nothing(php_poll_backend_type backend) {
    php_poll_ctx *context = new_context(backend);
    php_poll_handle *awaited = php_poll_fd_handle_create(open_readable_fd());
    php_poll_handle *bell = watched(context, php_poll_notify_handle_create(), PHP_POLL_NOTIFY);
    php_poll_handle *signals =
        watched(context, php_poll_signal_handle_create(&(int){SIGUSR1}, 1), PHP_POLL_SIGNAL);
    const int number = open_readable_fd();
    REQUIRE(php_poll_timer_add(context, clock_now(), MILLISECOND, NULL) != NULL);
    size_t allocations = 0;
    uint64_t changes = 0;
    for (int turn = 0; turn < 1000; ++turn) {
        php_poll_timer *timeout = php_poll_timer_add(context, clock_now() + SECOND, 0, NULL);
        REQUIRE(php_poll_handle_add(context, awaited, PHP_POLL_READ, NULL) == 0);
        REQUIRE(php_poll_add(context, number, PHP_POLL_READ, NULL) == 0 && raise(SIGUSR1) == 0);
        php_poll_notify(bell);
        clock_advance(MILLISECOND);
        REQUIRE(wait_once(context) == 5 && kernel.polls == 1);
        REQUIRE(php_poll_signal_handle_take(signals, NULL) == SIGUSR1);
        php_poll_notify_clear(bell);
        php_poll_timer_remove(context, timeout);
        REQUIRE(php_poll_handle_remove(context, awaited) == 0 &&
                php_poll_remove(context, number) == 0);
        // The number takes one call to add again, and the handle none.
        REQUIRE(turn == 0 || (heap.allocations == allocations && kernel.changes <= changes + 1));
        allocations = heap.allocations;
        changes = kernel.changes;
    }
}

static void due_timers_alone_take_no_call(php_poll_backend_type backend) {
    php_poll_ctx *context = new_context(backend);
    REQUIRE(php_poll_timer_add(context, 0, 0, NULL) != NULL);
    REQUIRE(wait_once(context) == 1 && kernel.polls == 0);
}

/// Each descriptor is watched for one turn in four, and is quiet in between.
static void awaiting_in_later_turns_takes_no_change(php_poll_backend_type backend) {
    enum { HANDLES = 4 };
    php_poll_ctx *context = new_context(backend);
    php_poll_handle *handles[HANDLES];
    for (size_t index = 0; index < HANDLES; ++index) {
        handles[index] = php_poll_fd_handle_create(eventfd(0, 0));
    }
    for (size_t turn = 0; turn < 100; ++turn) {
        php_poll_handle *handle = handles[turn % HANDLES];
        REQUIRE(php_poll_handle_add(context, handle, PHP_POLL_READ, NULL) == 0);
        REQUIRE(wait_once(context) == 0 && php_poll_handle_remove(context, handle) == 0);
    }
    REQUIRE(kernel.changes <= HANDLES);
}

static void awaiting_between_delays_takes_no_change(php_poll_backend_type backend) {
    php_poll_ctx *context = new_context(backend);
    php_poll_handle *handle = php_poll_fd_handle_create(eventfd(0, 0));
    php_poll_timer *timer = php_poll_timer_add(context, NEVER, 0, NULL);
    for (size_t round = 0; round < 100; ++round) {
        REQUIRE(php_poll_handle_add(context, handle, PHP_POLL_READ, NULL) == 0);
        REQUIRE(wait_once(context) == 0 && php_poll_handle_remove(context, handle) == 0);
        REQUIRE(php_poll_timer_modify(context, timer, clock_now(), 0, NULL) == 0);
        REQUIRE(wait_once(context) == 1);
    }
    REQUIRE(kernel.changes <= 1);
}

/// A server whose children inherit its connections closes each while a duplicate lives.
static void closing_duplicated_files_takes_few_calls(php_poll_backend_type backend) {
    enum { IDLE = 500, CONNECTIONS = 5000 };
    php_poll_ctx *context = new_context(backend);
    for (int left = IDLE; left != 0; --left) {
        REQUIRE(php_poll_add(context, eventfd(0, 0), PHP_POLL_READ, NULL) == 0);
    }
    for (int left = CONNECTIONS; left != 0; --left) {
        const int connection = open_readable_fd();
        const int inherited = dup(connection);
        REQUIRE(php_poll_add(context, connection, PHP_POLL_READ, NULL) == 0);
        REQUIRE(php_poll_remove(context, connection) == 0 && close(connection) == 0);
        REQUIRE(wait_once(context) == 0 && close(inherited) == 0);
    }
    EXPECT(kernel.changes <= (uint64_t)3 * (IDLE + CONNECTIONS), "%llu calls",
           (unsigned long long)kernel.changes);
}

/// Each is armed again once, and closed before it is removed.
static void closing_duplicated_one_shots_takes_few_sets(php_poll_backend_type backend) {
    const uint32_t once = PHP_POLL_READ | PHP_POLL_ONESHOT;
    php_poll_ctx *context = new_context(backend);
    REQUIRE(php_poll_add(context, eventfd(0, 0), PHP_POLL_READ, NULL) == 0);
    const uint64_t sets_before = kernel.sets_opened;
    for (int left = 500; left != 0; --left) {
        const int connection = open_readable_fd();
        const int inherited = dup(connection);
        REQUIRE(php_poll_add(context, connection, once, NULL) == 0 && wait_once(context) == 1);
        REQUIRE(php_poll_modify(context, connection, once, NULL) == 0 && wait_once(context) == 1);
        REQUIRE(close(connection) == 0 && php_poll_remove(context, connection) == 0);
        REQUIRE(wait_once(context) == 0 && close(inherited) == 0);
    }
    REQUIRE(kernel.sets_opened <= sets_before + 1);
}

static void rearming_is_free_again_some_time_after_a_new_set(php_poll_backend_type backend) {
    const uint32_t once = PHP_POLL_READ | PHP_POLL_ONESHOT;
    php_poll_ctx *context = new_context(backend);
    const int ghost = open_readable_fd();
    REQUIRE(php_poll_add(context, ghost, PHP_POLL_READ, NULL) == 0 && dup(ghost) >= 0);
    REQUIRE(php_poll_remove(context, ghost) == 0);
    php_poll_handle *handle = php_poll_fd_handle_create(open_readable_fd());
    REQUIRE(close(ghost) == 0 && php_poll_handle_add(context, handle, once, NULL) == 0);
    for (int left = 10000; left != 0; --left) {
        REQUIRE(wait_once(context) == 1);
        REQUIRE(php_poll_handle_modify(context, handle, once, NULL) == 0);
    }
    EXPECT(kernel.changes < 2000, "%llu calls", (unsigned long long)kernel.changes);
}

static void removals_without_a_wait_are_bounded(php_poll_backend_type backend) {
    php_poll_ctx *context = new_context(backend);
    php_poll_handle *handles[] = {php_poll_fd_handle_create(open_readable_fd()),
                                  php_poll_fd_handle_create(open_readable_fd())};
    for (int round = 0; round < 100000; ++round) {
        REQUIRE(php_poll_handle_add(context, handles[round % 2], PHP_POLL_READ, NULL) == 0);
        REQUIRE(php_poll_handle_remove(context, handles[round % 2]) == 0);
    }
    expect_bytes_each(0, 0, 8 * KIB);
}

static void count_notice(php_poll_handle *handle, void *data, void *count) {
    REQUIRE(handle == data);
    ++*(int *)count;
}

static void queued_notices_are_visible(php_poll_backend_type backend) {
    enum { NOTICES = 10000 };
    php_poll_ctx *context = new_context(backend);
    const int fd = open_readable_fd();
    int delivered = 0;
    for (int round = 0; round < 2 * NOTICES; ++round) {
        if (round == NOTICES) {
            expect_bytes_each(0, 0, 8 * KIB); // none is kept for nobody
            php_poll_on_watcher_removed(context, count_notice, &delivered);
        }
        php_poll_handle_invalidate(watched(context, php_poll_fd_handle_create(fd), PHP_POLL_READ));
    }
    REQUIRE(php_poll_get_timeout(context) == 0 && wait_once(context) == 0 && delivered == NOTICES);
    expect_bytes_each(0, 0, 8 * KIB);
}

/// Caught ones overflow a pipe, and then all of them the records.
static void unread_signals_are_bounded_and_counted(php_poll_backend_type backend) {
    enum { RECORDS = 65536, BATCH = 500, CAUGHT = 5000, SENT = 100000 };
    php_poll_ctx *context = new_context(backend);
    const int signo = SIGRTMIN;
    php_poll_handle *signals =
        watched(context, php_poll_signal_handle_create(&signo, 1), PHP_POLL_SIGNAL);
    php_poll_signal_launch_begin();
    for (int sent = 1; sent <= SENT; ++sent) {
        REQUIRE(raise(signo) == 0);
        if (sent == CAUGHT) {
            php_poll_signal_launch_end();
        }
        REQUIRE(sent < CAUGHT || sent % BATCH != 0 || wait_once(context) == 1);
    }
    expect_bytes_each(RECORDS, sizeof(php_poll_signal_info), 16 * KIB);
    for (int taken = 0; taken < SENT; ++taken) {
        php_poll_signal_info info;
        REQUIRE(php_poll_signal_handle_take(signals, &info) == signo);
        REQUIRE(taken < CAUGHT || (info.pid != 0) == (taken < RECORDS));
    }
    REQUIRE(php_poll_signal_handle_take(signals, NULL) == 0);
    expect_bytes_each(0, 0, 32 * KIB);
}

static void reaped_children_are_counted(php_poll_backend_type backend) {
    php_poll_ctx *context = new_context(backend);
    for (size_t count = 1; count <= 100; ++count) {
        const pid_t child = exited_child(0);
        php_poll_handle *handle =
            watched(context, php_poll_process_handle_create(child, PHP_POLL_PROCESS_RECORD),
                    PHP_POLL_PROCESS);
        REQUIRE(wait_once(context) == 1 && php_poll_handle_remove(context, handle) == 0);
        REQUIRE(php_poll_reaped_count() == count);
        expect_bytes_each(count, 256, 8 * KIB);
    }
    php_poll_reaped_forget(-1);
    php_poll_destroy(context);
    REQUIRE(php_poll_reaped_count() == 0 && heap.bytes == 0);
}

static int event_fd;
static int timed_sleep_count;

static bool sleep_until_timeout(uint64_t timeout) {
    const uint64_t duration = least(timeout, until_next_alarm());
    REQUIRE(duration != NEVER);
    timed_sleep_count += timeout != NEVER;
    clock_advance(duration);
    return true;
}

static bool sleep_until_event(uint64_t timeout) {
    timed_sleep_count += timeout != NEVER;
    return eventfd_write(event_fd, 1) == 0;
}

static void expect_event_in_sleep(php_poll_ctx *context) {
    php_poll_event event;
    eventfd_t value;
    kernel.sleep = sleep_until_event;
    REQUIRE(php_poll_wait(context, &event, 1, &(struct timespec){1, 0}) == 1);
    REQUIRE(eventfd_read(event_fd, &value) == 0);
}

static void expect_exact_timeout(php_poll_ctx *context) {
    php_poll_event event;
    const uint64_t start = clock_now();
    kernel.sleep = sleep_until_timeout;
    kernel.polls = 0;
    REQUIRE(php_poll_wait(context, &event, 1, &(struct timespec){1, 0}) == 0);
    REQUIRE(clock_now() - start == SECOND && kernel.polls <= 4);
}

static void only_sleeps_that_end_with_events_share_a_kernel_timer(php_poll_backend_type backend) {
    if (sizeof(time_t) == sizeof(int64_t)) {
        clock_advance(SECOND << 32); // as a time namespace can
    }
    php_poll_ctx *context = new_context(backend);
    event_fd = eventfd(0, 0);
    REQUIRE(php_poll_add(context, event_fd, PHP_POLL_READ, NULL) == 0);
    kernel.changes = 0;
    for (int round = 0; round < 100; ++round) {
        expect_event_in_sleep(context);
        expect_exact_timeout(context);
    }
    REQUIRE(kernel.changes == 0);
    for (int round = 0; round < 3; ++round) {
        timed_sleep_count = 0;
        for (int index = 0; index < 100; ++index) {
            expect_event_in_sleep(context);
        }
        REQUIRE(timed_sleep_count == (backend == PHP_POLL_BACKEND_EPOLL ? 32 : 100));
        expect_exact_timeout(context);
        expect_exact_timeout(context);
    }
}

int main(int argc, char **argv) {
    static const Test tests[] = {
        TEST(a_huge_number_is_cheap),
        TEST(a_huge_max_events_is_cheap),
        TEST(a_huge_timeout_is_cheap),
        TEST(ten_million_timers_grow_linearly),
        TEST(outdated_timers_neither_delay_an_fd_nor_hide_a_timer),
        TEST(a_slow_loop_catches_up_with_outdated_timers),
        TEST(an_invalidated_watcher_does_not_hide_a_timer),
        TEST(the_most_descriptors_grow_linearly),
        TEST(a_steady_loop_allocates_nothing),
        TEST(due_timers_alone_take_no_call),
        TEST(awaiting_in_later_turns_takes_no_change),
        TEST(awaiting_between_delays_takes_no_change),
        TEST(closing_duplicated_files_takes_few_calls),
        TEST(closing_duplicated_one_shots_takes_few_sets),
        TEST(rearming_is_free_again_some_time_after_a_new_set),
        TEST(only_sleeps_that_end_with_events_share_a_kernel_timer),
        TEST(removals_without_a_wait_are_bounded),
        TEST(queued_notices_are_visible),
        TEST(unread_signals_are_bounded_and_counted),
        TEST(reaped_children_are_counted),
    };
    watch_heap();
    return run_tests(tests, COUNT_OF(tests), argc > 1 ? argv[1] : NULL);
}
