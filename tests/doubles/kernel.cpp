#include "kernel.hpp"

#include <doubles.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <map>
#include <poll.h>
#include <pthread.h>
#include <set>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/timerfd.h>
#include <unistd.h>
#include <utility>

Doubles doubles;

namespace kernel {
namespace {

constexpr int min_hidden_fd = 3000;

struct State {
    std::map<int, std::unique_ptr<Queue>> queues;
    std::set<int> shut_for_writing;
};

constinit std::mutex mutex;

/// Never destroyed, since close() is called until the very end.
State &state() {
    static State &instance = *new State;
    return instance;
}

/// Not steady_clock, which a test cannot take over.
std::chrono::nanoseconds now() {
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

/// Lifts the soft limit on descriptors, which also limits poll().
class Unlimited {
public:
    Unlimited() {
        getrlimit(RLIMIT_NOFILE, &limit_);
        const rlimit raised{limit_.rlim_max, limit_.rlim_max};
        setrlimit(RLIMIT_NOFILE, &raised);
    }

    ~Unlimited() { setrlimit(RLIMIT_NOFILE, &limit_); }

private:
    rlimit limit_{};
};

/// Bypasses the poll() and ppoll() of the kqueue double.
long call_linux_ppoll(pollfd &entry, timespec timeout) {
    return syscall(SYS_ppoll, &entry, 1, &timeout, nullptr, 0);
}

int close_fd(int fd) {
    return static_cast<int>(syscall(SYS_close, fd));
}

void notify_close(int fd) {
    Queue::for_each([fd](Queue &queue) { queue.before_close(fd); });
    state().queues.erase(fd);
    state().shut_for_writing.erase(fd);
}

void after_fork() {
    std::erase_if(state().queues, [](auto &entry) {
        entry.second->belongs_to_parent = true;
        return !entry.second->is_inherited() && close_fd(entry.first) == 0;
    });
    mutex.unlock();
}

/// Before anyone else, so that its work lies next to the fork itself.
[[gnu::constructor(101)]] void watch_forks() {
    pthread_atfork([] { mutex.lock(); }, [] { mutex.unlock(); }, after_fork);
}

} // namespace

Lock acquire_lock() {
    return Lock(mutex);
}

void panic(const char *message) {
    std::fprintf(stderr, "The kernel's double: %s\n", message);
    std::abort();
}

HiddenFd::HiddenFd(const std::function<int()> &open) {
    const Unlimited unlimited;
    fd_ = open();
    const int reason = errno;
    if (const int moved = fcntl(fd_, F_DUPFD_CLOEXEC, min_hidden_fd); moved >= 0) {
        close_fd(std::exchange(fd_, moved));
    }
    errno = reason;
}

HiddenFd::~HiddenFd() {
    close_fd(fd_);
}

int get_readiness(int fd, int events) {
    pollfd entry{fd, static_cast<short>(events), 0};
    for (std::optional<Unlimited> unlimited; call_linux_ppoll(entry, {}) < 0;) {
        unlimited.emplace();
    }
    return entry.revents;
}

bool is_shut_for_writing(int fd) {
    return state().shut_for_writing.contains(fd);
}

void for_each_edge(int epoll, const std::function<void(uint64_t key)> &visit) {
    std::array<epoll_event, 64> events{};
    for (int count = events.size(); count == events.size();) {
        count = epoll_wait(epoll, events.data(), events.size(), 0);
        for (int index = 0; index < count; ++index) {
            visit(events[index].data.u64);
        }
    }
}

int subscribe(int epoll, int fd, uint32_t events, uint64_t key) {
    epoll_event event{events | EPOLLET, {.u64 = key}};
    return epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &event) == 0 ? 0 : errno;
}

void unsubscribe(int epoll, int fd) {
    epoll_ctl(epoll, EPOLL_CTL_DEL, fd, nullptr);
}

void set_timer(const HiddenFd &timer, timespec delay) {
    const itimerspec setting{{}, delay};
    if (timerfd_settime(timer.fd(), 0, &setting, nullptr) != 0) {
        panic("a timer cannot be set");
    }
}

bool is_valid(const timespec *timeout) {
    return timeout == nullptr ||
           (timeout->tv_sec >= 0 && timeout->tv_nsec >= 0 && timeout->tv_nsec < 1'000'000'000);
}

int Queue::open(std::unique_ptr<Queue> queue) {
    const int fd = queue->epoll_ = epoll_create1(0);
    if (fd < 0) {
        return -1;
    }
    queue->eventfd_.emplace([] { return eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK); });
    epoll_event level{EPOLLIN, {.u64 = no_key}};
    if (epoll_ctl(fd, EPOLL_CTL_ADD, queue->eventfd_->fd(), &level) != 0) {
        close_fd(fd);
        return fail(EMFILE);
    }
    queue->after_open();
    state().queues[fd] = std::move(queue);
    return fd;
}

Queue *Queue::find(int fd) {
    const auto found = state().queues.find(fd);
    if (found == state().queues.end()) {
        return nullptr;
    }
    if (found->second->belongs_to_parent) {
        panic("a child uses its parent's queue");
    }
    return found->second.get();
}

void Queue::for_each(const std::function<void(Queue &queue)> &visit) {
    for (const auto &[number, queue] : state().queues) {
        if (!queue->belongs_to_parent) {
            visit(*queue);
        }
    }
}

void Queue::set_readable(bool has_events) {
    if (std::exchange(is_readable_, has_events) != has_events) {
        eventfd_t count = 1;
        has_events ? eventfd_write(eventfd_->fd(), count) : eventfd_read(eventfd_->fd(), &count);
    }
}

bool Queue::wait_until(Lock &lock, const timespec *timeout,
                       const std::function<bool()> &condition) {
    using namespace std::chrono;
    const timespec limit = timeout != nullptr ? *timeout : timespec{INT32_MAX, 0};
    const auto deadline = now() + seconds(limit.tv_sec) + nanoseconds(limit.tv_nsec);
    while (!condition()) {
        const int64_t left = nanoseconds(deadline - now()).count();
        if (left <= 0) {
            break;
        }
        const timespec time{static_cast<time_t>(left / 1'000'000'000),
                            static_cast<long>(left % 1'000'000'000)};
        pollfd entry{epoll_, POLLIN, 0};
        lock.unlock();
        const int result = ppoll(&entry, 1, &time, nullptr);
        lock.lock();
        if (result < 0) {
            return false;
        }
    }
    return true;
}

} // namespace kernel

// These replace the C library's functions.

extern "C" int close(int fd) {
    const kernel::Lock lock = kernel::acquire_lock();
    kernel::notify_close(fd);
    return kernel::close_fd(fd);
}

extern "C" int dup2(int from, int to) noexcept {
    if (from == to || fcntl(from, F_GETFD) < 0) {
        return fcntl(from, F_GETFD) < 0 ? -1 : to;
    }
    const kernel::Lock lock = kernel::acquire_lock();
    kernel::notify_close(to);
    return dup3(from, to, 0);
}

extern "C" int shutdown(int fd, int how) noexcept {
    const kernel::Lock lock = kernel::acquire_lock();
    const long result = syscall(SYS_shutdown, fd, how);
    if (result == 0 && how != SHUT_RD) {
        kernel::state().shut_for_writing.insert(fd);
    }
    return static_cast<int>(result);
}
