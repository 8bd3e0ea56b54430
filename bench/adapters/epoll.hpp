// Plain epoll calls with no bookkeeping: the kernel's share of each descriptor workload.
#pragma once

#include "contract.hpp"

#include <csignal>

#include <sys/epoll.h>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

namespace bench {

struct Io {
    int fd;
    size_t id;
};
using Handle = Io;
struct Child {};
struct Signal {};
struct Timer {}; // Timers are bookkeeping, so none fires.
using Delay = Nanoseconds;

constexpr size_t io_storage = 0;

template <class App>
class Loop {
public:
    explicit Loop(App &app, Needs needs = {}) : app_(app), epoll_(epoll_create1(EPOLL_CLOEXEC)) {
        require(epoll_ >= 0 && !needs.poll_backend, "an epoll set");
    }
    ~Loop() { ::close(epoll_); }

    void run() {
        for (running_ = true; running_;) {
            wait();
        }
    }
    void stop() { running_ = false; }
    void wait() { run_iteration(-1); }
    void poll_once() { run_iteration(0); }

    void open(Io &io, int fd, size_t id) { io = {fd, id}; }
    void start(Io &io, Interest interest) { control(EPOLL_CTL_ADD, io, interest); }
    void change(Io &io, Interest interest) { control(EPOLL_CTL_MOD, io, interest); }
    void rearm(Io &io) { change(io, Interest::read_once); }
    void stop(Io &io) { control(EPOLL_CTL_DEL, io, Interest::read); }
    void close(Io &io) { stop(io); }
    static void remove_before_close(Io &) {} // the descriptor's close takes it out of the set

    static Delay common_delay(Nanoseconds length) { return length; }
    static void add(Timer &, Delay, size_t) {}
    static void reset(Timer &, Delay, size_t) {}
    static void cancel(Timer &) {}

    void open(Signal &, int number) {
        sigset_t signals;
        sigemptyset(&signals);
        sigaddset(&signals, number);
        sigprocmask(SIG_BLOCK, &signals, nullptr);
        Io io{signalfd(-1, &signals, SFD_CLOEXEC), signal_id};
        start(io, Interest::read_once);
    }

    void open(Child &, int pid) {
        const int fd = static_cast<int>(syscall(SYS_pidfd_open, pid, 0));
        Io io{fd, static_cast<size_t>(fd)};
        start(io, Interest::read);
    }

private:
    static constexpr int batch = 256;
    static constexpr size_t signal_id = INT32_MAX;

    void control(int operation, Io &io, Interest interest) {
        constexpr uint32_t masks[] = {EPOLLIN, EPOLLOUT, EPOLLIN | EPOLLONESHOT, EPOLLIN | EPOLLET};
        epoll_event event{masks[static_cast<int>(interest)], {.u64 = io.id}};
        require(epoll_ctl(epoll_, operation, io.fd, &event) == 0, "epoll_ctl to succeed");
    }

    void run_iteration(int timeout) {
        epoll_event events[batch];
        const int count = epoll_wait(epoll_, events, batch, timeout);
        require(count >= 0, "the wait to succeed");
        for (int i = 0; i < count; i++) {
            if constexpr (requires { app_.on_exit(0); }) {
                reap(static_cast<int>(events[i].data.u64));
            } else if constexpr (requires { app_.on_signal(); }) {
                events[i].data.u64 == signal_id ? app_.on_signal() : app_.on_io(events[i].data.u64);
            } else {
                app_.on_io(events[i].data.u64);
            }
        }
    }

    void reap(int pidfd) {
        siginfo_t info{};
        require(waitid(P_PIDFD, pidfd, &info, WEXITED) == 0, "to reap the child");
        ::close(pidfd);
        app_.on_exit(info.si_status);
    }

    App &app_;
    int epoll_;
    bool running_ = false;
};

} // namespace bench
