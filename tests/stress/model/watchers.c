// Adding, modifying and removing, and what each watcher is then owed.
#include "model.h"

#define ONLY(error) (1u << PHP_POLL_ERR_##error)

/// Errors that a call has to give one of, and errors that it is free to give.
typedef struct Verdict {
    unsigned certain;
    unsigned possible;
} Verdict;

/// Whether the call took effect.
static bool judge(const Context *context, php_poll_result result, Verdict verdict) {
    const php_poll_error error =
        result == 0 ? PHP_POLL_ERR_NONE : php_poll_get_error(context->real);
    TRACE("    %s\n", php_poll_error_string(error));
    const unsigned allowed = verdict.possible | (verdict.certain ? verdict.certain : ONLY(NONE));
    EXPECT(context_was_refused(context, result != 0) || (allowed & 1u << error) != 0,
           "the result is \"%s\", and the model allows %#x", php_poll_error_string(error), allowed);
    return result == 0;
}

Watcher *watcher_with(Context *context, const void *data) {
    EACH_WATCHER (watcher, context) {
        if (watcher->data == data) {
            return watcher;
        }
    }
    return NULL;
}

/// The watcher of `handle` if that is given, and otherwise whichever has `fd`.
static Watcher *find(Context *context, const Handle *handle, int fd) {
    EACH_WATCHER (watcher, context) {
        if (handle != NULL ? watcher->handle == handle : watcher->fd == fd) {
            return watcher;
        }
    }
    return NULL;
}

void drop_watcher(Context *context, Watcher *watcher) {
    Handle *handle = watcher->handle;
    *watcher = context->watchers[--context->watcher_count];
    if (handle != NULL) {
        unreference(handle);
    }
}

static uint32_t events_for(const Handle *handle, Step step) {
    static const uint32_t interests[] = {
        PHP_POLL_READ,  PHP_POLL_READ,
        PHP_POLL_READ,  PHP_POLL_READ | PHP_POLL_RDHUP,
        PHP_POLL_WRITE, PHP_POLL_READ | PHP_POLL_WRITE,
        PHP_POLL_RDHUP, 0,
    };
    const uint32_t one_shot = step.choice / 8 % 4 == 1 ? PHP_POLL_ONESHOT : 0;
    if (handle != NULL && (handle->event != 0 || handle->kind == CONTEXT)) {
        return (handle->event != 0 ? handle->event : PHP_POLL_READ) | one_shot;
    }
    return interests[step.choice % 8] | one_shot | (step.choice / 32 % 4 == 1 ? PHP_POLL_ET : 0);
}

static Verdict verdict_on_file(const Context *context, int fd, uint32_t events) {
    Verdict verdict = {0};
    if ((events & PHP_POLL_ET) != 0 && !php_poll_supports_et(context->real)) {
        verdict.certain |= ONLY(NOSUPPORT);
    }
    if (fd >= 0 && file_at(fd) == NULL) {
        verdict.certain |= ONLY(INVALID);
    } else if (fd >= 0 && file_at(fd)->is_regular && model.backend == PHP_POLL_BACKEND_EPOLL) {
        verdict.certain |= ONLY(NOSUPPORT);
    }
    return verdict;
}

static void arm(Watcher *watcher, uint32_t events, void *data) {
    watcher->events = events;
    watcher->data = data;
    watcher->is_stale = false;
    watcher->is_spent &= watcher->handle != NULL && watcher->handle->kind == PROCESS;
    watcher->edges_due = UINT32_MAX;
    watcher->edge_is_possible = true;
    watcher->passed_over = 0;
}

static Verdict verdict_on_add(Context *context, const Handle *handle, int fd, uint32_t events) {
    Verdict verdict = verdict_on_file(context, fd, events);
    Watcher *holder = fd >= 0 ? find(context, NULL, fd) : NULL;
    if (holder != NULL) {
        holder->edge_is_possible |= model.backend == PHP_POLL_BACKEND_KQUEUE; // asking re-arms it
        *(holder->is_stale ? &verdict.possible : &verdict.certain) |= ONLY(EXISTS);
    }
    EACH_WATCHER (watcher, context) {
        // A context's descriptor may have taken a closed number.
        verdict.possible |= watcher->is_stale && handle && handle->inner ? ONLY(EXISTS) : 0;
    }
    if (handle != NULL) {
        verdict.certain |= find(context, handle, -1) != NULL ? ONLY(EXISTS) : 0;
        verdict.certain |= handle->is_invalid || handle->inner == context ? ONLY(INVALID) : 0;
    }
    return verdict;
}

static bool add(Context *context, Handle *handle, int fd, uint32_t events) {
    if (context->watcher_count + context->notice_count == WATCHERS) {
        return false;
    }
    const Verdict verdict = verdict_on_add(context, handle, fd, events);
    void *data = new_data();
    TRACE("  add %s %d for %#x as %p\n", handle ? "a handle on" : "number", fd, events, data);
    const php_poll_result result =
        handle != NULL ? php_poll_handle_add(context->real, handle->real, events, data)
                       : php_poll_add(context->real, fd, events, data);
    if (!judge(context, result, verdict)) {
        return true;
    }
    Watcher *displaced = fd >= 0 ? find(context, NULL, fd) : NULL;
    if (displaced != NULL) {
        EXPECT(displaced->handle == NULL, "a handle lost its watcher unannounced");
        drop_watcher(context, displaced);
    }
    Watcher *watcher = &context->watchers[context->watcher_count++];
    *watcher = (Watcher){.handle = handle, .fd = fd};
    arm(watcher, events, data);
    if (handle != NULL) {
        ++handle->references;
    }
    return true;
}

bool add_number(Step step) {
    Context *context = context_of(step);
    return context != NULL && !may_be_someone_elses(number_of(step)) &&
           add(context, NULL, number_of(step), events_for(NULL, step));
}

bool add_handle(Step step) {
    Context *context = context_of(step);
    Handle *handle = handle_of(step);
    // Only the first context watches others, since epoll limits how deep they may be nested.
    return context != NULL && handle != NULL &&
           (handle->inner == NULL || (context == model.contexts && !handle->inner->is_doomed)) &&
           add(context, handle, handle->fd, events_for(handle, step));
}

static Watcher *watcher_of(Context *context, Step step) {
    return context != NULL && context->watcher_count != 0
               ? &context->watchers[step.target % context->watcher_count]
               : NULL;
}

static php_poll_result call_modify(Context *context, Handle *handle, int fd, uint32_t events,
                                   void *data) {
    TRACE("  modify %s %d to %#x as %p\n", handle ? "a handle on" : "number", fd, events, data);
    return handle != NULL ? php_poll_handle_modify(context->real, handle->real, events, data)
                          : php_poll_modify(context->real, fd, events, data);
}

static php_poll_result call_remove(Context *context, Handle *handle, int fd) {
    TRACE("  remove %s %d\n", handle ? "a handle on" : "number", fd);
    return handle != NULL ? php_poll_handle_remove(context->real, handle->real)
                          : php_poll_remove(context->real, fd);
}

bool modify_watcher(Step step) {
    Context *context = context_of(step);
    const Watcher *chosen = watcher_of(context, step);
    if (chosen == NULL || (chosen->is_stale && may_be_someone_elses(chosen->fd))) {
        return false;
    }
    const Watcher before = *chosen; // the first call after a fork may retire it
    const uint32_t events = events_for(before.handle, step);
    Verdict verdict = verdict_on_file(context, before.fd, events);
    verdict.possible |= before.is_stale ? ONLY(NOTFOUND) : 0;
    void *data = new_data();
    if (judge(context, call_modify(context, before.handle, before.fd, events, data), verdict)) {
        arm(watcher_with(context, before.data), events, data);
    }
    return true;
}

static void remove_from(Context *context, Watcher *watcher) {
    const bool may_be_gone = watcher->is_stale && watcher->handle == NULL;
    const php_poll_result result = call_remove(context, watcher->handle, watcher->fd);
    REQUIRE(result == 0 || may_be_gone);
    drop_watcher(context, watcher);
}

bool remove_watcher(Step step) {
    Context *context = context_of(step);
    Watcher *watcher = watcher_of(context, step);
    if (watcher != NULL) {
        remove_from(context, watcher);
    }
    return watcher != NULL;
}

bool set_events(Step step) {
    Context *context = context_of(step);
    const int fd = number_of(step);
    if (context == NULL || may_be_someone_elses(fd) ||
        context->watcher_count + context->notice_count == WATCHERS) {
        return false;
    }
    const uint32_t events = events_for(NULL, step);
    Verdict verdict = events != 0 ? verdict_on_add(context, NULL, fd, events) : (Verdict){0};
    const Watcher *existing = find(context, NULL, fd);
    if (existing == NULL || existing->handle == NULL) {
        verdict = (Verdict){.certain = verdict.certain & ~ONLY(EXISTS)};
    } else if (events == 0) {
        verdict.certain = ONLY(EXISTS);
    }
    if ((events & PHP_POLL_ET) == 0 || php_poll_supports_et(context->real)) {
        verdict.certain &= ~ONLY(NOSUPPORT); // a regular file is always ready
    }
    void *data = new_data();
    TRACE("  set %d to %#x as %p\n", fd, events, data);
    if (judge(context, php_poll_set_events(context->real, fd, events, data), verdict)) {
        Watcher *watcher = find(context, NULL, fd);
        if (watcher != NULL && watcher->handle == NULL) {
            drop_watcher(context, watcher);
        }
        if (events != 0) {
            REQUIRE(find(context, NULL, fd) == NULL);
            watcher = &context->watchers[context->watcher_count++];
            *watcher = (Watcher){.fd = fd};
            arm(watcher, events, data);
        }
    }
    return true;
}

/// Removes a watcher and adds it again, as a scheduler of fibers does for each event.
bool await_again(Step step) {
    Context *context = context_of(step);
    Watcher *watcher = watcher_of(context, step);
    if (watcher == NULL || (watcher->is_stale && may_be_someone_elses(watcher->fd))) {
        return false;
    }
    const Watcher before = *watcher;
    remove_from(context, watcher);
    if (before.handle == NULL || before.handle->real != NULL) {
        add(context, before.handle, before.fd, before.events);
    }
    return true;
}

/// Modifies or removes what the context does not watch.
bool miss_watcher(Step step) {
    Context *context = context_of(step);
    Handle *handle = step.amount & 1 ? handle_of(step) : NULL;
    const int fd = number_of(step);
    const Watcher *watcher = context != NULL ? find(context, handle, fd) : NULL;
    if (context == NULL || (watcher != NULL && watcher->handle == handle)) {
        return false;
    }
    const uint32_t events = events_for(handle, (Step){0});
    judge(context,
          step.amount & 2 ? call_remove(context, handle, fd)
                          : call_modify(context, handle, fd, events, NULL),
          (Verdict){.certain = ONLY(NOTFOUND)});
    return true;
}
