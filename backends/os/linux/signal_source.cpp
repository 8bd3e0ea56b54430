// The signal source of Linux: signalfd.
#include "lib/platform/signals.hpp"

#include <algorithm>
#include <sys/signalfd.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace php_poll::system {
namespace {

siginfo_t to_siginfo(const php_poll_signal_info &record) {
    siginfo_t info{};
    info.si_signo = record.signo;
    info.si_code = record.code;
    info.si_pid = record.pid;
    info.si_uid = record.uid;
    // `si_status` and `si_value` share their bytes.
    if (record.signo == SIGCHLD && record.code > 0) {
        info.si_status = record.status;
    } else {
        info.si_value.sival_ptr = reinterpret_cast<void *>(record.value);
    }
    return info;
}

siginfo_t convert_signalfd_record(const signalfd_siginfo &record) {
    siginfo_t info = to_siginfo({static_cast<int>(record.ssi_signo), record.ssi_code,
                                 static_cast<int>(record.ssi_pid), record.ssi_uid,
                                 record.ssi_status, static_cast<intptr_t>(record.ssi_ptr)});
    info.si_errno = record.ssi_errno;
    return info;
}

} // namespace

void resend_signal(const php_poll_signal_info &info) {
    // Any `si_code` is allowed if the target is the caller's thread id; the process still gets it.
    const siginfo_t native = to_siginfo(info);
    if (syscall(SYS_rt_sigqueueinfo, syscall(SYS_gettid), info.signo, &native) != 0) {
        kill(getpid(), info.signo);
    }
}

bool has_signal_source() {
    const ErrnoGuard errno_guard;
    sigset_t empty_set;
    sigemptyset(&empty_set);
    const int fd = open_signal_source(empty_set);
    if (fd < 0) {
        return errno != ENOSYS; // EMFILE and ENOMEM are temporary
    }
    close(fd);
    return true;
}

int open_signal_source(const sigset_t &set) {
    const int fd = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
    return fd < 0 && errno == EPERM ? fail_with(ENOSYS, -1) : fd; // EPERM: a seccomp filter
}

void restrict_signal_source(int source_fd, const sigset_t &set) {
    if (source_fd >= 0) {
        signalfd(source_fd, &set, 0);
    }
}

size_t take_signals(int source_fd, const sigset_t & /*set*/, std::span<siginfo_t> output) {
    signalfd_siginfo records[signal_batch_size];
    const ssize_t byte_count =
        read(source_fd, records, std::min(output.size(), std::size(records)) * sizeof *records);
    const size_t count = byte_count > 0 ? static_cast<size_t>(byte_count) / sizeof *records : 0;
    std::transform(records, records + count, output.begin(), convert_signalfd_record);
    return count;
}

// A signalfd has no readiness of its own.
void drain_signal_source(int /*source_fd*/, const sigset_t & /*set*/) {}

} // namespace php_poll::system
