// proc_open() resources whose child a ProcessHandle may reap, and the functions that take them.
#pragma once

#include "php/src/processes/children.hpp"

namespace io_poll {

/// The pid of the child behind an open process resource, or 0 for any other `value`.
pid_t get_process_pid(const zval *value);

/// Whether `value` is a process resource whose child is reaped, so that its pid is invalid.
bool is_process_reaped(const zval *value);

/// Records the child behind the `return_value` of proc_open(), if the call succeeded.
void register_proc_open_child(const zval *return_value);

void hook_proc_functions();

/// For RSHUTDOWN: PHP then closes the remaining resources without passing through a hook.
void detach_reaped_processes();

/// Frees the table of resources. Call it after the request.
void reset_process_resources();

} // namespace io_poll
