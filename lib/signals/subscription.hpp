#pragma once

#include "lib/signals/signal_set.hpp"

#include <atomic>

namespace php_poll {

/// The signals of one handle, and its two fds. A handle's thread changes it, under ProcessLock.
struct Subscription : NonCopyable, ListNode<Subscription> {
    SignalSet signals;
    sigset_t native_signals{}; // a copy of `signals`, for the fast path

    /// Readable while one of `signals` is pending in the kernel.
    system::OwnedFd source;

    /// Made readable when the fallback handler queues one of `signals`.
    system::Waker waker;
    std::atomic<bool> is_woken{false};

    pthread_t thread = pthread_self();
    SignalSet signals_to_unblock; // that `thread` blocks only because of a handle

    /// That of the latest process to create the handle or to wait on it.
    uint32_t fork_generation = system::fork_generation;

    bool is_inherited() const { return fork_generation != system::fork_generation; }
};

} // namespace php_poll
