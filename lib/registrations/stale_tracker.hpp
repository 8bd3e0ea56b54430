// Stale registrations, and the heuristics that keep them rare and cheap.
//
// epoll identifies a registration by fd and open file. If the fd is closed while a duplicate is
// open, the registration is *stale*: it keeps reporting events, and EPOLL_CTL_DEL cannot name it.
// Only a rebuild (a new epoll instance) removes it. An *untracked* registration is a pending
// removal that was evicted from the table; it is stale only if its fd has been closed since.
#pragma once

#include "lib/platform/system.hpp"

#include <bit>
#include <bitset>
#include <utility>

namespace php_poll {

/// A set of fds that never allocates, and may report false positives.
class FdFilter {
public:
    void add(int fd) { bits_[get_index(fd)] = true; }
    bool may_contain(int fd) const { return bits_[get_index(fd)]; }
    bool empty() const { return bits_.none(); }

private:
    static constexpr size_t bit_count = 1024;

    static size_t get_index(int fd) { return static_cast<size_t>(fd) % bit_count; }

    std::bitset<bit_count> bits_;
};

/// Counts the stale events in consecutive polls of the backend. epoll reports ready registrations
/// in rotation, so a repeated generation proves that every ready one has been seen.
class StaleEventCounter {
public:
    size_t get_count() const { return count_; }
    bool has_completed_cycle() const { return has_completed_cycle_; }

    void record(uint32_t generation) {
        has_completed_cycle_ = has_completed_cycle_ || (count_ != 0 && generation == marker_);
        // The marker moves at powers of two, because an edge-triggered event does not repeat.
        if (!has_completed_cycle_ && std::has_single_bit(++count_)) {
            marker_ = generation;
        }
    }

private:
    size_t count_ = 0;
    uint32_t marker_ = 0;
    bool has_completed_cycle_ = false;
};

class StaleTracker {
public:
    StaleTracker(bool is_enabled, uint32_t last_generation)
        : is_enabled_(is_enabled), last_generation_(last_generation) {}

    /// Every add and modify takes a new generation, so that stale events match no registration.
    uint32_t allocate_generation() {
        if (is_enabled_ && ++last_generation_ == 0 && may_have_any_unknown()) {
            is_rebuild_requested_ = true; // stale registrations' generations are about to repeat
        }
        return last_generation_;
    }

    void mark_possibly_stale(int fd) {
        if (is_enabled_) {
            stale_fds_.add(fd);
        }
    }

    void mark_untracked(int fd) { untracked_fds_.add(fd); }
    bool may_be_untracked(int fd) const { return untracked_fds_.may_contain(fd); }

    /// Whether the kernel may have a stale or untracked registration for `fd`, or for any fd.
    bool may_have_unknown(int fd) const {
        return stale_fds_.may_contain(fd) || may_be_untracked(fd);
    }
    bool may_have_any_unknown() const { return !stale_fds_.empty() || !untracked_fds_.empty(); }

    /// An add that fails with EXISTS is the cheapest proof that `fd` still refers to the registered
    /// file. It proves nothing if a stale registration could have caused the failure.
    bool can_probe_with_add(int fd) const { return is_enabled_ && !stale_fds_.may_contain(fd); }

    /// A removed fd may refer to the same file (modify succeeds) or to a new one (add succeeds).
    /// The call that succeeded last time is tried first.
    bool expects_new_file() const { return expects_new_file_; }
    void record_reuse(bool was_new_file) { expects_new_file_ = was_new_file; }

    /// Returns true if the next removal or re-arm must reach the kernel at once, because stale
    /// registrations are likely: after one has reported an event, and after a fork.
    bool take_immediate_removal(size_t watched_count) {
        const uint32_t fork_count = system::fork_count.load(std::memory_order_relaxed);
        if (fork_count != fork_count_) [[unlikely]] {
            fork_count_ = fork_count;
            request_immediate_removals(2 * watched_count); // about the cost of the fork itself
        }
        if (immediate_removal_count_ == 0) [[likely]] {
            return false;
        }
        --immediate_removal_count_;
        return true;
    }

    /// Requests enough immediate removals to outweigh a rebuild, and more after each rebuild.
    void record_stale_event(size_t watched_count) {
        request_immediate_removals(uint64_t{1024 + 16 * watched_count}
                                   << std::min(rebuild_count_, 5U));
    }

    /// A rebuild takes time in proportion to `watched_count`, so a large, busy context skips a few
    /// stale events in each poll instead. They end when the last duplicate is closed.
    static bool is_tolerable(size_t stale_event_count, size_t watched_count) {
        return stale_event_count <= watched_count / 64;
    }

    bool is_rebuild_requested() const { return is_rebuild_requested_; }
    void request_rebuild() { is_rebuild_requested_ = true; }

    void record_rebuild() { ++rebuild_count_; }

    /// Called when the kernel queue is discarded.
    void reset() {
        rebuild_count_ += std::exchange(is_rebuild_requested_, false) ? 1U : 0U;
        stale_fds_ = untracked_fds_ = {};
    }

private:
    void request_immediate_removals(uint64_t count) {
        immediate_removal_count_ = std::max(immediate_removal_count_, is_enabled_ ? count : 0);
    }

    const bool is_enabled_; // BackendCapabilities::has_stale_registrations
    bool expects_new_file_ = false;
    bool is_rebuild_requested_ = false;
    uint32_t last_generation_;
    uint32_t fork_count_ = system::fork_count.load(std::memory_order_relaxed);
    unsigned rebuild_count_ = 0;
    uint64_t immediate_removal_count_ = 0;
    FdFilter stale_fds_;
    FdFilter untracked_fds_;
};

} // namespace php_poll
