// A loop in which every wait blocks, as most waits of an ordinary server do.
#pragma once

#include BENCH_ADAPTER

#include <sys/timerfd.h>

namespace bench {

class BlockingWaits {
public:
    BlockingWaits() : loop(*this) {
        loop.open(watcher_, timer_fd_, 0);
        loop.start(watcher_, Interest::read);
        arm_timer_fd();
    }

    void measure(size_t event_count) { event_counter_.report_in_slices(loop, event_count); }

    void on_io(size_t) {
        arm_timer_fd(); // which also makes it unreadable
        event_counter_.record_event(loop);
    }

    static void on_timer(size_t) { fail("no timer to fire"); }

private:
    void arm_timer_fd() const {
        const itimerspec setting{{}, {0, 100 * microsecond}};
        require(timerfd_settime(timer_fd_, 0, &setting, nullptr) == 0, "a timerfd");
    }

    const int timer_fd_ = timerfd_create(CLOCK_MONOTONIC, 0);
    EventCounter event_counter_;
    Io watcher_{};

public:
    Loop<BlockingWaits> loop; // Last, since it refers to `watcher_` until it is destroyed.
};

} // namespace bench
