// What process handles need from the operating system. A function that returns an int follows the
// C convention: -1 with `errno` on failure, ENOSYS where the system has no process source.
//
// A process source is a close-on-exec fd that stays readable once its process has exited: a pidfd,
// or a kqueue with an EVFILT_PROC filter.
#pragma once

#include "lib/platform/system.hpp"

#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>

namespace php_poll::system {

/// Fails with ESRCH if `pid` names no process. A zombie is still a process.
int open_process_source(pid_t pid);

/// Returns false if the process of `source` is known to be reaped, so that `pid` may name another.
bool is_pid_current(pid_t pid, int source);

/// Sends `signo` to the process of `source`. Fails with ESRCH if that process is reaped.
int kill_process(pid_t pid, int source, int signo);

/// waitid() for the child `pid`, through `source` where that guards against pid reuse. `source`
/// may be -1 and `usage` null.
int wait_for_child(pid_t pid, int source, int options, siginfo_t &info, rusage *usage);

// A child can exit long before it is waitable: a ptrace() tracer receives the exit first, and
// kqueue reports it before the process is a zombie. `source` stays readable meanwhile, so a wait
// would spin. A retry fd is watched in its place, and is readable when waitid() is worth repeating.

/// Returns a retry fd that is readable.
int open_retry_fd(int source);

/// Makes `retry_fd` unreadable until the next retry, and returns whether it was readable.
/// `retry_count` counts the earlier calls.
bool reset_retry_fd(int retry_fd, unsigned retry_count);

/// Makes `retry_fd` permanently readable.
void set_retry_fd_readable(int retry_fd, int source);

} // namespace php_poll::system
