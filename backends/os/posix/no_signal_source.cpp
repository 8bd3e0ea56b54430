// For a system without signal sources.
#include "lib/platform/signals.hpp"

namespace php_poll::system {

bool has_signal_source() {
    return false;
}

int open_signal_source(const sigset_t & /*set*/) {
    return fail_with(ENOSYS, -1);
}

void restrict_signal_source(int /*source_fd*/, const sigset_t & /*set*/) {}

size_t take_signals(int /*source_fd*/, const sigset_t & /*set*/, std::span<siginfo_t> /*output*/) {
    return fail_with(ENOSYS, size_t{0});
}

void drain_signal_source(int /*source_fd*/, const sigset_t & /*set*/) {}

} // namespace php_poll::system
