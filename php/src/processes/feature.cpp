#include "php/src/processes/feature.hpp"

#include "php/src/processes/proc_hooks.hpp"
#include "php/src/processes/wait_hooks.hpp"

namespace io_poll {

void install_process_hooks() {
    hook_proc_functions();
    hook_wait_functions();
}

void shut_down_process_request() {
    detach_reaped_processes();
}

void reset_process_state() {
    reset_process_resources();
    reset_children();
}

} // namespace io_poll
