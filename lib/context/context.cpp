#include "lib/context/context.hpp"

#include "lib/context/handle_operations.hpp"

using namespace php_poll;

// Lifecycle.

Context *Context::create(const BackendCapabilities &capabilities, uint32_t flags) {
    std::unique_ptr<Backend> backend(capabilities.create(flags));
    return backend != nullptr ? new Context(capabilities, std::move(backend)) : nullptr;
}

php_poll_ctx::php_poll_ctx(const BackendCapabilities &backend_capabilities,
                           std::unique_ptr<Backend> backend)
    : capabilities(backend_capabilities), watchers_(backend_capabilities, std::move(backend)) {}

void Context::destroy() {
    if (watchers_.removals.request_destroy()) {
        delete this;
    }
}

php_poll_ctx::~php_poll_ctx() {
    lifecycle_.set_state(ContextState::destroying);
    if (embedding_.handle != nullptr) {
        invalidate_handle(*embedding_.handle);
        embedding_.handle->release();
    }
    watchers_.clear();
}

Result<> Context::init() {
    if (!is_initialized()) {
        lifecycle_.record_fork_generation();
        PHP_POLL_TRY(watchers_.registrations.register_pending());
        lifecycle_.set_state(ContextState::ready);
    }
    return {};
}

/// Each step continues where a failure stopped it, so the next call can retry.
Result<> Context::recover() {
    if (!is_initialized() || lifecycle_.is_in_callback()) {
        return fail(PHP_POLL_ERR_INVALID);
    }
    if (lifecycle_.has_forked()) {
        reset_after_fork();
    }
    if (lifecycle_.get_state() == ContextState::forked) {
        watchers_.registrations.mark_owned_fds_closed(); // other contexts may have opened more
    }
    // The user's fds come first, so that a closed one is not confused with a newly opened fd.
    PHP_POLL_TRY(watchers_.registrations.register_pending());
    PHP_POLL_TRY(watchers_.reopen_owned_fds());
    if (embedding_.is_enabled()) {
        PHP_POLL_TRY(embedding_.get_pollable_fd(get_backend()));
    }
    lifecycle_.set_state(ContextState::ready);
    finish_change();
    return {};
}

/// The fork handler has closed every fd that the library owned. Makes no system call.
void Context::reset_after_fork() {
    lifecycle_.record_fork_generation();
    lifecycle_.set_state(ContextState::forked);
    watchers_.registrations.detach_backend();
    watchers_.unregister_owned_fds();
    wait_state_.unread_events.clear();
    embedding_.reset_after_fork();
}

Result<> Context::rebuild_backend() {
    PHP_POLL_TRY(watchers_.registrations.begin_full_rebuild());
    wait_state_.unread_events.clear(); // the new kernel queue reports them again
    lifecycle_.set_state(ContextState::rebuilding);
    return recover();
}

// Validation. Each validate_events() also brings the context to the state `ready`.

/// False for the common case, in which validate_events() for an fd would succeed and do nothing.
bool Context::needs_validation(Events events) const {
    constexpr Events always_supported = (fd_events | PHP_POLL_ONESHOT) & ~Events{PHP_POLL_PRI};
    return (events & ~always_supported) != 0 || !lifecycle_.is_ready();
}

Result<> Context::validate_events(Events events) {
    if (((events & PHP_POLL_ET) != 0 && !capabilities.has_edge_triggering) ||
        ((events & PHP_POLL_PRI) != 0 && !capabilities.has_priority)) {
        return fail(is_initialized() ? PHP_POLL_ERR_NOSUPPORT : PHP_POLL_ERR_INVALID);
    }
    return ensure_ready();
}

Result<> Context::validate_events(int fd, Events events) {
    return fd >= 0 ? validate_events(events) : fail(PHP_POLL_ERR_INVALID);
}

Result<> Context::validate_events(const Handle &handle, Events events) {
    constexpr Events non_fd_events =
        PHP_POLL_TIMER | PHP_POLL_NOTIFY | PHP_POLL_SIGNAL | PHP_POLL_PROCESS;
    if (handle.event == 0) {
        return (events & non_fd_events) == 0 ? validate_events(events) : fail(PHP_POLL_ERR_INVALID);
    }
    if ((events & ~Events{PHP_POLL_ONESHOT}) != handle.event) {
        return fail(PHP_POLL_ERR_INVALID);
    }
    const bool needs_source =
        handle.kind == Handle::Kind::signal || handle.kind == Handle::Kind::process;
    return needs_source && !capabilities.has_sources ? fail(PHP_POLL_ERR_NOSUPPORT)
                                                     : ensure_ready();
}

Failure Context::fail_not_found() const {
    return fail(is_initialized() ? PHP_POLL_ERR_NOTFOUND : PHP_POLL_ERR_INVALID);
}

/// Ends a change that may have made a user-space source ready or invalidated a watcher. The context
/// is consistent here, so the `cleanup` of a released handle may call the library.
void Context::finish_change() {
    if (embedding_.is_enabled()) [[unlikely]] {
        advance_wakeup();
    }
    if (watchers_.removals.has_discarded()) [[unlikely]] {
        watchers_.removals.release_discarded();
    }
}

// Raw fds.

Result<> Context::add(int fd, Events events, void *data) {
    if (fd < 0 || needs_validation(events)) [[unlikely]] {
        PHP_POLL_TRY(validate_events(fd, events));
    }
    PHP_POLL_TRY(watchers_.add(fd, events & (fd_events | modes), data));
    finish_change();
    return {};
}

Result<> Context::modify(int fd, Events events, void *data) {
    if (fd < 0 || needs_validation(events)) [[unlikely]] {
        PHP_POLL_TRY(validate_events(fd, events));
    }
    Registration *registration = watchers_.find_raw_fd(fd);
    if (registration == nullptr) {
        return fail_not_found();
    }
    return watchers_.modify(fd, *registration, events & (fd_events | modes), data);
}

Result<> Context::remove(int fd) {
    Registration *registration = watchers_.find_raw_fd(fd);
    if (registration == nullptr) {
        return fd >= 0 ? fail_not_found() : fail(PHP_POLL_ERR_INVALID);
    }
    watchers_.registrations.remove(fd, *registration, unknown_file);
    return {};
}

Result<> Context::set_events(int fd, Events events, void *data) {
    if (events == 0) {
        const Result<> removed = remove(fd);
        if (!has_error(removed, PHP_POLL_ERR_NOTFOUND)) {
            return removed;
        }
        return watchers_.registrations.find(fd) == nullptr ? Result<>() : fail(PHP_POLL_ERR_EXISTS);
    }
    if (fd < 0 || needs_validation(events)) [[unlikely]] {
        PHP_POLL_TRY(validate_events(fd, events));
    }
    PHP_POLL_TRY(watchers_.set_events(fd, events & (fd_events | modes), data));
    finish_change();
    return {};
}

// Handles.

Result<> Context::add(Handle &handle, Events events, void *data) {
    if (handle.event != 0 || needs_validation(events)) [[unlikely]] {
        PHP_POLL_TRY(validate_events(handle, events));
    }
    if (handle.get_fixed_fd() >= 0 ? handle.is_invalidated()
                                   : !handle.is_valid() || &handle == embedding_.handle) {
        return fail(PHP_POLL_ERR_INVALID);
    }
    PHP_POLL_TRY(watchers_.add(*this, handle, events & (fd_events | modes | handle.event), data));
    finish_change();
    return {};
}

/// The fast path of add(). Returns false, and changes nothing, unless `handle` is an fd handle
/// whose removal is still pending.
bool Context::try_add_again(Handle &handle, Events events, void *data) {
    return !needs_validation(events) && watchers_.try_add_again(*this, handle, events, data);
}

Result<> Context::modify(Handle &handle, Events events, void *data) {
    if (handle.event != 0 || needs_validation(events)) [[unlikely]] {
        PHP_POLL_TRY(validate_events(handle, events));
    }
    Watcher *watcher = watchers_.find_watcher(*this, handle);
    if (watcher == nullptr) {
        return fail_not_found();
    }
    const bool was_in_latest_result =
        watcher->last_wait_id == wait_state_.last_wait_id && !embedding_.is_enabled();
    PHP_POLL_TRY(watchers_.modify(*watcher, events & (fd_events | modes | handle.event), data,
                                  was_in_latest_result));
    finish_change();
    return {};
}

Result<> Context::remove(Handle &handle) {
    Watcher *watcher = watchers_.find_watcher(*this, handle);
    if (watcher == nullptr) {
        return fail_not_found();
    }
    watchers_.remove(handle, *watcher);
    return {};
}

void Context::invalidate(Watcher &watcher) {
    watchers_.invalidate(watcher);
    finish_change();
}

void Context::report_buffered_input(Watcher &watcher) {
    watchers_.user_space_sources.add_buffered(watcher);
    // Not advance_wakeup(), whose buffer check could run before the host has filled its buffer.
    if (lifecycle_.is_ready() && embedding_.needs_earlier_wakeup(0)) {
        std::ignore = embedding_.arm_wakeup(get_backend(), 0); // the next wait reports a failure
    }
}

Result<> Context::visit_all(void (*visit)(const php_poll_watcher_info *info, void *arg),
                            void *arg) {
    PHP_POLL_TRY(ensure_ready());
    watchers_.registrations.for_each([&](int fd, const Registration &registration) {
        php_poll_watcher_info info{};
        info.fd = fd;
        info.events = registration.events;
        info.data = registration.data;
        info.is_armed = !registration.is_disarmed();
        if (const Watcher *watcher = get_watcher(registration)) {
            if (fd == watcher->secondary_fd) {
                return;
            }
            info.fd = watcher->handle->owns_fd() ? -1 : fd;
            info.events = watcher->events;
            info.data = watcher->data;
            info.handle = watcher->handle;
        }
        visit(&info, arg);
    });
    watchers_.for_each_finished([&](const Watcher &watcher) {
        php_poll_watcher_info info{};
        info.fd = -1;
        info.events = watcher.events;
        info.data = watcher.data;
        info.handle = watcher.handle;
        visit(&info, arg);
    });
    timers.for_each([&](const php_poll_watcher_info &info) { visit(&info, arg); });
    return {};
}

// Waiting.

[[gnu::flatten]] int Context::wait(std::span<php_poll_event> entries, Duration timeout) {
    return run_wait<false>(entries, timeout);
}

[[gnu::flatten]] int Context::wait_for_next_event(php_poll_event &event, Duration timeout) {
    return run_wait<true>({&event, 1}, timeout);
}

/// Each later step is a tail call, so that the first needs no stack frame.
int Context::get_next_event(php_poll_event &event, Duration timeout) {
    if (!lifecycle_.is_ready() || !watchers_.removals.empty() || embedding_.is_enabled())
        [[unlikely]] {
        return wait_for_next_event(event, timeout);
    }
    return try_take_raw_fd_event(event) ? 1 : take_event_or_wait(event, timeout);
}

[[gnu::flatten]] int Context::take_event_or_wait(php_poll_event &event, Duration timeout) {
    const bool is_taken = wait_state_.unread_events.timer_quota != 0 ? try_take_timer_event(event)
                                                                     : try_take_fd_event(event);
    return is_taken ? 1 : wait_for_next_event(event, timeout);
}

/// Leaves one-shot fds to try_take_fd_event().
bool Context::try_take_raw_fd_event(php_poll_event &event) {
    UnreadEvents &unread = wait_state_.unread_events;
    if (!unread.is_backend_event_next()) {
        return false;
    }
    const php_poll_event &backend_event = unread.get_backend_event();
    const Registration *registration =
        watchers_.registrations.match_reportable(backend_event, /*is_handle=*/false);
    if (registration == nullptr || !registration->has_unread_event) [[unlikely]] {
        return false;
    }
    unread.pop_backend_event();
    ++wait_state_.last_wait_id;
    event = {backend_event.fd, registration->events, backend_event.revents, registration->data};
    return true;
}

bool Context::try_take_timer_event(php_poll_event &event) {
    if (!timers.try_collect_one(event)) {
        return false;
    }
    --wait_state_.unread_events.timer_quota;
    ++wait_state_.last_wait_id;
    return true;
}

bool Context::try_take_fd_event(php_poll_event &event) {
    UnreadEvents &unread = wait_state_.unread_events;
    if (!unread.is_backend_event_next()) {
        return false;
    }
    const php_poll_event &backend_event = unread.get_backend_event();
    RegistrationTable &table = watchers_.registrations;
    Registration *registration = table.match(backend_event);
    if (registration == nullptr || !registration->has_unread_event ||
        registration->state != Registration::armed || registration->is_change_queued) {
        return false;
    }
    Watcher *watcher = get_watcher(*registration);
    if (watcher != nullptr && watcher->handle->event != 0) {
        return false;
    }
    unread.pop_backend_event();
    EventBuffer buffer({&event, 1}, ++wait_state_.last_wait_id);
    if (watcher != nullptr) {
        buffer.add_watcher(table, *watcher, backend_event.revents, true);
    } else {
        buffer.add_fd(table, backend_event.fd, *registration, backend_event.revents);
    }
    return true;
}

template <bool reads_ahead>
int Context::run_wait(std::span<php_poll_event> entries, Duration timeout) {
    if (watchers_.removals.needs_dispatch() && !dispatch_removal_callbacks()) [[unlikely]] {
        return -1;
    }
    if (!lifecycle_.is_ready()) [[unlikely]] {
        if (const Result<> recovered = recover(); !recovered) {
            last_error = recovered.error();
            return -1;
        }
    }
    WaitOperation operation(lifecycle_, watchers_, timers, wait_state_, entries, timeout,
                            reads_ahead);
    Result<> result;
    if (!reads_ahead || !operation.take_unread_event()) {
        result = operation.run();
        if (should_recover(operation, result)) [[unlikely]] {
            result = recover_and_resume(operation);
        }
        if constexpr (reads_ahead) {
            operation.record_unread_sources();
        }
    }
    if (embedding_.is_enabled()) [[unlikely]] {
        watchers_.registrations.flush(); // or disarmed watchers would wake the outer loop
        const Result<> updated = update_wakeup();
        result = result ? updated : result;
    }
    // Collected events are gone from their sources, so they take priority. The error will recur.
    if (!result && operation.get_event_count() == 0) [[unlikely]] {
        last_error = result.error();
        return -1;
    }
    return static_cast<int>(operation.get_event_count());
}

/// Returns false if the wait must fail. The context may have been freed then.
bool Context::dispatch_removal_callbacks() {
    if (lifecycle_.is_in_callback()) {
        return true; // recover() fails next
    }
    switch (watchers_.removals.dispatch_callbacks()) {
    case RemovalQueue::DispatchResult::destroy_requested:
        destroy();
        return false;
    case RemovalQueue::DispatchResult::aborted:
        last_error = {PHP_POLL_ERR_INTERRUPTED};
        return false;
    default:
        return true;
    }
}

/// A fork() during the wait closes the backend's fd, so it also explains a failure.
bool Context::should_recover(WaitOperation &operation, const Result<> &result) {
    return operation.needs_recovery() &&
           (result || (has_forked() && !has_error(result, PHP_POLL_ERR_INTERRUPTED)));
}

Result<> Context::recover_and_resume(WaitOperation &operation) {
    Result<> result;
    do {
        // After a fork, the stale registrations are in the parent's kernel queue.
        PHP_POLL_TRY(lifecycle_.is_ready() ? rebuild_backend() : recover());
        result = operation.get_event_count() == 0 ? operation.run() : Result<>();
    } while (should_recover(operation, result));
    return result;
}

// Embedding.

Result<int> Context::get_pollable_fd() {
    PHP_POLL_TRY(ensure_ready());
    const Result<int> fd = embedding_.get_pollable_fd(get_backend());
    PHP_POLL_TRY(fd);
    if (!embedding_.is_enabled()) {
        PHP_POLL_TRY(enable_embedding());
    }
    PHP_POLL_TRY(update_wakeup());
    return fd;
}

Result<> Context::enable_embedding() {
    PHP_POLL_TRY(watchers_.registrations.stop_deferring());
    // A stale or untracked registration would wake the outer loop, and might be that loop's own fd.
    if (watchers_.registrations.get_stale_tracker().may_have_any_unknown()) {
        PHP_POLL_TRY(rebuild_backend());
    }
    watchers_.user_space_sources.stop_polling_notify_handles();
    embedding_.enable();
    return {};
}

Result<Handle *> Context::get_pollable_handle() {
    PHP_POLL_TRY(get_pollable_fd());
    if (embedding_.handle == nullptr || embedding_.handle->is_invalidated()) {
        Handle *handle = create_context_handle(*this);
        if (handle == nullptr) {
            return fail(PHP_POLL_ERR_NOMEM);
        }
        if (Handle *invalidated_handle = std::exchange(embedding_.handle, handle)) {
            invalidated_handle->release();
        }
    }
    embedding_.handle->retain();
    return embedding_.handle;
}

Instant Context::get_next_work_time() {
    const bool has_work =
        !watchers_.removals.empty() || (is_initialized() && !lifecycle_.is_ready()) ||
        wait_state_.unread_events.has_backend_events() ||
        (embedding_.is_enabled() && watchers_.registrations.has_deferred_changes()) ||
        watchers_.user_space_sources.has_ready_source(watchers_.registrations);
    return has_work ? 0 : timers.get_next_deadline();
}

void Context::advance_wakeup() {
    if (lifecycle_.is_ready() && embedding_.needs_earlier_wakeup(get_next_work_time())) {
        std::ignore = update_wakeup(); // the next wait reports a failure
    }
}

Result<> Context::update_wakeup() {
    // A forked child has no wakeup timer until it has recovered.
    return lifecycle_.has_forked() ? Result<>()
                                   : embedding_.arm_wakeup(get_backend(), get_next_work_time());
}
