/* php_poll_set_events(), php_poll_timer_stop(), php_poll_get_errno() and php_poll_visit(). */
#include "support/additions.h"

#include <stdio.h>

TEST(set_events_adds_modifies_and_removes, ANY_LOOP) {
    const Pair pair = make_pair();
    expect_ok(php_poll_set_events(ctx, pair.watched, 0, NULL));
    expect_ok(php_poll_set_events(ctx, pair.watched, PHP_POLL_READ, "a"));
    expect_no_events(ctx);
    expect_ok(php_poll_set_events(ctx, pair.watched, PHP_POLL_WRITE, "b"));
    expect_events(ctx, {"b", PHP_POLL_WRITE});
    expect_ok(php_poll_set_events(ctx, pair.watched, PHP_POLL_WRITE, "c"));
    expect_events(ctx, {"c", PHP_POLL_WRITE});
    expect_ok(php_poll_set_events(ctx, pair.watched, 0, NULL));
    expect_ok(php_poll_set_events(ctx, pair.watched, 0, NULL));
    expect_sleep(ctx);
}

TEST(set_events_rejects_a_closed_fd_and_the_fd_of_a_handle, PLAIN) {
    expect_error(ctx, php_poll_set_events(ctx, -1, PHP_POLL_READ, "a"), PHP_POLL_ERR_INVALID);
    expect_error(ctx, php_poll_set_events(ctx, closed_number(), PHP_POLL_READ, "a"),
                 PHP_POLL_ERR_INVALID);
    const int fd = make_pair().watched;
    watch_fd_handle(ctx, fd, PHP_POLL_WRITE, "handle");
    expect_error(ctx, php_poll_set_events(ctx, fd, PHP_POLL_READ, "a"), PHP_POLL_ERR_EXISTS);
    expect_error(ctx, php_poll_set_events(ctx, fd, 0, NULL), PHP_POLL_ERR_EXISTS);
    expect_events(ctx, {"handle", PHP_POLL_WRITE});
}

TEST(a_stopped_timer_is_silent_until_it_is_modified, ANY_LOOP) {
    php_poll_timer *timer = php_poll_timer_add(ctx, 1, MILLISECOND, "a");
    expect_ok(php_poll_timer_stop(ctx, timer));
    expect_ok(php_poll_timer_stop(ctx, timer));
    assert_int_equal(php_poll_timer_count(ctx), 0);
    expect_sleep(ctx);
    expect_ok(php_poll_timer_modify(ctx, timer, 1, 0, "b"));
    expect_events(ctx, {"b", PHP_POLL_TIMER});
    expect_no_events(ctx);
}

TEST(only_a_timer_of_the_context_can_be_stopped, PLAIN) {
    php_poll_ctx *other = make_context();
    php_poll_timer *timer = add_timer(other, 1, "a");
    expect_error(ctx, php_poll_timer_stop(ctx, timer), PHP_POLL_ERR_INVALID);
    expect_error(ctx, php_poll_timer_stop(ctx, NULL), PHP_POLL_ERR_INVALID);
    expect_events(other, {"a", PHP_POLL_TIMER});
}

TEST(errno_is_kept_only_for_a_failed_system_call, PLAIN) {
    assert_int_equal(php_poll_get_errno(NULL), 0);
    assert_int_equal(php_poll_get_errno(ctx), 0);
    assert_int_equal(php_poll_add(ctx, closed_number(), PHP_POLL_READ, NULL), -1);
    const int closed_errno = php_poll_get_errno(ctx);
#ifdef EBADFD
    assert_true(closed_errno == EBADF || closed_errno == EBADFD); /* event ports */
#else
    assert_int_equal(closed_errno, EBADF);
#endif
    const int fd = watch_pair(ctx, PHP_POLL_READ, "a").watched;
    assert_int_equal(php_poll_get_errno(ctx), closed_errno);
    assert_int_equal(php_poll_add(ctx, fd, PHP_POLL_READ, NULL), -1);
    assert_int_equal(php_poll_get_errno(ctx), 0);
}

typedef struct Visits {
    php_poll_ctx *ctx;
    size_t count;
    php_poll_watcher_info infos[5]; /* indexed by the digit in `data` */
} Visits;

static void record_visit(const php_poll_watcher_info *info, void *arg) {
    Visits *visits = arg;
    ++visits->count;
    visits->infos[*(const char *)info->data - '0'] = *info;
}

static void remove_visited(const php_poll_watcher_info *info, void *arg) {
    Visits *visits = arg;
    ++visits->count;
    if (info->timer != NULL) {
        php_poll_timer_remove(visits->ctx, info->timer);
    } else {
        expect_ok(info->handle != NULL ? php_poll_handle_remove(visits->ctx, info->handle)
                                       : php_poll_remove(visits->ctx, info->fd));
    }
}

TEST(visit_describes_each_watcher_and_timer, PLAIN) {
    const int raw_fd = watch_pair(ctx, PHP_POLL_WRITE | PHP_POLL_ONESHOT, "0").watched;
    expect_events(ctx, {"0", PHP_POLL_WRITE});
    const int handle_fd = make_pair().watched;
    php_poll_handle *fd_handle = watch_fd_handle(ctx, handle_fd, PHP_POLL_READ, "1");
    php_poll_handle *notify = watch_notify(ctx, "2");
    php_poll_timer *timer = php_poll_timer_add(ctx, 5, HOUR, "3");
    expect_ok(php_poll_timer_stop(ctx, add_timer(ctx, 1, "4")));
    php_poll_timer_remove(ctx, add_timer(ctx, 1, "0"));
    expect_ok(unwatch(ctx, watch_pair(ctx, PHP_POLL_READ, "0").watched));

    Visits visits = {0};
    expect_ok(php_poll_visit(ctx, record_visit, &visits));
    const php_poll_watcher_info *info = visits.infos;
    assert_int_equal(visits.count, COUNT(visits.infos));
    assert_true(info[0].fd == raw_fd && info[0].handle == NULL && !info[0].is_armed);
    assert_true(info[1].fd == handle_fd && info[1].handle == fd_handle && info[1].is_armed);
    assert_true(info[2].fd == -1 && info[2].handle == notify && info[2].events == PHP_POLL_NOTIFY);
    assert_true(info[3].timer == timer && info[3].deadline == 5 && info[3].period == HOUR);
    assert_true(info[3].is_armed && info[4].timer != NULL && !info[4].is_armed);
    expect_error(ctx, php_poll_visit(ctx, NULL, NULL), PHP_POLL_ERR_INVALID);
}

TEST(visit_can_remove_everything, ANY_LOOP) {
    enum { TIMER_COUNT = 1000 };
    watch_pair(ctx, PHP_POLL_WRITE, "a");
    php_poll_notify(watch_notify(ctx, "b"));
    for (int index = 0; index < TIMER_COUNT; ++index) {
        add_timer(ctx, 1, "c");
    }
    Visits visits = {.ctx = ctx};
    expect_ok(php_poll_visit(ctx, remove_visited, &visits));
    assert_int_equal(visits.count, TIMER_COUNT + 2);
    expect_sleep(ctx);
}

TEST(the_version_id_matches_the_version, ONCE) {
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", PHP_POLL_VERSION_ID / 10000,
             PHP_POLL_VERSION_ID / 100 % 100, PHP_POLL_VERSION_ID % 100);
    assert_string_equal(version, php_poll_version());
}
