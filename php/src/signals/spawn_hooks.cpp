#include "php/src/signals/spawn_hooks.hpp"

#include "php/src/processes/children.hpp"
#include "php/src/processes/proc_hooks.hpp"
#include "php/src/signals/signal_set.hpp"
#include "php/src/zend/function_hooks.hpp"

#include <initializer_list>

namespace io_poll {
namespace {

ZEND_NAMED_FUNCTION(spawn_hook) {
    php_poll_signal_launch_begin();
    try_finally([&] { call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU); },
                php_poll_signal_launch_end);
}

ZEND_NAMED_FUNCTION(error_log_hook) {
    constexpr zend_long mail_message_type = 1; // the only type that starts a program
    zval *message_type = get_argument(execute_data, 2);
    const bool sends_mail = message_type && Z_TYPE_P(message_type) <= IS_STRING &&
                            zval_get_long(message_type) == mail_message_type;
    (sends_mail ? spawn_hook : call_original)(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

ZEND_NAMED_FUNCTION(pcntl_exec_hook) {
    for_each_signal(get_watched_signals(), php_poll_signal_release_inherited);
    spawn_hook(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

ZEND_NAMED_FUNCTION(proc_open_hook) {
    spawn_hook(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    register_proc_open_child(return_value);
}

ZEND_NAMED_FUNCTION(popen_hook) {
    // If the new child were taken for an earlier one with the same pid, pclose() would miss it.
    prune_children();
    spawn_hook(INTERNAL_FUNCTION_PARAM_PASSTHRU);
}

ZEND_NAMED_FUNCTION(pcntl_fork_hook) {
    call_original(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    if (Z_TYPE_P(return_value) == IS_LONG && Z_LVAL_P(return_value) > 0) {
        register_child(static_cast<pid_t>(Z_LVAL_P(return_value)), Child::Owner::script);
    }
}

} // namespace

void hook_spawn_functions() {
    for (const char *name : {"exec", "system", "passthru", "shell_exec", "mail", "mb_send_mail"}) {
        hook_function(name, spawn_hook);
    }
    hook_function("error_log", error_log_hook);
    hook_function("pcntl_exec", pcntl_exec_hook);
    hook_function("proc_open", proc_open_hook);
    hook_function("popen", popen_hook);
    hook_function("pcntl_fork", pcntl_fork_hook);
}

} // namespace io_poll
