#include "php/src/signals/feature.hpp"

#include "php/src/signals/handlers.hpp"
#include "php/src/signals/interrupts.hpp"
#include "php/src/signals/mask.hpp"
#include "php/src/signals/pcntl.hpp"
#include "php/src/signals/spawn_hooks.hpp"
#include "php/src/signals/state.hpp"
#include "php/src/signals/subscriptions.hpp"

#include "php_main.h"

#include <utility>

namespace io_poll {
namespace {

zend_result (*original_pcntl_shutdown)(SHUTDOWN_FUNC_ARGS);

zend_result pcntl_shutdown_hook(SHUTDOWN_FUNC_ARGS) {
    shut_down_signal_request();
    return original_pcntl_shutdown(type, module_number);
}

} // namespace

void start_signals() {
    php_poll_signal_on_release(prepare_signal_release);
    if (php_get_module_initialized() && find_pcntl_module()) {
        observe_existing_handlers();
    }
}

void stop_signals() {
    unhook_pcntl_dispatch();
}

void install_signal_hooks() {
    hook_spawn_functions();
    zend_module_entry *pcntl = find_pcntl_module();
    if (!pcntl) {
        return;
    }
    hook_pcntl_dispatch();
    hook_pcntl_signal();
    hook_pcntl_sigprocmask();
    // Loaded by dl(), pcntl shuts down first, and would reset the actions of watched signals.
    if (pcntl->type == MODULE_TEMPORARY && pcntl->request_shutdown_func != pcntl_shutdown_hook) {
        original_pcntl_shutdown = std::exchange(pcntl->request_shutdown_func, pcntl_shutdown_hook);
    }
}

void shut_down_signal_request() {
    close_all_signal_handles();
}

void reset_signal_state() {
    signal_state.deferred_signals.reset(); // pcntl's table no longer exists
    close_all_signal_handles();
    for (HashTable *table : {signal_state.open_handles, signal_state.saved_masks}) {
        if (table) {
            zend_hash_destroy(table);
            FREE_HASHTABLE(table);
        }
    }
    signal_state = {};
    reset_signal_counts();
}

} // namespace io_poll
