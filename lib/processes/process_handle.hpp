#pragma once

#include "lib/handles/handle.hpp"
#include "lib/processes/child_status.hpp"
#include "lib/processes/reaped_registry.hpp"

#include <optional>

namespace php_poll {

class ProcessHandle final : public Handle, public PidNode {
public:
    /// `flags` is 0, PHP_POLL_PROCESS_RECORD or PHP_POLL_PROCESS_PEEK.
    static Result<ProcessHandle *> create(pid_t pid, uint32_t flags);

    ~ProcessHandle() override;

    /// Returns the wait status once read_events() has seen the exit of a child.
    std::optional<int> get_status() const {
        return state_ == State::exited ? status_ : std::nullopt;
    }

    Result<> kill(int signo);

    /// The result changes when the state does.
    Result<int> get_fd() override;
    Events read_events(Events revents) override;

    int get_running_pid() const override { return state_ == State::running ? pid : 0; }

    /// A watcher stops counting when it reports the exit.
    void on_watcher_count_changed(int change) override;

private:
    enum class State : uint8_t {
        running,    // watchers poll `source_`
        unwaitable, // the child has exited, but waitid() does not return it yet: `retry_fd_`
        exited,     // final; the fds stay open only until every watcher has reported
    };

    ProcessHandle(pid_t process_id, WaitMode wait_mode)
        : Handle(Kind::process, PHP_POLL_PROCESS), PidNode{process_id}, wait_mode_(wait_mode) {}

    bool is_inherited() const { return fork_generation_ != system::fork_generation; }

    Result<> open_source();
    void link_to_pid(const system::ProcessLock &lock);
    State collect_status();

    State state_ = State::running;
    const WaitMode wait_mode_;
    const uint32_t fork_generation_ = system::fork_generation;
    int watcher_count_ = 0;
    unsigned retry_count_ = 0;
    system::OwnedFd source_{system::OwnedFd::OnFork::keep};
    system::OwnedFd retry_fd_;
    std::unique_ptr<ReapedChild> record_; // allocated in advance, so that reaping cannot fail

    // Other handles of the same pid write these two, under the ProcessLock.
    bool is_linked_ = false; // `pid` still names the process, as far as the library knows
    std::optional<int> status_;
};

} // namespace php_poll
