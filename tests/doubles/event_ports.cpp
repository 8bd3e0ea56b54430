// illumos's event ports on Linux.
// - A queued event is never evaluated again.
// - An event that port_associate() queues does not make the port's fd readable.
// - port_getn() alternates between its permitted results: ETIME with events, 0 or ETIME for an
//   empty port and a timeout of 0, and after EINTR an unchanged count.
// - No port_*() call is a cancellation point.
#include "kernel.hpp"

#include <doubles.h>
#include <port.h>

#include <fcntl.h>
#include <list>
#include <map>
#include <poll.h>
#include <pthread.h>
#include <span>
#include <sys/timerfd.h>

namespace {

using namespace kernel;
using Events = std::list<port_event_t>;

constexpr uint64_t timer_key = uint64_t{1} << 32;

struct Association {
    int events;
    void *user;
    std::optional<Events::iterator> queued;
};

class Port final : public Queue {
public:
    /// Null with `errno`.
    static Port *find(int fd) {
        auto *port = static_cast<Port *>(Queue::find(fd));
        if (port == nullptr) {
            errno = fcntl(fd, F_GETFD) < 0 ? EBADF : EBADFD;
        }
        return port;
    }

    bool is_inherited() const override { return true; }
    void before_close(int fd) override { dissociate(fd); }

    int associate(int fd, int events, void *user) {
        dissociate(fd);
        // The files that epoll refuses are always ready.
        const int error = subscribe(epoll(), fd, events, fd);
        if (error != 0 && error != EPERM) {
            return fail(error == ELOOP ? EINVAL : error);
        }
        process_edges();
        associations_[fd] = {events, user, {}};
        const bool was_readable = is_readable();
        evaluate_fd(fd);
        set_readable(was_readable);
        return 0;
    }

    bool dissociate(int fd) {
        const auto association = associations_.extract(fd);
        if (association) {
            unsubscribe(epoll(), fd);
            if (const auto queued = association.mapped().queued) {
                events_.erase(*queued);
                set_readable(is_readable() && !events_.empty());
            }
        }
        return !association.empty();
    }

    Events::iterator post(unsigned short source, int events, uintptr_t object, void *user) {
        set_readable(true);
        return events_.insert(events_.end(), {events, source, 0, object, user});
    }

    unsigned count_events() {
        process_edges();
        return static_cast<unsigned>(events_.size());
    }

    /// Returns false if a signal handler ran.
    bool fetch(Lock &lock, std::span<port_event_t> list, size_t min_count, const timespec *timeout,
               unsigned &count) {
        const bool is_uninterrupted = wait_until(lock, timeout, [&] {
            process_edges();
            return events_.size() >= min_count;
        });
        for (count = 0; is_uninterrupted && count < list.size() && !events_.empty(); ++count) {
            const port_event_t event = list[count] = events_.front();
            if (event.portev_source == PORT_SOURCE_FD) {
                dissociate(static_cast<int>(event.portev_object));
            } else {
                events_.pop_front();
            }
        }
        set_readable(is_readable() && !events_.empty());
        return is_uninterrupted;
    }

    /// It has one timer, which is all that the library needs.
    void open_timer() {
        timer_.emplace([] { return timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC); });
        subscribe(epoll(), timer_->fd(), POLLIN, timer_key);
    }

    void reset_timer(timespec delay) {
        process_edges(); // an expiry that is queued stays so
        set_timer(*timer_, delay);
    }

private:
    void process_edges() {
        for_each_edge(epoll(), [this](uint64_t key) {
            if (key == timer_key) {
                post(PORT_SOURCE_TIMER, 1, 0, nullptr);
            } else if (key != no_key) {
                evaluate_fd(static_cast<int>(key));
            }
        });
    }

    void evaluate_fd(int fd) {
        const auto found = associations_.find(fd);
        if (found == associations_.end() || found->second.queued) {
            return;
        }
        Association &association = found->second;
        if (const int events = get_readiness(fd, association.events)) {
            association.queued = post(PORT_SOURCE_FD, events, fd, association.user);
        }
    }

    std::map<int, Association> associations_;
    Events events_;
    std::optional<HiddenFd> timer_;
};

/// Runs `call` on the port, under the lock.
template <typename Call>
int with_port(int fd, Call call) {
    int cancel_state = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    Lock lock = acquire_lock();
    Port *port = Port::find(fd);
    const int result = port != nullptr ? call(*port, lock) : -1;
    pthread_setcancelstate(cancel_state, nullptr);
    return result;
}

template <typename Call>
int with_descriptor(int port, int source, uintptr_t object, Call call) {
    return with_port(port, [&](Port &found, Lock &) {
        const auto fd = static_cast<int>(object);
        if (source != PORT_SOURCE_FD) {
            return fail(EINVAL);
        }
        return fcntl(fd, F_GETFD) >= 0 ? call(found, fd) : fail(EBADFD);
    });
}

int get_port_fd(timer_t timer) {
    return static_cast<int>(reinterpret_cast<intptr_t>(timer));
}

} // namespace

int port_create() {
    const Lock lock = acquire_lock();
    return Queue::open(std::make_unique<Port>());
}

int port_associate(int port, int source, uintptr_t object, int events, void *user) {
    return with_descriptor(port, source, object, [&](Port &found, int fd) {
        ++doubles.calls;
        if (doubles.failure_count > 0) {
            --doubles.failure_count;
            return fail(EAGAIN);
        }
        return found.associate(fd, events, user);
    });
}

int port_dissociate(int port, int source, uintptr_t object) {
    return with_descriptor(port, source, object, [](Port &found, int fd) {
        return found.dissociate(fd) ? 0 : fail(ENOENT);
    });
}

int port_send(int port, int events, void *user) {
    return with_port(port, [&](Port &found, Lock &) {
        found.post(PORT_SOURCE_USER, events, 0, user);
        return 0;
    });
}

int port_getn(int port, port_event_t *list, unsigned max, unsigned *nget, timespec *timeout) {
    return with_port(port, [&](Port &found, Lock &lock) {
        if (max == 0) {
            *nget = found.count_events();
            return 0;
        }
        if (*nget > max || !is_valid(timeout)) {
            return fail(EINVAL);
        }
        unsigned count = 0;
        if (*nget != 0 && !found.fetch(lock, {list, max}, *nget, timeout, count)) {
            return fail(EINTR);
        }
        *nget = count;
        if (count != 0 && doubles.interrupts_with_events) {
            return fail(EINTR);
        }
        static unsigned turn = 0;
        const bool has_slept = timeout != nullptr && (timeout->tv_sec | timeout->tv_nsec) != 0;
        const bool returns_etime = (count == 0 && has_slept) || ++turn % 3 == 0;
        return timeout != nullptr && returns_etime ? fail(ETIME) : 0;
    });
}

int port_timer_create(clockid_t clock, sigevent *notice, timer_t *timer) {
    if (notice->sigev_notify != SIGEV_PORT) {
        panic("only timers that post to a port are imitated");
    }
    if (clock == CLOCK_MONOTONIC && doubles.reserves_monotonic_timers) {
        return fail(EPERM);
    }
    const int port = static_cast<port_notify_t *>(notice->sigev_value.sival_ptr)->portnfy_port;
    return with_port(port, [&](Port &found, Lock &) {
        found.open_timer();
        *timer = reinterpret_cast<timer_t>(intptr_t{port});
        return 0;
    });
}

int port_timer_settime(timer_t timer, int flags, const itimerspec *setting, itimerspec *previous) {
    if (flags != 0 || previous != nullptr) {
        panic("only relative timers are imitated");
    }
    return with_port(get_port_fd(timer), [&](Port &found, Lock &) {
        found.reset_timer(setting->it_value);
        return 0;
    });
}

int port_timer_delete(timer_t timer) {
    return port_timer_settime(timer, 0, std::make_unique<itimerspec>().get(), nullptr);
}
