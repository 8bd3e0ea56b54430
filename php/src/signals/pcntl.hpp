// Access to pcntl, which installs no header.
#pragma once

#include "php/src/zend/zend.hpp"

namespace io_poll {

using TickFunction = void (*)(int tick_count, void *argument);

/// Returns null if pcntl is not loaded.
zend_module_entry *find_pcntl_module();

/// Calls pcntl's own pcntl_signal(), bypassing our hook. It runs no PHP code if `handler` is an
/// integer or a function name, and works while an exception is pending.
void call_original_pcntl_signal(int signo, const zval &handler, bool restart_syscalls);

/// Returns pcntl's table from signal number to PHP handler, or null if it is not at the expected
/// address. docs/php-internals.md lists this dependence.
HashTable *find_pcntl_handler_table();

/// Returns the address of pcntl's function pointer in PG(tick_functions), or null if it has none.
TickFunction *find_pcntl_tick_function();

/// Returns the value of pcntl_async_signals(), or false if that function is disabled.
bool has_async_handlers();

/// Returns true if pcntl's dispatch discards its queue while an exception is pending, and the rest
/// of the queue after a handler throws. From PHP 8.4.27 and 8.5.12, it runs the handlers in the
/// first case and requeues the signals in the second.
bool is_queue_discarded_on_exception();

} // namespace io_poll
