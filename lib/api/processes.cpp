// The C functions for process handles, reaped children and process sources.
#include "lib/platform/sources.hpp"
#include "lib/processes/child_status.hpp"
#include "lib/processes/process_handle.hpp"

using namespace php_poll;

namespace {

ProcessHandle *to_process_handle(php_poll_handle *handle) {
    const bool is_process = handle != nullptr && handle->kind == Handle::Kind::process;
    return is_process ? static_cast<ProcessHandle *>(handle) : nullptr;
}

} // namespace

php_poll_handle *php_poll_process_handle_create(int pid, uint32_t flags) {
    const bool has_valid_flags =
        flags == 0 || flags == PHP_POLL_PROCESS_RECORD || flags == PHP_POLL_PROCESS_PEEK;
    if (pid < 1 || !has_valid_flags) {
        return fail_with(EINVAL, nullptr);
    }
    const Result<ProcessHandle *> handle = ProcessHandle::create(pid, flags);
    return handle ? *handle : fail_with(handle.error(), nullptr);
}

bool php_poll_process_handle_status(php_poll_handle *handle, int *status) {
    const ProcessHandle *process = to_process_handle(handle);
    const std::optional<int> known_status =
        process != nullptr ? process->get_status() : std::nullopt;
    if (known_status && status != nullptr) {
        *status = *known_status;
    }
    return known_status.has_value();
}

php_poll_result php_poll_process_handle_kill(php_poll_handle *handle, int signo) {
    ProcessHandle *process = to_process_handle(handle);
    const Result<> result = process != nullptr ? process->kill(signo) : fail_with_errno(EINVAL);
    return result ? 0 : fail_with(result.error(), -1);
}

pid_t php_poll_waitpid(pid_t pid, int *status, int options) {
    if (const pid_t recorded_pid = php_poll_reaped_take(pid, status, nullptr)) {
        return recorded_pid;
    }
    const pid_t result = waitpid(pid, status, options);
    // A handle on another thread may have reaped the child meanwhile.
    const pid_t recorded_pid =
        result < 0 && errno == ECHILD ? php_poll_reaped_take(pid, status, nullptr) : 0;
    return recorded_pid != 0 ? recorded_pid : result;
}

pid_t php_poll_reaped_take(pid_t pid, int *status, struct rusage *usage) {
    const system::ProcessLock lock;
    const pid_t recorded_pid = php_poll_reaped_peek(pid, status, usage);
    ReapedRegistry::get(lock).erase(recorded_pid);
    return recorded_pid;
}

pid_t php_poll_reaped_peek(pid_t pid, int *status, struct rusage *usage) {
    const system::ProcessLock lock;
    const ReapedChild *child = ReapedRegistry::get(lock).find(pid);
    if (child == nullptr) {
        return 0;
    }
    if (status != nullptr) {
        *status = child->status;
    }
    if (usage != nullptr) {
        *usage = child->usage;
    }
    return child->pid;
}

void php_poll_reaped_forget(pid_t pid) {
    const system::ProcessLock lock;
    if (pid == -1) {
        ReapedRegistry::get(lock).clear();
    } else {
        ReapedRegistry::get(lock).erase(pid);
    }
}

size_t php_poll_reaped_count() {
    const system::ProcessLock lock;
    return ReapedRegistry::get(lock).size();
}

bool php_poll_has_process_source() {
    return system::has_process_source();
}

int php_poll_process_source_open(pid_t pid) {
    return system::move_above_stdio(system::open_process_source(pid));
}

pid_t php_poll_process_exit_probe(pid_t pid, int fd, int *status) {
    return pid > 0 && status != nullptr ? read_exit_status(pid, fd, WaitMode::peek, *status)
                                        : fail_with(EINVAL, -1);
}
