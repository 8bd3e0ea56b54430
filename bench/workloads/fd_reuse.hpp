#pragma once

#include BENCH_ADAPTER

#include <unistd.h>

namespace bench {

// In a server, an earlier connection has had the same fd, which makes adding that fd again
// costlier. This watches, removes and closes another file at `fd`, for which `watcher` was opened.
template <class App>
void simulate_fd_reuse(Loop<App> &loop, Io &watcher, int fd) {
    const int original_file = dup(fd);
    const int other_file = open_readable_descriptor();
    require(original_file >= 0 && dup2(other_file, fd) >= 0, "a duplicate");
    loop.start(watcher, Interest::read);
    loop.stop(watcher);
    require(dup2(original_file, fd) >= 0 && close(original_file) == 0 && close(other_file) == 0,
            "the original file back at its fd");
}

// A handle's file never changes, and its costs do not depend on the earlier files of its fd.
template <class App>
void simulate_fd_reuse(Loop<App> & /*loop*/, auto & /*handle*/, int /*fd*/) {}

} // namespace bench
