// Replaces the handlers of internal PHP functions, where php-src itself would call the poll API.
#pragma once

#include "php/src/zend/zend.hpp"

namespace io_poll {

/// Calls `install_hooks` once all modules have started, and again after each dl(), which can add
/// functions. `install_hooks` must therefore be idempotent.
void start_function_hooks(void (*install_hooks)());

/// Restores every replaced handler.
void stop_function_hooks();

/// Returns null if the function `name` does not exist, or disable_functions has removed it, even if
/// the script has then defined its own.
zend_function *find_internal_function(const char *name);

/// Replaces the handler of the function `name`. Does nothing if the function does not exist or is
/// already hooked: each function has at most one hook.
void hook_function(const char *name, zif_handler replacement);

/// Calls the handler that the running replacement replaced.
void call_original(INTERNAL_FUNCTION_PARAMETERS);

} // namespace io_poll
