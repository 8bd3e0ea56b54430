// Helpers for the fds that the library opens on POSIX systems.
#pragma once

#include "lib/platform/system.hpp"

namespace php_poll::system {

/// For a call that cannot do it itself. Returns `fd`, which may be -1.
int close_on_exec(int fd);

/// Returns `fd`, or if that is 0, 1 or 2, closes it and returns a higher duplicate or -1.
int move_above_stdio(int fd);

/// Both ends are non-blocking.
Result<> open_pipe(OwnedFd &reader, OwnedFd &writer);

} // namespace php_poll::system
