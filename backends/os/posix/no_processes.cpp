// For a system without process sources. No handle exists there to call the other functions.
#include "lib/platform/processes.hpp"

namespace php_poll::system {

bool has_process_source() {
    return false;
}

int open_process_source(pid_t /*pid*/) {
    return fail_with(ENOSYS, -1);
}

bool is_pid_current(pid_t /*pid*/, int /*source*/) {
    return false;
}

int kill_process(pid_t /*pid*/, int /*source*/, int /*signo*/) {
    return fail_with(ENOSYS, -1);
}

int open_retry_fd(int /*source*/) {
    return fail_with(ENOSYS, -1);
}

bool reset_retry_fd(int /*retry_fd*/, unsigned /*retry_count*/) {
    return false;
}

void set_retry_fd_readable(int /*retry_fd*/, int /*source*/) {}

} // namespace php_poll::system
