#include "lib/processes/reaped_registry.hpp"

#include "lib/processes/child_status.hpp"

#include <unistd.h>

namespace php_poll {

ReapedRegistry &ReapedRegistry::get(const system::ProcessLock & /*lock*/) {
    static constinit ReapedRegistry registry;
    if (registry.fork_generation_ != system::fork_generation) {
        registry.fork_generation_ = system::fork_generation;
        registry.clear();
    }
    return registry;
}

void ReapedRegistry::insert(std::unique_ptr<ReapedChild> child) {
    erase(child->pid);
    oldest_first_.push_back(*child);
    by_pid_.insert(*child.release());
}

const ReapedChild *ReapedRegistry::find(pid_t selector) {
    const ErrnoGuard errno_guard;
    while (const ReapedChild *child = find_oldest(selector)) {
        int status = 0;
        if (read_exit_status(child->pid, -1, WaitMode::peek, status) < 0) {
            return child;
        }
        erase(child->pid);
    }
    return nullptr;
}

const ReapedChild *ReapedRegistry::find_oldest(pid_t selector) {
    if (selector > 0) {
        return by_pid_.find(selector);
    }
    const pid_t negated_group = selector == 0 ? -getpgrp() : selector;
    for (const ReapedChild &child : oldest_first_) {
        if (selector == -1 || (child.group != 0 && -child.group == negated_group)) {
            return &child;
        }
    }
    return nullptr;
}

void ReapedRegistry::erase(pid_t pid) {
    if (const std::unique_ptr<ReapedChild> child{by_pid_.find(pid)}) {
        by_pid_.remove(*child);
        IntrusiveList<ReapedChild>::remove(*child);
    }
}

void ReapedRegistry::clear() {
    while (!oldest_first_.empty()) {
        erase(oldest_first_.front().pid);
    }
}

} // namespace php_poll
