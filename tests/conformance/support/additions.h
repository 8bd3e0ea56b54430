/* Helpers for what the library has beyond PHP 8.6. */
#pragma once

#include "suite.h"

/* Releases the reference when the test ends, or at dispose(). */
php_poll_handle *own_handle(php_poll_handle *handle);

/* own_handle(), and has `ctx` watch it. */
php_poll_handle *watch_handle(php_poll_ctx *ctx, php_poll_handle *handle, uint32_t events,
                              void *data);
php_poll_handle *watch_fd_handle(php_poll_ctx *ctx, int fd, uint32_t events, void *data);
php_poll_handle *watch_notify(php_poll_ctx *ctx, void *data);

/* These skip the test on a backend without such handles. */
php_poll_handle *make_signal_handle(int signo);
php_poll_handle *make_process_handle(int pid, uint32_t flags);
php_poll_handle *watch_signal(php_poll_ctx *ctx, int signo, void *data);
php_poll_handle *watch_process(php_poll_ctx *ctx, int pid, uint32_t flags, void *data);
void require_signal_handles(void);
void require_process_handles(void);

/* The next result is a signal for the watcher "a", and `signo` is the oldest delivery. */
#define expect_signal(ctx, handle, signo)                                                          \
    (expect_events(ctx, {"a", PHP_POLL_SIGNAL}), take_signal(handle, signo))
php_poll_signal_info take_signal(php_poll_handle *handle, int signo);

/* Of a process that has exited of its own accord. */
int exit_code_in(php_poll_handle *handle);

/* php_poll_get_fd(), which skips the test on a backend without one. */
int descriptor_of(php_poll_ctx *ctx);

php_poll_timer *add_timer(php_poll_ctx *ctx, uint64_t deadline, void *data);

/* php_poll_notify(), for a thread to run. */
void raise_notify(void *handle);

/* The state of a custom handle, whose operations count their calls. */
typedef struct Custom {
    int fd;
    bool invalid;
    bool declines;
    int fired;
    int cleanups;
    void (*on_fired)(struct Custom *custom);
    void (*on_cleanup)(struct Custom *custom);
    php_poll_ctx *ctx; /* these two are for the hooks above */
    void *other;
    php_poll_handle *handle;
} Custom;

Custom *make_custom(int fd, uint32_t event, uint32_t flags);

/* The data of the removal notices so far, joined. */
typedef struct Notices {
    char text[256];
    php_poll_handle *last_handle;
} Notices;

void note_watcher(php_poll_handle *handle, void *data, void *notices);
Notices *collect_notices(php_poll_ctx *ctx);

/* The library's memory, which all comes from the suite's allocator. */
size_t bytes_in_use(void);
long allocations_made(void);

/* Lets `count` more allocations succeed, until the result is disposed of. */
void *limit_allocations(int count);
void use_counting_allocator(void);

/* Tries `succeeds` under limit(0), limit(1) and so on until it holds, with `check` after each
 * failure. `limit` is limit_allocations or limit_descriptors. */
#define despite(limit, succeeds, check)                                                            \
    for (int spare = 0;; ++spare) {                                                                \
        assert_true(spare < 100);                                                                  \
        void *shortage = limit(spare);                                                             \
        errno = 0;                                                                                 \
        const bool succeeded = (succeeds);                                                         \
        const int cause = errno;                                                                   \
        dispose(shortage);                                                                         \
        if (succeeded) {                                                                           \
            break;                                                                                 \
        }                                                                                          \
        errno = cause;                                                                             \
        check;                                                                                     \
    }

/* The same for a constructor, which must fail with `number` and leave the signals as they were. */
#define make_despite(limit, made, call, number)                                                    \
    do {                                                                                           \
        const uint64_t signals_before = signal_state();                                            \
        despite(                                                                                   \
            limit, ((made) = (call)) != NULL,                                                      \
            (check_errno(HERE, true, number), assert_int_equal(signal_state(), signals_before)))   \
    } while (0)
