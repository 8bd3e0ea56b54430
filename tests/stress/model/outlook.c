// What a wait owes to each watcher.
#include "model.h"

static ExpectedEvents due_if(bool is_due, uint32_t events) {
    return (ExpectedEvents){is_due ? events : 0, is_due && events != 0};
}

static ExpectedEvents outlook_of_file(const Watcher *watcher) {
    const uint32_t ready = file_at(watcher->fd)->ready;
    if (watcher->handle != NULL && watcher->handle->event != 0) {
        return due_if(true,
                      (ready & PHP_POLL_READ ? watcher->handle->event : 0) | (ready & UNASKED));
    }
    const uint32_t events = ready & (watcher->events | UNASKED);
    if (watcher->events & PHP_POLL_ET) {
        const bool is_possible =
            watcher->edge_is_possible || watcher->set_replacements != kernel.set_replacements;
        return (ExpectedEvents){is_possible ? events : 0, (watcher->edges_due & events) != 0};
    }
    return due_if(true, events | (has_buffered_input(watcher) ? PHP_POLL_READ : 0));
}

bool has_buffered_input(const Watcher *watcher) {
    return watcher->handle != NULL && watcher->handle->is_buffered && !watcher->is_spent &&
           (watcher->events & (PHP_POLL_READ | PHP_POLL_ET)) == PHP_POLL_READ;
}

ExpectedEvents outlook_of(const Watcher *watcher) {
    const Handle *handle = watcher->handle;
    if (watcher->is_spent) {
        return (ExpectedEvents){0};
    }
    if (watcher->is_stale) {
        return (ExpectedEvents){(watcher->events & ~(PHP_POLL_ONESHOT | PHP_POLL_ET)) | UNASKED,
                                false};
    }
    if (watcher->fd >= 0) {
        return outlook_of_file(watcher);
    }
    if (handle->kind == CONTEXT) {
        return (ExpectedEvents){PHP_POLL_READ,
                                !handle->inner->is_doomed && has_work(handle->inner)};
    }
    return due_if(handle->is_raised || handle->sent != handle->recorded, handle->event);
}

bool has_due_watcher(const Context *context) {
    EACH (const Watcher, watcher, context->watchers, context->watcher_count) {
        if (outlook_of(watcher).is_due) {
            return true;
        }
    }
    return false;
}

bool has_work(const Context *context) {
    // Its alarm is only as fine as the kernel's timers.
    const uint64_t lag = model.backend == PHP_POLL_BACKEND_KQUEUE ? MILLISECOND : 0;
    return has_due_watcher(context) || context->notice_count != 0 ||
           next_deadline(context) <= clock_now() - lag;
}
