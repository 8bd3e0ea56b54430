#include "lib/context/watcher_set.hpp"

namespace php_poll {

// A watcher whose fd was closed without being removed is replaced when that fd is added
// again, but only once the new registration has succeeded.

/// Fails with EXISTS if `fd` is watched. Otherwise returns the watcher to replace, or null.
/// `new_handle` is null for a raw fd.
Result<Watcher *> WatcherSet::check_fd_available(int fd, const Handle *new_handle,
                                                 bool is_recovering) {
    const Registration *registration = registrations.find(fd);
    if (registration == nullptr) [[likely]] {
        return nullptr;
    }
    return check_fd_closed(fd, *registration, new_handle, is_recovering);
}

Result<Watcher *> WatcherSet::check_fd_closed(int fd, const Registration &registration,
                                              const Handle *new_handle, bool is_recovering) {
    Watcher *existing_watcher = get_watcher(registration);
    Handle *existing_handle = existing_watcher != nullptr ? existing_watcher->handle : nullptr;
    if (existing_handle != nullptr &&
        (existing_handle == new_handle || existing_handle->owns_fd())) {
        return fail(PHP_POLL_ERR_EXISTS);
    }
    // The kernel gave `fd` to the library, so it had been closed. The exception is a context's
    // pollable fd, which the user can know and add, except during the recovery from a fork.
    const bool is_newly_opened = new_handle != nullptr && new_handle->owns_fd() &&
                                 (new_handle->kind != Handle::Kind::context || is_recovering);
    if (is_newly_opened || (existing_handle != nullptr && existing_handle->get_fd() != fd)) {
        return existing_watcher;
    }
    const Result<bool> is_same_file = registrations.is_same_file(fd, registration);
    PHP_POLL_TRY(is_same_file);
    if (*is_same_file) {
        return fail(PHP_POLL_ERR_EXISTS);
    }
    return existing_watcher;
}

void WatcherSet::take_registration(Registration &registration, void *data, bool is_handle,
                                   Watcher *replaced_watcher) {
    registration.data = data;
    registration.is_handle = is_handle;
    if (replaced_watcher != nullptr) [[unlikely]] {
        replaced_watcher->registration = nullptr;
        invalidate(*replaced_watcher);
    }
}

// Raw fds.

Result<> WatcherSet::add(int fd, Events events, void *data) {
    const Result<Watcher *> replaced_watcher = check_fd_available(fd, nullptr, false);
    PHP_POLL_TRY(replaced_watcher);
    const Result<Registration *> registration = registrations.add(fd, {events});
    PHP_POLL_TRY(registration);
    take_registration(**registration, data, false, *replaced_watcher);
    return {};
}

Result<> WatcherSet::modify(int fd, Registration &registration, Events events, void *data) {
    PHP_POLL_TRY(registrations.modify(fd, registration, {events}));
    registration.data = data;
    return {};
}

Result<> WatcherSet::set_events(int fd, Events events, void *data) {
    Result<Registration *> registration = find_raw_fd(fd);
    Result<Watcher *> replaced_watcher = nullptr;
    if (*registration == nullptr) {
        replaced_watcher = check_fd_available(fd, nullptr, false);
        PHP_POLL_TRY(replaced_watcher);
        registration = registrations.add(fd, {events});
    } else if (const Result<> modified = registrations.modify(fd, **registration, {events});
               !modified) {
        const bool was_reopened = has_error(modified, PHP_POLL_ERR_NOTFOUND);
        registration = was_reopened ? registrations.add(fd, {events}) : Failure(modified.error());
    }
    if (has_error(registration, PHP_POLL_ERR_NOSUPPORT)) [[unlikely]] {
        registration = user_space_sources.add_always_ready_fd(fd)
                           ? registrations.add_always_ready(fd, events)
                           : fail(PHP_POLL_ERR_NOMEM);
    }
    PHP_POLL_TRY(registration);
    take_registration(**registration, data, false, *replaced_watcher);
    return {};
}

// Handles.

Watcher *WatcherSet::find_watcher(const Context &context, Handle &handle) {
    if (handle.get_fixed_fd() < 0) [[unlikely]] {
        return handle.find_watcher(context);
    }
    if (Watcher *watcher = handle.find_first_watcher(context)) [[likely]] {
        return watcher;
    }
    const Registration *registration = registrations.find(handle.get_fixed_fd());
    Watcher *watcher = registration != nullptr ? get_watcher(*registration) : nullptr;
    return watcher != nullptr && watcher->handle == &handle ? watcher : nullptr;
}

/// The fd of a handle with its own event is watched for READ.
Request WatcherSet::make_request(const Handle &handle, Events events) const {
    return {handle.event != 0 ? PHP_POLL_READ : events, handle.file_id,
            handle.validated_backend == capabilities_.type};
}

/// Registers `watcher` without a system call if `handle` was removed recently.
bool WatcherSet::cancel_removal(const Handle &handle, Watcher &watcher, int fd) {
    Registration *registration = registrations.cancel_removal(
        fd, handle.file_id, make_request(handle, watcher.events).events);
    if (registration != nullptr) {
        watcher.fd = fd;
        watcher.registration = registration;
        take_registration(*registration, &watcher, true, nullptr);
    }
    return registration != nullptr;
}

Result<> WatcherSet::register_watcher(Handle &handle, Watcher &watcher, bool is_recovering) {
    const Result<int> fd = handle.get_fixed_fd() >= 0 ? handle.get_fixed_fd() : handle.get_fd();
    PHP_POLL_TRY(fd);
    if (cancel_removal(handle, watcher, *fd)) {
        return {};
    }
    const Result<Watcher *> replaced_watcher = check_fd_available(*fd, &handle, is_recovering);
    PHP_POLL_TRY(replaced_watcher);
    const Result<Registration *> registration =
        registrations.add(*fd, make_request(handle, watcher.events));
    PHP_POLL_TRY(registration);
    watcher.fd = *fd;
    watcher.registration = *registration;
    if (handle.file_id != unknown_file) {
        handle.validated_backend = static_cast<int8_t>(capabilities_.type);
    }
    if (handle.kind == Handle::Kind::process && handle.get_running_pid() != 0) [[unlikely]] {
        registrations.get_backend().watch_exit(*fd, handle.get_running_pid());
    }
    take_registration(**registration, &watcher, true, *replaced_watcher);
    return handle.kind == Handle::Kind::signal ? register_secondary_fd(watcher) : Result<>();
}

/// After a failure, neither fd of `watcher` is registered.
Result<> WatcherSet::register_secondary_fd(Watcher &watcher) {
    const int fd = watcher.handle->get_secondary_fd();
    const Result<Watcher *> replaced_watcher = check_fd_available(fd, watcher.handle, false);
    const Result<Registration *> registration = replaced_watcher
                                                    ? registrations.add(fd, {PHP_POLL_READ})
                                                    : Failure(replaced_watcher.error());
    if (!registration) {
        unregister_immediately(watcher);
        return Failure(registration.error());
    }
    watcher.secondary_fd = fd;
    take_registration(**registration, &watcher, true, *replaced_watcher);
    return {};
}

/// Re-arms both fds of `watcher`, or neither.
Result<> WatcherSet::rearm_both_fds(Watcher &watcher) {
    PHP_POLL_TRY(registrations.modify(watcher.fd, *watcher.registration, {PHP_POLL_READ}));
    const Result<> result = registrations.modify(
        watcher.secondary_fd, *registrations.find(watcher.secondary_fd), {PHP_POLL_READ});
    if (!result && watcher.state == WatcherState::disarmed) {
        registrations.disarm_one_shot(watcher.fd, *watcher.registration, false);
    }
    return result;
}

void WatcherSet::unregister_immediately(Watcher &watcher) {
    if (Registration *registration = std::exchange(watcher.registration, nullptr)) {
        registrations.remove_immediately(watcher.fd, *registration);
    }
    if (const int fd = std::exchange(watcher.secondary_fd, -1); fd >= 0) [[unlikely]] {
        registrations.remove_immediately(fd, *registrations.find(fd));
    }
}

Result<> WatcherSet::add(Context &context, Handle &handle, Events events, void *data) {
    // For a handle with a fixed fd, register_watcher() detects a duplicate by that fd.
    if (handle.get_fixed_fd() < 0 && handle.find_watcher(context) != nullptr) {
        return fail(PHP_POLL_ERR_EXISTS);
    }
    Watcher *watcher = handle.allocate_watcher(context, events, data);
    if (watcher == nullptr) {
        return fail(PHP_POLL_ERR_NOMEM);
    }
    if (const Result<> registered = register_watcher(handle, *watcher, false); !registered) {
        handle.free_watcher(*watcher);
        return registered;
    }
    handle.activate_watcher(*watcher);
    handle.retain();
    has_had_watchers_ = true;
    if (handle.owns_fd()) [[unlikely]] {
        attach_owned_fd(*watcher);
    }
    if (handle.is_marked_buffered()) [[unlikely]] {
        user_space_sources.add_buffered(*watcher);
    }
    return {};
}

bool WatcherSet::try_add_again(Context &context, Handle &handle, Events events, void *data) {
    const int fd = handle.get_fixed_fd();
    Registration *registration = handle.is_idle_fd_handle()
                                     ? registrations.cancel_removal(fd, handle.file_id, events)
                                     : nullptr;
    if (registration == nullptr) {
        return false;
    }
    Watcher &watcher = handle.activate_first_watcher({.context = &context,
                                                      .handle = &handle,
                                                      .registration = registration,
                                                      .data = data,
                                                      .events = events,
                                                      .reports_user_fd = true,
                                                      .state = WatcherState::armed,
                                                      .fd = fd});
    take_registration(*registration, &watcher, true, nullptr);
    return true;
}

Result<> WatcherSet::modify(Watcher &watcher, Events events, void *data,
                            bool was_in_latest_result) {
    Handle &handle = *watcher.handle;
    const bool was_reported = watcher.state == WatcherState::disarmed;
    if (watcher.state != WatcherState::finished) { // an exit is reported only once
        // Without lazy removal, a one-shot watcher that is re-armed before each next wait can stay
        // level-triggered in the kernel, and then needs no system call.
        const bool can_stay_armed = was_reported && was_in_latest_result &&
                                    !capabilities_.has_stale_registrations &&
                                    handle.file_id != unknown_file && (events & PHP_POLL_ET) == 0;
        const Events kernel_events = can_stay_armed ? events & ~Events{PHP_POLL_ONESHOT} : events;
        PHP_POLL_TRY(watcher.secondary_fd >= 0
                         ? rearm_both_fds(watcher)
                         : registrations.modify(watcher.fd, *watcher.registration,
                                                make_request(handle, kernel_events)));
        watcher.state = WatcherState::armed;
    }
    watcher.events = events;
    watcher.data = data;
    if (handle.is_marked_buffered()) [[unlikely]] {
        user_space_sources.add_buffered(watcher);
    }
    return {};
}

void WatcherSet::attach_owned_fd(Watcher &watcher) {
    Handle &handle = *watcher.handle;
    owned_fd_watchers_.push_back(watcher);
    signal_watcher_count_ += handle.kind == Handle::Kind::signal ? 1U : 0U;
    handle.on_watcher_count_changed(1);
    if (handle.kind == Handle::Kind::notify) {
        user_space_sources.add_notify(watcher);
    }
}

void WatcherSet::detach_source(Watcher &watcher) {
    Handle &handle = *watcher.handle;
    user_space_sources.remove(watcher);
    if (handle.owns_fd()) {
        decltype(owned_fd_watchers_)::remove(watcher);
        signal_watcher_count_ -= handle.kind == Handle::Kind::signal ? 1U : 0U;
        if (watcher.state == WatcherState::finished) {
            --finished_count_;
        } else {
            handle.on_watcher_count_changed(-1);
        }
    }
}

void WatcherSet::detach(Handle &handle, Watcher &watcher, WatcherState state) {
    // The user closes an invalidated fd next, and an owned fd is closed with its handle.
    if (state != WatcherState::invalidated && !handle.owns_fd()) [[likely]] {
        registrations.remove(watcher.fd, *watcher.registration, handle.file_id);
    } else {
        unregister_immediately(watcher);
    }
    if (handle.owns_fd() || watcher.is_user_space_source) [[unlikely]] {
        detach_source(watcher); // the handle may close its fd
    }
    handle.deactivate_watcher(watcher, state);
}

void WatcherSet::finish(Watcher &watcher) {
    registrations.remove_immediately(watcher.fd, *std::exchange(watcher.registration, nullptr));
    watcher.state = WatcherState::finished;
    decltype(owned_fd_watchers_)::remove(watcher);
    finished_watchers_.push_back(watcher);
    ++finished_count_;
    watcher.handle->on_watcher_count_changed(-1);
}

Result<> WatcherSet::update_fd(Watcher &watcher) {
    const int previous_fd = watcher.fd;
    Registration &previous_registration = *watcher.registration;
    if (watcher.handle->get_fd() != previous_fd) {
        PHP_POLL_TRY(register_watcher(*watcher.handle, watcher, false));
        registrations.remove_immediately(previous_fd, previous_registration);
    }
    return {};
}

void WatcherSet::remove(Handle &handle, Watcher &watcher) {
    detach(handle, watcher, WatcherState::unused);
    release_watcher(handle, watcher);
}

void WatcherSet::invalidate(Watcher &watcher) {
    detach(*watcher.handle, watcher, WatcherState::invalidated);
    removals.push(watcher);
}

void WatcherSet::clear() {
    if (!has_had_watchers_) {
        return;
    }
    // The kernel queue is about to be closed, so its fds need not be removed individually.
    registrations.detach_backend();
    removals.on_invalidated = removals.on_removed = {};
    while (!owned_fd_watchers_.empty()) {
        invalidate(owned_fd_watchers_.front());
    }
    for_each_finished([this](Watcher &watcher) { invalidate(watcher); });
    registrations.for_each([this](int /*fd*/, const Registration &registration) {
        if (Watcher *watcher = get_watcher(registration)) {
            invalidate(*watcher);
        }
    });
    removals.clear();
}

void WatcherSet::prepare_signal_handles() {
    for (const Watcher &watcher : owned_fd_watchers_) {
        watcher.handle->prepare_wait();
    }
}

// Fork.

void WatcherSet::unregister_owned_fds() {
    for (Watcher &watcher : owned_fd_watchers_) {
        unregister_immediately(watcher);
    }
}

Result<> WatcherSet::reopen_owned_fds() {
    for (Watcher &watcher : owned_fd_watchers_) {
        if (watcher.registration != nullptr) {
            continue;
        }
        PHP_POLL_TRY(register_watcher(*watcher.handle, watcher, true));
        if (watcher.state == WatcherState::disarmed) {
            registrations.disarm_one_shot(watcher.fd, *watcher.registration, false);
            disarm_secondary_fd(registrations, watcher);
        }
    }
    return {};
}

} // namespace php_poll
