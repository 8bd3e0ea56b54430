// What a context watches: raw fds, which have only a Registration, and handles, which also have a
// Watcher. Arguments are already validated. Only remove() and clear() release handles;
// the other functions leave that to RemovalQueue::release_discarded().
#pragma once

#include "lib/context/removal_queue.hpp"
#include "lib/context/user_space_sources.hpp"

namespace php_poll {

/// Returns null for a raw fd.
inline Watcher *get_watcher(const Registration &registration) {
    return registration.is_handle ? static_cast<Watcher *>(registration.data) : nullptr;
}

/// Call this after disarming the first fd of `watcher`.
inline void disarm_secondary_fd(RegistrationTable &table, const Watcher &watcher) {
    if (watcher.secondary_fd >= 0) {
        table.disarm_one_shot(watcher.secondary_fd, *table.find(watcher.secondary_fd), false);
    }
}

class WatcherSet : NonCopyable {
public:
    WatcherSet(const BackendCapabilities &capabilities, std::unique_ptr<Backend> backend)
        : registrations(capabilities, std::move(backend)), capabilities_(capabilities) {}

    // Raw fds.

    /// Returns null if `fd` is not watched, or is watched through a handle.
    Registration *find_raw_fd(int fd) {
        Registration *registration = registrations.find(fd);
        return registration != nullptr && !registration->is_handle ? registration : nullptr;
    }

    Result<> add(int fd, Events events, void *data);
    Result<> modify(int fd, Registration &registration, Events events, void *data);

    /// Implements php_poll_set_events() for a non-zero mask.
    Result<> set_events(int fd, Events events, void *data);

    // Handles.

    Watcher *find_watcher(const Context &context, Handle &handle);
    Result<> add(Context &context, Handle &handle, Events events, void *data);
    bool try_add_again(Context &context, Handle &handle, Events events, void *data);

    /// `was_in_latest_result`: the latest wait reported `watcher`, and the context is not embedded.
    Result<> modify(Watcher &watcher, Events events, void *data, bool was_in_latest_result);

    void remove(Handle &handle, Watcher &watcher);

    /// Moves `watcher` to `removals`, and removes its fd from the kernel at once.
    [[gnu::noinline, gnu::flatten]] void invalidate(Watcher &watcher);

    /// Unregisters a process watcher that has reported the exit, so that its handle can close its
    /// fd.
    void finish(Watcher &watcher);

    /// Moves `watcher` to the fd that its handle has now. After a failure it keeps the previous fd.
    Result<> update_fd(Watcher &watcher);

    /// Calls `visit(watcher)` for each finished watcher. `visit` may add and remove any watcher.
    void for_each_finished(auto visit) {
        decltype(finished_watchers_) unvisited;
        while (!finished_watchers_.empty()) {
            unvisited.push_back(finished_watchers_.pop_front());
        }
        while (!unvisited.empty()) {
            finished_watchers_.push_back(unvisited.pop_front());
            visit(finished_watchers_.back());
        }
    }

    /// Releases every handle, for a context that is being destroyed.
    void clear();

    /// A signal watcher has two registrations, and a finished process watcher has none.
    size_t get_watcher_count() const {
        return registrations.get_watched_count() - signal_watcher_count_ + finished_count_;
    }

    bool has_signal_watchers() const { return signal_watcher_count_ != 0; }
    void prepare_signal_handles();

    // Fork. The fork handler has closed the fds that handles own.

    void unregister_owned_fds();

    /// After a failure, the next call continues where this one stopped.
    Result<> reopen_owned_fds();

    RegistrationTable registrations;
    UserSpaceSources user_space_sources;
    RemovalQueue removals;

private:
    Request make_request(const Handle &handle, Events events) const;
    Result<Watcher *> check_fd_available(int fd, const Handle *new_handle, bool is_recovering);
    [[gnu::noinline]] Result<Watcher *> check_fd_closed(int fd, const Registration &registration,
                                                        const Handle *new_handle,
                                                        bool is_recovering);
    void take_registration(Registration &registration, void *data, bool is_handle,
                           Watcher *replaced_watcher);
    bool cancel_removal(const Handle &handle, Watcher &watcher, int fd);
    [[gnu::noinline, gnu::flatten]] Result<> register_watcher(Handle &handle, Watcher &watcher,
                                                              bool is_recovering);
    [[gnu::noinline]] Result<> register_secondary_fd(Watcher &watcher);
    [[gnu::noinline]] Result<> rearm_both_fds(Watcher &watcher);
    void unregister_immediately(Watcher &watcher);
    [[gnu::noinline]] void attach_owned_fd(Watcher &watcher);
    [[gnu::noinline]] void detach_source(Watcher &watcher);
    void detach(Handle &handle, Watcher &watcher, WatcherState state);

    const BackendCapabilities &capabilities_;
    IntrusiveList<Watcher, InContext> owned_fd_watchers_; // Handle::owns_fd(), and not finished
    IntrusiveList<Watcher, InContext> finished_watchers_;
    size_t finished_count_ = 0;
    size_t signal_watcher_count_ = 0;
    bool has_had_watchers_ = false;
};

} // namespace php_poll
