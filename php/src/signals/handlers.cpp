// pcntl_signal() replaces a signal's action and, with Zend signals, unblocks the signal, so a
// handle would lose deliveries. For a watched signal, the hook therefore only stores the handler in
// pcntl's table. The original function is called when the signal's last handle is closed.
#include "php/src/signals/handlers.hpp"

#include "php/src/signals/interrupts.hpp"
#include "php/src/signals/mask.hpp"
#include "php/src/signals/pcntl.hpp"
#include "php/src/signals/state.hpp"
#include "php/src/zend/function_hooks.hpp"

namespace io_poll {
namespace {

/// Moves `handler` into pcntl's `table`, and the previous entry (null if none) out of it.
zval exchange_handler(HashTable *table, int signo, const zval &handler) {
    zval *entry = zend_hash_index_lookup(table, signo);
    const zval previous_handler = *entry;
    ZVAL_COPY_VALUE(entry, &handler);
    return previous_handler;
}

void record_installed_handler(int signo, const zval &handler) {
    signal_state.handled_signals[signo] = Z_TYPE(handler) != IS_LONG;
    if (signal_state.handled_signals[signo]) {
        observe_pcntl_handler(signo);
    }
}

void install_deferred_handler(int signo) {
    // The original function can discard pending deliveries or unblock them too early. Unblocking
    // `signo` now moves them to the library's queue.
    const sigset_t mask =
        change_mask(SIG_UNBLOCK, select_signals([=](int other) { return other == signo; }));
    pthread_sigmask(SIG_SETMASK, &mask, nullptr);

    // From PHP 8.7, pcntl restores the action that it finds at the end of the request.
    struct sigaction previous_action;
    php_poll_sigaction(signo, nullptr, &previous_action);
    sigaction(signo, &previous_action, nullptr);

    // The script's handler may be callable only from its own scope, so pcntl gets a function name.
    HashTable *table = find_pcntl_handler_table();
    const zval handler = exchange_handler(table, signo, EG(uninitialized_zval));
    zval argument = handler;
    if (Z_TYPE(handler) != IS_LONG) {
        ZVAL_STRING(&argument, "pcntl_signal");
    }
    call_original_pcntl_signal(signo, argument, signal_state.restart_signals[signo]);
    pthread_sigmask(SIG_SETMASK, &mask, nullptr);
    zval stored_argument = exchange_handler(table, signo, handler);
    zval_ptr_dtor_nogc(&stored_argument);
    zval_ptr_dtor_nogc(&argument);
    record_installed_handler(signo, handler);
}

/// Returns false and throws if pcntl's table was not found.
bool defer_handler(int signo, zval *handler, bool restart_syscalls) {
    HashTable *table = find_pcntl_handler_table();
    if (!table) {
        zend_throw_error(nullptr,
                         "Cannot set a handler for signal %d while a handle watches it: "
                         "io_poll does not support this version of pcntl",
                         signo);
        return false;
    }
    prepare_signal_change();
    Z_TRY_ADDREF_P(handler);
    zval previous_handler = exchange_handler(table, signo, *handler);
    signal_state.deferred_signals[signo] = true;
    signal_state.restart_signals[signo] = restart_syscalls;
#ifdef ZEND_SIGNALS
    php_poll_signal_keep_blocked(signo, false);
#endif
    php_poll_signal_release_inherited(signo);
    zval_ptr_dtor(&previous_handler);
    return true;
}

/// Can run an autoloader.
bool is_valid_handler(zval *handler) {
    if (Z_TYPE_P(handler) == IS_LONG) {
        return Z_LVAL_P(handler) == reinterpret_cast<zend_long>(SIG_DFL) ||
               Z_LVAL_P(handler) == reinterpret_cast<zend_long>(SIG_IGN);
    }
    return zend_is_callable_ex(handler, nullptr, 0, nullptr, nullptr, nullptr);
}

bool is_watched(zend_long signo) {
    return is_signal_number(signo) && php_poll_signal_is_watched(static_cast<int>(signo));
}

bool is_pending(zend_long signo) {
    sigset_t pending;
    return is_signal_number(signo) && sigpending(&pending) == 0 &&
           sigismember(&pending, static_cast<int>(signo)) == 1;
}

ZEND_NAMED_FUNCTION(pcntl_signal_hook) {
    zend_long signo;
    zval *handler;
    bool restart_syscalls = true;
    bool is_restart_omitted = true;
    ZEND_PARSE_PARAMETERS_START(2, 3)
    Z_PARAM_LONG(signo)
    Z_PARAM_ZVAL(handler)
    Z_PARAM_OPTIONAL
    Z_PARAM_BOOL_OR_NULL(restart_syscalls, is_restart_omitted)
    ZEND_PARSE_PARAMETERS_END();
    convert_to_long(get_argument(execute_data, 1)); // or a deprecation would be emitted twice

    // The autoloader can close the handle, hence the second check.
    if (is_watched(signo) && is_valid_handler(handler) && is_watched(signo)) {
        RETURN_BOOL(defer_handler(static_cast<int>(signo), handler,
                                  is_restart_omitted ? signo != SIGALRM : restart_syscalls));
    }
    if (EG(exception)) {
        RETURN_THROWS();
    }
    const bool was_pending = Z_TYPE_P(handler) != IS_LONG && is_pending(signo);
    call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    if (Z_TYPE_P(return_value) == IS_TRUE) {
        record_installed_handler(static_cast<int>(signo), *handler);
        if (was_pending && !is_pending(signo)) {
            count_queued_signal(); // the original unblocked it before its handler was observed
        }
    }
    if (is_watched(signo)) {
        php_poll_signal_reclaim(); // an autoloader or a destructor has opened a handle
    }
}

} // namespace

bool prepare_signal_release(int signo) {
    prepare_signal_change();
    if (signal_state.deferred_signals[signo]) {
        signal_state.deferred_signals[signo] = false;
        install_deferred_handler(signo);
    }
    // A signal that pcntl queues during a dispatch would wait for a pcntl_signal_dispatch() call.
    if (is_dispatching() && signal_state.handled_signals[signo]) {
        php_poll_signal_keep_blocked(signo, true);
    }
#ifdef ZEND_SIGNALS
    return signo >= NSIG || SIGG(handlers)[signo - 1].handler != reinterpret_cast<void *>(SIG_DFL);
#else
    return true;
#endif
}

void hook_pcntl_signal() {
    hook_function("pcntl_signal", pcntl_signal_hook);
}

void observe_existing_handlers() {
    if (HashTable *table = find_pcntl_handler_table()) {
        zend_ulong signo;
        const zval *handler;
        ZEND_HASH_FOREACH_NUM_KEY_VAL(table, signo, handler) {
            record_installed_handler(static_cast<int>(signo), *handler);
        }
        ZEND_HASH_FOREACH_END();
    }
}

} // namespace io_poll
