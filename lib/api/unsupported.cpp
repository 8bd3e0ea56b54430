// Windows has no source for signals or processes, so no such handle ever exists.
#include "lib/base/result.hpp"

using namespace php_poll;

php_poll_handle *php_poll_signal_handle_create(const int *signals, size_t count) {
    return fail_with(signals != nullptr && count != 0 ? ENOSYS : EINVAL, nullptr);
}

int php_poll_signal_handle_take(php_poll_handle * /*handle*/, php_poll_signal_info * /*info*/) {
    return 0;
}

void php_poll_signal_handle_close(php_poll_handle * /*handle*/) {}

php_poll_handle *php_poll_process_handle_create(int pid, uint32_t /*flags*/) {
    return fail_with(pid > 0 ? ENOSYS : EINVAL, nullptr);
}

bool php_poll_process_handle_status(php_poll_handle * /*handle*/, int * /*status*/) {
    return false;
}

php_poll_result php_poll_process_handle_kill(php_poll_handle * /*handle*/, int /*signo*/) {
    return fail_with(EINVAL, -1);
}
