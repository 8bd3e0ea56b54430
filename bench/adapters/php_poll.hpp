// Io uses only what PHP 8.6 has too, so preloading its embed library measures php-src instead.
#pragma once

#include "contract.hpp"

#include <utility>

#include <php_poll.h>

namespace bench {

struct Io {
    int fd;
    uint32_t id;
};

struct Handle {
    php_poll_handle *handle;
    size_t id;
};

using Timer = php_poll_timer *;
using Delay = Nanoseconds;

struct Source {
    php_poll_handle *handle = nullptr;
    ~Source() { php_poll_handle_release(handle); }
};
struct Notify : Source {};
struct Signal : Source {};
struct Child : Source {};

// The library allocates its own watchers.
constexpr size_t io_storage = 0;
constexpr size_t timer_storage = 0;

template <class App>
class Loop {
public:
    explicit Loop(App &app, Needs needs = {}) : app_(app), uses_client_calls_(needs.client_calls) {
        [[maybe_unused]] static const bool registered = (php_poll_register_backends(), true);
        ctx_ = php_poll_create(needs.poll_backend ? PHP_POLL_BACKEND_POLL : PHP_POLL_BACKEND_EPOLL,
                               PHP_POLL_FLAG_PERSISTENT);
        require(ctx_ != nullptr && php_poll_init(ctx_) == 0, "a context");
    }
    ~Loop() { php_poll_destroy(ctx_); }

    void run() {
        running_ = true;
        for (php_poll_event event; uses_client_calls_ && running_; dispatch(event)) {
            require(php_poll_next_event(ctx_, &event, nullptr) == 1, "an event");
        }
        while (running_) {
            wait();
        }
    }
    void stop() { running_ = false; }
    void wait() { run_iteration(nullptr); }
    void poll_once() {
        static constexpr timespec zero{};
        uses_client_calls_ ? take_next_events(&zero) : run_iteration(&zero);
    }

    void open(Io &io, int fd, size_t id) { io = {fd, static_cast<uint32_t>(id)}; }
    void start(Io &io, Interest interest) {
        check(php_poll_add(ctx_, io.fd, mask(interest), to_data(io.id)));
    }
    void change(Io &io, Interest interest) {
        check(uses_client_calls_ ? php_poll_set_events(ctx_, io.fd, mask(interest), to_data(io.id))
                                 : php_poll_modify(ctx_, io.fd, mask(interest), to_data(io.id)));
    }
    void rearm(Io &io) { change(io, Interest::read_once); }
    void stop(Io &io) { check(php_poll_remove(ctx_, io.fd)); }
    void close(Io &io) { stop(io); }

    void open(Handle &io, int fd, size_t id) { io = {php_poll_fd_handle_create(fd), id}; }
    void start(Handle &io, Interest interest) {
        check(php_poll_handle_add(ctx_, io.handle, mask(interest), to_data(io.id)));
    }
    void change(Handle &io, Interest interest) {
        check(php_poll_handle_modify(ctx_, io.handle, mask(interest), to_data(io.id)));
    }
    void rearm(Handle &io) { change(io, Interest::read_once); }
    void stop(Handle &io) { check(php_poll_handle_remove(ctx_, io.handle)); }
    void close(Handle &io) {
        php_poll_handle_invalidate(io.handle);
        php_poll_handle_release(io.handle);
    }
    // As close(), but by a removal, which need not reach the kernel.
    void remove_before_close(Handle &io) {
        stop(io);
        php_poll_handle_release(io.handle);
    }
    // Watches another loop's handle, whose close() ends this watcher too.
    void share(Handle &io) { start(io, Interest::read); }

    Delay delay(Nanoseconds length) { return length; }
    Delay common_delay(Nanoseconds length) { return length; }
    void add(Timer &timer, Delay delay, size_t id) { add(timer, delay, 0, id); }
    void add_periodic(Timer &timer, Delay period, size_t id) { add(timer, period, period, id); }
    void reset(Timer &timer, Delay delay, size_t id) {
        check(php_poll_timer_modify(ctx_, timer, now() + delay, 0, to_data(id)));
    }
    void cancel(Timer &timer) { php_poll_timer_remove(ctx_, timer); }

    void open(Notify &notify) { watch(notify, php_poll_notify_handle_create(), PHP_POLL_NOTIFY); }
    static void raise(Notify &notify) { php_poll_notify(notify.handle); }
    void open(Signal &signal, int number) {
        watch(signal, php_poll_signal_handle_create(&number, 1), PHP_POLL_SIGNAL);
    }
    void open(Child &child, int pid) {
        watch(child, php_poll_process_handle_create(pid, 0), PHP_POLL_PROCESS);
    }

private:
    static constexpr int batch = 256;

    static void check(php_poll_result result) { require(result == 0, "the call to succeed"); }

    static constexpr uint32_t mask(Interest interest) {
        constexpr uint32_t masks[] = {PHP_POLL_READ, PHP_POLL_WRITE,
                                      PHP_POLL_READ | PHP_POLL_ONESHOT,
                                      PHP_POLL_READ | PHP_POLL_ET};
        return masks[static_cast<int>(interest)];
    }

    // Read once per iteration, as the other libraries do.
    Nanoseconds now() {
        if (now_ == 0) [[unlikely]] {
            now_ = php_poll_now();
        }
        return now_;
    }

    void add(Timer &timer, Delay delay, Delay period, size_t id) {
        timer = php_poll_timer_add(ctx_, now() + delay, period, to_data(id));
        require(timer != nullptr, "a timer");
    }

    void watch(Source &source, php_poll_handle *handle, uint32_t event) {
        source.handle = handle;
        check(php_poll_handle_add(ctx_, handle, event, &source));
    }

    // As many events as a batch can have, one at a time.
    void take_next_events(const timespec *timeout) {
        php_poll_event event;
        for (int i = 0; i < batch && php_poll_next_event(ctx_, &event, timeout) == 1; i++) {
            dispatch(event);
        }
        now_ = 0;
    }

    void run_iteration(const timespec *timeout) {
        php_poll_event events[batch];
        const int count = php_poll_wait(ctx_, events, batch, timeout);
        require(count >= 0, "the wait to succeed");
        now_ = 0;
        for (int i = 0; i < count; i++) {
            dispatch(events[i]);
        }
    }

    void dispatch(const php_poll_event &event) {
        if constexpr (requires { app_.on_timer(0); }) {
            if (event.revents == PHP_POLL_TIMER) {
                return app_.on_timer(to_id(event.data));
            }
        }
        if constexpr (requires { app_.on_notify(); }) {
            if (event.revents == PHP_POLL_NOTIFY) {
                php_poll_notify_clear(handle_of(event));
                return app_.on_notify();
            }
        }
        if constexpr (requires { app_.on_signal(); }) {
            while (event.revents == PHP_POLL_SIGNAL &&
                   php_poll_signal_handle_take(handle_of(event), nullptr) != 0) {
                app_.on_signal();
            }
        } else if constexpr (requires { app_.on_exit(0); }) {
            int status = -1;
            php_poll_process_handle_status(handle_of(event), &status);
            check(php_poll_handle_remove(ctx_, handle_of(event)));
            php_poll_handle_release(std::exchange(handle_of(event), nullptr));
            app_.on_exit(status);
        } else {
            app_.on_io(to_id(event.data));
        }
    }

    static php_poll_handle *&handle_of(const php_poll_event &event) {
        return static_cast<Source *>(event.data)->handle;
    }

    App &app_;
    const bool uses_client_calls_;
    php_poll_ctx *ctx_;
    Nanoseconds now_ = 0;
    bool running_ = false;
};

} // namespace bench
