// Opens and closes the library's signal handles on behalf of a request.
#pragma once

#include "php/src/zend/zend.hpp"

#include <span>

namespace io_poll {

/// Throws PollException and returns false in a thread-safe build outside the CLI.
bool require_signal_support();

/// Throws ValueError for argument number `position` and returns false unless a handle can watch
/// `signo`.
bool validate_signal(zend_long signo, uint32_t position);

/// Returns a new handle, or null with `errno` as php_poll_signal_handle_create() does. The caller
/// must close it and then release it. It is closed at the end of the request at the latest.
php_poll_handle *open_signal_handle(std::span<const int> signals);

/// Releases the signals of `handle` and invalidates its watchers. Idempotent; ignores null. Runs
/// no PHP code, but can reach defer_release().
void close_signal_handle(php_poll_handle *handle);

void close_all_signal_handles();

} // namespace io_poll
