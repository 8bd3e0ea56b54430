// What both doubles need of a kernel: queues that are fds, one lock, and notification of each
// close() and fork(). Linux's epoll only tells a queue when to evaluate an fd; the double's own
// rules decide the result.
#pragma once

#include <cerrno>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

namespace kernel {

using Lock = std::unique_lock<std::mutex>;
Lock acquire_lock();

inline int fail(int error) {
    errno = error;
    return -1;
}

/// Aborts, for a bug in the library or a call that the double does not imitate.
[[noreturn]] void panic(const char *message);

/// An fd that the real kernel would not need. It is at least 3000 and ignores the soft
/// RLIMIT_NOFILE, so that it does not affect the program.
class HiddenFd {
public:
    explicit HiddenFd(const std::function<int()> &open);
    HiddenFd(const HiddenFd &) = delete;
    ~HiddenFd();

    int fd() const { return fd_; }

private:
    int fd_;
};

/// Returns the `revents` that Linux's poll() gives for `fd` now.
int get_readiness(int fd, int events);

/// Returns true after shutdown(fd, SHUT_WR), which Linux's poll() does not report.
bool is_shut_for_writing(int fd);

/// Calls `visit` with the key of each fd in `epoll` that has had an edge since the last call.
void for_each_edge(int epoll, const std::function<void(uint64_t key)> &visit);

/// Returns 0 or an `errno`.
int subscribe(int epoll, int fd, uint32_t events, uint64_t key);
void unsubscribe(int epoll, int fd);

/// Arms a one-shot timerfd. A `delay` of zero disarms it.
void set_timer(const HiddenFd &timer, timespec delay);

bool is_valid(const timespec *timeout);

class Queue {
public:
    /// Returns the fd of `queue`, which is not close-on-exec, or -1.
    static int open(std::unique_ptr<Queue> queue);

    /// Returns null unless `fd` is a queue.
    static Queue *find(int fd);

    static void for_each(const std::function<void(Queue &queue)> &visit);

    virtual ~Queue() = default;

    virtual void before_close(int fd) = 0;

    /// Returns true if a forked child inherits the queue's fd.
    virtual bool is_inherited() const = 0;

    bool belongs_to_parent = false;

protected:
    static constexpr uint64_t no_key = UINT64_MAX;

    int epoll() const { return epoll_; }
    virtual void after_open() {}

    /// The queue's fd is also readable while an edge is unprocessed.
    void set_readable(bool is_readable);
    bool is_readable() const { return is_readable_; }

    /// Waits until `condition` holds or `timeout` expires. Returns false if a signal handler ran.
    bool wait_until(Lock &lock, const timespec *timeout, const std::function<bool()> &condition);

private:
    int epoll_ = -1;
    std::optional<HiddenFd> eventfd_;
    bool is_readable_ = false;
};

} // namespace kernel
