// What the core needs from the operating system besides a backend. backends/os implements it.
#pragma once

#include "lib/base/intrusive_list.hpp"
#include "lib/base/result.hpp"
#include "lib/base/time.hpp"

#include <atomic>

namespace php_poll::system {

Instant now();

/// Returns false only if `deadline` is far in the future. Costs less than now() on Linux.
bool may_be_expired(Instant deadline);

/// A hint that all `size` bytes at `memory` are about to be written. Preserves `errno`.
void prefault(void *memory, size_t size);

/// Starts at 1 and is incremented in each forked child, which is how the core detects a fork.
PHP_POLL_HIDDEN extern uint32_t fork_generation;

/// Incremented in the parent by each fork(). The child holds a duplicate of every fd.
PHP_POLL_HIDDEN extern std::atomic<uint32_t> fork_count;

/// Sets a function that the fork handler calls in the child, with all signals blocked. The caller
/// must hold ProcessLock.
void set_fork_child_callback(void (*callback)());

/// Holds the recursive lock on process-wide state, with thread cancellation disabled. A fork() on
/// another thread waits for the lock, so the child finds that state consistent.
class ProcessLock : NonCopyable {
public:
    [[gnu::noinline]] ProcessLock();
    [[gnu::noinline]] ~ProcessLock();

private:
    bool is_outermost_ = true;
    int previous_cancel_state_ = 0;
};

/// An fd that the library owns; never 0, 1 or 2. The fork handler closes it in the child, before
/// the program can close and reuse it. Its owner opens a new fd there on first use.
class OwnedFd : NonCopyable, public ListNode<OwnedFd> {
public:
    enum class OnFork : bool {
        close,
        keep, // for a pidfd, which a child cannot open again reliably; see reclaim()
    };

    constexpr OwnedFd() = default;
    explicit OwnedFd(OnFork on_fork) : on_fork_(on_fork) {}
    ~OwnedFd() { close(); }

    /// Returns -1 while closed.
    int get() const { return fd_.load(); }
    bool is_open() const { return get() >= 0; }

    /// Takes ownership of `fd`, the return value of a call that opens one, and closes the previous
    /// fd. If `fd` is -1, fails with that call's `errno` and keeps the previous fd.
    [[gnu::noinline]] Result<> adopt(int fd);

    /// Returns is_open(). An fd that was kept across a fork counts as closed until this has
    /// verified that the child has not closed or replaced it.
    bool reclaim();

    /// Preserves `errno`.
    [[gnu::noinline]] void close();

private:
    friend void close_inherited_fds();

    std::atomic<int> fd_{-1};
    int kept_fd_ = -1;        // between a fork and reclaim()
    uint8_t file_marker_ = 0; // identifies the open file of `kept_fd_`; 0 until a fork
    const OnFork on_fork_ = OnFork::close;
    bool is_inherited_ = true; // false for a kqueue, which a child does not inherit
};

void for_each_owned_fd(void (*visit)(int fd, void *arg), void *arg);

/// An fd that any thread or signal handler can make readable.
class Waker {
public:
    Result<> open();

    /// Returns -1 before open(), and again after a fork.
    int get_fd() const { return reader_.get(); }

    /// Never blocks, and preserves `errno`.
    void wake();
    void drain();

    /// No thread may be in wake().
    void close() {
        reader_.close();
        writer_.close();
    }

private:
    OwnedFd reader_;
    OwnedFd writer_; // unused with an eventfd
};

/// Blocks all signals in the calling thread until the end of the scope.
class SignalBlockGuard : NonCopyable {
public:
    SignalBlockGuard();
    ~SignalBlockGuard();

#if PHP_POLL_HAS_SIGSET
    /// Returns the mask from before `guard`, or null (no change) if `guard` is null.
    static const sigset_t *get_sleep_mask(const SignalBlockGuard *guard) {
        return guard != nullptr ? &guard->previous_mask_ : nullptr;
    }

private:
    sigset_t previous_mask_;
#endif
};

/// True if a signal source can miss a pending signal, or report it late.
PHP_POLL_HIDDEN extern const bool is_signal_source_inexact;

/// Whether the running kernel allows each kind of source.
bool has_signal_source();
bool has_process_source();

} // namespace php_poll::system
