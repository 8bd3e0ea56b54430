// Whole lives of timers whose deadlines form a pattern, in real time. Every library is polled once
// a millisecond, so that all do the same work whatever their resolution. Each shape reports the
// time for each timer and the slowest single wait.
#include "timer_fixture.hpp"

#include <cmath>

namespace bench {
namespace {

constexpr Nanoseconds window = 100 * millisecond;

class Shape : public TimerFixture {
public:
    using TimerFixture::TimerFixture;

    // `length` maps a timer's position, from 0 up to 1, to its delay in nanoseconds.
    template <class Length>
    std::vector<Delay> delays(Length length) {
        std::vector<Delay> all;
        for (size_t id = 0; id < size(); id++) {
            const double position = static_cast<double>(id) / static_cast<double>(size());
            all.push_back(loop.delay(static_cast<Nanoseconds>(length(position))));
        }
        return all;
    }

    void add(std::span<const Delay> all) {
        time_ += measure_cpu_time([&] { add_all(all); });
    }

    template <class Operate>
    void for_each(Operate operate) {
        time_ += measure_cpu_time([&] {
            run_in_handler([&] {
                for (size_t id = 0; id < size(); id++) {
                    operate(id);
                }
            });
        });
    }

    void tick() {
        sleep_until(get_wall_time() + millisecond);
        size_t before = 0;
        do {
            before = fired();
            const Nanoseconds wait = measure_cpu_time([&] { loop.poll_once(); });
            time_ += wait;
            slowest_ = std::max(slowest_, wait);
        } while (fired() - before >= full_batch && fired() < target_count_);
    }

    void tick_until_fired(size_t count) {
        for (target_count_ = count; fired() < count;) {
            tick();
        }
    }

    void finish() {
        tick_until_fired(size());
        require_each_fired_once();
        report_for(size());
    }

    void report_for(size_t operations) const {
        report("time", time_, operations);
        report("slowest", slowest_, microsecond);
    }

private:
    static constexpr size_t full_batch = 256;

    Nanoseconds time_ = 0;
    Nanoseconds slowest_ = 0;
    size_t target_count_ = 0;
};

void equal(Workload::Arguments arguments) {
    Shape shape(arguments[0]);
    shape.add(std::vector(shape.size(), shape.loop.common_delay(window / 2)));
    shape.finish();
}

template <bool ascending>
void sloped(Workload::Arguments arguments) {
    Shape shape(arguments[0]);
    shape.add(shape.delays([](double at) { return window * (0.2 + (ascending ? at : 1 - at)); }));
    shape.finish();
}

// The first deadline leaves time to add a million timers.
template <Needs needs>
void scattered(Workload::Arguments arguments) {
    Shape shape(arguments[0], needs);
    shape.add(shape.random_delays(window, 5 * window, shape.size()));
    shape.finish();
}

// Random whole milliseconds, so that timers which are far apart in memory share a deadline.
void measure_rounded_deadlines(Workload::Arguments arguments) {
    Shape shape(arguments[0]);
    std::vector<Delay> delays;
    delays.reserve(shape.size());
    for (const uint32_t milliseconds : random_below(window / millisecond, shape.size())) {
        delays.push_back(shape.loop.delay(window / 5 + milliseconds * millisecond));
    }
    shape.add(delays);
    shape.finish();
}

// From a microsecond to eleven days, evenly over the orders of magnitude, in a scattered order.
// Those within the window fire, and then all are cancelled.
void wide(Workload::Arguments arguments) {
    Shape shape(arguments[0]);
    size_t near = 0;
    shape.add(shape.delays([&](double at) {
        const double length = microsecond * std::pow(1e12, std::fmod(at * 61803.39887, 1));
        near += length <= window ? 1 : 0;
        return length;
    }));
    shape.tick_until_fired(near);
    require(shape.fired() < near + shape.size() / 5, "the far timers not to fire");
    shape.for_each([&](size_t id) { shape.loop.cancel(shape[id]); });
    shape.report_for(shape.size());
}

// The time is for each tick that is reported.
void periodic(Workload::Arguments arguments) {
    Shape shape(arguments[0]);
    const std::vector<Delay> periods = shape.random_delays(window / 4, window / 2, shape.size());
    shape.for_each([&](size_t id) { shape.loop.add_periodic(shape[id], periods[id], id); });
    shape.tick_until_fired(3 * shape.size());
    shape.report_for(shape.fired());
}

void advanced(Workload::Arguments arguments) {
    Shape shape(arguments[0]);
    shape.add(shape.random_delays(60 * second, 60 * second, shape.size()));
    shape.tick();
    const std::vector<Delay> sooner = shape.random_delays(window / 5, window, shape.size());
    shape.for_each([&](size_t id) { shape.loop.reset(shape[id], sooner[id], id); });
    shape.finish();
}

// Idle timeouts that are postponed past their first deadline, and then left to expire.
void postponed(Workload::Arguments arguments) {
    constexpr int pushes = 4;
    Shape shape(arguments[0]);
    const Delay timeout = shape.loop.common_delay(2 * window);
    shape.add(std::vector(shape.size(), timeout));
    for (int push = 0; push < pushes; push++) {
        for (const Nanoseconds next = get_wall_time() + window / 2; get_wall_time() < next;) {
            shape.tick();
        }
        shape.for_each([&](size_t id) { shape.loop.reset(shape[id], timeout, id); });
    }
    shape.finish();
}

// Arguments: timers, which are armed one at a time for 0.1 to 2 ms and slept for.
void lateness(Workload::Arguments arguments) {
    TimerFixture fixture(arguments[0], {.precise_timers = true});
    std::vector<Nanoseconds> errors;
    for (const uint32_t microseconds : random_below(1900, fixture.size())) {
        const size_t id = errors.size();
        const Nanoseconds length = (100 + microseconds) * microsecond;
        Nanoseconds deadline = 0;
        fixture.run_in_handler([&] {
            deadline = get_wall_time() + length;
            fixture.loop.add(fixture[id], fixture.loop.delay(length), id);
        });
        while (fixture.fired() == id) {
            fixture.loop.wait();
        }
        const Nanoseconds now = get_wall_time();
        errors.push_back(std::max(now, deadline) - std::min(now, deadline));
    }
    fixture.require_each_fired_once();
    report("error", median(errors), microsecond);
}

// Each takes the number of timers.
const Workload workloads[] = {
    {"timers-equal", 1, equal},
    {"timers-ascending", 1, sloped<true>},
    {"timers-descending", 1, sloped<false>},
    {"timers-random", 1, scattered<Needs{}>},
    {"timers-random-next-event", 1, scattered<client_calls>},
    {"timers-rounded", 1, measure_rounded_deadlines},
    {"timers-wide", 1, wide},
    {"timers-periodic", 1, periodic},
    {"timers-pulled", 1, advanced},
    {"timers-pushed", 1, postponed},
    {"timer-lateness", 1, lateness},
};

} // namespace
} // namespace bench
