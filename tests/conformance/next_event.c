/* php_poll_next_event(). */
#include "support/additions.h"

static const struct timespec zero_timeout;

static php_poll_event take_next_event(php_poll_ctx *ctx) {
    const struct timespec timeout = to_timespec(TEST_TIMEOUT_NS);
    php_poll_event event;
    assert_int_equal(php_poll_next_event(ctx, &event, &timeout), 1);
    return event;
}

static void expect_no_next_event(php_poll_ctx *ctx) {
    php_poll_event event;
    assert_int_equal(php_poll_next_event(ctx, &event, &zero_timeout), 0);
}

/* Watches two readable fds, takes and drains the first event, and returns the pair whose event is
 * still unread. */
static Pair leave_event_unread(php_poll_ctx *ctx, uint32_t events) {
    const Pair first = watch_readable_pair(ctx, events, "a");
    const Pair second = watch_readable_pair(ctx, events, "a");
    assert_true(wait_until_readable(first.watched, TEST_TIMEOUT_NS) &&
                wait_until_readable(second.watched, TEST_TIMEOUT_NS));
    const int fd = take_next_event(ctx).fd;
    assert_true(drain(fd));
    return fd == first.watched ? second : first;
}

TEST(invalid_arguments_are_errors, PLAIN) {
    php_poll_event event;
    assert_int_equal(php_poll_next_event(NULL, &event, &zero_timeout), -1);
    expect_error(ctx, php_poll_next_event(ctx, NULL, &zero_timeout), PHP_POLL_ERR_INVALID);
    expect_error(ctx, php_poll_next_event(ctx, &event, &(struct timespec){-1, 0}),
                 PHP_POLL_ERR_INVALID);
}

TEST(the_timeout_is_never_early, ANY_LOOP) {
    watch_pair(ctx, PHP_POLL_READ, "idle");
    const struct timespec timeout = to_timespec(3 * MILLISECOND);
    const uint64_t start = clock_now();
    php_poll_event event;
    assert_int_equal(php_poll_next_event(ctx, &event, &timeout), 0);
    assert_true(clock_now() - start >= 3 * MILLISECOND);
}

TEST(each_ready_fd_is_returned, ALL_VARIANTS) {
    const Pair unread = leave_event_unread(ctx, PHP_POLL_READ | PHP_POLL_ONESHOT);
    const php_poll_event event = take_next_event(ctx);
    assert_int_equal(event.fd, unread.watched);
    assert_int_equal(event.events, PHP_POLL_READ | PHP_POLL_ONESHOT);
    assert_int_equal(event.revents, PHP_POLL_READ);
    expect_no_next_event(ctx);
}

TEST(a_removed_watcher_is_not_returned, ALL_VARIANTS) {
    expect_ok(unwatch(ctx, leave_event_unread(ctx, PHP_POLL_READ).watched));
    expect_no_next_event(ctx);
}

TEST(a_new_watcher_does_not_get_the_unread_event_of_its_fd, ALL_VARIANTS) {
    const int fd = leave_event_unread(ctx, PHP_POLL_READ).watched;
    expect_ok(unwatch(ctx, fd));
    assert_true(drain(fd));
    expect_ok(watch(ctx, fd, PHP_POLL_READ, "b"));
    expect_no_next_event(ctx);
}

TEST(a_modified_watcher_is_returned_with_its_new_mask_and_data, ALL_VARIANTS) {
    expect_ok(rewatch(ctx, leave_event_unread(ctx, PHP_POLL_READ).watched, PHP_POLL_WRITE, "b"));
    const php_poll_event event = take_next_event(ctx);
    assert_string_equal(event.data, "b");
    assert_int_equal(event.revents, PHP_POLL_WRITE);
}

TEST(an_invalidated_watcher_is_not_returned, ANY_LOOP) {
    php_poll_handle *handles[2];
    for (size_t index = 0; index < COUNT(handles); ++index) {
        handles[index] = watch_fd_handle(ctx, make_pair().watched, PHP_POLL_WRITE, "a");
    }
    take_next_event(ctx);
    php_poll_handle_invalidate(handles[0]);
    php_poll_handle_invalidate(handles[1]);
    expect_no_next_event(ctx);
}

TEST(a_removed_stopped_or_postponed_timer_is_not_returned, ANY_LOOP) {
    add_timer(ctx, 1, "first");
    php_poll_timer *removed = add_timer(ctx, 2, "removed");
    php_poll_timer *stopped = add_timer(ctx, 3, "stopped");
    php_poll_timer *postponed = add_timer(ctx, 4, "postponed");
    add_timer(ctx, 5, "last");
    assert_string_equal(take_next_event(ctx).data, "first");
    php_poll_timer_remove(ctx, removed);
    expect_ok(php_poll_timer_stop(ctx, stopped));
    expect_ok(php_poll_timer_modify(ctx, postponed, php_poll_now() + HOUR, 0, "postponed"));
    assert_string_equal(take_next_event(ctx).data, "last");
    expect_no_next_event(ctx);
}

/* Adds four due timers with deadlines 10 to 40 and takes two. Returns the one with deadline 30. */
static php_poll_timer *leave_timers_unread(php_poll_ctx *ctx) {
    add_timer(ctx, 10, "10");
    add_timer(ctx, 20, "20");
    php_poll_timer *timer = add_timer(ctx, 30, "30");
    add_timer(ctx, 40, "40");
    assert_string_equal(take_next_event(ctx).data, "10");
    assert_string_equal(take_next_event(ctx).data, "20");
    return timer;
}

TEST(a_new_timer_is_ordered_among_unread_timers, ANY_LOOP) {
    leave_timers_unread(ctx);
    add_timer(ctx, 30, "second 30");
    add_timer(ctx, 0, "0");
    const char *expected[] = {"0", "30", "second 30", "40"};
    for (size_t index = 0; index < COUNT(expected); ++index) {
        assert_string_equal(take_next_event(ctx).data, expected[index]);
    }
    expect_no_next_event(ctx);
}

TEST(an_unread_timer_can_be_rearmed_with_its_own_deadline, ANY_LOOP) {
    expect_ok(php_poll_timer_modify(ctx, leave_timers_unread(ctx), 30, 0, "rearmed"));
    assert_string_equal(take_next_event(ctx).data, "rearmed");
    assert_string_equal(take_next_event(ctx).data, "40");
    expect_no_next_event(ctx);
}

TEST(a_removal_callback_runs_before_the_next_unread_timer, PLAIN) {
    const Notices *notices = collect_notices(ctx);
    php_poll_handle *handle = watch_fd_handle(ctx, make_pair().watched, PHP_POLL_READ, "a");
    leave_timers_unread(ctx);
    php_poll_handle_invalidate(handle);
    assert_string_equal(take_next_event(ctx).data, "30");
    assert_string_equal(notices->text, "a");
}

TEST(timers_that_are_always_due_do_not_starve_an_fd, PLAIN) {
    php_poll_timer *timers[10];
    for (size_t index = 0; index < COUNT(timers); ++index) {
        timers[index] = add_timer(ctx, 1, &timers[index]);
    }
    watch_pair(ctx, PHP_POLL_WRITE, NULL);
    size_t fd_event_count = 0;
    for (size_t index = 0; index < 10 * (COUNT(timers) + 2); ++index) {
        php_poll_timer **timer = take_next_event(ctx).data;
        if (timer != NULL) {
            expect_ok(php_poll_timer_modify(ctx, *timer, 1, 0, timer));
        } else {
            ++fd_event_count;
        }
    }
    assert_true(fd_event_count >= 4);
}

static void add_armed_deadline(const php_poll_watcher_info *info, void *sum) {
    *(uint64_t *)sum += info->is_armed ? info->deadline : 0;
}

TEST(unread_timers_are_armed_and_a_wait_returns_them, PLAIN) {
    leave_timers_unread(ctx);
    uint64_t deadline_sum = 0;
    expect_ok(php_poll_visit(ctx, add_armed_deadline, &deadline_sum));
    assert_int_equal(deadline_sum, 30 + 40);
    assert_int_equal(php_poll_timer_count(ctx), 2);
    assert_int_equal(php_poll_get_timeout(ctx), 0);

    add_timer(ctx, 35, "35");
    php_poll_event events[4];
    assert_int_equal(php_poll_wait(ctx, events, 4, &zero_timeout), 3);
    assert_string_equal(events[0].data, "30");
    assert_string_equal(events[1].data, "35");
    assert_string_equal(events[2].data, "40");
}

TEST(a_stopped_unread_timer_is_no_work_for_an_outer_loop, PLAIN) {
    add_timer(ctx, php_poll_now() + HOUR, "later");
    php_poll_timer *timer = add_timer(ctx, 50, "50");
    leave_timers_unread(ctx);
    assert_string_equal(take_next_event(ctx).data, "30");
    assert_string_equal(take_next_event(ctx).data, "40");
    expect_ok(php_poll_timer_stop(ctx, timer));
    assert_true(php_poll_get_timeout(ctx) > 0);
}

TEST(an_unread_periodic_timer_keeps_its_ticks, PLAIN) {
    const uint64_t period = php_poll_now() + HOUR;
    assert_non_null(php_poll_timer_add(ctx, 25, period, "periodic"));
    leave_timers_unread(ctx);
    assert_string_equal(take_next_event(ctx).data, "periodic");
    assert_string_equal(take_next_event(ctx).data, "30");
    assert_string_equal(take_next_event(ctx).data, "40");
    uint64_t deadline_sum = 0;
    expect_ok(php_poll_visit(ctx, add_armed_deadline, &deadline_sum));
    assert_int_equal(deadline_sum, 25 + period);
    assert_true(php_poll_get_timeout(ctx) > 0);
}

TEST(a_wait_returns_an_unread_edge, ALL_VARIANTS) {
    require(php_poll_supports_et(ctx), "edge triggering");
    leave_event_unread(ctx, PHP_POLL_READ | PHP_POLL_ET);
    expect_events(ctx, {"a", PHP_POLL_READ});
    expect_no_events(ctx);
}

TEST(an_unread_event_is_work_for_an_outer_loop, PLAIN) {
    require(php_poll_supports_et(ctx), "edge triggering");
    const int pollable_fd = descriptor_of(ctx);
    leave_event_unread(ctx, PHP_POLL_READ | PHP_POLL_ET);
    assert_int_equal(php_poll_get_timeout(ctx), 0);
    assert_true(wait_until_readable(pollable_fd, TEST_TIMEOUT_NS));
}

TEST(no_kind_of_source_starves_another, ANY_LOOP) {
    int counts[4] = {0};
    php_poll_timer *timer = add_timer(ctx, 1, &counts[0]);
    php_poll_notify(watch_notify(ctx, &counts[1]));
    watch_pair(ctx, PHP_POLL_WRITE, &counts[2]);
    watch_pair(ctx, PHP_POLL_WRITE, &counts[3]);
    for (int index = 0; index < 200; ++index) {
        ++*(int *)take_next_event(ctx).data;
        expect_ok(php_poll_timer_modify(ctx, timer, 1, 0, &counts[0]));
    }
    for (size_t index = 0; index < COUNT(counts); ++index) {
        assert_true(counts[index] >= 10);
    }
}

TEST(an_fd_that_every_handler_modifies_does_not_starve, PLAIN) {
    int counts[2] = {0};
    watch_pair(ctx, PHP_POLL_WRITE, &counts[0]);
    const int fd = watch_pair(ctx, PHP_POLL_WRITE, &counts[1]).watched;
    for (uint32_t index = 0; index < 40; ++index) {
        ++*(int *)take_next_event(ctx).data;
        expect_ok(php_poll_modify(ctx, fd, PHP_POLL_WRITE | (index % 2 == 0 ? PHP_POLL_READ : 0),
                                  &counts[1]));
    }
    assert_true(counts[0] >= 5 && counts[1] >= 5);
}

TEST(it_works_without_memory, PLAIN) {
    watch_pair(ctx, PHP_POLL_WRITE, "a");
    limit_allocations(0);
    assert_string_equal(take_next_event(ctx).data, "a");
}
