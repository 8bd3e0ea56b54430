// The clock, paging and the signal mask.
#include "lib/platform/system.hpp"

#include "backends/config.hpp"

#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

namespace php_poll::system {

// XNU does not announce a signal that is sent to one thread, and the BSDs notify the parent of a
// nested kqueue from a background task.
#ifdef PHP_POLL_USE_KQUEUE
const bool is_signal_source_inexact = true;
#else
const bool is_signal_source_inexact = false;
#endif

Instant now() {
    timespec time;
#ifdef __APPLE__
    clock_gettime(CLOCK_UPTIME_RAW, &time); // the clock of zend_hrtime()
#else
    clock_gettime(CLOCK_MONOTONIC, &time);
#endif
    return static_cast<Instant>(time.tv_sec) * second + static_cast<Instant>(time.tv_nsec);
}

bool may_be_expired([[maybe_unused]] Instant deadline) {
#ifdef __linux__
    // The coarse clock is at most a few ticks behind, and a second has at least 100 ticks.
    timespec coarse_time;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &coarse_time);
    return deadline <= (static_cast<Instant>(coarse_time.tv_sec) + 2) * second;
#else
    return true;
#endif
}

void prefault([[maybe_unused]] void *memory, [[maybe_unused]] size_t size) {
#ifdef MADV_POPULATE_WRITE // Linux before 5.14 fails with EINVAL
    const ErrnoGuard errno_guard;
    const size_t page_offset =
        reinterpret_cast<uintptr_t>(memory) % static_cast<size_t>(sysconf(_SC_PAGESIZE));
    madvise(static_cast<char *>(memory) - page_offset, size + page_offset, MADV_POPULATE_WRITE);
#endif
}

SignalBlockGuard::SignalBlockGuard() {
    sigset_t all_signals;
    sigfillset(&all_signals);
    pthread_sigmask(SIG_BLOCK, &all_signals, &previous_mask_);
}

SignalBlockGuard::~SignalBlockGuard() {
    pthread_sigmask(SIG_SETMASK, &previous_mask_, nullptr);
}

} // namespace php_poll::system
