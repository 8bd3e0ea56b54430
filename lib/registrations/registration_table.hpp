// The fds that a context watches, and the fewest system calls that apply changes to the kernel.
// This is the only caller of Backend::add(), modify() and remove().
//
// Event loops tend to add a removed fd again, or to close it. So a removal is deferred, and the
// system call is saved in both cases. stale_tracker.hpp describes the cost.
#pragma once

#include "lib/base/fd_map.hpp"
#include "lib/platform/backend.hpp"
#include "lib/registrations/gradual_rebuild.hpp"
#include "lib/registrations/pollable_fd_marker.hpp"
#include "lib/registrations/registration.hpp"
#include "lib/registrations/stale_tracker.hpp"

#include <memory>

namespace php_poll {

/// When a removed or disarmed fd leaves the kernel.
enum class RemovalPolicy : uint8_t {
    immediate,        // an embedded context, whose outer loop must not wake for a removed fd
    before_next_wait, // backends without stale registrations
    on_next_event,    // "lazy", on epoll: if the kernel reports the fd, which a closed fd never is
};

/// What a caller asks for one fd.
struct Request {
    Events events;
    FileId file_id = unknown_file;
    bool is_fd_validated = false; // as in Interest
};

class RegistrationTable : NonCopyable {
public:
    RegistrationTable(const BackendCapabilities &capabilities, std::unique_ptr<Backend> backend,
                      uint32_t last_generation = 0);

    Backend &get_backend() { return *backend_; }
    size_t get_watched_count() const { return watched_count_; }

    /// Returns null unless `fd` is watched. The address is stable while `fd` is watched.
    Registration *find(int fd) {
        Registration *registration = registrations_.find(fd);
        return registration != nullptr && registration->is_watched() ? registration : nullptr;
    }

    /// Calls `visit(fd, registration)` for each watched fd. `visit` may add and remove any fd.
    template <typename Visit>
    void for_each(Visit visit) {
        registrations_.for_each([&](int fd, Registration &registration) {
            if (registration.is_watched()) {
                visit(fd, registration);
            }
        });
    }

    // Adding and modifying. After a failure the fd is watched as it was before.

    /// Arms `fd`. If `fd` is watched, its file has been closed, and the new file takes over its
    /// registration. The caller sets `data` and `is_handle`.
    Result<Registration *> add(int fd, const Request &request);

    /// add() without a system call, if `fd` has a pending removal with the same `file_id` and a
    /// matching kernel mask. Otherwise returns null.
    Registration *cancel_removal(int fd, FileId file_id, Events events) {
        Registration *registration = registrations_.find(fd);
        if (registration == nullptr || registration->state != Registration::pending_removal ||
            file_id == unknown_file || file_id != registration->file_id ||
            !can_keep_kernel_mask(*registration, events)) {
            return nullptr;
        }
        start_watching(*registration, Registration::armed, events);
        return registration;
    }

    /// As add(), for a file that the backend cannot watch.
    [[gnu::noinline]] Result<Registration *> add_always_ready(int fd, Events events);

    /// Replaces the mask and re-arms. Fails with NOTFOUND if `fd` refers to another file now. For a
    /// known file, the system call may be left to apply_changes().
    Result<> modify(int fd, Registration &registration, const Request &request);

    /// Makes the system calls that modify() has deferred. Call it before each poll of the backend.
    /// Stops at an fd that was closed without an invalidation, and returns it; otherwise returns
    /// -1. The next call starts at that fd again, as it does after a failure.
    Result<int> apply_changes() {
        return deferred_changes_.empty() ? -1 : apply_deferred_changes();
    }

    bool has_deferred_changes() const { return !deferred_changes_.empty(); }

    /// Drops the change of the closed fd that apply_changes() has returned, and marks it `closed`.
    [[gnu::noinline]] Registration &take_closed_registration();

    /// Returns true after the first, third, fifth failure of apply_changes(), and so on.
    bool should_report_change_failure() const { return change_failure_ == ChangeFailure::odd; }

    /// Returns false if `fd` is known not to refer to the watched file any more.
    Result<bool> is_same_file(int fd, const Registration &registration);

    // Removing.

    /// Stops watching `fd`, and defers the system call if the policy allows.
    void remove(int fd, Registration &registration, FileId file_id) {
        stop_watching(registration, file_id);
        if (should_remove_immediately() || PollableFdMarker::is_marked(fd)) [[unlikely]] {
            apply_removal(fd, registration);
        } else {
            defer_removal(fd, registration);
        }
    }

    /// For an fd that is about to be closed.
    void remove_immediately(int fd, Registration &registration) {
        stop_watching(registration, unknown_file);
        apply_removal(fd, registration);
    }

    /// Disarms a reported registration until it is modified. It stays in the kernel for the rest
    /// of this wait, which may have more events for it.
    void disarm_one_shot(int fd, Registration &registration, bool was_reported_by_backend);

    /// Applies the removals that are due before a wait.
    void flush(bool has_armed_timers = false) {
        if (!deferred_removals_.empty() &&
            (!is_lazy() || should_flush_lazy_removals(has_armed_timers))) {
            flush_deferred_removals();
        }
    }

    /// Switches to RemovalPolicy::immediate, and applies the deferred changes and removals.
    Result<> stop_deferring();

    bool is_lazy() const { return policy_ == RemovalPolicy::on_next_event; }
    bool is_immediate() const { return policy_ == RemovalPolicy::immediate; }

    // Events.

    /// Returns the watched registration that `backend_event` belongs to, or null.
    Registration *match(const php_poll_event &backend_event) {
        Registration *registration = registrations_.find(backend_event.fd);
        const bool is_match = registration != nullptr &&
                              (registration->state == Registration::armed ||
                               registration->state == Registration::disarmed) &&
                              registration->generation == get_generation(backend_event);
        return is_match ? registration : nullptr;
    }

    /// As match(), but returns null unless Registration::is_reportable_in_place().
    const Registration *match_reportable(const php_poll_event &backend_event, bool is_handle) {
        const Registration *registration = registrations_.find(backend_event.fd);
        return registration != nullptr && registration->is_reportable_in_place(
                                              get_generation(backend_event), is_handle)
                   ? registration
                   : nullptr;
    }

    enum class Outcome : uint8_t {
        obsolete,  // the fd left the kernel after the poll
        cancelled, // the kernel will not repeat the event
        stale,     // the event comes from a stale registration, and will repeat
    };

    /// Handles an event of a removed, disarmed or stale registration.
    Outcome handle_unexpected_event(const php_poll_event &backend_event);

    // Replacing the kernel queue.

    StaleTracker &get_stale_tracker() { return stale_tracker_; }

    /// Whether advance_rebuild() has steps left.
    bool is_rebuilding() const { return gradual_rebuild_.is_running(); }

    /// Starts a GradualRebuild unless one is running. If that is not possible or costs more, or if
    /// a later step fails, requests a full rebuild from the StaleTracker.
    void start_rebuild(size_t stale_event_count);

    /// `count` is that of the latest poll. It sets a GradualRebuild's step size, and 0 cancels it.
    void record_stale_event_count(size_t count);

    [[gnu::noinline]] void advance_rebuild();

    /// Starts a full rebuild: marks the fds that were closed, then calls detach_backend().
    Result<> begin_full_rebuild();

    /// Discards the kernel queue without a system call, as a forked child must. Every armed
    /// registration becomes `pending_add`.
    [[gnu::noinline]] void detach_backend();

    /// In a forked child: a watched fd that the library now owns had been closed by the user.
    void mark_owned_fds_closed();

    /// Opens a kernel queue if there is none, and adds the `pending_add` registrations. After a
    /// failure, the next call continues where this one stopped.
    [[gnu::noinline]] Result<> register_pending();

private:
    /// The count of deferred changes that have failed. After the first, no change is deferred.
    enum class ChangeFailure : uint8_t { none, odd, even };

    /// Edge-triggered and one-shot kernel registrations have state that only a system call resets.
    /// A level-triggered one also serves a one-shot watcher.
    static bool can_keep_kernel_mask(const Registration &registration, Events events) {
        return registration.is_in_kernel() && (events & PHP_POLL_ET) == 0 &&
               registration.kernel_events == (events & fd_events);
    }

    static bool was_fd_closed(const Result<> &result);

    void start_watching(Registration &registration, RegistrationState state, Events events) {
        watched_count_ += registration.is_watched() ? 0U : 1U;
        registration.state = state;
        registration.events = static_cast<uint8_t>(events);
    }

    void stop_watching(Registration &registration, FileId file_id) {
        registration.state =
            registration.is_in_kernel() ? Registration::pending_removal : Registration::unused;
        registration.file_id = file_id;
        registration.is_handle = false;
        registration.needs_kernel_one_shot = false;
        registration.is_in_result = false;
        registration.has_unread_event = false;
        --watched_count_;
    }

    bool should_remove_immediately() {
        return is_immediate() || stale_tracker_.take_immediate_removal(watched_count_);
    }

    void defer_removal(int fd, Registration &registration) {
        if (!registration.is_queued) [[unlikely]] {
            queue_removal(fd, registration);
        }
    }

    bool are_most_fds_removed() const {
        return deferred_removals_.size() > 4 * (watched_count_ + 1);
    }

    /// A context that waits for nothing is probably finished, and should leave nothing registered.
    bool should_flush_lazy_removals(bool has_armed_timers) const {
        return are_most_fds_removed() || (watched_count_ == 0 && !has_armed_timers);
    }

    [[gnu::noinline, gnu::flatten]] Result<Registration *>
    add_new_registration(int fd, const Request &request);
    Result<> reuse_registration(int fd, Registration &registration, const Request &request);
    Result<> replace_registration(int fd, Registration &registration, const Request &request);
    Result<> call_add(int fd, Registration &registration, const Request &request);
    [[gnu::noinline, gnu::flatten]] Result<> call_add_or_modify(int fd, Registration &registration,
                                                                const Request &request);
    Result<> call_modify(int fd, Registration &registration, Request request);
    bool call_remove(int fd, Registration &registration);
    Interest make_interest(int fd, const Request &request);
    void record_interest(Registration &registration, const Interest &interest);
    bool defer_change(int fd, Registration &registration, const Request &request);
    [[gnu::noinline, gnu::flatten]] Result<int> apply_deferred_changes();
    bool disarm_in_kernel(int fd, Registration &registration);
    [[gnu::noinline]] void queue_removal(int fd, Registration &registration);
    void apply_removal(int fd, Registration &registration);
    [[gnu::noinline, gnu::flatten]] void flush_deferred_removals();
    Result<> mark_if_closed(int fd, Registration &registration);
    void request_full_rebuild();
    Result<> run_rebuild_step();
    Result<> copy_registration(int fd, Registration &registration);
    void finish_rebuild_phase();
    [[gnu::noinline]] void repeat_change(const Interest &interest);

    std::unique_ptr<Backend> backend_;
    GradualRebuild gradual_rebuild_;
    const Events supported_events_;
    const bool has_stale_registrations_;
    RemovalPolicy policy_;
    bool has_kernel_queue_ = false;
    ChangeFailure change_failure_ = ChangeFailure::none;
    FdMap<Registration> registrations_;
    size_t watched_count_ = 0;
    Vector<int> deferred_removals_; // the fds whose registrations have `is_queued`
    Vector<int> deferred_changes_;  // likewise for `is_change_queued`
    Instant next_eviction_time_ = 0;
    StaleTracker stale_tracker_;
    size_t stale_event_count_ = 0;
    const decltype(BackendCapabilities::create) create_backend_;
};

} // namespace php_poll
