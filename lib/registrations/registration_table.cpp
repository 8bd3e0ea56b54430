#include "lib/registrations/registration_table.hpp"

namespace php_poll {

/// For a backend call on an fd that was watched: it is not open, or has a file that cannot be
/// polled.
bool RegistrationTable::was_fd_closed(const Result<> &result) {
    return has_error(result, PHP_POLL_ERR_INVALID) || has_error(result, PHP_POLL_ERR_NOSUPPORT);
}

RegistrationTable::RegistrationTable(const BackendCapabilities &capabilities,
                                     std::unique_ptr<Backend> backend, uint32_t last_generation)
    : backend_(std::move(backend)),
      supported_events_(fd_events | PHP_POLL_ET |
                        (capabilities.has_one_shot ? PHP_POLL_ONESHOT : 0)),
      has_stale_registrations_(capabilities.has_stale_registrations),
      policy_(has_stale_registrations_ ? RemovalPolicy::on_next_event
                                       : RemovalPolicy::before_next_wait),
      stale_tracker_(has_stale_registrations_, last_generation),
      create_backend_(capabilities.create) {}

// Backend calls. On success, add and modify update the kernel's part of `registration`, and leave
// `state` to the caller.

Interest RegistrationTable::make_interest(int fd, const Request &request) {
    return {fd, request.events & supported_events_, stale_tracker_.allocate_generation(),
            request.is_fd_validated};
}

void RegistrationTable::record_interest(Registration &registration, const Interest &interest) {
    registration.generation = interest.generation;
    registration.kernel_events = static_cast<uint8_t>(interest.events);
    registration.has_unread_event = false;
    if (gradual_rebuild_.is_running()) [[unlikely]] {
        repeat_change(interest);
    }
}

Result<> RegistrationTable::call_add(int fd, Registration &registration, const Request &request) {
    const Interest interest = make_interest(fd, request);
    PHP_POLL_TRY(backend_->add(interest));
    record_interest(registration, interest);
    if (registration.is_in_kernel() || stale_tracker_.may_be_untracked(fd)) {
        stale_tracker_.mark_possibly_stale(fd); // the earlier registration was for another file
    }
    return {};
}

/// If the kernel has an untracked or stale registration for this fd and file, takes it over.
Result<> RegistrationTable::call_add_or_modify(int fd, Registration &registration,
                                               const Request &request) {
    const Result<> added = call_add(fd, registration, request);
    return has_error(added, PHP_POLL_ERR_EXISTS) && stale_tracker_.may_have_unknown(fd)
               ? call_modify(fd, registration, request)
               : added;
}

/// Registers a re-armed one-shot watcher without EPOLLONESHOT, so that later re-arms need no
/// epoll_ctl(). Not while removals are immediate: closing `fd` would leave a stale registration
/// that keeps reporting events.
Result<> RegistrationTable::call_modify(int fd, Registration &registration, Request request) {
    if (is_lazy() && (request.events & modes) == PHP_POLL_ONESHOT &&
        !registration.needs_kernel_one_shot && !should_remove_immediately()) {
        request.events &= ~Events{PHP_POLL_ONESHOT};
    }
    const Interest interest = make_interest(fd, request);
    PHP_POLL_TRY(backend_->modify(interest));
    record_interest(registration, interest);
    return {};
}

bool RegistrationTable::call_remove(int fd, Registration &registration) {
    registration.mark_unregistered();
    const bool is_removed = backend_->remove(fd).has_value();
    if (!is_removed || !gradual_rebuild_.remove(fd)) {
        stale_tracker_.mark_possibly_stale(fd);
    }
    return is_removed;
}

// Adding and modifying.

Result<Registration *> RegistrationTable::add(int fd, const Request &request) {
    Registration *registration = registrations_.find(fd);
    if (registration == nullptr || !*registration) {
        return add_new_registration(fd, request);
    }
    PHP_POLL_TRY(registration->state == Registration::pending_removal
                     ? reuse_registration(fd, *registration, request)
                     : replace_registration(fd, *registration, request));
    start_watching(*registration, Registration::armed, request.events);
    return registration;
}

/// Calls the backend first, so that the table does not grow for an fd that is not open.
Result<Registration *> RegistrationTable::add_new_registration(int fd, const Request &request) {
    Registration added;
    PHP_POLL_TRY(call_add_or_modify(fd, added, request));
    Registration *registration = registrations_.insert(fd);
    if (registration == nullptr) {
        call_remove(fd, added);
        return fail(PHP_POLL_ERR_NOMEM);
    }
    *registration = added;
    start_watching(*registration, Registration::armed, request.events);
    return registration;
}

/// For a pending removal, whose fd may refer to the same file or to a new one.
Result<> RegistrationTable::reuse_registration(int fd, Registration &registration,
                                               const Request &request) {
    const bool is_known_file =
        request.file_id != unknown_file && request.file_id == registration.file_id;
    const bool can_probe =
        stale_tracker_.can_probe_with_add(fd) && can_keep_kernel_mask(registration, request.events);
    if (has_stale_registrations_ && !is_known_file &&
        (can_probe || stale_tracker_.expects_new_file())) {
        const Result<> added = call_add(fd, registration, request);
        stale_tracker_.record_reuse(added.has_value());
        if (!has_error(added, PHP_POLL_ERR_EXISTS)) {
            return added;
        }
        if (can_probe) {
            return {};
        }
    }
    return replace_registration(fd, registration, request);
}

/// Registers the file that `fd` refers to now, whatever the kernel has for `fd`.
Result<> RegistrationTable::replace_registration(int fd, Registration &registration,
                                                 const Request &request) {
    if (registration.is_in_kernel()) {
        const Result<> modified = call_modify(fd, registration, request);
        if (!has_error(modified, PHP_POLL_ERR_NOTFOUND)) {
            return modified;
        }
        stale_tracker_.record_reuse(true);
        stale_tracker_.mark_possibly_stale(fd);
    }
    return call_add_or_modify(fd, registration, request);
}

Result<Registration *> RegistrationTable::add_always_ready(int fd, Events events) {
    Registration *registration = registrations_.find(fd);
    if (registration == nullptr || !*registration) {
        registration = registrations_.insert(fd);
        if (registration == nullptr) {
            return fail(PHP_POLL_ERR_NOMEM);
        }
    } else if (registration->is_in_kernel()) {
        call_remove(fd, *registration);
    }
    start_watching(*registration, Registration::always_ready, events);
    return registration;
}

Result<> RegistrationTable::modify(int fd, Registration &registration, const Request &request) {
    const bool is_unchanged =
        can_keep_kernel_mask(registration, request.events) &&
        (request.file_id != unknown_file ||
         (stale_tracker_.can_probe_with_add(fd) && is_same_file(fd, registration) == true));
    if (!is_unchanged && registration.is_in_kernel()) {
        if (!defer_change(fd, registration, request)) {
            PHP_POLL_TRY(call_modify(fd, registration, request));
        }
    } else if (!is_unchanged) {
        PHP_POLL_TRY(call_add_or_modify(fd, registration, request));
    } else if (registration.state == Registration::disarmed) {
        registration.has_unread_event = false;
    }
    start_watching(registration, Registration::armed, request.events);
    return {};
}

/// A loop that buffers its output tends to turn WRITE on and off again between two waits. Only
/// epoll qualifies: it accepts every mask for a registered file, so only a seccomp filter refuses
/// one.
bool RegistrationTable::defer_change(int fd, Registration &registration, const Request &request) {
    if (!is_lazy() || change_failure_ != ChangeFailure::none || request.file_id == unknown_file ||
        registration.state != Registration::armed ||
        ((request.events | registration.kernel_events) & modes) != 0 ||
        !(registration.is_change_queued || deferred_changes_.push_back(fd))) {
        return false;
    }
    registration.is_change_queued = true;
    registration.has_unread_event = false;
    return true;
}

Result<int> RegistrationTable::apply_deferred_changes() {
    for (; !deferred_changes_.empty(); deferred_changes_.pop_back()) {
        const int fd = deferred_changes_.back();
        Registration &registration = registrations_[fd];
        const bool is_changed =
            ((registration.events ^ registration.kernel_events) & fd_events) != 0;
        if (is_changed && registration.state == Registration::closed) {
            return fd; // found by a rebuild, or after a fork
        }
        if (is_changed && registration.state == Registration::armed) {
            const Result<> modified = call_modify(fd, registration, {registration.events});
            if (was_fd_closed(modified) || has_error(modified, PHP_POLL_ERR_NOTFOUND)) {
                return fd;
            }
            if (!modified) {
                change_failure_ =
                    should_report_change_failure() ? ChangeFailure::even : ChangeFailure::odd;
                return Failure(modified.error());
            }
        }
        registration.is_change_queued = false;
        if (!registration) {
            registrations_.erase(fd);
        }
    }
    deferred_changes_.trim(watched_count_);
    return -1;
}

Registration &RegistrationTable::take_closed_registration() {
    const int fd = deferred_changes_.back();
    deferred_changes_.pop_back();
    Registration &registration = registrations_[fd];
    registration.is_change_queued = false;
    if (registration.is_in_kernel()) {
        registration.mark_unregistered();
        stale_tracker_.mark_possibly_stale(fd);
    }
    return registration;
}

Result<bool> RegistrationTable::is_same_file(int fd, const Registration &registration) {
    if (!registration.is_in_kernel()) {
        // An add of an always-ready fd fails with NOSUPPORT unless the fd has a new file.
        return registration.state != Registration::closed &&
               registration.state != Registration::always_ready;
    }
    const Result<bool> is_registered = backend_->is_registered(fd);
    if (is_registered != true) {
        stale_tracker_.mark_possibly_stale(fd);
    }
    return is_registered;
}

// Removing.

void RegistrationTable::disarm_one_shot(int fd, Registration &registration,
                                        bool was_reported_by_backend) {
    if (!registration.is_in_kernel()) {
        registration.state = Registration::disarmed_unregistered;
        return;
    }
    registration.state = Registration::disarmed;
    const bool is_disarmed_in_kernel =
        was_reported_by_backend && (registration.kernel_events & PHP_POLL_ONESHOT) != 0;
    if (!is_lazy() && !is_disarmed_in_kernel) {
        defer_removal(fd, registration);
    }
}

/// Keeps the registration in the kernel if possible, so that is_same_file() still works.
bool RegistrationTable::disarm_in_kernel(int fd, Registration &registration) {
    registration.needs_kernel_one_shot = true;
    return (registration.kernel_events & PHP_POLL_ONESHOT) != 0 ||
           call_modify(fd, registration, {PHP_POLL_ONESHOT}) || call_remove(fd, registration);
}

RegistrationTable::Outcome
RegistrationTable::handle_unexpected_event(const php_poll_event &backend_event) {
    const int fd = backend_event.fd;
    if (fd < 0) {
        return Outcome::cancelled; // the backend's own event
    }
    Registration *registration = registrations_.find(fd);
    bool is_cancelled = false;
    if (registration == nullptr || !registration->is_in_kernel()) {
        if (!stale_tracker_.may_have_unknown(fd)) {
            return Outcome::obsolete;
        }
        Registration untracked;
        is_cancelled = call_remove(fd, untracked);
    } else if (registration->generation == get_generation(backend_event)) {
        is_cancelled = registration->state == Registration::disarmed && is_lazy()
                           ? disarm_in_kernel(fd, *registration)
                           : call_remove(fd, *registration);
    }
    if (is_cancelled || !has_stale_registrations_) {
        return Outcome::cancelled;
    }
    stale_tracker_.record_stale_event(watched_count_);
    return Outcome::stale;
}

void RegistrationTable::queue_removal(int fd, Registration &registration) {
    if (deferred_removals_.push_back(fd)) {
        registration.is_queued = true;
    } else {
        apply_removal(fd, registration);
    }
}

/// Removes `fd` from the kernel unless it is armed, and erases `registration` if it is unused.
void RegistrationTable::apply_removal(int fd, Registration &registration) {
    if (registration.is_in_kernel() && registration.state != Registration::armed) {
        call_remove(fd, registration);
    }
    if (!registration) {
        registrations_.erase(fd);
    }
}

void RegistrationTable::flush_deferred_removals() {
    // Most lazily removed fds are closed by now, so they are evicted without a system call. That
    // happens at most once a second, because adding an evicted fd again takes two calls.
    const bool should_evict = is_lazy() && are_most_fds_removed();
    if (should_evict) {
        const Instant now = system::now();
        if (now < next_eviction_time_) {
            return;
        }
        next_eviction_time_ = now + second;
    }
    for (const int fd : deferred_removals_) {
        Registration &registration = registrations_[fd];
        registration.is_queued = false;
        if (should_evict && registration.state == Registration::pending_removal) {
            registration.mark_unregistered();
            stale_tracker_.mark_untracked(fd);
        }
        apply_removal(fd, registration);
    }
    deferred_removals_.clear();
    deferred_removals_.trim(watched_count_);
}

Result<> RegistrationTable::stop_deferring() {
    PHP_POLL_TRY(apply_changes()); // a closed fd is left to the next wait
    policy_ = RemovalPolicy::immediate;
    flush();
    registrations_.for_each([this](int fd, Registration &entry) { apply_removal(fd, entry); });
    return {};
}

} // namespace php_poll
