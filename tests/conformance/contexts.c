/* Choosing a backend, and the life of a context. */
#include "support/suite.h"

static const char *const names[] = {"poll", "epoll", "kqueue", "eventport", "wsapoll"};
static const php_poll_backend_type no_such_backend = (php_poll_backend_type)7;

static php_poll_backend_type type_of_new(php_poll_ctx *ctx) {
    assert_non_null(ctx);
    const php_poll_backend_type type = php_poll_get_backend_type(ctx);
    php_poll_destroy(ctx);
    return type;
}

TEST(auto_picks_the_best_available_backend, ONCE) {
    static const php_poll_backend_type best_first[] = {
        PHP_POLL_BACKEND_EVENTPORT, PHP_POLL_BACKEND_KQUEUE, PHP_POLL_BACKEND_EPOLL,
        PHP_POLL_BACKEND_POLL, PHP_POLL_BACKEND_WSAPOLL};
    size_t best = 0;
    while (best + 1 < COUNT(best_first) && !php_poll_is_backend_available(best_first[best])) {
        ++best;
    }
    assert_true(php_poll_is_backend_available(PHP_POLL_BACKEND_AUTO));
    assert_int_equal(type_of_new(php_poll_create(PHP_POLL_BACKEND_AUTO, 0)), best_first[best]);
    assert_int_equal(type_of_new(php_poll_create_by_name("auto", 0)), best_first[best]);
    assert_int_equal(php_poll_backend_supports_edge_triggering(PHP_POLL_BACKEND_AUTO),
                     php_poll_backend_supports_edge_triggering(best_first[best]));
}

TEST(an_unavailable_backend_has_no_fallback, ONCE) {
    for (int type = 0; type < (int)COUNT(names); ++type) {
        if (!php_poll_is_backend_available(type)) {
            assert_null(php_poll_create(type, 0));
            assert_null(php_poll_create_by_name(names[type], 0));
            assert_false(php_poll_backend_supports_edge_triggering(type));
        }
    }
    assert_false(php_poll_is_backend_available(no_such_backend));
    assert_false(php_poll_backend_supports_edge_triggering(no_such_backend));
    assert_null(php_poll_create(no_such_backend, 0));
}

TEST(names_are_matched_exactly, ONCE) {
    const char *const wrong[] = {"", "POLL", "Auto", "pol", "poll ", "epoll2", "select"};
    for (size_t index = 0; index < COUNT(wrong); ++index) {
        assert_null(php_poll_create_by_name(wrong[index], 0));
    }
}

TEST(a_null_name_is_refused, ONCE) {
    assert_null(php_poll_create_by_name(NULL, 0));
}

TEST(queries_answer_for_a_null_context, ONCE) {
    assert_string_equal(php_poll_backend_name(NULL), "unknown");
    assert_int_equal(php_poll_get_backend_type(NULL), PHP_POLL_BACKEND_AUTO);
    assert_false(php_poll_supports_et(NULL));
    assert_int_equal(php_poll_get_error(NULL), PHP_POLL_ERR_INVALID);
    assert_int_equal(php_poll_get_suitable_max_events(NULL), -1);
    assert_int_equal(php_poll_init(NULL), -1);
    php_poll_destroy(NULL);
}

TEST(operations_refuse_a_null_context, ONCE) {
    php_poll_event entry;
    assert_int_equal(php_poll_set_max_events_hint(NULL, 1), -1);
    assert_int_equal(php_poll_add(NULL, 0, PHP_POLL_READ, NULL), -1);
    assert_int_equal(php_poll_modify(NULL, 0, PHP_POLL_READ, NULL), -1);
    assert_int_equal(php_poll_remove(NULL, 0), -1);
    assert_int_equal(php_poll_wait(NULL, &entry, 1, NULL), -1);
}

TEST(registering_backends_again_disturbs_nothing, PLAIN) {
    watch_readable_pair(ctx, PHP_POLL_READ, "a");
    php_poll_register_backends();
    php_poll_register_backends();
    assert_true(php_poll_is_backend_available(backend_under_test()));
    expect_events(ctx, {"a", PHP_POLL_READ});
}

TEST(a_context_knows_its_backend_before_init, PLAIN) {
    const php_poll_backend_type type = backend_under_test();
    php_poll_ctx *fresh = make_uninitialised_context();
    assert_int_equal(php_poll_get_backend_type(fresh), type);
    assert_string_equal(php_poll_backend_name(fresh), names[type]);
    assert_int_equal(php_poll_supports_et(fresh), php_poll_backend_supports_edge_triggering(type));
    assert_int_equal(php_poll_get_error(fresh), PHP_POLL_ERR_NONE);
    assert_int_equal(type_of_new(php_poll_create_by_name(names[type], 0)), type);
}

TEST(only_epoll_and_kqueue_have_edge_triggering, PLAIN) {
    const php_poll_backend_type type = backend_under_test();
    assert_int_equal(php_poll_supports_et(ctx),
                     type == PHP_POLL_BACKEND_EPOLL || type == PHP_POLL_BACKEND_KQUEUE);
}

TEST(nothing_works_before_init, PLAIN) {
    const int fd = make_pair().watched;
    php_poll_ctx *fresh[] = {make_uninitialised_context(), make_uninitialised_context(),
                             make_uninitialised_context(), make_uninitialised_context()};
    assert_int_equal(php_poll_add(fresh[0], fd, PHP_POLL_READ, NULL), -1);
    assert_int_equal(php_poll_modify(fresh[1], fd, PHP_POLL_READ, NULL), -1);
    assert_int_equal(php_poll_remove(fresh[2], fd), -1);
    assert_int_equal(wait_for(fresh[3], 1, 0).count, -1);
    for (size_t index = 0; index < COUNT(fresh); ++index) {
        assert_int_equal(php_poll_get_error(fresh[index]), PHP_POLL_ERR_INVALID);
        assert_int_equal(php_poll_get_suitable_max_events(fresh[index]), -1);
        expect_ok(php_poll_init(fresh[index]));
        expect_ok(php_poll_add(fresh[index], fd, PHP_POLL_READ, NULL));
    }
}

TEST(a_second_init_keeps_the_watchers, ALL_VARIANTS) {
    watch_readable_pair(ctx, PHP_POLL_READ, "a");
    expect_ok(php_poll_init(ctx));
    expect_events(ctx, {"a", PHP_POLL_READ});
}

TEST(the_size_hint_must_be_positive_and_come_before_init, PLAIN) {
    php_poll_ctx *fresh = make_uninitialised_context();
    expect_error(fresh, php_poll_set_max_events_hint(fresh, 0), PHP_POLL_ERR_INVALID);
    fresh = make_uninitialised_context();
    expect_error(fresh, php_poll_set_max_events_hint(fresh, -1), PHP_POLL_ERR_INVALID);
    expect_error(ctx, php_poll_set_max_events_hint(ctx, 8), PHP_POLL_ERR_INVALID);
}

TEST(the_size_hint_is_no_limit, PLAIN) {
    php_poll_ctx *small = make_uninitialised_context();
    expect_ok(php_poll_set_max_events_hint(small, 1));
    expect_ok(php_poll_init(small));
    watch_readable_pair(small, PHP_POLL_READ, "a");
    watch_readable_pair(small, PHP_POLL_READ, "b");
    expect_events(small, {"a", PHP_POLL_READ}, {"b", PHP_POLL_READ});
}

static php_poll_ctx *make_context_with(uint32_t flags) {
    php_poll_ctx *ctx = own_context(php_poll_create(backend_under_test(), flags));
    expect_ok(php_poll_init(ctx));
    return ctx;
}

TEST(persistent_and_unknown_flags_change_nothing, PLAIN) {
    php_poll_ctx *flagged = make_context_with(PHP_POLL_FLAG_PERSISTENT | 0xff00);
    watch_readable_pair(flagged, PHP_POLL_READ | PHP_POLL_WRITE, "a");
    expect_events(flagged, {"a", PHP_POLL_READ | PHP_POLL_WRITE});
}

TEST(raw_events_split_entries_on_kqueue_alone, PLAIN) {
    php_poll_ctx *raw = make_context_with(PHP_POLL_FLAG_RAW_EVENTS);
    watch_readable_pair(raw, PHP_POLL_READ | PHP_POLL_WRITE, "a");
    if (backend_under_test() == PHP_POLL_BACKEND_KQUEUE) {
        expect_events(raw, {"a", PHP_POLL_READ}, {"a", PHP_POLL_WRITE});
    } else {
        expect_events(raw, {"a", PHP_POLL_READ | PHP_POLL_WRITE});
    }
}

TEST(no_success_or_timeout_clears_the_error, PLAIN) {
    expect_no_events(ctx);
    assert_int_equal(php_poll_get_error(ctx), PHP_POLL_ERR_NONE);
    const int fd = make_pair().watched;
    expect_error(ctx, php_poll_remove(ctx, fd), PHP_POLL_ERR_NOTFOUND);
    expect_ok(php_poll_add(ctx, fd, PHP_POLL_READ, "a"));
    expect_sleep(ctx);
    assert_int_equal(php_poll_get_error(ctx), PHP_POLL_ERR_NOTFOUND);
    assert_int_equal(php_poll_get_error(make_context()), PHP_POLL_ERR_NONE);
}

TEST(destroying_a_context_leaves_its_descriptors_and_other_contexts_alone, ALL_VARIANTS) {
    php_poll_ctx *other = make_context();
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "first");
    expect_ok(watch(other, pair.watched, PHP_POLL_READ, "second"));
    dispose(ctx);
    assert_true(is_open(pair.watched));
    expect_events(other, {"second", PHP_POLL_READ});
}

TEST(the_suitable_size_counts_watchers, ALL_VARIANTS) {
    assert_int_equal(php_poll_get_suitable_max_events(ctx), 1);
    Pair pairs[3];
    for (int index = 0; index < 3; ++index) {
        pairs[index] = watch_pair(ctx, PHP_POLL_READ | PHP_POLL_WRITE, NULL);
        assert_int_equal(php_poll_get_suitable_max_events(ctx), index + 1);
    }
    assert_int_equal(watch(ctx, pairs[0].watched, PHP_POLL_READ, NULL), -1);
    expect_ok(rewatch(ctx, pairs[0].watched, PHP_POLL_READ, NULL));
    assert_int_equal(php_poll_get_suitable_max_events(ctx), 3);
    for (int left = 2; left >= 0; --left) {
        expect_ok(unwatch(ctx, pairs[left].watched));
        assert_int_equal(php_poll_get_suitable_max_events(ctx), left > 0 ? left : 1);
    }
}
