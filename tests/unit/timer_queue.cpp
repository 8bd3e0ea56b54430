#include "lib/timers/timer_queue.hpp"

#include "catch.hpp"
#include "heap.hpp"

#include <map>
#include <random>
#include <ranges>
#include <set>
#include <span>
#include <tuple>
#include <vector>

using namespace php_poll;

namespace {

/// Each timer's data is the timer itself.
Timer *start(TimerQueue &queue, Instant deadline, Duration period = 0) {
    Timer *timer = queue.create();
    queue.arm(*timer, deadline, period, timer);
    return timer;
}

std::vector<void *> fire(TimerQueue &queue, Instant now, size_t room = 64) {
    std::vector<php_poll_event> events(room);
    std::vector<void *> fired(queue.collect(now, events.data(), room));
    for (size_t index = 0; index < fired.size(); ++index) {
        fired[index] = events[index].data;
    }
    return fired;
}

std::vector<void *> fire_singly(TimerQueue &queue, Instant now, size_t max_count) {
    std::vector<void *> fired;
    for (php_poll_event event; fired.size() < max_count &&
                               (queue.try_collect_one(event) || queue.collect_one(now, event));) {
        fired.push_back(event.data);
    }
    return fired;
}

} // namespace

TEST_CASE("equal deadlines fire in the order of arming, and re-arming goes to the back") {
    TimerQueue queue;
    Timer *first = start(queue, 10);
    Timer *second = start(queue, 10);
    Timer *third = start(queue, 10);
    queue.arm(*first, 10, 0, first);

    CHECK(fire(queue, 9).empty());
    CHECK(fire(queue, 10, 1) == std::vector<void *>{second});
    CHECK(fire(queue, 10) == std::vector<void *>{third, first});
    CHECK(queue.get_armed_count() == 0);
    CHECK(queue.get_next_deadline() == never);
}

TEST_CASE("a periodic timer stays on its grid, catches up in one step, and saturates") {
    TimerQueue queue;
    Timer *timer = start(queue, 100, 30);
    CHECK(fire(queue, 105).size() == 1);
    CHECK(queue.get_next_deadline() == 130);
    CHECK(fire(queue, 1000).size() == 1);
    CHECK(queue.get_next_deadline() == 1030);

    queue.arm(*timer, 1000, forever - 5, timer);
    CHECK(fire(queue, 1000).size() == 1);
    CHECK(queue.get_next_deadline() == never);
    CHECK(queue.get_armed_count() == 1);
}

TEST_CASE("stale bounds may wake us early, but never late") {
    TimerQueue queue;
    std::vector<Timer *> timers(5000);
    for (Timer *&timer : timers) {
        timer = start(queue, 100);
    }
    for (Timer *timer : timers) {
        queue.arm(*timer, 500, 0, timer);
    }
    CHECK(queue.get_next_deadline() <= 500);
    CHECK(fire(queue, 499).empty());
    CHECK(queue.get_next_deadline() == 500);
}

TEST_CASE("timers fire as a sorted set says, through growth and shrinkage") {
    std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed): must be reproducible
    TimerQueue queue;
    std::vector<Timer *> timers;
    std::set<std::tuple<Instant, uint64_t, Timer *>> model;
    std::map<Timer *, Instant> deadlines;
    const Duration max_lateness = GENERATE(0U, 100U);
    Instant now = max_lateness;
    size_t mismatches = 0;

    for (int step = 0; step < 200'000; ++step) {
        const bool growing = step / 25'000 % 2 == 0;
        const uint64_t choice = random() % 16;
        if (timers.empty() || choice < (growing ? 6U : 1U)) {
            timers.push_back(queue.create());
        } else {
            std::swap(timers[random() % timers.size()], timers.back());
        }
        Timer *timer = timers.back();
        model.erase({deadlines[timer], timer->sequence, timer});
        if (choice >= (growing ? 15U : 9U)) {
            queue.destroy(*timer);
            timers.pop_back();
        } else {
            deadlines[timer] = now + random() % 300 - max_lateness;
            queue.arm(*timer, deadlines[timer], 0, timer);
            model.insert({deadlines[timer], timer->sequence, timer});
        }
        if (step % 50 == 0) {
            now += random() % 4;
            std::vector<void *> due;
            while (!model.empty() && std::get<0>(*model.begin()) <= now && due.size() < 20) {
                due.push_back(std::get<2>(model.extract(model.begin()).value()));
            }
            mismatches +=
                (step % 100 == 0 ? fire(queue, now, 20) : fire_singly(queue, now, 20)) != due ||
                        queue.get_armed_count() != model.size()
                    ? 1
                    : 0;
        }
    }
    CHECK(mismatches == 0);
}

TEST_CASE("timers take less than 56 bytes each, and give them back") {
    Heap heap;
    TimerQueue queue;
    std::vector<Timer *> timers(100'000);
    for (Timer *&timer : timers) {
        timer = start(queue, 1);
    }
    const size_t peak = heap.bytes();
    CHECK(peak <= 56 * timers.size());
    for (Timer *timer : timers) {
        queue.destroy(*timer);
    }
    CHECK(heap.bytes() < timers.size() + 65536);
}

TEST_CASE("the blocks that surviving timers keep are filled before any is allocated") {
    Heap heap;
    TimerQueue queue;
    std::vector<Timer *> timers(100'000);
    std::ranges::generate(timers, [&] { return start(queue, 1); });
    const size_t allocation_count = heap.allocations;
    for (int round = 0; round < 2; ++round) {
        for (size_t index = 0; index < timers.size(); ++index) {
            if (index % 200 != 0 && round == 0) {
                queue.destroy(*timers[index]);
            } else if (index % 200 != 0) {
                start(queue, 1);
            }
        }
    }
    CHECK(queue.get_armed_count() == timers.size());
    CHECK(heap.allocations == allocation_count);
}

TEST_CASE("runs of adjacent timers fire in order, interleaved with other slabs and groups") {
    const size_t max_count = GENERATE(1U, 3U, 64U);
    const uint64_t stride = GENERATE(1U, 7U, 300U, 999U);
    TimerQueue queue;
    std::multimap<Instant, void *> expected;
    for (uint64_t index = 0; index < 1000; ++index) {
        const Instant deadline = 1 + index * stride % 1000 / 3;
        expected.emplace(deadline, start(queue, deadline));
    }
    std::vector<void *> fired;
    for (Instant now = 50; now <= 350; now += 50) {
        for (std::vector<void *> batch; !(batch = fire(queue, now, max_count)).empty();) {
            fired.insert(fired.end(), batch.begin(), batch.end());
        }
        REQUIRE(std::cmp_equal(fired.size(),
                               std::distance(expected.begin(), expected.upper_bound(now))));
    }
    CHECK(std::ranges::equal(fired, expected | std::views::values));
}

TEST_CASE("freed blocks are allocated again, with their timers' periods and order intact") {
    TimerQueue queue;
    std::vector<Timer *> timers(20'000);
    for (Timer *&timer : timers) {
        timer = start(queue, 1000);
    }
    // The last advance is still pending when its block is freed.
    queue.arm(*timers[10'000], 1, 0, nullptr);
    const auto replaced = std::span(timers).subspan(1000, 15'000);
    for (Timer *timer : replaced) {
        queue.destroy(*timer);
    }
    CHECK(fire(queue, 999).empty());

    Instant deadline = 100'000;
    for (Timer *&timer : replaced) {
        timer = start(queue, --deadline, 1'000'000);
    }
    CHECK(fire(queue, 1000, timers.size()).size() == timers.size() - replaced.size());
    for (const Instant now : {100'000U, 1'100'000U}) {
        CHECK(std::ranges::equal(fire(queue, now, timers.size()), replaced | std::views::reverse));
    }
}

TEST_CASE("a queue that cannot grow keeps its timers, and grows later") {
    Heap heap;
    TimerQueue queue;
    std::vector<void *> timers;
    size_t failure_count = 0;
    while (timers.size() < 10'000) {
        heap.exhausted = true;
        Timer *timer = queue.create();
        heap.exhausted = false;
        if (timer == nullptr) {
            ++failure_count;
            timer = queue.create();
        }
        queue.arm(*timer, 1, 0, timer);
        timers.push_back(timer);
    }
    CHECK(failure_count > 1);
    CHECK(fire(queue, 1, timers.size()) == timers);
}

TEST_CASE("runs skip postponed and cancelled timers, and keep periodic ones") {
    const size_t max_count = GENERATE(5U, 2000U);
    const Duration period = GENERATE(0U, 1000U);
    TimerQueue queue;
    std::vector<Timer *> timers(1000);
    std::ranges::generate(timers, [&] { return start(queue, 10, period); });
    std::vector<void *> unchanged;
    std::vector<void *> postponed;
    for (size_t index = 0; index < timers.size(); ++index) {
        if (index / 40 % 3 == 0) {
            unchanged.push_back(timers[index]);
        } else if (index / 40 % 3 == 1) {
            queue.arm(*timers[index], 20, 0, timers[index]);
            postponed.push_back(timers[index]);
        } else {
            queue.disarm(*timers[index]);
        }
    }
    const auto fire_all = [&](Instant now) {
        std::vector<void *> fired;
        for (std::vector<void *> batch; !(batch = fire(queue, now, max_count)).empty();) {
            fired.insert(fired.end(), batch.begin(), batch.end());
        }
        return fired;
    };
    CHECK(fire_all(19) == unchanged);
    CHECK(fire_all(20) == postponed);
    CHECK(fire_all(1010) == (period != 0 ? unchanged : std::vector<void *>()));
}

TEST_CASE("timers fire one at a time without memory for the list of due timers") {
    Heap heap;
    TimerQueue queue;
    std::vector<void *> timers(300);
    std::ranges::generate(timers, [&] { return start(queue, 1); });
    heap.exhausted = true;
    CHECK(fire_singly(queue, 1, 1000) == timers);
}

TEST_CASE("a block is freed while the list of due timers has its timers") {
    Heap heap;
    TimerQueue queue;
    std::vector<Timer *> timers(size_t{3} * timers_per_slab);
    for (size_t index = 0; index < timers.size(); ++index) {
        timers[index] = start(queue, 1 + index % timers_per_slab); // alternates between the slabs
    }
    CHECK(fire_singly(queue, 1000, 1) == std::vector<void *>{timers[0]});
    const size_t peak_size = heap.bytes();
    constexpr size_t destroyed_count = 2 * timers_per_slab;
    for (Timer *timer : timers | std::views::take(destroyed_count) | std::views::reverse) {
        queue.destroy(*timer);
    }
    queue.destroy(*timers[destroyed_count]); // returns the previous one to the pool
    REQUIRE(heap.bytes() < peak_size);
    CHECK(queue.get_next_deadline() == 2);
    CHECK(std::ranges::equal(fire_singly(queue, 1000, 1000),
                             timers | std::views::drop(destroyed_count + 1)));
}

TEST_CASE("a block is freed before all of its slabs are constructed, and the queue grows again") {
    Heap heap;
    TimerQueue queue;
    std::vector<Timer *> timers(size_t{3} * timers_per_slab);
    std::ranges::generate(timers, [&] { return start(queue, 1); });
    const size_t peak_size = heap.bytes();
    for (Timer *timer : timers | std::views::drop(1)) {
        queue.destroy(*timer);
    }
    queue.destroy(*timers.front());
    REQUIRE(heap.bytes() < peak_size / 2);

    timers.resize(size_t{12} * timers_per_slab);
    std::ranges::generate(timers, [&] { return start(queue, 1); });
    std::set<Timer *> visited;
    queue.for_each([&](const php_poll_watcher_info &info) { visited.insert(info.timer); });
    CHECK(visited == std::set(timers.begin(), timers.end()));
    CHECK(std::ranges::equal(fire(queue, 1, timers.size()), timers));
}

TEST_CASE("equal deadlines that are scattered over many slabs fire in the order of arming") {
    const size_t timers_per_deadline = GENERATE(2U, 100U, 30'000U);
    TimerQueue queue;
    std::vector<Timer *> timers(30'000);
    std::ranges::generate(timers, [&] { return queue.create(); });
    // NOLINTNEXTLINE(bugprone-random-generator-seed): must be reproducible
    std::ranges::shuffle(timers, std::mt19937_64(1));
    for (size_t index = 0; index < timers.size(); ++index) {
        queue.arm(*timers[index], 1 + index / timers_per_deadline, 0, timers[index]);
    }
    CHECK(std::ranges::equal(fire(queue, timers.size(), timers.size()), timers));
}

TEST_CASE("a queue owns its one-shot and periodic timers, whatever the period, and no others") {
    TimerQueue queue;
    TimerQueue other_queue;
    const uint64_t tag = queue.create()->period_or_tag;
    const uint64_t other_tag = other_queue.create()->period_or_tag;
    for (const Duration period : {Duration{0}, Duration{1}, forever, tag, other_tag}) {
        Timer *timer = start(queue, 1, period);
        CHECK(queue.owns(timer));
        CHECK_FALSE(other_queue.owns(timer));
        CHECK_FALSE(other_queue.postpone(*timer, 2, nullptr));
        CHECK(fire(queue, 1).size() == 1);
        CHECK(queue.get_armed_count() == (period != 0 ? 1U : 0U));
        queue.destroy(*timer);
        CHECK_FALSE(queue.owns(timer));
    }
}
