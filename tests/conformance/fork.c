/* Descriptor watchers across fork(). */
#include "support/posix.h"

TEST(a_child_waits_on_inherited_watchers, ALL_VARIANTS) {
    const Pair pair = watch_pair(ctx, PHP_POLL_READ, "a");
    expect_no_events(ctx);
    IN_CHILD {
        expect_sleep(ctx);
        make_readable(pair);
        expect_events(ctx, {"a", PHP_POLL_READ});
        IN_CHILD {
            expect_events(ctx, {"a", PHP_POLL_READ});
        }
    }
    expect_events(ctx, {"a", PHP_POLL_READ});
}

TEST(what_a_child_adds_does_not_reach_the_parent, ALL_VARIANTS) {
    const Pair pair = make_pair();
    make_readable(pair);
    IN_CHILD {
        expect_ok(watch(ctx, pair.watched, PHP_POLL_READ, "child"));
        expect_events(ctx, {"child", PHP_POLL_READ});
    }
    expect_sleep(ctx);
    expect_ok(watch(ctx, pair.watched, PHP_POLL_READ, "parent"));
    expect_events(ctx, {"parent", PHP_POLL_READ});
}

TEST(what_a_child_modifies_does_not_reach_the_parent, ALL_VARIANTS) {
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "parent");
    IN_CHILD {
        expect_ok(rewatch(ctx, pair.watched, PHP_POLL_WRITE, "child"));
        expect_events(ctx, {"child", PHP_POLL_WRITE});
    }
    expect_result(wait_for(ctx, MAX_EVENTS, 0), {"parent", PHP_POLL_READ});
}

TEST(what_a_child_removes_does_not_reach_the_parent, ALL_VARIANTS) {
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "a");
    IN_CHILD {
        expect_ok(unwatch(ctx, pair.watched));
        expect_sleep(ctx);
    }
    expect_result(wait_for(ctx, MAX_EVENTS, 0), {"a", PHP_POLL_READ});
}

TEST(what_a_child_closes_or_destroys_does_not_reach_the_parent, ALL_VARIANTS) {
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "a");
    IN_CHILD {
        close_fd(pair.watched);
    }
    IN_CHILD {
        dispose(ctx);
    }
    expect_events(ctx, {"a", PHP_POLL_READ});
}

TEST(what_the_parent_changes_does_not_reach_a_child, ALL_VARIANTS) {
    const Pair control = make_pair();
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "inherited");
    const pid_t child = fork_child();
    if (child == 0) {
        wait_for_peer(control.watched);
        expect_result(wait_for(ctx, MAX_EVENTS, 0), {"inherited", PHP_POLL_READ});
        leave_child();
    }
    expect_ok(unwatch(ctx, pair.watched));
    watch_readable_pair(ctx, PHP_POLL_READ, "later");
    expect_events(ctx, {"later", PHP_POLL_READ});
    signal_peer(control.peer);
    expect_success(child);
}

TEST(a_removal_just_before_the_fork_holds_in_both, ALL_VARIANTS) {
    const Pair pair = watch_readable_pair(ctx, PHP_POLL_READ, "removed");
    expect_ok(unwatch(ctx, pair.watched));
    IN_CHILD {
        expect_sleep(ctx);
    }
    IN_CHILD {
        expect_ok(watch(ctx, pair.watched, PHP_POLL_READ, "child"));
        expect_events(ctx, {"child", PHP_POLL_READ});
    }
    expect_ok(watch(ctx, pair.watched, PHP_POLL_READ, "parent"));
    expect_events(ctx, {"parent", PHP_POLL_READ});
}

TEST(each_process_has_its_own_shot, ALL_VARIANTS) {
    const uint32_t once = PHP_POLL_READ | PHP_POLL_ONESHOT;
    watch_readable_pair(ctx, once, "fired");
    expect_events(ctx, {"fired", PHP_POLL_READ});
    watch_readable_pair(ctx, once, "armed");
    IN_CHILD {
        expect_events(ctx, {"armed", PHP_POLL_READ});
        expect_no_events(ctx);
    }
    expect_result(wait_for(ctx, MAX_EVENTS, 0), {"armed", PHP_POLL_READ});
}

TEST(a_child_does_not_take_the_parent_s_edge, ALL_VARIANTS) {
    require(php_poll_supports_et(ctx), "edge triggering");
    watch_readable_pair(ctx, PHP_POLL_READ | PHP_POLL_ET, "edge");
    IN_CHILD {
        expect_events(ctx, {"edge", PHP_POLL_READ});
        expect_no_events(ctx);
    }
    expect_result(wait_for(ctx, MAX_EVENTS, 0), {"edge", PHP_POLL_READ});
}

TEST(a_context_made_before_daemonising_can_be_initialised_afterwards, PLAIN) {
    php_poll_ctx *early = make_uninitialised_context();
    IN_CHILD {
        assert_true(setsid() > 0);
        IN_CHILD {
            expect_ok(php_poll_init(early));
            watch_readable_pair(early, PHP_POLL_READ, "a");
            expect_events(early, {"a", PHP_POLL_READ});
        }
    }
}

/* What a worker does with the listeners and connections that are not its own. */
TEST(a_child_may_close_an_inherited_descriptor_before_removing_it, ANY_LOOP | BY_CUSTOM_HANDLE) {
    const Pair closed = watch_readable_pair(ctx, PHP_POLL_READ, "closed");
    watch_readable_pair(ctx, PHP_POLL_READ, "kept");
    IN_CHILD {
        close_fd(closed.watched);
        expect_ok(unwatch(ctx, closed.watched));
        expect_events(ctx, {"kept", PHP_POLL_READ});
    }
    expect_events(ctx, {"closed", PHP_POLL_READ}, {"kept", PHP_POLL_READ});
}

TEST(workers_share_a_listener, ALL_VARIANTS) {
    const int listener = make_listener();
    expect_ok(watch(ctx, listener, PHP_POLL_READ, "listener"));
    pid_t workers[3];
    for (size_t index = 0; index < COUNT(workers); ++index) {
        workers[index] = fork_child();
        if (workers[index] == 0) {
            expect_events(ctx, {"listener", PHP_POLL_READ});
            leave_child();
        }
    }
    connect_to(listener);
    for (size_t index = 0; index < COUNT(workers); ++index) {
        expect_success(workers[index]);
    }
}
