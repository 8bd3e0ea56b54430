// The functions that start a process. A program must not inherit the block of watched signals.
#pragma once

namespace io_poll {

void hook_spawn_functions();

} // namespace io_poll
