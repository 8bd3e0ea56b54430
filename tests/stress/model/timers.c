// Timers, as a list that is searched for the earliest.
#include "model.h"

/// Few distinct values, so that deadlines often coincide.
uint64_t duration_of(Step step) {
    static const uint64_t units[] = {1, 250000, MILLISECOND, MILLISECOND, SECOND, 1000000 * SECOND};
    // The longest is more than a kernel sleeps at once. It is left out after decades of uptime,
    // since alarms end at 68 years.
    const size_t choices = COUNT_OF(units) - (clock_now() > 1000000000 * SECOND);
    return step.amount % 8 * units[step.amount / 8 % choices];
}

static Timer *earliest(const Context *context) {
    Timer *best = NULL;
    EACH (Timer, timer, context->timers, context->timer_count) {
        if (timer->order != 0 &&
            (best == NULL || timer->deadline < best->deadline ||
             (timer->deadline == best->deadline && timer->order < best->order))) {
            best = timer;
        }
    }
    return best;
}

uint64_t next_deadline(const Context *context) {
    const Timer *timer = earliest(context);
    return timer != NULL ? timer->deadline : NEVER;
}

void expect_timer(Context *context, const php_poll_event *entry) {
    Timer *timer = earliest(context);
    REQUIRE(entry->fd == -1 && entry->events == PHP_POLL_TIMER && entry->revents == PHP_POLL_TIMER);
    EXPECT(timer != NULL && timer->data == entry->data, "timer %p is out of order", entry->data);
    EXPECT(timer->deadline <= clock_now(), "timer %p is early", entry->data);
    timer->order = timer->period != 0 ? ++model.serial : 0;
    if (timer->period != 0) {
        const uint64_t latest_tick = clock_now() - (clock_now() - timer->deadline) % timer->period;
        timer->deadline = later_by(latest_tick, timer->period);
    }
}

static Timer setting_of(Step step) {
    const uint64_t duration = duration_of(step);
    const uint64_t deadlines[] = {0, NEVER, NEVER - step.amount % 4,
                                  clock_now() - least(duration, SECOND)};
    const uint64_t periods[] = {duration_of((Step){.amount = step.amount / 64}),
                                NEVER - step.amount % 4};
    Timer timer = {.data = new_data()};
    timer.deadline = step.choice % 32 >= 28 ? deadlines[step.choice % 4] : clock_now() + duration;
    timer.period = step.choice / 32 == 7 ? periods[step.choice % 8 == 0] : 0;
    timer.order = model.serial;
    TRACE("  timer %p is for %llu, every %llu\n", timer.data, (unsigned long long)timer.deadline,
          (unsigned long long)timer.period);
    return timer;
}

static Timer *timer_of(const Context *context, Step step) {
    return context != NULL && context->timer_count != 0
               ? &context->timers[(step.target + step.amount / 64u) % context->timer_count]
               : NULL;
}

bool add_timer(Step step) {
    Context *context = context_of(step);
    if (context == NULL || context->timer_count == TIMERS) {
        return false;
    }
    Timer timer = setting_of(step);
    timer.real = php_poll_timer_add(context->real, timer.deadline, timer.period, timer.data);
    if (!context_was_refused(context, timer.real == NULL)) {
        REQUIRE(timer.real != NULL);
        context->timers[context->timer_count++] = timer;
    }
    return true;
}

bool modify_timer(Step step) {
    const Context *context = context_of(step);
    Timer *timer = timer_of(context, step);
    if (timer == NULL) {
        return false;
    }
    php_poll_timer *real = timer->real;
    *timer = setting_of(step);
    timer->real = real;
    REQUIRE(php_poll_timer_modify(context->real, real, timer->deadline, timer->period,
                                  timer->data) == 0);
    return true;
}

static void remove_from(Context *context, Timer *timer) {
    TRACE("  remove timer %p\n", timer->data);
    php_poll_timer_remove(context->real, timer->real);
    *timer = context->timers[--context->timer_count];
}

bool remove_timer(Step step) {
    Context *context = context_of(step);
    Timer *timer = timer_of(context, step);
    if (timer != NULL) {
        remove_from(context, timer);
    }
    return timer != NULL;
}

bool stop_timer(Step step) {
    const Context *context = context_of(step);
    Timer *timer = timer_of(context, step);
    if (timer != NULL) {
        REQUIRE(php_poll_timer_stop(context->real, timer->real) == 0);
        timer->order = 0;
    }
    return timer != NULL;
}

bool add_many_timers(Step step) {
    bool applies = false;
    for (int left = step.amount % 600; left != 0 && add_timer(step); --left) {
        step.amount = (uint16_t)(step.amount * 25173 + 13849);
        applies = true;
    }
    return applies;
}

/// The newest, which empties whole slabs, or ones from all over.
bool remove_many_timers(Step step) {
    Context *context = context_of(step);
    if (context == NULL || context->timer_count < 16) {
        return false;
    }
    for (size_t left = least(step.amount % 600, context->timer_count); left != 0; --left) {
        const size_t index = step.choice & 1 ? context->timer_count - 1 : left * 7;
        remove_from(context, &context->timers[index % context->timer_count]);
    }
    return true;
}

bool pass_time(Step step) {
    clock_advance(duration_of(step));
    const Context *context = context_of(step);
    if (context != NULL) {
        uint32_t armed = 0;
        EACH (const Timer, timer, context->timers, context->timer_count) {
            armed += timer->order != 0;
        }
        REQUIRE(php_poll_timer_count(context->real) == armed);
    }
    return true;
}
