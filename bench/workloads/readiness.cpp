// Many sockets are watched and a few stay ready. The workloads differ in what each event does.
#include "blocking_waits.hpp"
#include "fd_reuse.hpp"

#include <algorithm>

#include <unistd.h>

namespace bench {
namespace {

enum class Reaction { nothing, await_again, switch_interest, toggle_interest, rearm };

template <class Watcher, Reaction reaction>
class Readiness {
public:
    Readiness(size_t watched, size_t ready, Needs needs)
        : sockets_(watched), watchers_(watched), hits_(watched), stride_(watched / ready),
          ready_(ready), loop_(*this, needs) {
        for (size_t id = 0; id < watched; id++) {
            loop_.open(watchers_[id], sockets_[id], id);
            simulate_fd_reuse(loop_, watchers_[id], sockets_[id]);
            loop_.start(watchers_[id],
                        reaction == Reaction::rearm ? Interest::read_once : Interest::read);
            if (is_ready(id)) {
                sockets_.make_readable(id);
            }
        }
    }

    void measure(size_t events) {
        event_counter_.run_loop(loop_, events / 10);
        event_counter_.report_in_slices(loop_, events);

        // The kernel frees the previous sample's registrations in interrupts, some ticks later.
        sleep_until(get_wall_time() + 30 * millisecond);
        event_counter_.run_loop(loop_, 2 * ready_);
        gap_timer_.start();
        event_counter_.run_loop(loop_, std::min<size_t>(events, 50'000));
        check_hits();
        gap_timer_.report_slowest();
        end_slice(); // closing the sockets would cause interrupts in the other samples
    }

    void on_io(size_t id) {
        hits_[id]++;
        gap_timer_.record_event();
        if constexpr (reaction == Reaction::await_again) {
            loop_.stop(watchers_[id]);
            loop_.start(watchers_[id], Interest::read);
        } else if constexpr (reaction == Reaction::switch_interest) {
            loop_.change(watchers_[id], hits_[id] % 2 != 0 ? Interest::write : Interest::read);
        } else if constexpr (reaction == Reaction::toggle_interest) {
            loop_.change(watchers_[id], Interest::write);
            loop_.change(watchers_[id], Interest::read);
        } else if constexpr (reaction == Reaction::rearm) {
            loop_.rearm(watchers_[id]);
        }
        event_counter_.record_event(loop_);
    }

private:
    bool is_ready(size_t id) const { return id % stride_ == 0 && id / stride_ < ready_; }

    // A library may be stopped in the middle of an iteration, or start with a small batch.
    void check_hits() const {
        constexpr size_t tolerance = 2 * slices_per_sample + 6; // a slice has two runs
        const size_t share = event_counter_.get_count() / ready_;
        for (size_t id = 0; id < hits_.size(); id++) {
            require(is_ready(id) ? hits_[id] + tolerance >= share && hits_[id] <= share + tolerance
                                 : hits_[id] == 0,
                    "an equal share of the events for each ready socket, and none for the others");
        }
    }

    Sockets sockets_;
    std::vector<Watcher> watchers_;
    std::vector<uint32_t> hits_;
    size_t stride_;
    size_t ready_;
    EventCounter event_counter_;
    GapTimer gap_timer_;
    Loop<Readiness> loop_;
};

// Sockets that are all ready alternate in pairs: each event removes its watcher and adds the
// other's. That is the worst case for deferred removals.
class Alternation {
public:
    // Arguments: sockets, events.
    static void measure(Workload::Arguments arguments) {
        Alternation app(arguments[0]);
        app.event_counter_.report_in_slices(app.loop_, arguments[1]);
    }

    void on_io(size_t id) {
        require(event_counts_[id / 2]++ % 2 == id % 2, "the two to alternate");
        loop_.stop(watchers_[id]);
        loop_.start(watchers_[id ^ 1], Interest::read);
        event_counter_.record_event(loop_);
    }

private:
    explicit Alternation(size_t count)
        : sockets_(count), watchers_(count), event_counts_(count / 2), loop_(*this) {
        for (size_t id = 0; id < count; id++) {
            loop_.open(watchers_[id], sockets_[id], id);
            sockets_.make_readable(id);
            if (id % 2 == 0) {
                loop_.start(watchers_[id], Interest::read);
            }
        }
    }

    Sockets sockets_;
    std::vector<Io> watchers_;
    std::vector<uint32_t> event_counts_;
    EventCounter event_counter_;
    Loop<Alternation> loop_;
};

// Arguments: sockets watched, sockets ready, events.
template <class Watcher, Reaction reaction, Needs needs = {}>
void measure(Workload::Arguments arguments) {
    require(arguments[1] <= arguments[0], "no more sockets ready than watched");
    Readiness<Watcher, reaction>(arguments[0], arguments[1], needs).measure(arguments[2]);
}

constexpr Needs on_poll{.poll_backend = true};

// Arguments: events.
void measure_blocking_waits(Workload::Arguments arguments) {
    BlockingWaits().measure(arguments[0]);
}

const Workload workloads[] = {
    {"blocking-wait", 1, measure_blocking_waits},
    {"dispatch-next-event", 3, measure<Io, Reaction::nothing, client_calls>},
    {"switch-set-events", 3, measure<Io, Reaction::switch_interest, client_calls>},
    {"dispatch", 3, measure<Io, Reaction::nothing>},
    {"await-number", 3, measure<Io, Reaction::await_again>},
    {"await-handle", 3, measure<Handle, Reaction::await_again>},
    {"await-alternate", 2, Alternation::measure},
    {"switch", 3, measure<Io, Reaction::switch_interest>},
    {"switch-handle", 3, measure<Handle, Reaction::switch_interest>},
    {"toggle-handle", 3, measure<Handle, Reaction::toggle_interest>},
    {"one-shot", 3, measure<Io, Reaction::rearm>},
    {"one-shot-handle", 3, measure<Handle, Reaction::rearm>},
    {"poll-await-handle", 3, measure<Handle, Reaction::await_again, on_poll>},
    {"poll-switch-handle", 3, measure<Handle, Reaction::switch_interest, on_poll>},
    {"poll-dispatch", 3, measure<Io, Reaction::nothing, on_poll>},
    {"poll-await", 3, measure<Io, Reaction::await_again, on_poll>},
};

} // namespace
} // namespace bench
