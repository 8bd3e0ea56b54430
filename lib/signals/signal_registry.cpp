#include "lib/signals/signal_registry.hpp"

#include "lib/signals/signal_table.hpp"
#include "lib/signals/spawn_guard.hpp"

#include <cstdint>

namespace php_poll::signal_registry {
namespace {

using signal_table::get_subscriptions;

constinit bool (*release_callback)(int signo) = nullptr;

bool is_of_this_thread(const Subscription &subscription) {
    return pthread_equal(subscription.thread, pthread_self()) != 0;
}

/// Returns the union of `select(subscription)` over all subscriptions but `excluded`.
SignalSet merge_other_signals(const Subscription &excluded, auto select) {
    SignalSet signals;
    for (const Subscription &subscription : get_subscriptions()) {
        if (&subscription != &excluded) {
            signals = signals | select(subscription);
        }
    }
    return signals;
}

void reset_after_fork() {
    for (Subscription &subscription : get_subscriptions()) {
        subscription.thread = pthread_self(); // the child's only thread
    }
    signal_table::reset_after_fork(spawn_guard::reset_after_fork());
}

Result<> open_fds(Subscription &subscription, const SignalSet &signals) {
    // `source` is opened last, because it tells whether both are open.
    PHP_POLL_TRY(subscription.waker.open());
    return subscription.source.adopt(system::open_signal_source(signals.to_native()));
}

/// An inherited subscription is woken so that the first wait on it calls adopt().
void initialize_waker(Subscription &subscription) {
    bool should_wake = subscription.is_inherited();
    subscription.is_woken = false;
    for (const int signo : subscription.signals) {
        should_wake = should_wake || signal_table::has_caught(signo);
    }
    if (should_wake) {
        signal_table::set_woken(subscription, true);
    }
}

/// Returns how many deliveries of `signo` its saved action can take without the default action.
size_t get_handler_capacity(int signo) {
    struct sigaction action{};
    signal_table::exchange_action(signo, nullptr, &action);
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
        return 0;
    }
    return (static_cast<unsigned>(action.sa_flags) & SA_RESETHAND) != 0 ? 1 : SIZE_MAX;
}

/// Restores the action of `signo`, and passes it the unread deliveries that are not to be
/// discarded.
void release_signal(Subscription &subscription, int signo) {
    const bool has_host_handler = release_callback == nullptr || release_callback(signo);
    size_t capacity = has_host_handler ? get_handler_capacity(signo) : 0;
    if (subscription.is_inherited()) {
        capacity = SIZE_MAX;
    }
    const SignalSet released(signo);
    // Caught deliveries are older than pending ones, so both go through the queue.
    if (capacity != SIZE_MAX || signal_table::has_caught(signo)) {
        signal_table::catch_pending(released);
    }
    signal_table::restore_action(signo);
    signal_table::set_signals(subscription, subscription.signals - released);
    signal_table::is_blocked_by_handle(signo) = false;

    std::array<php_poll_signal_info, system::signal_batch_size> batch;
    while (const size_t count = signal_table::take_caught(released, batch)) {
        for (size_t index = 0; index < count && capacity != 0; ++index, --capacity) {
            system::resend_signal(batch[index]);
        }
    }
}

/// Removes `removed` from `subscription`, and returns the signals that the caller must unblock.
SignalSet remove_signals(Subscription &subscription, const SignalSet &removed) {
    const SignalSet shared =
        merge_other_signals(subscription, [](const Subscription &other) { return other.signals; });
    for (const int signo : removed - shared) {
        release_signal(subscription, signo);
    }
    signal_table::set_signals(subscription, subscription.signals - removed);

    const SignalSet kept = merge_other_signals(subscription, [](const Subscription &other) {
        return is_of_this_thread(other) ? other.signals : SignalSet();
    });
    const SignalSet unblocked = (subscription.signals_to_unblock & removed) - kept;
    subscription.signals_to_unblock = subscription.signals_to_unblock - removed;
    // By the time that these are unblocked, another thread may have restored their default action.
    signal_table::catch_pending(unblocked & shared);
    return unblocked;
}

} // namespace

Result<> subscribe(Subscription &subscription, const SignalSet &signals) {
    const system::ProcessLock lock;
    PHP_POLL_TRY(open_fds(subscription, signals));
    system::set_fork_child_callback(reset_after_fork);
    signal_table::adopt_process();

    const SignalSet newly_blocked = signals - change_mask(SIG_BLOCK, signals);
    const SignalSet blocked_by_others =
        merge_other_signals(subscription, [](const Subscription &other) {
            return is_of_this_thread(other) ? other.signals_to_unblock : SignalSet();
        });
    subscription.signals_to_unblock = newly_blocked | (signals & blocked_by_others);
    signal_table::set_signals(subscription, signals);
    for (const int signo : signals) {
        if (newly_blocked.contains(signo)) {
            signal_table::is_blocked_by_handle(signo) = true;
        }
        PHP_POLL_TRY(signal_table::install_handler(signo));
    }
    initialize_waker(subscription);
    spawn_guard::unblock_if_spawning();
    return {};
}

void unsubscribe(Subscription &subscription) {
    SignalSet unblocked;
    {
        const system::ProcessLock lock;
        unblocked = remove_signals(subscription, SignalSet(subscription.signals));
        subscription.source.close();
        subscription.waker.close();
    }
    // Outside the lock, because it runs the handlers of pending signals.
    change_mask(SIG_UNBLOCK, unblocked);
}

Result<> reopen(Subscription &subscription) {
    if (!subscription.source.is_open()) {
        const system::ProcessLock lock;
        PHP_POLL_TRY(open_fds(subscription, subscription.signals));
        initialize_waker(subscription);
    }
    return {};
}

void adopt(Subscription &subscription) {
    const system::ProcessLock lock;
    subscription.fork_generation = system::fork_generation;
    signal_table::adopt_process();
}

void release_inherited(int signo) {
    SignalSet unblocked;
    {
        const system::ProcessLock lock;
        for (auto next = get_subscriptions().begin(); next != get_subscriptions().end();) {
            Subscription &subscription = *next;
            ++next; // remove_signals() can unlink `subscription`
            if (subscription.is_inherited() && subscription.signals.contains(signo)) {
                unblocked = unblocked | remove_signals(subscription, SignalSet(signo));
                system::restrict_signal_source(subscription.source.get(),
                                               subscription.native_signals);
            }
        }
    }
    change_mask(SIG_UNBLOCK, unblocked);
}

void reclaim() {
    const system::ProcessLock lock;
    const SignalSet subscribed = SignalSet::select(signal_table::is_subscribed);
    for (const int signo : subscribed - change_mask(SIG_BLOCK, subscribed)) {
        keep_blocked(signo, false);
    }
    for (const int signo : subscribed) {
        std::ignore = signal_table::install_handler(signo); // it has succeeded before
    }
    spawn_guard::unblock_if_spawning();
}

void keep_blocked(int signo, bool should_keep) {
    const system::ProcessLock lock;
    if (!signal_table::is_subscribed(signo)) {
        return;
    }
    signal_table::is_blocked_by_handle(signo) = !should_keep;
    for (Subscription &subscription : get_subscriptions()) {
        if (subscription.signals.contains(signo) && is_of_this_thread(subscription)) {
            subscription.signals_to_unblock.set(signo, !should_keep);
        }
    }
}

void set_release_callback(bool (*callback)(int signo)) {
    const system::ProcessLock lock;
    release_callback = callback;
}

} // namespace php_poll::signal_registry
