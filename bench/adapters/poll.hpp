// Plain poll() calls on a lasting array, and the check that an added number is open: the kernel's
// share of the workloads on the poll backend.
#pragma once

#include "contract.hpp"

#include <fcntl.h>
#include <poll.h>

namespace bench {

struct Io {
    int fd;
    uint32_t id;
};
struct Handle : Io {};

template <class App>
class Loop {
public:
    explicit Loop(App &app, Needs needs = {}) : app_(app) {
        require(needs.poll_backend, "a workload for poll()");
    }

    void run() {
        for (running_ = true; running_;) {
            require(poll(entries_.data(), entries_.size(), 0) > 0, "something to be ready");
            for (size_t id = 0; id < entries_.size(); id++) {
                if (entries_[id].revents != 0) {
                    app_.on_io(id);
                }
            }
        }
    }
    void stop() { running_ = false; }

    void open(Io &io, int fd, size_t id) {
        io = {fd, static_cast<uint32_t>(id)};
        entries_.resize(id + 1, {-1, 0, 0});
    }
    void start(Io &io, Interest interest) {
        require(fcntl(io.fd, F_GETFD) >= 0, "an open number");
        change(io, interest);
    }
    void start(Handle &io, Interest interest) { change(io, interest); }
    void change(Io &io, Interest interest) {
        entries_[io.id] = {io.fd, interest == Interest::write ? short{POLLOUT} : short{POLLIN}, 0};
    }
    void rearm(Io &io) { change(io, Interest::read); }
    void stop(Io &io) { entries_[io.id].fd = -1; }

private:
    App &app_;
    std::vector<pollfd> entries_;
    bool running_ = false;
};

} // namespace bench
