#pragma once

#include "contract.hpp"

#include <ev.h>

namespace bench {

struct Io : ev_io {};
struct Handle : ev_io {};
using Timer = ev_timer;
using Delay = ev_tstamp;
using Notify = ev_async;
using Signal = ev_signal;
using Child = ev_child;

constexpr size_t io_storage = sizeof(Io);
constexpr size_t timer_storage = sizeof(Timer);

template <class App>
class Loop {
public:
    explicit Loop(App &app, Needs needs = {}) {
        app_ = &app;
        const unsigned flags = EVFLAG_NOENV | EVFLAG_SIGNALFD |
                               (needs.poll_backend ? EVBACKEND_POLL : EVBACKEND_EPOLL);
        loop_ = needs.children ? ev_default_loop(flags) : ev_loop_new(flags);
        require(loop_ != nullptr, "a loop");
    }
    ~Loop() { ev_loop_destroy(loop_); }

    void run() { ev_run(loop_, 0); }
    void stop() { ev_break(loop_, EVBREAK_ONE); }
    void wait() { ev_run(loop_, EVRUN_ONCE); }
    void poll_once() { ev_run(loop_, EVRUN_NOWAIT); }

    void open(ev_io &io, int fd, size_t id) {
        ev_io_init(&io, on_io, fd, EV_READ);
        io.data = to_data(id);
    }
    // ev_io_set() says that the fd may be a new file, and ev_io_modify() that it is not.
    void start(Io &io, Interest interest) {
        ev_io_set(&io, io.fd, mask(interest));
        ev_io_start(loop_, &io);
    }
    void start(ev_io &io, Interest interest) {
        ev_io_modify(&io, mask(interest));
        ev_io_start(loop_, &io);
    }
    void change(ev_io &io, Interest interest) {
        stop(io);
        start(io, interest);
    }
    template <class Watcher>
    void rearm(Watcher &io) {
        stop(io);
        start(io, Interest::read);
    }
    void stop(ev_io &io) { ev_io_stop(loop_, &io); }
    void close(ev_io &io) { stop(io); }

    Delay delay(Nanoseconds length) { return static_cast<Delay>(length) * 1e-9; }
    Delay common_delay(Nanoseconds length) { return delay(length); }
    void add(Timer &timer, Delay delay, size_t id) { add(timer, delay, 0, id); }
    void add_periodic(Timer &timer, Delay period, size_t id) { add(timer, period, period, id); }
    // ev_timer_again() moves the timer within the heap, which beats a stop and a start.
    void reset(Timer &timer, Delay delay, size_t) {
        timer.repeat = delay;
        ev_timer_again(loop_, &timer);
        timer.repeat = 0;
    }
    void cancel(Timer &timer) { ev_timer_stop(loop_, &timer); }

    void open(Notify &notify) {
        ev_async_init(&notify, on_notify);
        ev_async_start(loop_, &notify);
    }
    void raise(Notify &notify) { ev_async_send(loop_, &notify); }
    void open(Signal &signal, int number) {
        ev_signal_init(&signal, on_signal, number);
        ev_signal_start(loop_, &signal);
    }
    void open(Child &child, int pid) {
        ev_child_init(&child, on_exit, pid, 0);
        ev_child_start(loop_, &child);
    }

private:
    static int mask(Interest interest) {
        require(interest != Interest::read_edge, "a mode that libev has");
        return interest == Interest::write ? EV_WRITE : EV_READ;
    }

    void add(Timer &timer, Delay delay, Delay period, size_t id) {
        ev_timer_init(&timer, on_timer, delay, period);
        timer.data = to_data(id);
        ev_timer_start(loop_, &timer);
    }

    static void on_io(struct ev_loop *, ev_io *io, int) { app_->on_io(to_id(io->data)); }
    static void on_timer(struct ev_loop *, Timer *timer, int) {
        app_->on_timer(to_id(timer->data));
    }
    static void on_notify(struct ev_loop *, Notify *, int) { app_->on_notify(); }
    static void on_signal(struct ev_loop *, Signal *, int) { app_->on_signal(); }
    static void on_exit(struct ev_loop *loop, Child *child, int) {
        ev_child_stop(loop, child);
        app_->on_exit(child->rstatus);
    }

    static inline App *app_;
    struct ev_loop *loop_;
};

} // namespace bench
