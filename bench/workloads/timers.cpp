// The cost of each timer operation while many timers are armed.
#include "blocking_waits.hpp"
#include "timer_fixture.hpp"

namespace bench {
namespace {

constexpr Nanoseconds idle_timeout = 600 * second;
constexpr size_t operations_per_iteration = 1000;

// Shows that the timers are all still there, by making them due. Large sets would take too long.
void require_all_armed(TimerFixture &fixture) {
    require(fixture.fired() == 0, "no timer to fire early");
    const size_t sample = std::min<size_t>(fixture.size(), 10000);
    fixture.run_in_handler([&] {
        for (size_t id = 0; id < sample; id++) {
            fixture.loop.reset(fixture[id], fixture.loop.delay(microsecond), id);
        }
    });
    while (fixture.fired() < sample) {
        fixture.loop
            .poll_once(); // libuv's wait would run the due timers and then sleep until the next.
    }
    require(fixture.fired() == sample, "only the due timers to fire");
}

// Times `operate(id, n)` on random timers, over many iterations, so that deferred work counts too.
template <class Operate>
void measure_random(TimerFixture &fixture, size_t operations, Operate operate) {
    const std::vector<uint32_t> ids = random_below(fixture.size(), operations);
    size_t done = 0;
    const Nanoseconds time = measure_cpu_time([&] {
        fixture.run_each_iteration([&] {
            const size_t end = std::min(done + operations_per_iteration, operations);
            for (size_t n = done; n < end; n++) {
                operate(ids[n], n);
            }
            done = end;
            return done < operations;
        });
    });
    require_all_armed(fixture);
    report("time", time, done);
}

// Arguments: timers, operations.
void rearm(Workload::Arguments arguments) {
    TimerFixture fixture(arguments[0]);
    const Delay timeout = fixture.loop.common_delay(idle_timeout);
    fixture.add_all(std::vector(fixture.size(), timeout));
    measure_random(fixture, arguments[1], [&, timeout](size_t id, size_t) {
        fixture.loop.reset(fixture[id], timeout, id);
    });
}

// Arguments: timers, operations.
void churn(Workload::Arguments arguments) {
    TimerFixture fixture(arguments[0]);
    fixture.add_all(fixture.random_delays(60 * second, 60 * second, fixture.size()));
    const std::vector<Delay> delays = fixture.random_delays(60 * second, 60 * second, arguments[1]);
    measure_random(fixture, arguments[1], [&](size_t id, size_t n) {
        fixture.loop.cancel(fixture[id]);
        fixture.loop.add(fixture[id], delays[n], id);
    });
}

// Arguments: timers. All are due before the collection starts, so that no sleep is timed.
void fire(Workload::Arguments arguments) {
    constexpr Nanoseconds range = 200 * millisecond;
    TimerFixture fixture(arguments[0]);
    const std::vector<Delay> delays = fixture.random_delays(0, range, fixture.size());
    const Nanoseconds all_due = get_wall_time() + range + 10 * millisecond;
    Nanoseconds time = measure_cpu_time([&] { fixture.add_all(delays); });
    sleep_until(all_due);
    time += measure_cpu_time([&] { fixture.collect_all(); });
    report("time", time, fixture.size());
}

// Arguments: timers, rounds. Nothing else is watched, and the timers are due at once.
template <Needs needs>
void fire_due(Workload::Arguments arguments) {
    TimerFixture fixture(arguments[0], needs);
    const Nanoseconds time = measure_cpu_time([&] {
        for (size_t round = 1; round <= arguments[1]; round++) {
            for (size_t id = 0; id < fixture.size(); id++) {
                fixture.loop.add(fixture[id], fixture.loop.delay(0), id);
            }
            while (fixture.fired() < round * fixture.size()) {
                fixture.loop.poll_once();
            }
            for (size_t id = 0; id < fixture.size(); id++) {
                fixture.loop.cancel(fixture[id]);
            }
        }
    });
    report("time", time, fixture.fired());
}

// Arguments: timers. All are postponed, and an fd stays ready while their first deadlines pass.
void measure_postponed_gaps(Workload::Arguments arguments) {
    constexpr Nanoseconds range = millisecond;
    TimerFixture fixture(arguments[0]);
    const std::vector<Delay> delays = fixture.random_delays(second, range, fixture.size());
    const Delay timeout = fixture.loop.common_delay(idle_timeout);
    fixture.add_all(delays);
    const Nanoseconds latest_deadline = get_wall_time() + second + range;
    fixture.run_in_handler([&] {
        for (size_t id = 0; id < fixture.size(); id++) {
            fixture.loop.reset(fixture[id], timeout, id);
        }
    });
    sleep_until(latest_deadline);
    GapTimer gap_timer;
    gap_timer.start();
    size_t iteration_count = 0;
    fixture.run_each_iteration([&] {
        gap_timer.record_event();
        return ++iteration_count < 1000;
    });
    require_all_armed(fixture);
    gap_timer.report_slowest();
}

// Arguments: timers, iterations.
void measure_iteration(Workload::Arguments arguments) {
    TimerFixture fixture(arguments[0]);
    fixture.add_all(fixture.random_delays(60 * second, 60 * second, fixture.size()));
    size_t iterations = 0;
    report_in_slices(arguments[1], iterations, [&](size_t count) {
        const size_t target_count = iterations + count;
        fixture.run_each_iteration([&] { return ++iterations < target_count; });
    });
    require_all_armed(fixture);
}

// Arguments: events.
void measure_blocking_waits(Workload::Arguments arguments) {
    Timer timer{};
    BlockingWaits waits;
    waits.loop.add(timer, waits.loop.delay(idle_timeout), 0);
    waits.measure(arguments[0]);
}

// Arguments: timers.
void measure_timer_memory(Workload::Arguments arguments) {
    TimerFixture fixture(arguments[0]);
    const std::vector<Delay> delays =
        fixture.random_delays(60 * second, 60 * second, fixture.size());
    const size_t before = get_heap_size();
    fixture.add_all(delays);
    fixture.loop.poll_once();
    const size_t after = get_heap_size();
    require_all_armed(fixture);
    report("memory", after - before + fixture.size() * timer_storage, fixture.size());
}

const Workload workloads[] = {
    {"timer-rearm", 2, rearm},
    {"timer-churn", 2, churn},
    {"timer-fire", 1, fire},
    {"timers-postponed", 1, measure_postponed_gaps},
    {"turn", 2, measure_iteration},
    {"blocking-wait-timer", 1, measure_blocking_waits},
    {"timer-memory", 1, measure_timer_memory},
    {"timer-fire-due", 2, fire_due<Needs{}>},
    {"timer-fire-due-next-event", 2, fire_due<client_calls>},
};

} // namespace
} // namespace bench
