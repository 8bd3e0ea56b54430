#pragma once

#include "contract.hpp"

#include <event2/event.h>
#include <event2/event_struct.h>
#include <event2/thread.h>

namespace bench {

struct Io : event {};
using Handle = Io;
using Timer = event;
using Delay = timeval;
struct Notify : event {};
struct Signal : event {};

constexpr size_t io_storage = sizeof(Io);
constexpr size_t timer_storage = sizeof(Timer);

template <class App>
class Loop {
public:
    explicit Loop(App &app, Needs needs = {}) {
        app_ = &app;
        if (needs.threads) {
            check(evthread_use_pthreads());
        }
        event_config *config = event_config_new();
        event_config_set_flag(config,
                              EVENT_BASE_FLAG_IGNORE_ENV | EVENT_BASE_FLAG_EPOLL_USE_CHANGELIST |
                                  (needs.precise_timers ? EVENT_BASE_FLAG_PRECISE_TIMER : 0));
        if (needs.poll_backend) {
            event_config_avoid_method(config, "epoll");
        }
        base_ = event_base_new_with_config(config);
        event_config_free(config);
        require(base_ != nullptr, "an event base");
    }
    ~Loop() { event_base_free(base_); }

    void run() { event_base_loop(base_, EVLOOP_NO_EXIT_ON_EMPTY); }
    void stop() { event_base_loopbreak(base_); }
    void wait() { event_base_loop(base_, EVLOOP_ONCE); }
    void poll_once() { event_base_loop(base_, EVLOOP_ONCE | EVLOOP_NONBLOCK); }

    void open(Io &io, int fd, size_t id) { assign(io, fd, Interest::read, to_data(id)); }
    void start(Io &io, Interest interest) {
        if (io.ev_events != mask(interest)) {
            assign(io, io.ev_fd, interest, io.ev_evcallback.evcb_arg);
        }
        rearm(io);
    }
    void change(Io &io, Interest interest) {
        stop(io);
        start(io, interest);
    }
    void rearm(Io &io) { check(event_add(&io, nullptr)); }
    void stop(Io &io) { check(event_del(&io)); }
    void close(Io &io) { stop(io); }

    Delay delay(Nanoseconds length) {
        return {static_cast<time_t>(length / second),
                static_cast<suseconds_t>(length % second / microsecond)};
    }
    // Timers that share a delay can wait in a queue instead of the heap.
    Delay common_delay(Nanoseconds length) {
        const Delay plain = delay(length);
        return *event_base_init_common_timeout(base_, &plain);
    }
    void add(Timer &timer, const Delay &delay, size_t id) { add(timer, delay, 0, id); }
    void add_periodic(Timer &timer, const Delay &period, size_t id) {
        add(timer, period, EV_PERSIST, id);
    }
    void reset(Timer &timer, const Delay &delay, size_t) { check(event_add(&timer, &delay)); }
    void cancel(Timer &timer) { check(event_del(&timer)); }

    void open(Notify &notify) { check(event_assign(&notify, base_, -1, 0, on_notify, nullptr)); }
    static void raise(Notify &notify) { event_active(&notify, EV_READ, 0); }
    void open(Signal &signal, int number) {
        check(event_assign(&signal, base_, number, EV_SIGNAL | EV_PERSIST, on_signal, nullptr));
        check(event_add(&signal, nullptr));
    }

private:
    static void check(int result) { require(result == 0, "the call to succeed"); }

    static constexpr short mask(Interest interest) {
        constexpr short masks[] = {EV_READ | EV_PERSIST, EV_WRITE | EV_PERSIST, EV_READ,
                                   EV_READ | EV_PERSIST | EV_ET};
        return masks[static_cast<int>(interest)];
    }

    void assign(Io &io, int fd, Interest interest, void *data) {
        check(event_assign(&io, base_, fd, mask(interest), on_io, data));
    }

    void add(Timer &timer, const Delay &delay, short flags, size_t id) {
        check(event_assign(&timer, base_, -1, flags, on_timer, to_data(id)));
        reset(timer, delay, id);
    }

    static void on_io(int, short, void *data) { app_->on_io(to_id(data)); }
    static void on_timer(int, short, void *data) { app_->on_timer(to_id(data)); }
    static void on_notify(int, short, void *) { app_->on_notify(); }
    static void on_signal(int, short, void *) { app_->on_signal(); }

    static inline App *app_;
    event_base *base_;
};

} // namespace bench
