// What kqueue.cpp and bsd_libc.cpp need of each other.
#pragma once

#include <doubles.h>

#include <functional>

namespace kernel {

inline bool is_macos() {
    return kqueue_system == KQUEUE_MACOS;
}

inline bool is_openbsd() {
    return kqueue_system == KQUEUE_OPENBSD;
}

bool is_named_fifo(int fd);

/// Returns true if `fd` is the write end of an anonymous pipe that is full and has no reader.
bool is_full_broken_pipe(int fd);

/// Fires every EVFILT_SIGNAL filter for `signo`.
void announce_signal(int signo);

/// Returns the result of `send`, which makes `signo` pending, and fires no filter for it.
int send_unannounced(int signo, const std::function<int()> &send);

} // namespace kernel
