// For tests with thousands of fds, and more waits than kernel.c allows in one operation.
#pragma once

#include "clock.h"
#include "kernel.h"
#include "tests.h"

#include <sys/eventfd.h>
#include <sys/resource.h>

/// Returns the new limit.
static inline int raise_fd_limit(void) {
    struct rlimit limit;
    REQUIRE(getrlimit(RLIMIT_NOFILE, &limit) == 0);
    limit.rlim_cur = least(limit.rlim_max, 1 << 20);
    REQUIRE(setrlimit(RLIMIT_NOFILE, &limit) == 0);
    return (int)limit.rlim_cur;
}

static inline int open_readable_fd(void) {
    return eventfd(1, 0);
}

static inline int wait_once(php_poll_ctx *context) {
    kernel.polls = 0;
    return count_ready(context);
}
