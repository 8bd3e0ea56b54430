// Makes pcntl's wait functions return the children that a ProcessHandle has reaped.
#pragma once

namespace io_poll {

void hook_wait_functions();

} // namespace io_poll
