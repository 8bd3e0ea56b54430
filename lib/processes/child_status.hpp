// Queries about one child. None of them blocks.
#pragma once

#include "lib/platform/processes.hpp"

namespace php_poll {

enum class WaitMode : bool { peek, reap };

/// As waitpid() with WNOHANG: returns `pid` and sets `status` if the child has exited, 0 if it is
/// not waitable yet, or -1 with `errno`. `source` may be -1 and `usage` null.
pid_t read_exit_status(pid_t pid, int source, WaitMode mode, int &status, rusage *usage = nullptr);

/// Returns the process group of the zombie child `pid`, or 0 if it is unknown. `earlier_group` is
/// a result of getpgid() from before the exit, or -1.
pid_t get_zombie_group(pid_t pid, pid_t earlier_group);

} // namespace php_poll
