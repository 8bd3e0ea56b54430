/* Urgent data. */
#include "support/additions.h"

TEST(urgent_data_is_reported_to_whoever_asks, ALL_VARIANTS) {
    require(php_poll_supports_priority(ctx), "priority events");
    const Pair pair = make_tcp_pair();
    expect_ok(watch(ctx, pair.watched, PHP_POLL_PRI, "a"));
    make_readable(pair);
    expect_no_events(ctx);
    send_urgent_data(pair);
    expect_events(ctx, {"a", PHP_POLL_PRI});
    expect_ok(rewatch(ctx, pair.watched, PHP_POLL_PRI | PHP_POLL_READ, "a"));
    expect_events(ctx, {"a", PHP_POLL_PRI | PHP_POLL_READ});
    expect_ok(rewatch(ctx, pair.watched, PHP_POLL_READ, "a"));
    expect_events(ctx, {"a", PHP_POLL_READ});
}

TEST(priority_is_refused_first_where_it_is_lacking, ALL_VARIANTS) {
    const bool supported = php_poll_supports_priority(ctx);
    const int watched = watch_readable_pair(ctx, PHP_POLL_READ, "a").watched;
    expect_error(ctx, watch(ctx, watched, PHP_POLL_PRI, "b"),
                 supported ? PHP_POLL_ERR_EXISTS : PHP_POLL_ERR_NOSUPPORT);
    expect_error(ctx, rewatch(ctx, make_pair().watched, PHP_POLL_PRI, "b"),
                 supported ? PHP_POLL_ERR_NOTFOUND : PHP_POLL_ERR_NOSUPPORT);
    expect_events(ctx, {"a", PHP_POLL_READ});
}
