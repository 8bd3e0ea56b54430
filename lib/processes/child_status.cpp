#include "lib/processes/child_status.hpp"

#include <initializer_list>
#include <unistd.h>

namespace php_poll {

pid_t read_exit_status(pid_t pid, int source, WaitMode mode, int &status, rusage *usage) {
    siginfo_t info{};
    const int options = WEXITED | WNOHANG | (mode == WaitMode::peek ? WNOWAIT : 0);
    if (system::wait_for_child(pid, source, options, info, usage) != 0) {
        return -1;
    }
    constexpr int core_dump_flag = 0x80;
    switch (info.si_pid != 0 ? info.si_code : 0) {
    case CLD_EXITED:
        status = (info.si_status & 0xff) << 8;
        return pid;
    case CLD_KILLED:
        status = info.si_status;
        return pid;
    case CLD_DUMPED:
        status = info.si_status | core_dump_flag;
        return pid;
    default:
        return 0;
    }
}

pid_t get_zombie_group(pid_t pid, pid_t earlier_group) {
    if (const pid_t group = getpgid(pid); group >= 0) {
        return group;
    }
    // macOS, FreeBSD and OpenBSD fail with ESRCH for a zombie, but waitid() still selects it by
    // group. A candidate is certain if waitid() returns `pid`, and possible if another zombie.
    pid_t possible_group = 0;
    for (const pid_t group : {pid, earlier_group, getpgrp()}) {
        siginfo_t info{};
        if (group > 0) {
            waitid(P_PGID, static_cast<id_t>(group), &info, WEXITED | WNOHANG | WNOWAIT);
        }
        if (info.si_pid == pid) {
            return group;
        }
        if (info.si_pid != 0 && possible_group == 0) {
            possible_group = group;
        }
    }
    return possible_group;
}

} // namespace php_poll
