#pragma once

#include "lib/base/types.hpp"

#include <array>
#include <atomic>

namespace php_poll {

/// Marks a context's pollable fd for the whole process. The removal of a marked fd is never
/// deferred, because a nested epoll instance counts against kernel limits until it is removed.
class PollableFdMarker : NonCopyable {
public:
    ~PollableFdMarker() { set_fd(-1); }

    /// Moves the mark to `fd`, or removes it for -1.
    void set_fd(int fd) {
        if (fd_ >= 0) {
            --get_mark_count(fd_);
        }
        fd_ = fd;
        if (fd_ >= 0) {
            ++get_mark_count(fd_);
        }
    }

    /// May return a false positive.
    static bool is_marked(int fd) {
        return get_mark_count(fd).load(std::memory_order_relaxed) != 0;
    }

private:
    static std::atomic<uint16_t> &get_mark_count(int fd) {
        static constinit std::array<std::atomic<uint16_t>, 1024> mark_counts{};
        return mark_counts[static_cast<size_t>(fd) % mark_counts.size()];
    }

    int fd_ = -1;
};

} // namespace php_poll
