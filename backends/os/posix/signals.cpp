// The signal functions that need no signal source.
#include "lib/platform/signals.hpp"

#include "backends/config.hpp"

#include <algorithm>
#include <unistd.h>

namespace php_poll::system {

bool has_signal_value(int code) {
#ifdef __OpenBSD__
    return code == SI_QUEUE || code == SI_TIMER;
#else
    return code == SI_QUEUE || code == SI_TIMER || code == SI_MESGQ || code == SI_ASYNCIO;
#endif
}

int find_pending_signal(const sigset_t &set) {
    sigset_t pending;
    sigpending(&pending);
    for (int signo = 1; signo < signal_limit; ++signo) {
        if (sigismember(&set, signo) == 1 && sigismember(&pending, signo) == 1) {
            return signo;
        }
    }
    return 0;
}

#if defined(PHP_POLL_USE_LINUX_SOURCES) || defined(PHP_POLL_USE_SIGTIMEDWAIT)

const bool can_block_taking_signal = false;

int take_pending_signal(const sigset_t &set, siginfo_t &info) {
    const timespec timeout{};
    return std::max(sigtimedwait(&set, &info, &timeout), 0);
}

#else

const bool can_block_taking_signal = true;

int take_pending_signal(const sigset_t &set, siginfo_t &info) {
    const ProcessLock lock; // sigwait() would block if another caller took the signal first
    info = {};
    if (const int signo = find_pending_signal(set)) {
        const sigset_t single = make_single_set(signo);
        sigwait(&single, &info.si_signo);
    }
    return info.si_signo;
}

#endif

#ifndef PHP_POLL_USE_LINUX_SOURCES
void resend_signal(const php_poll_signal_info &info) {
#if defined(PHP_POLL_USE_SIGTIMEDWAIT) && !defined(__DragonFly__) // the systems with sigqueue()
    sigval value{};
    value.sival_ptr = reinterpret_cast<void *>(info.value);
    if (has_signal_value(info.code) && sigqueue(getpid(), info.signo, value) == 0) {
        return;
    }
#endif
    kill(getpid(), info.signo);
}
#endif

} // namespace php_poll::system
