// The state of signal support. The library owns each signal's subscriptions, block and action; this
// holds only what concerns pcntl.
#pragma once

#include "php/src/signals/pcntl.hpp"
#include "php/src/signals/signal_set.hpp"

#include <atomic>
#include <optional>

namespace io_poll {

/// The signals that were watched at some moment, by the owner of their block.
struct MaskOwnership {
    SignalSet handle_blocked; ///< blocked only because of a handle
    SignalSet script_blocked; ///< also blocked by the script
};

/// Per request.
struct SignalState {
    HashTable *open_handles; ///< php_poll_handle pointers; null until the first is opened
    HashTable *saved_masks;  ///< see mask.cpp; null until the first is saved

    SignalSet handled_signals;  ///< have a PHP handler
    SignalSet deferred_signals; ///< passed to pcntl_signal() while watched; see handlers.cpp
    SignalSet restart_signals;  ///< `$restart_syscalls` of each deferred signal

    TickFunction pcntl_tick_function; ///< the original; null until it is wrapped

    bool is_in_dispatch_call; ///< a call that makes pcntl dispatch its queue is running
    bool had_queued_signals;  ///< a dispatch was due when that call began

    /// pcntl's queue may hold a signal that queued_signal_count or pcntl's pending flag omits. A
    /// dispatch clears that flag even if a signal was queued meanwhile, which happens if a handler
    /// unblocks one, as pcntl_signal() does before PHP 8.7.
    bool needs_redispatch;

    /// Saved when a running PHP handler first changes a signal's state.
    std::optional<MaskOwnership> ownership_before_dispatch;
};

inline TSRM_TLS SignalState signal_state{};

/// The deliveries that pcntl has queued since its last dispatch began, plus those that it may have
/// requeued if a handler threw. A signal handler increments it, so it is not thread-local.
inline constinit std::atomic<uint32_t> queued_signal_count{0};

/// True while pcntl runs PHP handlers. It blocks all signals first, and restores the mask
/// afterwards.
inline bool is_dispatching() {
    // A signal can also arrive between the start of the call and pcntl's own check.
    return signal_state.is_in_dispatch_call &&
           (signal_state.had_queued_signals || queued_signal_count != 0);
}

} // namespace io_poll
