/* The callbacks for watchers that a context loses. */
#include "support/additions.h"

static php_poll_handle *watch_idle(php_poll_ctx *ctx, char *data) {
    return watch_fd_handle(ctx, make_pair().watched, PHP_POLL_READ, data);
}

static void lose(php_poll_ctx *ctx, char *data) {
    php_poll_handle_invalidate(watch_idle(ctx, data));
}

/* A callback that also does something at its first notice. */
typedef struct Reaction {
    Notices notices;
    php_poll_ctx *ctx;
    void (*act)(php_poll_ctx *ctx);
} Reaction;

static void note_and_react(php_poll_handle *handle, void *data, void *arg) {
    Reaction *reaction = arg;
    const bool is_first = reaction->notices.text[0] == '\0';
    note_watcher(handle, data, &reaction->notices);
    if (is_first) {
        reaction->act(reaction->ctx);
    }
}

/* Queues the notices "a" and "b", and returns the text of those delivered. */
static const char *react_with(php_poll_ctx *ctx, void (*act)(php_poll_ctx *ctx)) {
    Reaction *reaction = allocate_test_memory(sizeof *reaction);
    *reaction = (Reaction){.ctx = ctx, .act = act};
    php_poll_on_watcher_removed(ctx, note_and_react, reaction);
    lose(ctx, "a");
    lose(ctx, "b");
    return reaction->notices.text;
}

TEST(the_next_wait_delivers_each_notice_once_and_oldest_first, ANY_LOOP) {
    const Notices *notices = collect_notices(ctx);
    php_poll_handle *first = watch_idle(ctx, "c");
    lose(ctx, "a");
    lose(ctx, "b");
    php_poll_handle_invalidate(first);
    php_poll_handle_invalidate(first);
    assert_string_equal(notices->text, "");
    expect_sleep(ctx);
    expect_no_events(ctx);
    assert_string_equal(notices->text, "abc");
    assert_ptr_equal(notices->last_handle, first);
}

TEST(each_context_gets_its_own_notice_with_the_latest_data, PLAIN) {
    php_poll_ctx *other = make_context();
    const Notices *here = collect_notices(ctx), *there = collect_notices(other);
    php_poll_handle *handle = watch_idle(ctx, "old");
    expect_ok(php_poll_handle_modify(ctx, handle, PHP_POLL_READ, "here"));
    expect_ok(php_poll_handle_add(other, handle, PHP_POLL_READ, "there"));
    php_poll_handle_invalidate(handle);
    expect_no_events(ctx);
    assert_string_equal(here->text, "here");
    assert_string_equal(there->text, "");
    expect_no_events(other);
    assert_string_equal(there->text, "there");
}

TEST(a_fired_one_shot_gets_a_notice_and_a_removed_watcher_none, PLAIN) {
    const Notices *notices = collect_notices(ctx);
    php_poll_handle *fired =
        watch_fd_handle(ctx, make_pair().watched, PHP_POLL_WRITE | PHP_POLL_ONESHOT, "fired");
    expect_events(ctx, {"fired", PHP_POLL_WRITE});
    php_poll_handle *removed = watch_idle(ctx, "removed");
    expect_ok(php_poll_handle_remove(ctx, removed));
    php_poll_handle_invalidate(removed);
    php_poll_handle_invalidate(fired);
    expect_no_events(ctx);
    assert_string_equal(notices->text, "fired");
}

TEST(a_notice_is_queued_only_while_a_callback_is_set, PLAIN) {
    lose(ctx, "before");
    const Notices *first = collect_notices(ctx);
    php_poll_on_watcher_removed(ctx, NULL, NULL);
    lose(ctx, "between");
    const Notices *second = collect_notices(ctx);
    expect_no_events(ctx);
    assert_string_equal(first->text, "");
    assert_string_equal(second->text, "");
}

TEST(a_queued_notice_keeps_its_handle_alive, PLAIN) {
    const Notices *notices = collect_notices(ctx);
    Custom *custom = make_custom(make_pair().watched, 0, 0);
    expect_ok(php_poll_handle_add(ctx, custom->handle, PHP_POLL_READ, "a"));
    php_poll_handle_invalidate(custom->handle);
    dispose(custom->handle);
    assert_int_equal(custom->cleanups, 0);
    expect_no_events(ctx);
    assert_string_equal(notices->text, "a");
    assert_int_equal(custom->cleanups, 1);
}

TEST(destroying_a_context_drops_its_notices_and_makes_none, PLAIN) {
    Notices *notices = collect_notices(ctx);
    lose(ctx, "queued");
    watch_idle(ctx, "watched");
    php_poll_on_watcher_retired(ctx, note_watcher, notices);
    dispose(ctx);
    assert_string_equal(notices->text, "");
}

static void add_ready_watcher(php_poll_ctx *ctx) {
    watch_readable_pair(ctx, PHP_POLL_READ, "added");
    add_timer(ctx, 0, "timer");
}

TEST(notices_come_before_the_poll, ANY_LOOP) {
    react_with(ctx, add_ready_watcher);
    expect_events(ctx, {"added", PHP_POLL_READ}, {"timer", PHP_POLL_TIMER});
}

static void lose_another(php_poll_ctx *ctx) {
    lose(ctx, "c");
}

TEST(a_callback_may_invalidate_another_handle, PLAIN) {
    const char *delivered = react_with(ctx, lose_another);
    expect_no_events(ctx);
    assert_string_equal(delivered, "abc");
}

static void wait_inside(php_poll_ctx *ctx) {
    expect_no_events(ctx);
}

TEST(a_callback_may_wait, PLAIN) {
    const char *delivered = react_with(ctx, wait_inside);
    expect_no_events(ctx);
    assert_string_equal(delivered, "ab");
}

static void unset_callback(php_poll_ctx *ctx) {
    php_poll_on_watcher_removed(ctx, NULL, NULL);
}

TEST(a_callback_may_unset_itself, ANY_LOOP) {
    const char *delivered = react_with(ctx, unset_callback);
    expect_sleep(ctx);
    assert_string_equal(delivered, "a");
}

static void destroy_context(php_poll_ctx *ctx) {
    dispose(ctx);
}

TEST(a_callback_may_destroy_the_context, ANY_LOOP) {
    const char *delivered = react_with(ctx, destroy_context);
    assert_int_equal(wait_for(ctx, 1, TEST_TIMEOUT_NS).count, -1);
    assert_string_equal(delivered, "a");
}

TEST(aborting_the_wait_keeps_the_other_notices_and_every_event, ANY_LOOP) {
    const char *delivered = react_with(ctx, php_poll_abort_wait);
    watch_readable_pair(ctx, PHP_POLL_READ | PHP_POLL_ONESHOT, "ready");
    expect_error(ctx, wait_for(ctx, 1, 0).count, PHP_POLL_ERR_INTERRUPTED);
    assert_string_equal(delivered, "a");
    expect_events(ctx, {"ready", PHP_POLL_READ});
    assert_string_equal(delivered, "ab");
}

TEST(notices_left_by_an_abort_are_work_for_an_outer_loop, ANY_LOOP) {
    const char *delivered = react_with(ctx, php_poll_abort_wait);
    assert_int_equal(wait_for(ctx, 1, 0).count, -1);
    assert_int_equal(php_poll_get_timeout(ctx), 0);
    expect_sleep(ctx);
    assert_string_equal(delivered, "ab");
}

TEST(aborting_outside_a_callback_does_nothing, PLAIN) {
    const Notices *notices = collect_notices(ctx);
    lose(ctx, "a");
    php_poll_abort_wait(ctx);
    expect_no_events(ctx);
    assert_string_equal(notices->text, "a");
}

TEST(the_retirement_callback_runs_inside_the_invalidation, PLAIN) {
    Notices *notices = collect_notices(ctx);
    php_poll_on_watcher_retired(ctx, note_watcher, notices);
    expect_ok(php_poll_handle_remove(ctx, watch_idle(ctx, "removed")));
    lose(ctx, "a");
    assert_string_equal(notices->text, "a");
    php_poll_on_watcher_retired(ctx, NULL, NULL);
    lose(ctx, "b");
    assert_string_equal(notices->text, "a");
    expect_no_events(ctx);
    assert_string_equal(notices->text, "aab");
}

TEST(queued_watchers_can_be_taken_without_a_callback, ANY_LOOP) {
    php_poll_queue_removed_watchers(ctx, true);
    lose(ctx, "a");
    lose(ctx, "b");
    expect_no_events(ctx);
    assert_int_equal(php_poll_get_timeout(ctx), 0);
    php_poll_event event;
    expect_error(ctx, php_poll_wait(ctx, &event, 1, NULL), PHP_POLL_ERR_INTERRUPTED);
    void *data = NULL;
    assert_true(php_poll_take_removed_watcher(ctx, &data));
    assert_string_equal(data, "a");
    assert_true(php_poll_take_removed_watcher(ctx, NULL));
    assert_false(php_poll_take_removed_watcher(ctx, &data));
    expect_sleep(ctx);

    php_poll_queue_removed_watchers(ctx, false);
    lose(ctx, "c");
    assert_false(php_poll_take_removed_watcher(ctx, &data));
}
