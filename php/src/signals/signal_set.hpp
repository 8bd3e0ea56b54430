// Sets of signals, and the calling thread's signal mask.
#pragma once

#include "php/src/zend/zend.hpp"

#include <bitset>

namespace io_poll {

/// The highest signal number plus 1. FreeBSD's NSIG excludes the real-time signals.
#ifdef __FreeBSD__
inline constexpr int signal_limit = SIGRTMAX + 1;
#else
inline constexpr int signal_limit = NSIG;
#endif

using SignalSet = std::bitset<signal_limit>;

constexpr bool is_signal_number(zend_long value) {
    return value > 0 && value < signal_limit;
}

/// Calls `visit(signo)` for each member of `signals`, in ascending order.
void for_each_signal(const SignalSet &signals, auto visit) {
    for (int signo = 1; signo < signal_limit; ++signo) {
        if (signals[signo]) {
            visit(signo);
        }
    }
}

SignalSet select_signals(auto predicate) {
    SignalSet signals;
    for (int signo = 1; signo < signal_limit; ++signo) {
        signals[signo] = predicate(signo);
    }
    return signals;
}

inline SignalSet get_watched_signals() {
    return select_signals(php_poll_signal_is_watched);
}

/// Calls pthread_sigmask(), and returns the previous mask.
inline sigset_t change_mask(int how, const SignalSet &signals) {
    sigset_t set;
    sigemptyset(&set);
    for_each_signal(signals, [&](int signo) { sigaddset(&set, signo); });
    sigset_t previous_mask;
    pthread_sigmask(how, &set, &previous_mask);
    return previous_mask;
}

} // namespace io_poll
