// A wait, held against the model while it sleeps and when it returns.
#include "model.h"

#include <string.h>

enum {
    ROOM_FOR_ALL = 128,
    // Timers and buffered input may each take every other wait, and ghosts have their turns too.
    MOST_WAITS_PER_WATCHER = 4,
    MOST_GHOSTS = 8,
};

/// What `choice` has happen in the course of a wait.
enum {
    STIRS = 0x03,
    BY_INTERRUPTION = 0x04,
    HANDLER_IS_PENDING = 0x08,
    REENTERS = 0x30,
    ABORTS = 0xc0
};

typedef struct Wait {
    Context *context;
    uint64_t deadline;
    uint64_t timeout;
    Step step;
    bool has_stirred;
    bool is_endless;
    bool is_interrupted;
    bool is_aborted;
} Wait;

static Wait *running;

/// In the last two, events may be unread, so a result may be partial and timers may be late.
static enum { BATCH, NEXT_EVENT, BATCH_AFTER_NEXT_EVENT } wait_call;

static bool has(const Wait *wait, unsigned bits) {
    return (wait->step.choice & bits) == bits;
}

bool interrupt_is_pending(bool interrupted, void *arg) {
    (void)arg;
    running->is_interrupted |=
        running->is_endless || (interrupted && fault.lasts) ||
        (has(running, HANDLER_IS_PENDING) && (interrupted || has(running, ABORTS)));
    return running->is_interrupted;
}

static bool interrupt(void) {
    TRACE("    a signal interrupts\n");
    running->is_interrupted |= !running->context->has_interrupt_check;
    return false;
}

/// Does what another thread or process may do during the sleep.
static bool stir(Step step) {
    const Handle *handle = handle_of(step);
    if (has(running, BY_INTERRUPTION)) {
        return interrupt();
    }
    if (handle != NULL && handle->kind >= NOTIFY) {
        raise_source((Step){.target = step.target});
    } else {
        send_byte(step);
    }
    return true;
}

bool sleep_in_wait(uint64_t timeout) {
    TRACE("    sleeps for %llu\n", (unsigned long long)timeout);
    EXPECT(!running->is_interrupted, "the wait sleeps on after an interruption");
    EXPECT(!has_due_watcher(running->context), "the wait sleeps through work");
    const uint64_t wake_up = least(running->deadline, next_deadline(running->context));
    const uint64_t rounding = kernel.pwait2_refusal != 0 ? MILLISECOND - 1 : 0;
    const uint64_t rest = least(timeout, until_next_alarm());
    EXPECT(later_by(clock_now(), rest) <= later_by(wake_up, rounding) || wake_up > INT64_MAX,
           "the wait oversleeps");
    if ((running->step.choice & STIRS) != 0 && !running->has_stirred) {
        running->has_stirred = true;
        clock_advance(least(rest / 2, SECOND));
        return stir(running->step);
    }
    if (rest == NEVER || wake_up > INT64_MAX) {
        running->is_endless = true;
        return interrupt();
    }
    clock_advance(rest);
    return true;
}

void on_removed(php_poll_handle *handle, void *data, void *arg) {
    Context *context = arg;
    TRACE("    notice for %p\n", data);
    REQUIRE(running != NULL && running->context == context && !running->is_aborted);
    REQUIRE(context->notice_count != 0 && !context->is_doomed);
    const Watcher notice = context->notices[0];
    REQUIRE(notice.data == data && notice.handle->real == handle);
    memmove(context->notices, context->notices + 1, --context->notice_count * sizeof notice);
    if (has(running, REENTERS) && fault.error == 0 && model.nesting < 4) {
        ++model.nesting;
        run_next_step();
        --model.nesting;
        running->deadline = later_by(clock_now(), running->timeout); // it counts from here
    } else if (has(running, ABORTS)) {
        php_poll_abort_wait(context->real);
        running->is_aborted = true;
    }
    unreference(notice.handle);
}

static void expect_watcher(Context *context, const php_poll_event *entry, bool is_whole) {
    Watcher *watcher = watcher_with(context, entry->data);
    EXPECT(watcher != NULL, "%p is not watched, or is a timer behind a watcher", entry->data);
    EXPECT(!watcher->is_in_result, "%p is reported twice", entry->data);
    REQUIRE(entry->fd == watcher->fd && entry->events == watcher->events);
    const uint32_t expected = outlook_of(watcher).events;
    // kqueue has an event for each direction, and the second may come later or once more.
    const bool may_be_split = model.backend == PHP_POLL_BACKEND_KQUEUE &&
                              ((watcher->events & PHP_POLL_ET) != 0 || fault.struck != NULL);
    // So may buffered input, if room is short or the backend goes first after a failure.
    const bool may_lag = has_buffered_input(watcher) && (!is_whole || progress->struck != NULL);
    const bool may_be_part = may_be_split || may_lag || watcher->is_stale;
    EXPECT(entry->revents != 0 &&
               (may_be_part ? (entry->revents & ~expected) == 0 : entry->revents == expected),
           "%p is reported with %#x, not %#x", entry->data, entry->revents, expected);
    watcher->is_in_result = true;
    watcher->edge_is_possible = may_be_split && !is_whole;
}

static void note_reported(Watcher *watcher, uint64_t set_replacements) {
    Handle *handle = watcher->handle;
    watcher->is_spent = (watcher->events & PHP_POLL_ONESHOT) || (handle && handle->kind == PROCESS);
    watcher->is_in_result = false;
    watcher->edges_due = 0;
    watcher->set_replacements = set_replacements;
    watcher->passed_over = 0;
    if (handle != NULL) {
        note_report(handle);
    }
}

static void note_passed_over(const Context *context, Watcher *watcher, bool is_whole) {
    const bool is_due = outlook_of(watcher).is_due;
    EXPECT(!is_due || !is_whole, "%p is missing", watcher->data);
    watcher->passed_over = is_due && wait_call == BATCH ? watcher->passed_over + 1 : 0;
    watcher->rivals = watcher->passed_over > 1 && watcher->rivals > context->watcher_count
                          ? watcher->rivals
                          : context->watcher_count;
    EXPECT(watcher->passed_over <= MOST_WAITS_PER_WATCHER * (watcher->rivals + MOST_GHOSTS),
           "%p starves", watcher->data);
}

/// Due timers are left out only for lack of room, and never altogether twice in a row.
static int expect_timers(Context *context, const php_poll_event *entries, int count, int max_events,
                         bool was_disturbed) {
    int timers = 0;
    while (timers < count && entries[timers].revents == PHP_POLL_TIMER) {
        expect_timer(context, &entries[timers++]);
    }
    const bool some_are_left = !was_disturbed && next_deadline(context) <= clock_now();
    EXPECT(!some_are_left || count == max_events, "a due timer is missing");
    const bool all_are_left = some_are_left && timers == 0;
    EXPECT(!all_are_left || !context->timers_were_passed_over, "timers starve");
    context->timers_were_passed_over = all_are_left;
    return timers;
}

/// Room goes to waste where the kernel reports a handle that then adds no entry of its own,
/// or starts over in a new set.
static int most_room_wasted(const Context *context, uint64_t set_replacements) {
    const bool may_repeat =
        model.backend == PHP_POLL_BACKEND_KQUEUE || kernel.set_replacements != set_replacements;
    int most = may_repeat ? ROOM_FOR_ALL / 2 : 0;
    EACH (const Watcher, watcher, context->watchers, context->watcher_count) {
        const Handle *handle = watcher->handle;
        most +=
            watcher->is_stale || (handle != NULL && (handle->event != 0 || handle->is_buffered));
    }
    return most;
}

static void expect_result(const Wait *wait, const php_poll_event *entries, int count,
                          int max_events, uint64_t set_replacements) {
    Context *context = wait->context;
    const bool was_disturbed =
        fault.struck != NULL || wait->is_interrupted || (wait_call != BATCH && count != 0);
    const bool is_whole =
        count == 0
            ? fault.error != EINTR
            : max_events - count > most_room_wasted(context, set_replacements) && !was_disturbed;
    EACH (const Watcher, notice, context->notices, context->notice_count) {
        EXPECT(notice->is_stale, "a notice is missing"); // else this very wait has retired it
    }
    EXPECT(count != 0 || clock_now() >= wait->deadline, "the wait ended early");
    for (int index = expect_timers(context, entries, count, max_events, was_disturbed);
         index < count; ++index) {
        expect_watcher(context, &entries[index], is_whole);
    }
    EACH_WATCHER (watcher, context) {
        if (!watcher->is_in_result) {
            note_passed_over(context, watcher, is_whole);
        }
    }
    EACH_WATCHER (watcher, context) {
        if (watcher->is_in_result) {
            note_reported(watcher, set_replacements);
        }
    }
}

static int call_wait(Wait *wait, php_poll_event *entries, int max_events, uint64_t timeout) {
    const struct timespec limit = {(time_t)(timeout / SECOND), (long)(timeout % SECOND)};
    Wait *const outer = running;
    running = wait;
    ++wait->context->waits_running;
    const struct timespec *argument = timeout != NEVER ? &limit : NULL;
    const int count = wait_call == NEXT_EVENT
                          ? php_poll_next_event(wait->context->real, entries, argument)
                          : php_poll_wait(wait->context->real, entries, max_events, argument);
    --wait->context->waits_running;
    running = outer;
    TRACE("  wait for %d gives %d at %llu\n", max_events, count, (unsigned long long)clock_now());
    for (int index = 0; index < count; ++index) {
        TRACE("    %p on %d: %#x\n", entries[index].data, entries[index].fd,
              entries[index].revents);
    }
    return count;
}

int checked_wait(Context *context, int max_events, uint64_t timeout, Step step) {
    php_poll_event entries[ROOM_FOR_ALL + 1];
    entries[max_events].data = entries;
    Wait wait = {.context = context,
                 .timeout = timeout,
                 .deadline = later_by(clock_now(), timeout),
                 .step = step};
    const uint64_t set_replacements = kernel.set_replacements;
    const int count = call_wait(&wait, entries, max_events, timeout);
    REQUIRE(count <= max_events && entries[max_events].data == entries);
    if (context->is_doomed) {
        REQUIRE(count == -1);
        if (context->waits_running == 0) {
            finish_destruction(context);
        }
    } else if (count >= 0) {
        REQUIRE(!wait.is_aborted && (count != 0 || !wait.is_interrupted));
        expect_result(&wait, entries, count, max_events, set_replacements);
    } else if (!context_was_refused(context, true)) {
        const php_poll_error error = php_poll_get_error(context->real);
        EXPECT(error == PHP_POLL_ERR_INTERRUPTED && (wait.is_interrupted || wait.is_aborted),
               "the wait failed with \"%s\"", php_poll_error_string(error));
    }
    return count;
}

static int max_events_of(Step step) {
    static const int sizes[] = {ROOM_FOR_ALL, 1, 2, ROOM_FOR_ALL, 1, 3, ROOM_FOR_ALL, 8};
    return sizes[step.amount / 64 % COUNT_OF(sizes)];
}

bool wait_at_once(Step step) {
    Context *context = context_of(step);
    if (context != NULL) {
        checked_wait(context, max_events_of(step), 0, step);
    }
    return context != NULL;
}

bool wait_with_timeout(Step step) {
    Context *context = context_of(step);
    if (context != NULL) {
        checked_wait(context, max_events_of(step), step.amount % 8 != 0 ? duration_of(step) : NEVER,
                     step);
    }
    return context != NULL;
}

/// Long enough for any starvation to show.
bool wait_many_times(Step step) {
    Context *context = context_of(step);
    if (context == NULL) {
        return false;
    }
    for (size_t left = MOST_WAITS_PER_WATCHER * (context->watcher_count + MOST_GHOSTS) + 1;
         left != 0; --left) {
        kernel.polls = 0;
        clock_advance(duration_of(step));
        if (checked_wait(context, 1 + step.choice % 3, 0, (Step){0}) <= 0) {
            break;
        }
    }
    return true;
}

/// Between events, changes watchers and timers in ways that leave the files' readiness as it is.
bool take_next_events(Step step) {
    static bool (*const changes[])(Step) = {remove_watcher, modify_watcher, await_again,
                                            set_events,     add_number,     stop_timer,
                                            modify_timer,   remove_timer};
    Context *context = context_of(step);
    if (context == NULL || model.nesting != 0) {
        return false;
    }
    wait_call = NEXT_EVENT;
    for (int count = 1 + step.choice % 16; count != 0; --count) {
        kernel.polls = 0;
        checked_wait(context, 1, 0, (Step){0});
        step.amount = (uint16_t)(step.amount * 25173 + 13849);
        step.target = (uint8_t)(step.amount >> 4);
        step.choice = (uint8_t)(step.amount >> 7);
        if (step.amount % 2 != 0) {
            changes[step.amount >> 13](step);
        }
    }
    wait_call = BATCH_AFTER_NEXT_EVENT;
    while (checked_wait(context, ROOM_FOR_ALL, 0, (Step){0}) == ROOM_FOR_ALL) {
    }
    wait_call = BATCH;
    return true;
}
