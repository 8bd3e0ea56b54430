#include "lib/processes/process_handle.hpp"

#include "lib/platform/sources.hpp"

#include <unistd.h>

namespace php_poll {
namespace {

/// The handles with `is_linked_` set. Those with the same pid watch the same process, so the first
/// to reap it passes the status to the others. Needs the ProcessLock.
constinit PidTable<ProcessHandle> linked_handles;

} // namespace

Result<ProcessHandle *> ProcessHandle::create(pid_t pid, uint32_t flags) {
    const WaitMode wait_mode = flags == PHP_POLL_PROCESS_PEEK ? WaitMode::peek : WaitMode::reap;
    std::unique_ptr<ProcessHandle> handle(new ProcessHandle(pid, wait_mode));
    if (handle == nullptr) {
        return fail_with_errno(ENOMEM);
    }
    if (flags == PHP_POLL_PROCESS_RECORD) {
        handle->record_.reset(new ReapedChild);
        if (handle->record_ == nullptr) {
            return fail_with_errno(ENOMEM);
        }
        handle->record_->pid = pid;
        handle->record_->group = getpgid(pid);
    }
    const system::ProcessLock lock; // keeps other threads' handles from reaping meanwhile
    PHP_POLL_TRY(handle->open_source());
    handle->link_to_pid(lock);
    return handle.release();
}

ProcessHandle::~ProcessHandle() {
    const system::ProcessLock lock;
    if (is_linked_) {
        linked_handles.remove(*this);
    }
}

Result<> ProcessHandle::open_source() {
    if (source_.reclaim()) {
        return {};
    }
    if (state_ != State::exited) {
        Result<> opened = source_.adopt(system::open_process_source(pid));
        if (opened || opened.error().system_errno != ESRCH || !is_inherited()) {
            return opened;
        }
        state_ = State::exited;
    }
    // `pid` may name another process by now. A pipe without a writer is as readable as the source.
    system::OwnedFd writer;
    return system::open_pipe(source_, writer);
}

void ProcessHandle::link_to_pid(const system::ProcessLock &lock) {
    ReapedRegistry::get(lock).erase(pid); // the record of an earlier process
    linked_handles.remove_if(pid, [](ProcessHandle &other) {
        other.is_linked_ =
            !other.is_inherited() && system::is_pid_current(other.pid, other.source_.get());
        return !other.is_linked_;
    });
    linked_handles.insert(*this);
    is_linked_ = true;
}

Result<> ProcessHandle::kill(int signo) {
    const system::ProcessLock lock; // keeps other threads' handles from reaping meanwhile
    if (state_ != State::exited) {
        PHP_POLL_TRY(open_source());
    }
    if (state_ == State::exited || status_ || (!is_linked_ && !is_inherited())) {
        return fail_with_errno(ESRCH);
    }
    return check_syscall(system::kill_process(pid, source_.get(), signo));
}

Result<int> ProcessHandle::get_fd() {
    PHP_POLL_TRY(open_source());
    if (state_ != State::unwaitable) {
        return source_.get();
    }
    if (!retry_fd_.is_open()) {
        PHP_POLL_TRY(retry_fd_.adopt(system::open_retry_fd(source_.get())));
    }
    return retry_fd_.get();
}

Events ProcessHandle::read_events(Events /*revents*/) {
    if (state_ == State::exited) {
        return PHP_POLL_PROCESS;
    }
    const bool is_retry_due =
        retry_fd_.is_open() && system::reset_retry_fd(retry_fd_.get(), retry_count_++);
    const State previous_state = std::exchange(state_, collect_status());
    if (state_ == State::exited) {
        if (retry_fd_.is_open()) {
            system::set_retry_fd_readable(retry_fd_.get(), source_.get()); // for the other watchers
        }
        return PHP_POLL_PROCESS;
    }
    if (previous_state == State::unwaitable && !is_retry_due) {
        // The watcher still polls `source_`, usually because fds or memory are exhausted.
        constexpr timespec retry_interval = to_timespec(millisecond);
        nanosleep(&retry_interval, nullptr);
    }
    return 0;
}

void ProcessHandle::on_watcher_count_changed(int change) {
    watcher_count_ += change;
    if (watcher_count_ == 0 && state_ == State::exited) {
        retry_fd_.close();
        source_.close();
    }
}

/// Reads the status of a process whose source is readable, and returns the next state.
ProcessHandle::State ProcessHandle::collect_status() {
    // Under the lock, another thread finds the child either waitable or in the registry.
    const system::ProcessLock lock;
    if (!is_linked_ || is_inherited()) {
        return State::exited;
    }
    const pid_t group = record_ != nullptr ? get_zombie_group(pid, record_->group) : 0;
    int status = 0;
    const pid_t result = read_exit_status(pid, source_.get(), wait_mode_, status,
                                          record_ != nullptr ? &record_->usage : nullptr);
    if (result == 0 && system::is_pid_current(pid, source_.get())) {
        return State::unwaitable;
    }
    const bool has_reaped = result > 0 && wait_mode_ == WaitMode::reap;
    linked_handles.remove_if(pid, [&](ProcessHandle &handle) {
        if (&handle == this || has_reaped) {
            handle.status_ = result > 0 ? std::optional(status) : std::nullopt;
            handle.is_linked_ = false;
        }
        return !handle.is_linked_;
    });
    if (has_reaped && record_ != nullptr) {
        record_->group = group;
        record_->status = status;
        ReapedRegistry::get(lock).insert(std::move(record_));
    }
    return State::exited;
}

} // namespace php_poll
