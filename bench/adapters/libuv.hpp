#pragma once

#include "contract.hpp"

#include <uv.h>

namespace bench {

using Io = uv_poll_t;
using Handle = Io;
using Timer = uv_timer_t;
using Delay = uint64_t;
using Notify = uv_async_t;
using Signal = uv_signal_t;

constexpr size_t io_storage = sizeof(Io);
constexpr size_t timer_storage = sizeof(Timer);

template <class App>
class Loop {
public:
    explicit Loop(App &app, Needs needs = {}) {
        app_ = &app;
        require(!needs.poll_backend, "a backend that libuv has");
        check(uv_loop_init(&loop_));
    }
    // It refuses while handles are open, which is only so when the program is about to end.
    ~Loop() { uv_loop_close(&loop_); }

    void run() { uv_run(&loop_, UV_RUN_DEFAULT); }
    void stop() { uv_stop(&loop_); }
    void wait() { uv_run(&loop_, UV_RUN_ONCE); }
    void poll_once() { uv_run(&loop_, UV_RUN_NOWAIT); }

    void open(Io &io, int fd, size_t id) {
        check(uv_poll_init(&loop_, &io, fd));
        io.data = to_data(id);
    }
    void start(Io &io, Interest interest) {
        require(interest != Interest::read_edge, "a mode that libuv has");
        check(uv_poll_start(&io, interest == Interest::write ? UV_WRITABLE : UV_READABLE, on_io));
    }
    void change(Io &io, Interest interest) { start(io, interest); }
    void rearm(Io &io) { start(io, Interest::read); }
    void stop(Io &io) { check(uv_poll_stop(&io)); }
    // `io` can be opened again once this iteration has ended.
    void close(Io &io) { uv_close(reinterpret_cast<uv_handle_t *>(&io), nullptr); }

    Delay delay(Nanoseconds length) { return (length + millisecond - 1) / millisecond; }
    Delay common_delay(Nanoseconds length) { return delay(length); }
    void add(Timer &timer, Delay delay, size_t id) { add(timer, delay, 0, id); }
    void add_periodic(Timer &timer, Delay period, size_t id) { add(timer, period, period, id); }
    void reset(Timer &timer, Delay delay, size_t) {
        check(uv_timer_start(&timer, on_timer, delay, 0));
    }
    void cancel(Timer &timer) { check(uv_timer_stop(&timer)); }

    void open(Notify &notify) { check(uv_async_init(&loop_, &notify, on_notify)); }
    static void raise(Notify &notify) { uv_async_send(&notify); }
    void open(Signal &signal, int number) {
        check(uv_signal_init(&loop_, &signal));
        check(uv_signal_start(&signal, on_signal, number));
    }

private:
    static void check(int result) { require(result == 0, "the call to succeed"); }

    // A timer's storage starts as zeros. One that has been cancelled is used again as it is.
    void add(Timer &timer, Delay delay, Delay period, size_t id) {
        if (timer.loop == nullptr) {
            check(uv_timer_init(&loop_, &timer));
        }
        timer.data = to_data(id);
        check(uv_timer_start(&timer, on_timer, delay, period));
    }

    static void on_io(Io *io, int, int) { app_->on_io(to_id(io->data)); }
    static void on_timer(Timer *timer) { app_->on_timer(to_id(timer->data)); }
    static void on_notify(Notify *) { app_->on_notify(); }
    static void on_signal(Signal *, int) { app_->on_signal(); }

    static inline App *app_;
    uv_loop_t loop_;
};

} // namespace bench
