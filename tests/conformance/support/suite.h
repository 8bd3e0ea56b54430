/* How a conformance test is declared, and what every test may use. This part needs no more of the
 * library than PHP 8.6 has; additions.h has the rest. */
#pragma once

#include <php_poll.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "system.h"

#define COUNT(array) (sizeof(array) / sizeof(__typeof__(*(array))))

/* Declaring tests */

/* The library has several paths to one behaviour, so a test names the set-ups to run in. */
enum {
    ONCE = 0, /* on no backend, and with no context */
    PLAIN = 1 << 0,
    BY_HANDLE = 1 << 1,           /* watch() uses a descriptor handle */
    BY_CUSTOM_HANDLE = 1 << 2,    /* watch() uses a custom handle that promises nothing */
    EMBEDDED = 1 << 3,            /* an outer loop does the sleeping */
    MANY_NOTIFY_HANDLES = 1 << 4, /* the context already watches many idle notify handles */
    CHECKED = 1 << 5,             /* it has an interrupt check that changes no outcome */
    ANY_LOOP = PLAIN | EMBEDDED,
    ALL_VARIANTS = ANY_LOOP | BY_HANDLE | BY_CUSTOM_HANDLE,
};

typedef struct Test {
    const char *file;
    const char *name;
    unsigned variants;
    void (*body)(php_poll_ctx *ctx);
    struct Test *next;
} Test;

void register_test(Test *test);

/* The body runs on every backend in each of `variants`, with a fresh context in `ctx`. What the
 * helpers make is released afterwards, and any memory or descriptor left then fails the test. */
#define TEST(name, variants)                                                                       \
    static void name(php_poll_ctx *ctx);                                                           \
    __attribute__((constructor)) static void enrol_##name(void) {                                  \
        static Test test = {__FILE__, #name, variants, name, NULL};                                \
        register_test(&test);                                                                      \
    }                                                                                              \
    static void name(__attribute__((unused)) php_poll_ctx *ctx)

/* Skips the test, and says why, unless `condition` holds. */
void require(bool condition, const char *what);

/* Resources */

php_poll_backend_type backend_under_test(void);
php_poll_ctx *own_context(php_poll_ctx *ctx);
php_poll_ctx *make_context(void);
php_poll_ctx *make_uninitialised_context(void);

/* Has `end` called when the test ends, the latest first. */
void *own(void *resource, void (*end)(void *resource));

/* Ends a context, handle or thread now. */
void dispose(void *resource);

/* Leaves the end of `resource` to the caller. */
void disown(void *resource);

/* Zeroed memory that outlives everything else of the test. */
void *allocate_test_memory(size_t size);

/* A thread, which dispose() joins. It must not assert. */
void *start_thread(void (*run)(void *arg), void *arg);

/* The same, after a pause in which the caller has most likely gone to sleep. */
void *run_delayed_in_thread(void (*run)(void *arg), void *arg);

/* php_poll_add(), _modify() and _remove(), or their handle forms, as the variant says. */
int watch(php_poll_ctx *ctx, int fd, uint32_t events, void *data);
int rewatch(php_poll_ctx *ctx, int fd, uint32_t events, void *data);
int unwatch(php_poll_ctx *ctx, int fd);

/* A new pair that `ctx` watches. */
Pair watch_pair(php_poll_ctx *ctx, uint32_t events, void *data);
Pair watch_readable_pair(php_poll_ctx *ctx, uint32_t events, void *data);

/* Waiting */

enum { MAX_EVENTS = 128 };

typedef struct Result {
    int count;
    php_poll_event entries[MAX_EVENTS];
} Result;

struct timespec to_timespec(uint64_t nanoseconds);

/* One wait, which must not write past `max_events` entries. */
Result wait_for(php_poll_ctx *ctx, int max_events, uint64_t timeout);

/* The next result that is not empty, which must come before our patience ends. */
Result next_result(php_poll_ctx *ctx, int max_events);

/* Expectations. Watchers are told apart by having a string as their `data`. */

typedef struct Where {
    const char *file;
    int line;
} Where;

typedef struct Expected {
    const char *data;
    uint32_t revents;
} Expected;

#define HERE ((Where){__FILE__, __LINE__})
#define EXPECTED(...) (Expected[]){__VA_ARGS__}, COUNT(((Expected[]){__VA_ARGS__}))

/* The next result has exactly these {data, revents} entries. */
#define expect_events(ctx, ...)                                                                    \
    check_result(HERE, next_result(ctx, MAX_EVENTS), EXPECTED(__VA_ARGS__))
#define expect_result(result, ...) check_result(HERE, result, EXPECTED(__VA_ARGS__))

/* The next result has one entry, with at least these events. */
#define expect_at_least(ctx, data, revents) check_at_least(HERE, ctx, (Expected){data, revents})

/* A wait that does not block finds nothing. */
#define expect_no_events(ctx) check_result(HERE, wait_for(ctx, MAX_EVENTS, 0), NULL, 0)

/* A short wait finds nothing, lasts its time, and does not spin. */
#define expect_sleep(ctx) check_sleep(HERE, ctx)

#define expect_ok(call) assert_int_equal(call, 0)

/* The call returns -1, and itself records `error`. */
#define expect_error(ctx, call, error)                                                             \
    (record_error_other_than(ctx, error), check_error(HERE, ctx, call, error))

/* The call returns `failure`, and itself sets `errno` to `number`. */
#define expect_errno(call, failure, number)                                                        \
    (errno = 0, check_errno(HERE, (call) == (failure), number))

void check_result(Where where, Result result, const Expected *expected, size_t count);
void check_at_least(Where where, php_poll_ctx *ctx, Expected expected);
void check_sleep(Where where, php_poll_ctx *ctx);
void record_error_other_than(php_poll_ctx *ctx, php_poll_error error);
void check_error(Where where, php_poll_ctx *ctx, int returned, php_poll_error error);
void check_errno(Where where, bool failed, int number);
