// A loop with timers, on which the timer workloads run.
#pragma once

#include BENCH_ADAPTER

#include <algorithm>
#include <functional>
#include <memory>

#include <sys/mman.h>

namespace bench {

class TimerFixture {
public:
    // The storage is left untouched, so each library pays for the first use of its own memory.
    // calloc() would touch a small array.
    explicit TimerFixture(size_t count, Needs needs = {})
        : count_(count),
          timers_(static_cast<Timer *>(mmap(nullptr, count * sizeof(Timer), PROT_READ | PROT_WRITE,
                                            MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)),
                  Unmap{count}),
          loop(*this, needs) {
        require(timers_.get() != MAP_FAILED, "memory for the timers");
        loop.open(trigger_, trigger_fd_, 0);
        end_slice(); // so that all samples run on one CPU
    }

    size_t size() const { return count_; }
    size_t fired() const { return fired_; }
    Timer &operator[](size_t id) { return timers_[id]; }

    // Runs `step` as a descriptor's handler, where every library has its clock cached, once per
    // iteration for as long as it returns true.
    void run_each_iteration(std::function<bool()> step) {
        step_ = std::move(step);
        loop.start(trigger_, Interest::read);
        loop.run();
    }

    template <class Work>
    void run_in_handler(Work &&work) {
        run_each_iteration([&] {
            work();
            return false;
        });
    }

    std::vector<Delay> random_delays(Nanoseconds least, Nanoseconds range, size_t count) {
        std::vector<Delay> delays;
        delays.reserve(count);
        for (const uint32_t fraction : random_below(1 << 24, count)) {
            delays.push_back(loop.delay(least + (range * fraction >> 24)));
        }
        return delays;
    }

    void add_all(std::span<const Delay> delays) {
        run_in_handler([&] {
            for (size_t id = 0; id < count_; id++) {
                loop.add(timers_[id], delays[id], id);
            }
        });
    }

    void collect_all() {
        while (fired_ < count_) {
            loop.wait();
        }
        require_each_fired_once();
    }

    // A sum of squares notices a lost or repeated timer without a cache miss for each.
    void require_each_fired_once() const {
        size_t expected = 0;
        for (size_t id = 0; id < count_; id++) {
            expected += id * id;
        }
        require(fired_ == count_ && checksum_ == expected, "each timer to fire once");
    }

    void on_io(size_t) {
        if (!step_()) {
            loop.stop(trigger_);
            loop.stop();
        }
    }

    void on_timer(size_t id) {
        fired_++;
        checksum_ += id * id;
    }

private:
    struct Unmap {
        size_t count;
        void operator()(Timer *timers) const { munmap(timers, count * sizeof(Timer)); }
    };

    size_t count_;
    size_t fired_ = 0;
    size_t checksum_ = 0;
    std::unique_ptr<Timer[], Unmap> timers_;
    std::function<bool()> step_;
    int trigger_fd_ = open_readable_descriptor();
    Io trigger_{};

public:
    Loop<TimerFixture> loop; // Last, since it refers to the watchers above until it is destroyed.
};

} // namespace bench
