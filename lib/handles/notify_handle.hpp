// A flag, and a wakeup fd that is written only while a waiter may be blocked.
//
// A notifier sets the flag and then reads the waiter count. A waiter increments the count and then
// reads the flag. All four accesses are sequentially consistent, so one side sees the other.
#pragma once

#include "lib/handles/handle.hpp"

namespace php_poll {

class NotifyHandle final : public Handle {
public:
    NotifyHandle() : Handle(Kind::notify, PHP_POLL_NOTIFY) {}

    /// Returns null if `handle` is of another kind.
    static NotifyHandle *from(Handle &handle) {
        return handle.kind == Kind::notify ? static_cast<NotifyHandle *>(&handle) : nullptr;
    }

    bool is_set() const { return flag_.load() != 0; }

    /// Async-signal-safe. Writes the flag even if it is set, because that write makes the caller's
    /// earlier writes visible to clear().
    void set() {
        if (flag_.exchange(1) == 0 && waiter_count_.load() != 0) {
            write_wakeup_fd();
        }
    }

    /// Without waiters, leaves the wakeup fd for the next wait to drain, so that the caller's work
    /// starts sooner.
    void clear() override {
        flag_.exchange(0);
        if (waiter_count_.load() != 0) {
            drain_if_clear();
        }
    }

    void drain_if_clear() {
        if (was_fd_written_.load() != 0 && !is_set()) {
            drain_wakeup_fd();
        }
    }

    /// While the handle has a waiter, set() makes the wakeup fd readable.
    void add_waiter() { ++waiter_count_; }
    void remove_waiter() { --waiter_count_; }

    /// For a watcher that never reads the flag, and relies on the wakeup fd alone.
    void add_permanent_waiter();

    Result<int> get_fd() override;
    Events read_events(Events revents) override;

private:
    void write_wakeup_fd();
    void write_wakeup_fd_if_set();
    void drain_wakeup_fd();

    static_assert(std::atomic<uint32_t>::is_always_lock_free);
    std::atomic<uint32_t> flag_{0};
    std::atomic<uint32_t> waiter_count_{0};
    std::atomic<uint32_t> was_fd_written_{0}; // a hint; read_events() drains without it
    system::Waker waker_;
};

} // namespace php_poll
