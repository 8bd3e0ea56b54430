// A workload is compiled once for each library, against the adapter that BENCH_ADAPTER names.
// Adapters are inline and know the application's type, so they add no call of their own.
//
// An adapter defines Loop<App>, which calls App's on_io(id), on_timer(id), on_notify(), on_signal()
// and on_exit(status), and the watchers that its workloads need:
//
//   Loop     run() until stop(); wait() or, without blocking, poll_once() for one iteration
//   Io       open, start, change, rearm, stop, close. The fd may be another file at each start
//   Handle   the same, but the library is told that the file stays the same
//            Either may have remove_before_close, a cheaper close for an fd without a duplicate
//   Timer    add, add_periodic, reset, cancel, with a Delay that is converted beforehand
//   Notify   open, raise
//   Signal   open
//   Child    open
#pragma once

#include "harness.hpp"

namespace bench {

enum class Interest { read, write, read_once, read_edge };

// Each library is set up with no more than the workload needs.
struct Needs {
    bool poll_backend = false;
    bool threads = false;
    bool precise_timers = false;
    bool children = false;
    bool client_calls = false; // ours: php_poll_next_event() and php_poll_set_events()
};

constexpr Needs client_calls{.client_calls = true};

inline void *to_data(size_t id) {
    return reinterpret_cast<void *>(id);
}

inline size_t to_id(void *data) {
    return reinterpret_cast<size_t>(data);
}

} // namespace bench
