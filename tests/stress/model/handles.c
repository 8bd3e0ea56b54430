// The life of handles of every kind.
#include "model.h"

Handle *handle_of(Step step) {
    Handle *handle = &model.handles[step.target % HANDLES];
    return handle->real != NULL ? handle : NULL;
}

/// Null if it is taken.
static Handle *claim_place(Step step, Kind kind, uint32_t event) {
    Handle *place = &model.handles[step.target % HANDLES];
    if (place->real != NULL) {
        return NULL;
    }
    *place = (Handle){.kind = kind, .event = event, .fd = -1, .references = 1, .is_held = true};
    return place;
}

void unreference(Handle *handle) {
    if (--handle->references == 0) {
        handle->real = NULL;
        if (handle->kind == PROCESS) {
            end_child(handle);
        } else if (handle->kind == SIGNAL) {
            note_signal_given_back(handle);
        }
    }
}

static int custom_fd(void *state) {
    const Handle *handle = state;
    return file_at(handle->fd) != NULL ? handle->fd : -1;
}

static bool custom_fired(void *state) {
    REQUIRE(((const Handle *)state)->kind == CUSTOM_EVENT);
    return true;
}

static void custom_cleanup(void *state) {
    (void)state;
    REQUIRE(model.cleanups_due-- > 0);
}

static php_poll_handle *new_descriptor_handle(Handle *handle) {
    if (handle->kind == DESCRIPTOR) {
        return php_poll_fd_handle_create(handle->fd);
    }
    if (handle->kind == EXTERNAL_NOTIFY) {
        return php_poll_notify_handle_create_external(handle->fd, NULL, NULL);
    }
    const php_poll_custom_ops ops = {
        .event = handle->event,
        .flags = handle->kind == CUSTOM_UNSTABLE ? 0 : PHP_POLL_CUSTOM_STABLE_FD,
        .get_fd = custom_fd,
        .fired = custom_fired,
        .cleanup = custom_cleanup,
    };
    php_poll_handle *real = php_poll_custom_handle_create(&ops, handle);
    model.cleanups_due += real != NULL;
    return real;
}

bool create_descriptor_handle(Step step) {
    const Kind kind = step.choice % 8 <= EXTERNAL_NOTIFY ? (Kind)(step.choice % 8) : DESCRIPTOR;
    const uint32_t event = kind == CUSTOM_EVENT      ? PHP_POLL_SIGNAL
                           : kind == EXTERNAL_NOTIFY ? PHP_POLL_NOTIFY
                                                     : 0;
    const int fd = number_of((Step){.target = (uint8_t)step.amount});
    Handle *handle = file_at(fd) != NULL ? claim_place(step, kind, event) : NULL;
    if (handle != NULL) {
        TRACE("  of kind %d, on %d\n", kind, fd);
        handle->fd = fd;
        creation_was_refused(handle->real = new_descriptor_handle(handle));
    }
    return handle != NULL;
}

bool create_notify_handle(Step step) {
    Handle *handle = claim_place(step, NOTIFY, PHP_POLL_NOTIFY);
    if (handle != NULL) {
        creation_was_refused(handle->real = php_poll_notify_handle_create());
    }
    return handle != NULL;
}

bool create_signal_handle(Step step) {
    Handle *handle = model.has_sources ? claim_place(step, SIGNAL, PHP_POLL_SIGNAL) : NULL;
    if (handle != NULL) {
        const int signo = signal_of(handle);
        REQUIRE(!php_poll_signal_is_watched(signo));
        creation_was_refused(handle->real = php_poll_signal_handle_create(&signo, 1));
    }
    return handle != NULL;
}

bool create_process_handle(Step step) {
    Handle *handle = model.has_sources ? claim_place(step, PROCESS, PHP_POLL_PROCESS) : NULL;
    if (handle == NULL) {
        return false;
    }
    handle->pid = start_child();
    handle->is_our_child = true;
    handle->flags = step.choice % 3;
    handle->real = php_poll_process_handle_create(handle->pid, handle->flags);
    if (creation_was_refused(handle->real)) {
        end_child(handle);
    }
    return true;
}

bool create_context_handle(Step step) {
    Context *inner = context_of(step);
    EACH_HANDLE (other) {
        inner = other->real != NULL && other->inner == inner ? NULL : inner;
    }
    Handle *handle = inner != NULL ? claim_place(step, CONTEXT, 0) : NULL;
    if (handle != NULL) {
        handle->inner = inner;
        handle->real = php_poll_ctx_handle(inner->real);
        exposure_failed(inner, handle->real == NULL);
    }
    return handle != NULL;
}

static void expect_no_watchers(const Handle *handle) {
    EACH_CONTEXT (context) {
        EACH_WATCHER (watcher, context) {
            EXPECT(watcher->handle != handle, "a watcher outlived the invalidation");
        }
    }
}

void note_context_end(const Context *inner) {
    EACH_HANDLE (handle) {
        if (handle->inner == inner) {
            handle->inner = NULL;
            handle->is_invalid = true;
            expect_no_watchers(handle);
        }
    }
}

static void release(Handle *handle) {
    handle->is_held = false;
    php_poll_handle_release(handle->real);
    unreference(handle);
}

static void invalidate(Handle *handle) {
    handle->is_invalid = true;
    php_poll_handle_invalidate(handle->real);
    expect_no_watchers(handle);
    REQUIRE(handle->real == NULL || !php_poll_handle_is_valid(handle->real));
}

bool release_handle(Step step) {
    Handle *handle = handle_of(step);
    if (handle == NULL || !handle->is_held) {
        return false;
    }
    release(handle);
    return true;
}

bool invalidate_handle(Step step) {
    Handle *handle = handle_of(step);
    if (handle != NULL) {
        invalidate(handle);
    }
    return handle != NULL;
}

void prepare_handles_for_close(int fd, bool by_release) {
    EACH_HANDLE (handle) {
        if (handle->real == NULL || handle->fd != fd || handle->kind == CUSTOM_UNSTABLE) {
            continue;
        }
        if (by_release && handle->is_held) {
            release(handle);
        }
        if (handle->real != NULL) {
            invalidate(handle);
        }
    }
}
