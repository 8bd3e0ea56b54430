// wait_for_child() by pid, for systems without pidfds.
#include "lib/platform/processes.hpp"

#include <unistd.h>

namespace php_poll::system {
namespace {

bool is_sigchld_pending() {
    sigset_t pending;
    return sigpending(&pending) == 0 && sigismember(&pending, SIGCHLD) == 1;
}

} // namespace

int wait_for_child(pid_t pid, int /*source*/, int options, siginfo_t &info, rusage *usage) {
    info = {};
    const int result = waitid(P_PID, static_cast<id_t>(pid), &info, options | WNOWAIT);
    if (result != 0 || info.si_pid == 0 || (options & WNOWAIT) != 0) {
        return result;
    }
    const bool was_sigchld_pending = is_sigchld_pending();
    int status = 0;
    if (wait4(pid, &status, WNOHANG, usage) < 0) { // waitid() gives no usage
        return -1;
    }
    // FreeBSD and macOS cancel a blocked SIGCHLD on reaping. A signal handle must still get it.
    if (was_sigchld_pending && !is_sigchld_pending()) {
        kill(getpid(), SIGCHLD);
    }
    return 0;
}

} // namespace php_poll::system
