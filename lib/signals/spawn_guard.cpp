#include "lib/signals/spawn_guard.hpp"

#include "lib/signals/signal_table.hpp"

#include <algorithm>
#include <unistd.h>
#include <utility>

namespace php_poll::spawn_guard {
namespace {

/// A thread between begin_spawn() and end_spawn(). A thread_local would make the shared library
/// depend on the dynamic loader.
struct Spawn {
    pthread_t thread;
    int depth; // 0 if the entry is unused
    SignalSet unblocked_signals;
};

constinit std::array<Spawn, 64> spawns{};

bool is_of_this_thread(const Spawn &spawn) {
    return spawn.depth != 0 && pthread_equal(spawn.thread, pthread_self()) != 0;
}

Spawn *find_spawn(auto predicate) {
    const auto found = std::ranges::find_if(spawns, predicate);
    return found != spawns.end() ? &*found : nullptr;
}

SignalSet get_handle_blocked_signals() {
    return SignalSet::select(
        [](int signo) { return signal_table::is_blocked_by_handle(signo).load(); });
}

/// Returns the signals that it unblocked.
SignalSet unblock_handle_signals() {
    const SignalSet signals = get_handle_blocked_signals();
    return signals.empty() ? signals : change_mask(SIG_UNBLOCK, signals) & signals;
}

} // namespace

void begin_spawn() {
    const system::ProcessLock lock;
    Spawn *spawn = find_spawn(is_of_this_thread);
    if (spawn == nullptr) {
        spawn = find_spawn([](const Spawn &entry) { return entry.depth == 0; });
    }
    const SignalSet unblocked = unblock_handle_signals();
    if (spawn != nullptr) {
        *spawn = {pthread_self(), spawn->depth + 1, spawn->unblocked_signals | unblocked};
    }
}

void end_spawn() {
    const system::ProcessLock lock;
    Spawn *spawn = find_spawn(is_of_this_thread);
    if (spawn != nullptr && --spawn->depth != 0) {
        return;
    }
    // `spawn` is null if `spawns` was full.
    const SignalSet unblocked = spawn != nullptr ? std::exchange(spawn->unblocked_signals, {})
                                                 : get_handle_blocked_signals();
    change_mask(SIG_BLOCK, unblocked & SignalSet::select(signal_table::is_subscribed));
    signal_table::adopt_process();
}

void prepare_exec() {
    for (int signo = 1; signo < system::signal_limit; ++signo) {
        if (signal_table::is_subscribed(signo)) {
            signal_table::reset_action_for_exec(signo);
            if (signal_table::has_caught(signo)) {
                kill(getpid(), signo);
            }
        }
    }
    unblock_handle_signals();
}

SignalSet get_child_mask() {
    return change_mask(SIG_BLOCK, {}) - get_handle_blocked_signals();
}

void unblock_if_spawning() {
    if (Spawn *spawn = find_spawn(is_of_this_thread)) {
        spawn->unblocked_signals = spawn->unblocked_signals | unblock_handle_signals();
    }
}

bool reset_after_fork() {
    for (Spawn &spawn : spawns) {
        if (spawn.depth != 0 && !is_of_this_thread(spawn)) {
            spawn = {};
        }
    }
    return find_spawn(is_of_this_thread) != nullptr;
}

} // namespace php_poll::spawn_guard
