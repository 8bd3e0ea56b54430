/* Waits, and judgements of their results that fail at the test's own line. */
#include "internal.h"

#include <stdio.h>
#include <string.h>

#define fail_at(where, ...) (print_error(__VA_ARGS__), _fail((where).file, (where).line))

struct timespec to_timespec(uint64_t nanoseconds) {
    return (struct timespec){.tv_sec = (time_t)(nanoseconds / SECOND),
                             .tv_nsec = (long)(nanoseconds % SECOND)};
}

Result wait_for(php_poll_ctx *ctx, int max_events, uint64_t timeout) {
    enum { UNTOUCHED = 0x5a5a5a5a };
    Result result;
    memset(&result, UNTOUCHED & 0xff, sizeof result);
    const struct timespec limit = to_timespec(timeout);
    result.count = php_poll_wait(ctx, result.entries, max_events, &limit);
    assert_true(result.count <= max_events);
    assert_true(max_events == MAX_EVENTS || result.entries[max_events].fd == UNTOUCHED);
    for (int index = 0; index < result.count; ++index) {
        assert_int_not_equal(result.entries[index].revents, 0);
    }
    return result;
}

static int outer_fd(php_poll_ctx *ctx) {
    return variant->outer_fd != NULL ? variant->outer_fd(ctx) : -1;
}

/* One wait, or as many as an outer loop would make in its place. */
static Result run_loop(php_poll_ctx *ctx, int max_events, uint64_t timeout) {
    const int fd = outer_fd(ctx);
    if (fd < 0) {
        return wait_for(ctx, max_events, timeout);
    }
    Result result = {0};
    uint64_t now = clock_now(); /* read once, so that no delay can skip the first turn */
    for (const uint64_t deadline = now + timeout; result.count == 0 && now < deadline;
         now = clock_now()) {
        if (wait_until_readable(fd, deadline - now)) {
            result = wait_for(ctx, max_events, 0);
        }
    }
    return result;
}

Result next_result(php_poll_ctx *ctx, int max_events) {
    const uint64_t start = clock_now();
    const Result result = run_loop(ctx, max_events, TEST_TIMEOUT_NS);
    if (result.count > 0 && clock_now() - start >= TEST_TIMEOUT_NS) {
        fail_msg("%s", "The wait slept through an event, and found it only when its time was up");
    }
    return result;
}

static bool has_data(const php_poll_event *entry, const char *data) {
    return entry->data == data || (entry->data && data && strcmp(entry->data, data) == 0);
}

static bool contains(const Result *result, Expected expected) {
    for (int index = 0; index < result->count; ++index) {
        const php_poll_event *entry = &result->entries[index];
        if (has_data(entry, expected.data) && entry->revents == expected.revents) {
            return true;
        }
    }
    return false;
}

void check_result(Where where, Result result, const Expected *expected, size_t count) {
    bool equal = result.count == (int)count;
    for (size_t index = 0; index < count; ++index) {
        equal = equal && contains(&result, expected[index]);
    }
    if (equal) {
        return;
    }
    for (int index = 0; index < result.count; ++index) {
        const php_poll_event *entry = &result.entries[index];
        print_error("Got {%s, %#x}\n", entry->data ? (char *)entry->data : "NULL", entry->revents);
    }
    fail_at(where, "The wait returned %d, and %d entries were expected\n", result.count,
            (int)count);
}

void check_at_least(Where where, php_poll_ctx *ctx, Expected expected) {
    const Result result = next_result(ctx, MAX_EVENTS);
    expected.revents |= result.count == 1 ? result.entries[0].revents : 0;
    check_result(where, result, &expected, 1);
}

void check_sleep(Where where, php_poll_ctx *ctx) {
    /* Emulators and sanitizers have fixed costs, which a longer wait outgrows. A spin does not. */
    for (uint64_t timeout = 4 * MILLISECOND; timeout < 2 * SECOND; timeout *= 4) {
        const uint64_t start = clock_now();
        const uint64_t cpu_start = thread_cpu_time();
        check_result(where, run_loop(ctx, MAX_EVENTS, timeout), NULL, 0);
        const uint64_t cpu_used = thread_cpu_time() - cpu_start;
        if (clock_now() - start < timeout) {
            fail_at(where, "The wait ended early\n");
        }
        if (cpu_used < timeout / 16) {
            return;
        }
    }
    fail_at(where, "The wait spins\n");
}

void record_error_other_than(php_poll_ctx *ctx, php_poll_error error) {
    if (ctx == NULL || php_poll_get_error(ctx) != error) {
        return;
    }
    if (error == PHP_POLL_ERR_INVALID) {
        php_poll_remove(ctx, fileno(stderr)); /* open, because PHP's engine checks that first */
    } else {
        php_poll_set_max_events_hint(ctx, 0);
    }
    assert_int_not_equal(php_poll_get_error(ctx), error); /* or the expectation could not fail */
}

void check_error(Where where, php_poll_ctx *ctx, int returned, php_poll_error error) {
    if (returned != -1 || php_poll_get_error(ctx) != error) {
        fail_at(where, "Returned %d with \"%s\", not -1 with \"%s\"\n", returned,
                php_poll_error_string(php_poll_get_error(ctx)), php_poll_error_string(error));
    }
}

void check_errno(Where where, bool failed, int number) {
    const int actual = errno;
    if (!failed || actual != number) {
        fail_at(where, "The call %s with errno %d, and should fail with %d\n",
                failed ? "failed" : "succeeded", actual, number);
    }
}
