// Notifications and signals, beside 100 idle descriptors.
#include BENCH_ADAPTER

#include <atomic>
#include <csignal>
#include <thread>

#include <unistd.h>

namespace bench {
namespace {

template <class App>
class WithIdleSockets {
protected:
    explicit WithIdleSockets(App &app, Needs needs) : watchers_(count), loop_(app, needs) {
        for (size_t id = 0; id < count; id++) {
            loop_.open(watchers_[id], sockets_[id], id);
            loop_.start(watchers_[id], Interest::read);
        }
    }

public:
    static void on_io(size_t) { fail("no event from an idle socket"); }

private:
    static constexpr size_t count = 100;
    Sockets sockets_{count};
    std::vector<Io> watchers_;

protected:
    Notify notify_{};
    Signal signal_{};
    Loop<App> loop_;
};

// Arguments: notifications.
class NotifySelf : public WithIdleSockets<NotifySelf> {
public:
    NotifySelf() : WithIdleSockets(*this, {.threads = true}) { loop_.open(notify_); }

    void measure(size_t count) {
        loop_.poll_once();
        size_t notification_count = 0;
        report_in_slices(count, notification_count, [&](size_t slice_size) {
            for (size_t i = 0; i < slice_size; i++) {
                loop_.raise(notify_);
                loop_.wait();
            }
            notification_count += slice_size;
        });
        require(seen_ == notification_count, "one report for each notification");
    }

    void on_notify() { seen_++; }

private:
    size_t seen_ = 0;
};

// Arguments: notifications. The time is the notifying thread's.
class NotifyStorm : public WithIdleSockets<NotifyStorm> {
public:
    NotifyStorm() : WithIdleSockets(*this, {.threads = true}) { loop_.open(notify_); }

    void measure(size_t count) {
        Nanoseconds time = 0;
        std::thread notifier([&] {
            do {
                loop_.raise(notify_);
                std::this_thread::yield();
            } while (!listening_);
            time = measure_cpu_time([this, count] {
                for (size_t i = 0; i < count; i++) {
                    loop_.raise(notify_);
                }
            });
            finished_ = true;
            loop_.raise(notify_);
        });
        loop_.run(); // It ends only if the last notification arrives.
        notifier.join();
        report("time", time, count);
    }

    void on_notify() {
        if (!listening_) {
            listening_ = true;
        }
        if (finished_) {
            loop_.stop();
        }
    }

private:
    alignas(64) std::atomic<bool> listening_ = false;
    std::atomic<bool> finished_ = false;
};

// Arguments: wake-ups. From the call on one thread to the handler on another that was asleep.
class WakeLatency : public WithIdleSockets<WakeLatency> {
public:
    WakeLatency() : WithIdleSockets(*this, {.threads = true}) { loop_.open(notify_); }

    void measure(size_t count) {
        latencies_.reserve(count);
        std::thread notifier([&] {
            for (size_t i = 0; i < count; i++) {
                do {
                    sleep_until(get_wall_time() + 100 * microsecond);
                } while (sent_ != 0);
                sent_ = get_wall_time();
                loop_.raise(notify_);
            }
        });
        event_counter_.run_loop(loop_, count);
        notifier.join();
        report("latency", median(latencies_));
    }

    void on_notify() {
        const Nanoseconds now = get_wall_time();
        const Nanoseconds sent = sent_.exchange(0);
        require(sent != 0, "no report without a notification");
        latencies_.push_back(now - sent);
        event_counter_.record_event(loop_);
    }

private:
    std::atomic<Nanoseconds> sent_ = 0;
    std::vector<Nanoseconds> latencies_;
    EventCounter event_counter_;
};

// Arguments: signals. Each is sent to the process, then waited for.
class Signals : public WithIdleSockets<Signals> {
public:
    Signals() : WithIdleSockets(*this, {}) { loop_.open(signal_, SIGUSR1); }

    void measure(size_t count) {
        const pid_t self = getpid();
        loop_.poll_once();
        size_t signal_count = 0;
        report_in_slices(count, signal_count, [&](size_t slice_size) {
            for (size_t i = 0; i < slice_size; i++, signal_count++) {
                kill(self, SIGUSR1);
                while (seen_ == signal_count) {
                    loop_.wait();
                }
            }
        });
        require(seen_ == signal_count, "one report for each signal");
    }

    void on_signal() { seen_++; }

private:
    size_t seen_ = 0;
};

template <class App>
void measure(Workload::Arguments arguments) {
    App().measure(arguments[0]);
}

const Workload workloads[] = {
    {"notify", 1, measure<NotifySelf>},
    {"notify-thread", 1, measure<NotifyStorm>},
    {"wake-latency", 1, measure<WakeLatency>},
    {"signal", 1, measure<Signals>},
};

} // namespace
} // namespace bench
