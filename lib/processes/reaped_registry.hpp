// Records of the children that a handle has reaped, for the code that started them and will wait
// for them. Process-wide; a forked child starts with none.
#pragma once

#include "lib/base/memory.hpp"
#include "lib/platform/processes.hpp"
#include "lib/processes/pid_table.hpp"

#include <memory>

namespace php_poll {

struct ReapedChild : Allocated, ListNode<ReapedChild>, PidNode {
    pid_t group = 0; // 0 if unknown
    int status = 0;
    rusage usage{};
};

class ReapedRegistry {
public:
    /// The registry may be used for as long as `lock` is held.
    static ReapedRegistry &get(const system::ProcessLock &lock);

    size_t size() const { return by_pid_.size(); }

    /// Replaces any record with the same pid.
    void insert(std::unique_ptr<ReapedChild> child);

    /// Returns the oldest record that `selector` matches as the `pid` argument of waitpid() would,
    /// or null. Erases matching records whose pid now names a new child.
    const ReapedChild *find(pid_t selector);

    void erase(pid_t pid);
    void clear();

private:
    const ReapedChild *find_oldest(pid_t selector);

    IntrusiveList<ReapedChild> oldest_first_;
    uint32_t fork_generation_ = 0;
    PidTable<ReapedChild> by_pid_;
};

} // namespace php_poll
