// Process sources on kqueue systems: a kqueue with one EVFILT_PROC filter, whose event is never
// fetched. The filter identifies the process only until it exits; all other calls take a pid.
#include "lib/platform/processes.hpp"

#include "backends/common/kevent_batch.hpp"

#include <poll.h>
#include <unistd.h>

namespace php_poll::system {
namespace {

bool has_exited(int source) {
    pollfd entry{source, POLLIN, 0};
    return poll(&entry, 1, 0) > 0;
}

bool is_existing_process(pid_t pid) {
    siginfo_t info;
    return waitid(P_PID, static_cast<id_t>(pid), &info, WEXITED | WNOHANG | WNOWAIT) == 0 ||
           kill(pid, 0) == 0 || errno == EPERM;
}

/// Fails with ESRCH, or fires at once, for a process that has begun to exit.
Result<> add_exit_filter(int queue, pid_t pid) {
    KeventBatch batch(queue);
    batch.add_exit_filter(pid);
    return batch.apply();
}

/// Also returns false if no fd is free.
bool is_running(pid_t pid) {
    OwnedFd queue;
    return queue.adopt(open_kqueue()) && add_exit_filter(queue.get(), pid) &&
           !has_exited(queue.get());
}

/// Returns `queue` if `result` is a success. Otherwise closes `queue` and fails.
int close_on_error(int queue, const Result<> &result) {
    if (result) {
        return queue;
    }
    close(queue);
    return fail_with(result.error(), -1);
}

Result<> make_readable(int queue, Duration delay) {
    KeventBatch batch(queue);
    batch.trigger(0, delay);
    return batch.apply();
}

} // namespace

bool has_process_source() {
    return true;
}

int open_process_source(pid_t pid) {
    const int source = pid > 0 ? open_kqueue() : fail_with(EINVAL, -1);
    if (source < 0) {
        return -1;
    }
    const Result<> added = add_exit_filter(source, pid);
    const bool is_zombie =
        !added && added.error().system_errno == ESRCH && is_existing_process(pid);
    return close_on_error(source, is_zombie ? make_readable(source, 0) : added);
}

bool is_pid_current(pid_t pid, int source) {
    const ErrnoGuard errno_guard;
    // A process that runs although `source` has fired is a later one.
    return !has_exited(source) || (is_existing_process(pid) && !is_running(pid));
}

int kill_process(pid_t pid, int source, int signo) {
    if (!has_exited(source)) {
        return kill(pid, signo);
    }
    return is_pid_current(pid, source) ? 0 : fail_with(ESRCH, -1); // a zombie ignores signals
}

// No filter reports that a child has become waitable, so the retry fd is a timer with back-off.
int open_retry_fd(int /*source*/) {
    const int retry_fd = open_kqueue();
    return retry_fd >= 0 ? close_on_error(retry_fd, make_readable(retry_fd, 0)) : -1;
}

bool reset_retry_fd(int retry_fd, unsigned retry_count) {
    constexpr Duration first_interval = millisecond / 10;
    constexpr unsigned max_doublings = 10;
    std::array<Kevent, 2> events;
    const bool was_readable = KeventBatch(retry_fd).fetch(events, 0).value_or(0) != 0;
    if (!make_readable(retry_fd, first_interval << std::min(retry_count, max_doublings))) {
        std::ignore = make_readable(retry_fd, 0);
    }
    return was_readable;
}

void set_retry_fd_readable(int retry_fd, int /*source*/) {
    std::ignore = make_readable(retry_fd, 0);
}

} // namespace php_poll::system
