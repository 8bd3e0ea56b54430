#include "lib/signals/signal_table.hpp"

#include "lib/signals/signal_queue.hpp"

#include <sched.h>
#include <unistd.h>

namespace php_poll::signal_table {
namespace {

constinit SignalMap<struct sigaction> saved_actions;
constinit SignalMap<std::atomic<bool>> subscribed_flags;
constinit SignalMap<std::atomic<bool>> blocked_flags;

/// Differs from getpid() in a child that is about to exec: one that was forked during a spawn, or
/// without the fork handlers, as by vfork() and posix_spawn().
constinit std::atomic<pid_t> owner_pid{0};

// Guarded by HandlerLock. Changing `subscriptions` also needs ProcessLock.
constinit IntrusiveList<Subscription> subscriptions;
constinit SignalQueue caught_signals;
constinit std::atomic<bool> is_handler_locked{false};

/// A spin lock that the fallback handler can take, because its holder blocks all signals. The
/// holder must not allocate: a waiting handler may have interrupted malloc().
class HandlerLock {
public:
    HandlerLock() {
        pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &previous_cancel_state_);
        while (is_handler_locked.exchange(true, std::memory_order_acquire)) {
            sched_yield();
        }
    }

    ~HandlerLock() {
        is_handler_locked.store(false, std::memory_order_release);
        pthread_setcancelstate(previous_cancel_state_, &previous_cancel_state_);
    }

private:
    const system::SignalBlockGuard block_guard_;
    int previous_cancel_state_ = 0; // a waker's read() and write() are cancellation points
};

void wake(Subscription &subscription) {
    if (!subscription.is_woken.exchange(true)) {
        subscription.waker.wake();
    }
}

void enqueue(const php_poll_signal_info &info) {
    const HandlerLock lock;
    if (!is_subscribed(info.signo)) {
        return;
    }
    caught_signals.push(info);
    for (Subscription &subscription : subscriptions) {
        if (subscription.signals.contains(info.signo)) {
            wake(subscription);
        }
    }
}

void handle_signal(int signo, siginfo_t *info, void * /*context*/) {
    const ErrnoGuard errno_guard;
    if (getpid() != owner_pid) {
        reset_action_for_exec(signo);
        kill(getpid(), signo);
        return;
    }
    // A host's handler that chains to this one may pass no `info`.
    php_poll_signal_info record = info != nullptr ? to_signal_info(*info) : php_poll_signal_info{};
    record.signo = signo;
    enqueue(record);
}

bool is_fallback_handler(const struct sigaction &action) {
    return (action.sa_flags & SA_SIGINFO) != 0 && action.sa_sigaction == handle_signal;
}

bool has_fallback_handler(int signo) {
    struct sigaction action{};
    return sigaction(signo, nullptr, &action) == 0 && is_fallback_handler(action);
}

/// Returns the result of sigaction().
int install_in_place_of(int signo, const struct sigaction &saved_action) {
    struct sigaction action{};
    action.sa_sigaction = handle_signal;
    action.sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK;
    sigfillset(&action.sa_mask);
    if (signo == SIGCHLD) {
        // A program that asked for no zombies must not get them now.
        action.sa_flags |= saved_action.sa_flags & (SA_NOCLDSTOP | SA_NOCLDWAIT);
        action.sa_flags |= saved_action.sa_handler == SIG_IGN ? SA_NOCLDWAIT : 0;
    }
    saved_actions[signo] = saved_action;
    return sigaction(signo, &action, nullptr);
}

} // namespace

IntrusiveList<Subscription> &get_subscriptions() {
    return subscriptions;
}

void set_signals(Subscription &subscription, const SignalSet &signals) {
    const HandlerLock lock;
    if (!subscription.signals.empty()) {
        IntrusiveList<Subscription>::remove(subscription);
    }
    subscription.signals = signals;
    subscription.native_signals = signals.to_native();
    if (!signals.empty()) {
        subscriptions.push_back(subscription);
    }
    SignalSet subscribed;
    for (const Subscription &other : subscriptions) {
        subscribed = subscribed | other.signals;
    }
    for (int signo = 1; signo < system::signal_limit; ++signo) {
        subscribed_flags[signo] = subscribed.contains(signo);
    }
}

bool is_subscribed(int signo) {
    return signo > 0 && signo < system::signal_limit && subscribed_flags[signo];
}

std::atomic<bool> &is_blocked_by_handle(int signo) {
    return blocked_flags[signo];
}

Result<> install_handler(int signo) {
    struct sigaction action{};
    PHP_POLL_TRY(check_syscall(sigaction(signo, nullptr, &action)));
    return is_fallback_handler(action) ? Result<>()
                                       : check_syscall(install_in_place_of(signo, action));
}

void restore_action(int signo) {
    if (has_fallback_handler(signo)) {
        sigaction(signo, &saved_actions[signo], nullptr);
    }
}

int exchange_action(int signo, const struct sigaction *action, struct sigaction *previous_action) {
    if (action != nullptr && is_fallback_handler(*action)) {
        return fail_with(EINVAL, -1);
    }
    if (!has_fallback_handler(signo)) {
        return sigaction(signo, action, previous_action);
    }
    const struct sigaction saved_action = saved_actions[signo];
    const int result = action != nullptr ? install_in_place_of(signo, *action) : 0;
    if (previous_action != nullptr) {
        *previous_action = saved_action;
    }
    return result;
}

void reset_action_for_exec(int signo) {
    struct sigaction action{};
    sigaction(signo, nullptr, &action);
    if (action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN) {
        action = {};
        action.sa_handler = saved_actions[signo].sa_handler == SIG_IGN ? SIG_IGN : SIG_DFL;
        sigaction(signo, &action, nullptr);
    }
}

bool has_caught(int signo) {
    return caught_signals.contains(signo) && getpid() == owner_pid;
}

void catch_pending(const SignalSet &signals) {
    SignalSet remaining = signals;
    if (system::can_block_taking_signal) {
        // Unblocking a signal delivers it to the fallback handler, and cannot block.
        const SignalSet handled = SignalSet::select(
            [&](int signo) { return signals.contains(signo) && has_fallback_handler(signo); });
        change_mask(SIG_BLOCK, change_mask(SIG_UNBLOCK, handled) & handled);
        remaining = signals - handled;
    }
    const sigset_t native = remaining.to_native();
    for (siginfo_t info; system::take_pending_signal(native, info) != 0;) {
        enqueue(to_signal_info(info));
    }
}

size_t take_caught(const SignalSet &signals, std::span<php_poll_signal_info> output) {
    const HandlerLock lock;
    return caught_signals.take(signals, output);
}

void set_woken(Subscription &subscription, bool is_woken) {
    const HandlerLock lock;
    subscription.is_woken = is_woken;
    is_woken ? subscription.waker.wake() : subscription.waker.drain();
}

void reset_after_fork(bool is_about_to_exec) {
    is_handler_locked = false; // its holder was another thread
    caught_signals.clear();
    owner_pid = is_about_to_exec ? 0 : getpid();
}

void adopt_process() {
    owner_pid = getpid();
}

} // namespace php_poll::signal_table
