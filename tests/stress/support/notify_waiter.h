// A context that waits for one notify handle, in each mode that has its own path in the library.
#pragma once

#include "tests.h"

#include <poll.h>

typedef enum WaiterMode {
    PLAIN,
    REMOVED_AND_ADDED,
    ONE_SHOT,
    EMBEDDED,
    MANY_NOTIFY_HANDLES,
    MODE_COUNT
} WaiterMode;

typedef struct Waiter {
    php_poll_ctx *context;
    php_poll_handle *handle;
    WaiterMode mode;
    int outer_fd;
} Waiter;

static inline uint32_t get_requested_events(const Waiter *waiter) {
    return PHP_POLL_NOTIFY | (waiter->mode == ONE_SHOT ? PHP_POLL_ONESHOT : 0);
}

static inline void add_watcher(const Waiter *waiter) {
    REQUIRE(php_poll_handle_add(waiter->context, waiter->handle, get_requested_events(waiter),
                                NULL) == 0);
}

static inline Waiter create_waiter(php_poll_backend_type backend, WaiterMode mode,
                                   php_poll_handle *handle) {
    Waiter waiter = {.context = new_context(backend), .handle = handle, .mode = mode};
    waiter.outer_fd = mode == EMBEDDED ? php_poll_get_fd(waiter.context) : -1;
    for (int count = mode == MANY_NOTIFY_HANDLES ? 16 : 0; count != 0; --count) {
        watched(waiter.context, php_poll_notify_handle_create(), PHP_POLL_NOTIFY);
    }
    add_watcher(&waiter);
    return waiter;
}

/// Does not return on an interruption, which would hide a lost wakeup.
static inline void wait_for_notification(const Waiter *waiter) {
    const bool is_embedded = waiter->outer_fd >= 0;
    php_poll_event entry;
    for (int count = 0; count != 1;) {
        if (is_embedded && poll(&(struct pollfd){waiter->outer_fd, POLLIN, 0}, 1, -1) != 1) {
            continue;
        }
        count =
            php_poll_wait(waiter->context, &entry, 1, is_embedded ? &(struct timespec){0} : NULL);
        REQUIRE(count >= 0 || php_poll_get_error(waiter->context) == PHP_POLL_ERR_INTERRUPTED);
    }
    REQUIRE(entry.revents == PHP_POLL_NOTIFY && entry.data == NULL);
}

static inline void rearm_watcher(const Waiter *waiter) {
    if (waiter->mode == REMOVED_AND_ADDED) {
        REQUIRE(php_poll_handle_remove(waiter->context, waiter->handle) == 0);
        add_watcher(waiter);
    } else if (waiter->mode == ONE_SHOT) {
        REQUIRE(php_poll_handle_modify(waiter->context, waiter->handle,
                                       get_requested_events(waiter), NULL) == 0);
    }
}
