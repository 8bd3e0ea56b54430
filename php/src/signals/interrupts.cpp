#include "php/src/signals/interrupts.hpp"

#include "php/src/signals/mask.hpp"
#include "php/src/signals/pcntl.hpp"
#include "php/src/signals/state.hpp"
#include "php/src/zend/function_hooks.hpp"

#include <utility>

namespace io_poll {
namespace {

using SignalHandler = void (*)(int signo, siginfo_t *info, void *context);

/// Process-wide.
constinit struct {
    SignalHandler pcntl_handler;
    void (*previous_interrupt_function)(zend_execute_data *);
    void (*previous_ticks_function)(int);
    bool is_hooked;

    /// True if a queued signal has yet to end a wait. Each ends one wait, even if never dispatched.
    std::atomic<bool> should_interrupt_wait;

    /// Notified for each queued signal. Null until watch_queued_signals() needs it.
    std::atomic<php_poll_handle *> notify_handle;
} dispatch_hooks{};

#if PHP_VERSION_ID >= 80700
bool load_flag(const std::atomic<bool> &flag) {
    return flag;
}
#else
bool load_flag(zend_atomic_bool &flag) {
    return zend_atomic_bool_load_ex(&flag);
}
#endif

#if PHP_VERSION_ID < 80400
void zend_fcall_interrupt(zend_execute_data *frame) {
    zend_atomic_bool_store_ex(&EG(vm_interrupt), false);
    if (load_flag(EG(timed_out))) {
        zend_timeout();
    }
#ifdef ZEND_HAS_OOM
    if (ZEND_HAS_OOM()) {
        zend_handle_delayed_oom();
        return;
    }
#endif
    if (zend_interrupt_function) {
        zend_interrupt_function(frame);
    }
}
#endif

bool has_undispatched_signals() {
    return queued_signal_count != 0;
}

/// Ends the current or the next wait. Async-signal-safe.
void request_wait_interrupt() {
    dispatch_hooks.should_interrupt_wait = true;
    if (php_poll_handle *handle = dispatch_hooks.notify_handle) {
        php_poll_notify_raise(handle);
    }
}

void queue_signal(int signo, siginfo_t *info, void *context) {
    dispatch_hooks.pcntl_handler(signo, info, context);
    count_queued_signal();
}

/// Sets pcntl's pending flag by queueing signal 0, which has no handler. Must follow a dispatch
/// that did not throw. Returns false, and queues nothing, if a signal has arrived since that
/// dispatch began, because the flag may then be set. Signal 0 would do harm behind such a signal:
/// if its handler throws, the rest of the queue replaces the signals that arrived during that
/// handler.
bool restore_pending_flag() {
    const sigset_t mask = change_mask(SIG_BLOCK, ~SignalSet());
    const bool should_queue = dispatch_hooks.pcntl_handler && !has_undispatched_signals();
    if (siginfo_t info = {}; should_queue) {
        dispatch_hooks.pcntl_handler(0, &info, nullptr);
    }
    pthread_sigmask(SIG_SETMASK, &mask, nullptr);
    return should_queue;
}

/// Calls `dispatch`, which makes pcntl run the PHP handlers of the signals that it has queued.
void track_dispatch(auto dispatch) {
    if (signal_state.is_in_dispatch_call) {
        return dispatch(); // pcntl ignores a nested dispatch
    }
    uint32_t signal_count = 0;
    if (has_undispatched_signals()) {
        dispatch_hooks.should_interrupt_wait = false;
        signal_count = queued_signal_count.exchange(0);
    }
    const bool is_redispatch = std::exchange(signal_state.needs_redispatch, false);
    signal_state.had_queued_signals = signal_count != 0 || is_redispatch;
    signal_state.is_in_dispatch_call = true;
    const zend_object *previous_exception = EG(exception);
    dispatch();
    // The first call did nothing if pcntl's pending flag was clear.
    if (is_redispatch && EG(exception) == previous_exception && restore_pending_flag()) {
        dispatch();
    }
    if (signal_state.had_queued_signals && EG(exception) != previous_exception) {
        signal_state.needs_redispatch = true;
        if (signal_count > 1 && !is_queue_discarded_on_exception()) {
            queued_signal_count += signal_count - 1; // at most this many were requeued
        }
    }
    if (has_undispatched_signals()) {
        signal_state.needs_redispatch = true;
        request_wait_interrupt(); // a wait inside a handler may have consumed the first request
    }
    signal_state.is_in_dispatch_call = false;
    repair_mask_after_dispatch();
}

void interrupt_hook(zend_execute_data *execute_data) {
    // The signals stay queued until the next wait or dispatch. Setting EG(vm_interrupt) again would
    // make the engine repeat this call before it executes an opcode.
    if (EG(exception) && is_dispatch_due() && is_queue_discarded_on_exception()) {
        return;
    }
    track_dispatch([=] { dispatch_hooks.previous_interrupt_function(execute_data); });
}

void pcntl_tick_hook(int tick_count, void *argument) {
    track_dispatch([=] { signal_state.pcntl_tick_function(tick_count, argument); });
}

/// Wraps pcntl's tick function, which each request registers again, on the first tick.
void ticks_hook(int tick_count) {
    if (!signal_state.pcntl_tick_function) {
        if (TickFunction *function = find_pcntl_tick_function()) {
            signal_state.pcntl_tick_function = std::exchange(*function, pcntl_tick_hook);
        }
    }
    dispatch_hooks.previous_ticks_function(tick_count);
}

ZEND_NAMED_FUNCTION(pcntl_signal_dispatch_hook) {
    track_dispatch([=] { call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU); });
}

bool is_interrupt_pending(bool /*interrupted*/, void * /*arg*/) {
    return dispatch_hooks.should_interrupt_wait || has_vm_interrupt();
}

void wrap_pcntl_handler(SignalHandler &handler) {
    if (handler != queue_signal) {
        dispatch_hooks.pcntl_handler = handler;
        handler = queue_signal;
    }
}

} // namespace

void update_interrupt_check(php_poll_ctx *context) {
    // The check costs two system calls per sleep, to block and unblock signals.
    const bool is_needed = signal_state.handled_signals.any();
    php_poll_set_interrupt_check(context, is_needed ? is_interrupt_pending : nullptr, nullptr);
}

php_poll_handle *watch_queued_signals(php_poll_ctx *context) {
#ifdef ZTS
    if (!tsrm_is_main_thread()) {
        return nullptr; // or each signal would wake the loops of all threads
    }
#endif
    if (signal_state.handled_signals.none()) {
        return nullptr;
    }
    if (!dispatch_hooks.notify_handle) {
        dispatch_hooks.notify_handle = php_poll_notify_handle_create();
    }
    php_poll_handle *handle = dispatch_hooks.notify_handle;
    if (!handle || php_poll_handle_add(context, handle, PHP_POLL_NOTIFY, nullptr) != SUCCESS) {
        return nullptr;
    }
    php_poll_set_interrupt_check(context, nullptr, nullptr);
    if (dispatch_hooks.should_interrupt_wait) {
        php_poll_notify_raise(handle); // the signal may have arrived before `handle` existed
    }
    return handle;
}

bool is_dispatch_due() {
    return (has_undispatched_signals() || signal_state.needs_redispatch) &&
           !signal_state.is_in_dispatch_call;
}

bool has_vm_interrupt() {
    return load_flag(EG(vm_interrupt));
}

bool serve_interrupt() {
    // Repeats for a signal that arrives during a handler. After max_rounds, should_interrupt_wait
    // stays set for the next wait.
    constexpr int max_rounds = 4;
    bool has_signal = false;
    int round_count = 0;
    do {
        // A nested or skipped dispatch may have consumed a queued signal's interrupt request.
        const bool is_interrupted =
            has_vm_interrupt() ||
            (dispatch_hooks.should_interrupt_wait && is_dispatch_due() && has_async_handlers());
        has_signal |= dispatch_hooks.should_interrupt_wait.exchange(false);
        if (is_interrupted) {
            zend_fcall_interrupt(EG(current_execute_data));
        }
    } while (dispatch_hooks.should_interrupt_wait && !EG(exception) && ++round_count < max_rounds);
    return has_signal;
}

void count_queued_signal() {
    ++queued_signal_count;
    request_wait_interrupt();
}

void observe_pcntl_handler(int signo) {
    signal_state.needs_redispatch = true; // a delivery may have preceded this call
#ifdef ZEND_SIGNALS
    if (signo > NSIG) {
        return; // Zend has no entry for FreeBSD's real-time signals
    }
    // zend_sigaction() would also unblock `signo`.
    zend_signal_entry_t &entry = SIGG(handlers)[signo - 1];
    if (entry.flags & SA_SIGINFO && entry.handler != reinterpret_cast<void *>(SIG_DFL) &&
        entry.handler != reinterpret_cast<void *>(SIG_IGN)) {
        auto handler = reinterpret_cast<SignalHandler>(entry.handler);
        wrap_pcntl_handler(handler);
        entry.handler = reinterpret_cast<void *>(handler);
    }
#else
    struct sigaction action;
    if (php_poll_sigaction(signo, nullptr, &action) == 0 && action.sa_flags & SA_SIGINFO &&
        action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN) {
        wrap_pcntl_handler(action.sa_sigaction);
        php_poll_sigaction(signo, &action, nullptr);
    }
#endif
}

void hook_pcntl_dispatch() {
    if (!std::exchange(dispatch_hooks.is_hooked, true)) {
        dispatch_hooks.previous_interrupt_function =
            std::exchange(zend_interrupt_function, interrupt_hook);
        dispatch_hooks.previous_ticks_function = std::exchange(zend_ticks_function, ticks_hook);
        hook_function("pcntl_signal_dispatch", pcntl_signal_dispatch_hook);
    }
}

void unhook_pcntl_dispatch() {
    if (std::exchange(dispatch_hooks.is_hooked, false)) {
        zend_interrupt_function = dispatch_hooks.previous_interrupt_function;
        zend_ticks_function = dispatch_hooks.previous_ticks_function;
        php_poll_handle_release(dispatch_hooks.notify_handle.exchange(nullptr));
    }
}

void reset_signal_counts() {
    queued_signal_count = 0;
    dispatch_hooks.should_interrupt_wait = false;
}

} // namespace io_poll
