// Distinguishes the script's block of a signal from a handle's, across saving and restoring a mask.
#pragma once

namespace io_poll {

/// Call this before changing a signal's subscriptions, block or handler. If a PHP handler is
/// running, pcntl will undo the changes to the mask, and repair_mask_after_dispatch() is needed.
void prepare_signal_change();
void repair_mask_after_dispatch();

void hook_pcntl_sigprocmask();

} // namespace io_poll
