// The kqueue system calls, for the backend and for the signal and process sources.
#pragma once

#include "lib/platform/system.hpp"

#include <array>
#include <span>
#include <sys/event.h>
#include <sys/time.h>

namespace php_poll::system {

using Kevent = struct kevent;
using Filter = decltype(Kevent::filter);

/// Returns a close-on-exec kqueue, or -1 with `errno`.
int open_kqueue();
bool is_kqueue(int fd);

/// Collects changes to a kqueue, and submits them in order with one kevent() call.
class KeventBatch {
public:
    static constexpr size_t capacity = 64;

    explicit KeventBatch(int queue_fd = -1) : queue_fd_(queue_fd) {}

    void add(int64_t ident, Filter filter, unsigned flags = 0, unsigned fflags = 0,
             int64_t data = 0);

    /// Adds EVFILT_PROC for the exit of `pid`. Its event has `user_data` in `udata`.
    void add_exit_filter(int pid, int user_data = 0);

    /// Makes apply() fail with ENOENT if the kqueue lacks this filter.
    void enable(int64_t ident, Filter filter, unsigned fflags = 0);

    /// Never makes apply() fail.
    void remove(int64_t ident, Filter filter);

    /// Queues one EVFILT_USER or EVFILT_TIMER event for `ident` after `delay`.
    void trigger(int64_t ident, Duration delay = 0);
    void cancel_trigger(int64_t ident);

    /// Submits the changes and fetches no event. Returns the first change's error, if any.
    [[gnu::noinline]] Result<> apply();

    /// Submits the changes, ignoring their errors, then fills `events` and returns the count.
    [[gnu::noinline]] Result<size_t> fetch(std::span<Kevent> events, Duration timeout);

private:
    [[gnu::noinline]] Kevent &append(int64_t ident, Filter filter, unsigned flags);

    int queue_fd_;
    Result<> overflow_result_; // of the apply() that append() calls when changes_ is full
    size_t change_count_ = 0;
    std::array<Kevent, capacity> changes_;
};

} // namespace php_poll::system
