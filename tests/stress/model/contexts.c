// The life of contexts, and what an outer loop sees of them.
#include "model.h"

Context *context_of(Step step) {
    Context *context = &model.contexts[step.context % CONTEXTS];
    return context->real != NULL && !context->is_doomed ? context : NULL;
}

static void on_retired(php_poll_handle *real, void *data, void *arg) {
    Context *context = arg;
    Watcher *watcher = watcher_with(context, data);
    REQUIRE(watcher != NULL && watcher->handle != NULL && watcher->handle->real == real);
    Handle *handle = watcher->handle;
    TRACE("  retired %p\n", data);
    REQUIRE(handle->is_invalid || watcher->is_stale || (handle->inner && handle->inner->is_doomed));
    if (context->hears_removals) {
        ++handle->references;
        context->notices[context->notice_count++] = *watcher;
    }
    drop_watcher(context, watcher);
}

/// In one call or in two; then a failure of the second is simply tried again.
static php_poll_ctx *new_context(bool in_one_call) {
    if (in_one_call) {
        return php_poll_ctx_create(model.backend, 0);
    }
    const Context context = {.real = php_poll_create(model.backend, 0)};
    if (context.real != NULL && php_poll_init(context.real) != 0) {
        REQUIRE(context_was_refused(&context, true));
        fault.countdown = 0;
        REQUIRE(php_poll_init(context.real) == 0);
    }
    return context.real;
}

bool create_context(Step step) {
    static Timer timers[CONTEXTS][TIMERS];
    Context *context = &model.contexts[step.context % CONTEXTS];
    if (context->real != NULL) {
        return false;
    }
    php_poll_ctx *real = new_context(step.choice & 1);
    if (!creation_was_refused(real)) {
        *context =
            (Context){.real = real, .exposed_fd = -1, .timers = timers[step.context % CONTEXTS]};
        php_poll_on_watcher_retired(real, on_retired, context);
    }
    return true;
}

void finish_destruction(Context *context) {
    note_context_end(context);
    while (context->watcher_count != 0) {
        drop_watcher(context, context->watchers);
    }
    EACH (Watcher, notice, context->notices, context->notice_count) {
        unreference(notice->handle);
    }
    *context = (Context){0};
}

bool destroy_context(Step step) {
    Context *context = context_of(step);
    if (context == NULL) {
        return false;
    }
    context->is_doomed = true;
    php_poll_destroy(context->real);
    if (context->waits_running == 0) {
        finish_destruction(context);
    }
    return true;
}

bool set_callbacks(Step step) {
    Context *context = context_of(step);
    if (context == NULL || context->notice_count != 0) {
        return false;
    }
    context->hears_removals = step.choice & 3;
    context->has_interrupt_check = (step.choice & 12) == 12;
    php_poll_on_watcher_removed(context->real, context->hears_removals ? on_removed : NULL,
                                context);
    php_poll_set_interrupt_check(context->real,
                                 context->has_interrupt_check ? interrupt_is_pending : NULL, NULL);
    return true;
}

bool exposure_failed(const Context *context, bool failed) {
    if (failed && !context_was_refused(context, failed)) {
        REQUIRE(php_poll_get_error(context->real) == PHP_POLL_ERR_NOSUPPORT);
        REQUIRE(model.backend == PHP_POLL_BACKEND_POLL);
    }
    return failed;
}

bool expose_context(Step step) {
    Context *context = context_of(step);
    if (context == NULL) {
        return false;
    }
    const int fd = php_poll_get_fd(context->real);
    TRACE("  get_fd is %d\n", fd);
    if (!exposure_failed(context, fd < 0)) {
        REQUIRE(context->exposed_fd == -1 || context->exposed_fd == fd);
        context->exposed_fd = fd;
    }
    return true;
}

static bool is_readable(int fd) {
    return (readiness_of(fd) & PHP_POLL_READ) != 0;
}

/// The timeout covers what no descriptor shows.
static void check_timeout(const Context *context) {
    uint64_t due = context->notice_count != 0 ? 0 : next_deadline(context);
    EACH (const Watcher, watcher, context->watchers, context->watcher_count) {
        due = has_buffered_input(watcher) ? 0 : due;
    }
    const int64_t timeout = php_poll_get_timeout(context->real);
    if (due < INT64_MAX) {
        EXPECT(timeout >= 0 && (uint64_t)timeout <= due - least(due, clock_now()),
               "a timeout of %lld is too long", (long long)timeout);
    }
}

/// An outer loop must be woken for all work, and must get to sleep when there is none.
bool look_from_outside(Step step) {
    Context *context = context_of(step);
    if (context == NULL) {
        return false;
    }
    check_timeout(context);
    if (context->exposed_fd < 0) {
        return true;
    }
    if (has_work(context)) {
        EXPECT(is_readable(context->exposed_fd), "the outer loop sleeps through work");
        return true;
    }
    for (int turns = 0; is_readable(context->exposed_fd); ++turns) {
        EXPECT(turns < 8, "the outer loop spins");
        if (checked_wait(context, 64, 0, (Step){0}) != 0) {
            break;
        }
    }
    return true;
}
