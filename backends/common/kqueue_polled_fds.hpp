// The few fds whose filters are missing or incomplete, and which poll_fds() watches beside the
// kqueue:
// - on macOS a named FIFO, /dev/tty, and a kqueue whose nesting level is above its parent's;
// - on FreeBSD a terminal that has hung up;
// - on NetBSD a terminal, and a context that an embedded context watches.
#pragma once

#include "backends/common/kqueue_events.hpp"
#include "lib/base/vector.hpp"

namespace php_poll {

class PolledFds {
public:
    /// Returns true if poll_fds() can watch `fd`, for which the kernel has rejected a filter.
    static bool can_replace_filters(int fd) {
#ifdef PHP_POLL_USE_DARWIN_POLL
        return isatty(fd) != 0 || system::is_kqueue(fd);
#else
        pollfd entry = to_pollfd(fd, PHP_POLL_READ);
        return system::poll_fds({&entry, 1}, 0, nullptr) && (entry.revents & POLLHUP) != 0;
#endif
    }

    bool is_empty() const { return entries_.empty(); }

    /// Makes the next insert() and sleep() need no memory.
    Result<> reserve() {
        return entries_.reserve(entries_.size() + 2) ? Result<>() : fail(PHP_POLL_ERR_NOMEM);
    }

    void insert(int fd) { std::ignore = entries_.push_back(to_pollfd(fd, 0)); }

    void erase(int fd) {
        *std::ranges::find(entries_, fd, &pollfd::fd) = entries_.back();
        entries_.pop_back();
    }

    void clear() { entries_.clear(); }

    /// Polls each fd for `get_directions(fd)` without blocking, then calls `visit(entry)` for each.
    template <typename GetDirections, typename Visit>
    Result<> poll(GetDirections get_directions, Visit visit) {
        for (pollfd &entry : entries_) {
            entry = to_pollfd(entry.fd, get_directions(entry.fd));
        }
        PHP_POLL_TRY(system::poll_fds(entries_, 0, nullptr));
        for (const pollfd &entry : entries_) {
            PHP_POLL_TRY(visit(entry));
        }
        return {};
    }

    /// Sleeps until `queue_fd` is readable, or an fd is ready that was not at the last poll().
    Result<size_t> sleep(int queue_fd, Duration timeout, const system::SignalBlockGuard *guard) {
        const auto is_excluded = [](const pollfd &entry) {
            return entry.revents != 0 || entry.events == 0;
        };
        const auto excluded_count = static_cast<size_t>(
            std::partition(entries_.begin(), entries_.end(), is_excluded) - entries_.begin());
        std::ignore = entries_.push_back(to_pollfd(queue_fd, PHP_POLL_READ));
        const Result<size_t> ready_count =
            system::poll_fds(std::span<pollfd>(entries_).subspan(excluded_count), timeout, guard);
        entries_.pop_back();
        return ready_count;
    }

private:
    Vector<pollfd> entries_;
};

} // namespace php_poll
