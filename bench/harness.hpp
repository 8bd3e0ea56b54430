// What every workload needs: checks, clocks, inputs and a way to be called by name.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <span>
#include <vector>

namespace bench {

using Nanoseconds = uint64_t;
constexpr Nanoseconds microsecond = 1000;
constexpr Nanoseconds millisecond = 1000 * microsecond;
constexpr Nanoseconds second = 1000 * millisecond;

[[noreturn]] void fail(const char *expectation);

inline void require(bool condition, const char *expectation) {
    if (!condition) [[unlikely]] {
        fail(expectation);
    }
}

Nanoseconds read_clock(clockid_t clock);
void sleep_until(Nanoseconds wall_deadline);

inline Nanoseconds get_wall_time() {
    return read_clock(CLOCK_MONOTONIC);
}

// This thread's time in user space and in the kernel, which other programs hardly disturb.
template <class Work>
Nanoseconds measure_cpu_time(Work &&work) {
    const Nanoseconds start = read_clock(CLOCK_THREAD_CPUTIME_ID);
    work();
    return read_clock(CLOCK_THREAD_CPUTIME_ID) - start;
}

size_t get_heap_size();
uint64_t median(std::vector<uint64_t> values);

// The same sequence in every program.
std::vector<uint32_t> random_below(size_t limit, size_t count);

void report(const char *metric, uint64_t total, uint64_t operations = 1);

constexpr size_t slices_per_sample = 12;

// Lets the other samples of the round run for a slice each. php/slices.py defines the protocol.
void end_slice();

// For a sample that is measured in `wave_count` parts: call this before each.
inline void end_slice_before_wave(size_t wave, size_t wave_count) {
    if (wave % (wave_count / slices_per_sample + 1) == 0) {
        end_slice();
    }
}

// Reports the time of about `count` operations. `run(n)` must add at least n to `operation_count`.
// A slice starts with a few that are not measured, because other samples have evicted its data from
// the caches.
template <class Run>
void report_in_slices(size_t count, const size_t &operation_count, Run run) {
    const size_t slice_size = count / slices_per_sample + 1;
    Nanoseconds time = 0;
    size_t measured_count = 0;
    for (size_t slice = 0; slice < slices_per_sample; slice++) {
        end_slice();
        run(slice_size / 10 + 1);
        const size_t initial_count = operation_count;
        time += measure_cpu_time([&] { run(slice_size); });
        measured_count += operation_count - initial_count;
    }
    report("time", time, measured_count);
}

// Counts the events of a loop, and runs that loop for a given number of them.
class EventCounter {
public:
    size_t get_count() const { return count_; }

    void run_loop(auto &loop, size_t event_count) {
        target_count_ = count_ + std::max<size_t>(event_count, 1);
        loop.run();
    }

    void report_in_slices(auto &loop, size_t event_count) {
        bench::report_in_slices(event_count, count_, [&](size_t count) { run_loop(loop, count); });
    }

    void record_event(auto &loop) {
        if (++count_ == target_count_) {
            loop.stop();
        }
    }

private:
    size_t count_ = 0;
    size_t target_count_ = 0;
};

// Once started, finds the longest CPU time between two events, which is the slowest single wait.
class GapTimer {
public:
    void start() { previous_time_ = read_clock(CLOCK_THREAD_CPUTIME_ID); }
    void record_event() {
        if (previous_time_ != 0) [[unlikely]] {
            const Nanoseconds start_time = previous_time_;
            start();
            slowest_ = std::max(slowest_, previous_time_ - start_time);
        }
    }
    void report_slowest() const { report("slowest", slowest_, microsecond); }

private:
    Nanoseconds previous_time_ = 0;
    Nanoseconds slowest_ = 0;
};

// Define one at namespace scope to offer `run` on the command line.
struct Workload {
    using Arguments = std::span<const size_t>;
    Workload(const char *name, size_t argument_count, void (*run)(Arguments)) noexcept;
};

// Connected, non-blocking stream sockets. The peer of socket `i` is `i ^ 1`.
class Sockets {
public:
    explicit Sockets(size_t count);
    Sockets(const Sockets &) = delete;
    ~Sockets();

    int operator[](size_t index) const { return fds_[index]; }
    void make_readable(size_t index) const;

private:
    std::vector<int> fds_;
};

int open_readable_descriptor();

// Forked children that hold our descriptors until request_exit(), and then exit with 0.
class Children {
public:
    Children();
    int fork_one();
    void request_exit();
    static void reap_all();

private:
    int exit_pipe_[2] = {-1, -1};
};

} // namespace bench
