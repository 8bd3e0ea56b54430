// The members of RegistrationTable that replace the kernel queue: in a rebuild, and after a fork.
#include "lib/registrations/registration_table.hpp"

namespace php_poll {

/// Only the old kernel queue can tell which fds were closed without being removed. In the new one
/// they would stand for whichever file has that fd now.
Result<> RegistrationTable::mark_if_closed(int fd, Registration &registration) {
    if (registration.is_watched_in_kernel()) {
        const Result<bool> is_open = is_same_file(fd, registration);
        PHP_POLL_TRY(is_open);
        if (!*is_open) {
            registration.mark_unregistered();
        }
    }
    return {};
}

void RegistrationTable::start_rebuild(size_t stale_event_count) {
    // A short full rebuild costs less than the stale events that each step would repeat.
    constexpr size_t max_short_rebuild_size = 256;
    const bool is_full_rebuild_cheaper =
        watched_count_ <= std::min(2 * stale_event_count, max_short_rebuild_size);
    // An embedded context cannot replace its Backend object, which owns the pollable fd.
    if (is_full_rebuild_cheaper || is_immediate() ||
        (!is_rebuilding() && !gradual_rebuild_.start_copying(create_backend_(0)))) {
        request_full_rebuild();
    }
}

void RegistrationTable::record_stale_event_count(size_t count) {
    stale_event_count_ = count;
    if (count == 0 && gradual_rebuild_.is_copying()) {
        gradual_rebuild_.cancel_copying();
    }
}

void RegistrationTable::advance_rebuild() {
    if (is_immediate() || !run_rebuild_step()) {
        request_full_rebuild();
    }
}

/// The rebuild in one step needs no second kernel queue, so it can succeed where a gradual one
/// fails.
void RegistrationTable::request_full_rebuild() {
    gradual_rebuild_.stop();
    stale_tracker_.request_rebuild();
}

Result<> RegistrationTable::run_rebuild_step() {
    // A step of this size takes about 0.2 ms. Each poll repeats the stale events, so the steps
    // grow with their count, or the total cost would be quadratic.
    constexpr size_t max_step_size = 64;
    const size_t table_size = watched_count_ + deferred_removals_.size();
    const size_t step_size =
        std::max(std::min(1 + table_size / 8, max_step_size), stale_event_count_ / 16) +
        gradual_rebuild_.take_change_count();
    for (size_t count = 0; count < step_size; ++count) {
        const int fd = registrations_.find_next(gradual_rebuild_.get_cursor());
        if (fd < 0 || !gradual_rebuild_.is_in_range(fd)) {
            finish_rebuild_phase();
            break;
        }
        if (gradual_rebuild_.is_copying()) {
            PHP_POLL_TRY(copy_registration(fd, registrations_[fd]));
        } else {
            gradual_rebuild_.remove(fd);
        }
        gradual_rebuild_.move_cursor_past(fd);
    }
    return {};
}

Result<> RegistrationTable::copy_registration(int fd, Registration &registration) {
    PHP_POLL_TRY(mark_if_closed(fd, registration));
    // A watcher that this wait has disarmed for its buffered input may have more events.
    if (registration.is_watched_in_kernel()) {
        return gradual_rebuild_.copy({fd, registration.kernel_events, registration.generation});
    }
    apply_removal(fd, registration);
    return {};
}

/// stale_tracker_ keeps its fds, because some may have become stale in the new backend too.
void RegistrationTable::finish_rebuild_phase() {
    if (gradual_rebuild_.is_copying()) {
        gradual_rebuild_.start_draining(backend_);
        stale_tracker_.record_rebuild();
    } else {
        gradual_rebuild_.stop();
    }
}

void RegistrationTable::repeat_change(const Interest &interest) {
    if (!gradual_rebuild_.repeat_change(interest)) {
        request_full_rebuild();
    }
}

Result<> RegistrationTable::begin_full_rebuild() {
    PHP_POLL_TRY(registrations_.try_for_each(
        [this](int fd, Registration &registration) { return mark_if_closed(fd, registration); }));
    detach_backend();
    return {};
}

void RegistrationTable::detach_backend() {
    registrations_.for_each([this](int fd, Registration &registration) {
        registration.mark_unregistered(Registration::pending_add);
        apply_removal(fd, registration);
    });
    has_kernel_queue_ = false;
    gradual_rebuild_.stop();
    stale_tracker_.reset();
}

void RegistrationTable::mark_owned_fds_closed() {
    const auto mark_closed = [](int fd, void *table) {
        Registration *registration = static_cast<RegistrationTable *>(table)->find(fd);
        if (registration != nullptr && registration->state == Registration::pending_add) {
            registration->state = Registration::closed;
        }
    };
    system::for_each_owned_fd(mark_closed, this);
}

Result<> RegistrationTable::register_pending() {
    if (!has_kernel_queue_) {
        PHP_POLL_TRY(backend_->open());
        has_kernel_queue_ = true;
    }
    return registrations_.try_for_each([this](int fd, Registration &registration) -> Result<> {
        if (registration.state != Registration::pending_add) {
            return {};
        }
        const Result<> added = call_add_or_modify(fd, registration, {registration.events});
        const bool was_closed = was_fd_closed(added);
        if (!added && !was_closed) {
            return added;
        }
        registration.state = was_closed ? Registration::closed : Registration::armed;
        return {};
    });
}

} // namespace php_poll
