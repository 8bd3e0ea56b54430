#include "php/src/signals/subscriptions.hpp"

#include "php/src/signals/mask.hpp"
#include "php/src/signals/state.hpp"
#include "php/src/zend/exceptions.hpp"

#include "SAPI.h"

namespace io_poll {
namespace {

/// Returns the signal that implements max_execution_time.
int get_timeout_signal() {
#if defined(ZEND_MAX_EXECUTION_TIMERS)
    return SIGRTMIN;
#elif defined(__CYGWIN__) || defined(__PASE__) || (defined(__APPLE__) && defined(__aarch64__))
    return SIGALRM;
#else
    return SIGPROF;
#endif
}

/// Returns the reason why no handle can watch `signo`, or null.
const char *get_unwatchable_reason(int signo) {
    for (const int unblockable : {SIGKILL, SIGSTOP, SIGSEGV, SIGBUS, SIGFPE, SIGILL}) {
        if (signo == unblockable) {
            return "cannot be blocked";
        }
    }
    if (signo == get_timeout_signal()) {
        return "the execution timeout uses";
    }
    sigset_t probe;
    sigemptyset(&probe);
    return sigaddset(&probe, signo) != 0 ? "is reserved" : nullptr;
}

} // namespace

bool require_signal_support() {
#ifdef ZTS
    if (strcmp(sapi_module.name, "cli") != 0) {
        zend_throw_exception(
            exceptions.poll,
            "Io\\Poll\\SignalHandle is only available in the CLI in thread-safe builds", 0);
        return false;
    }
#endif
    return true;
}

bool validate_signal(zend_long signo, uint32_t position) {
    if (!is_signal_number(signo)) {
        zend_argument_value_error(position, "signals must be between 1 and %d", signal_limit - 1);
        return false;
    }
    const char *reason = get_unwatchable_reason(static_cast<int>(signo));
    if (reason) {
        zend_argument_value_error(position, "must not contain signal " ZEND_LONG_FMT ", which %s",
                                  signo, reason);
    }
    return !reason;
}

php_poll_handle *open_signal_handle(std::span<const int> signals) {
    if (!signal_state.open_handles) {
        ALLOC_HASHTABLE(signal_state.open_handles);
        zend_hash_init(signal_state.open_handles, 0, nullptr, nullptr, false);
    }
    prepare_signal_change();
    php_poll_handle *handle = php_poll_signal_handle_create(signals.data(), signals.size());
    if (handle) {
        zend_hash_index_add_new_ptr(signal_state.open_handles, get_address_key(handle), handle);
    }
    return handle;
}

void close_signal_handle(php_poll_handle *handle) {
    if (signal_state.open_handles &&
        zend_hash_index_del(signal_state.open_handles, get_address_key(handle)) == SUCCESS) {
        prepare_signal_change();
        php_poll_signal_handle_close(handle);
    }
}

void close_all_signal_handles() {
    if (signal_state.open_handles) {
        void *handle;
        ZEND_HASH_FOREACH_PTR(signal_state.open_handles, handle) {
            close_signal_handle(static_cast<php_poll_handle *>(handle));
        }
        ZEND_HASH_FOREACH_END();
    }
}

} // namespace io_poll
