// A rebuild in short steps, between which the context serves events. It has two phases:
//
// 1. Copying. The old backend reports all events. Each step copies registrations to the new one in
//    the order of their fds, and a later change of a copied fd goes to both.
// 2. Draining. The new backend reports all events. Each step removes fds from the old one, because
//    closing it would otherwise take time in proportion to their count.
//
// If the stale registrations disappear while copying, it is the new backend that is drained.
#pragma once

#include "lib/platform/backend.hpp"

#include <memory>
#include <utility>

namespace php_poll {

class GradualRebuild {
public:
    bool is_running() const { return standby_ != nullptr; }
    bool is_copying() const { return is_copying_; }

    /// The phase has passed every fd below this one.
    size_t get_cursor() const { return cursor_; }
    bool is_in_range(int fd) const { return static_cast<size_t>(fd) < end_; }
    void move_cursor_past(int fd) { cursor_ = static_cast<size_t>(fd) + 1; }

    /// Takes ownership of `backend`, which is null if memory is exhausted.
    Result<> start_copying(Backend *backend) {
        standby_.reset(backend);
        is_copying_ = true;
        cursor_ = 0;
        end_ = SIZE_MAX;
        return backend != nullptr ? backend->open() : fail(PHP_POLL_ERR_NOMEM);
    }

    /// Exchanges `backend` for the new one.
    void start_draining(std::unique_ptr<Backend> &backend) {
        standby_.swap(backend);
        is_copying_ = false;
        cursor_ = 0;
    }

    void cancel_copying() {
        is_copying_ = false;
        end_ = std::exchange(cursor_, 0);
    }

    void stop() {
        standby_.reset();
        is_copying_ = false;
    }

    Result<> copy(const Interest &interest) { return standby_->add(interest); }

    /// Call this after each successful add or modify of the backend that reports events.
    Result<> repeat_change(const Interest &interest) {
        if (!is_copied(interest.fd)) {
            ++change_count_;
            return {};
        }
        const Result<> modified = standby_->modify(interest);
        return has_error(modified, PHP_POLL_ERR_NOTFOUND) ? copy(interest) : modified;
    }

    /// Returns false if the new backend may still have `fd`.
    bool remove(int fd) {
        const bool may_have_fd = is_copying_ ? is_copied(fd) : is_running();
        return !may_have_fd || standby_->remove(fd) || !is_copying_;
    }

    /// Returns the count of changes that were not repeated since the previous call. Each may have
    /// added an fd ahead of the cursor, so a step must be larger, or it never reaches the last fd.
    size_t take_change_count() { return std::exchange(change_count_, 0); }

private:
    bool is_copied(int fd) const { return is_copying_ && static_cast<size_t>(fd) < cursor_; }

    std::unique_ptr<Backend> standby_; // the backend that does not report events
    size_t change_count_ = 0;
    size_t cursor_ = 0;
    size_t end_ = 0; // of the fds that the phase visits
    bool is_copying_ = false;
};

} // namespace php_poll
