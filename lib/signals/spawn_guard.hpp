// Starting a program, which must not inherit the block of the handles' signals.
#pragma once

#include "lib/signals/signal_set.hpp"

namespace php_poll::spawn_guard {

// These implement php_poll_signal_launch_begin(), _launch_end(), _prepare_exec() and _child_mask().
void begin_spawn();
void end_spawn();
void prepare_exec();
SignalSet get_child_mask();

// The caller of these must hold ProcessLock.

/// If the calling thread is between begin_spawn() and end_spawn(), unblocks the handles' signals.
void unblock_if_spawning();

/// Discards the spawns of the parent's other threads. Returns true if this thread is spawning.
bool reset_after_fork();

} // namespace php_poll::spawn_guard
