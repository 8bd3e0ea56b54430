#pragma once

#include "lib/handles/watcher.hpp"
#include "lib/platform/system.hpp"

#include <atomic>

/// A reference-counted source of events, and the watchers that contexts have on it. This base class
/// is the fd handle; the other kinds override what differs.
struct php_poll_handle : php_poll::Allocated {
    using Events = php_poll::Events;
    using Watcher = php_poll::Watcher;

    /// Who owns the handle's fd.
    enum class Kind : uint8_t {
        stable_fd,   // the user, who invalidates the handle before closing the fd
        unstable_fd, // the user, who may close or replace the fd at any time
        context,     // from here on the library, which opens the fd again after a fork
        notify,
        signal,
        process,
    };

    php_poll_handle(Kind handle_kind, Events own_event, int fixed_fd = -1);
    virtual ~php_poll_handle() = default;

    const uint64_t file_id; // a FileId; 0 unless `kind` is `stable_fd`
    const Events event;     // NOTIFY, SIGNAL or PROCESS; 0 if it reports the events of its fd
    const Kind kind;
    int8_t validated_backend = PHP_POLL_BACKEND_AUTO; // the latest type to accept `file_id`

    bool owns_fd() const { return kind >= Kind::context; }

    /// Returns the fd given to the constructor, or -1 if get_fd() must be called.
    int get_fixed_fd() const { return fixed_fd_; }

    /// Returns the fd to watch, and opens it if necessary.
    virtual php_poll::Result<int> get_fd() { return fixed_fd_; }

    /// Returns a second fd whose readiness also causes read_events(), or -1. Valid after get_fd().
    virtual int get_secondary_fd() const { return -1; }

    virtual bool is_valid() { return !is_invalidated_; }
    bool is_invalidated() const { return is_invalidated_; }
    void mark_invalidated() { is_invalidated_ = true; }

    /// For a handle with an `event`: consumes the readiness `revents` of its fd, and returns the
    /// events to report, or 0.
    virtual Events read_events(Events revents);

    /// For a process handle: its pid while the process may be running, and otherwise 0.
    virtual int get_running_pid() const { return 0; }

    /// Implements php_poll_notify_clear().
    virtual void clear() {}

    /// Called with 1 or -1 when a handle that owns its fd gains or loses an unfinished watcher.
    virtual void on_watcher_count_changed(int /*change*/) {}

    /// Called on signal handles before each wait, if system::is_signal_source_inexact.
    virtual void prepare_wait() {}

    // Input that the user has buffered above the fd.

    bool is_marked_buffered() const { return is_buffered_; }
    void mark_buffered(bool is_buffered) { is_buffered_ = is_buffered; }

    void set_buffer_check(bool (*check)(void *arg), void *arg) {
        buffer_check_ = check;
        buffer_check_arg_ = arg;
    }

    /// Clears the mark if the buffer check finds no input.
    bool has_buffered_input() {
        is_buffered_ =
            is_buffered_ && (buffer_check_ == nullptr || buffer_check_(buffer_check_arg_));
        return is_buffered_;
    }

    // References.

    void retain() { add_references(1); }

    void release() {
        if (add_references(-1) == 0) [[unlikely]] {
            delete this;
        }
    }

    // Watchers. Lookups find a watcher from activate_watcher() until deactivate_watcher().

    /// Returns an `unused` watcher, or null if memory is exhausted.
    Watcher *allocate_watcher(php_poll::Context &context, Events events, void *data) {
        return call_locked([&] {
            Watcher *watcher = first_watcher_.context == nullptr ? &first_watcher_ : new Watcher;
            if (watcher != nullptr) {
                static_cast<php_poll::WatcherData &>(*watcher) = {.context = &context,
                                                                  .handle = this,
                                                                  .data = data,
                                                                  .events = events,
                                                                  .reports_user_fd =
                                                                      event == 0 && !owns_fd()};
            }
            return watcher;
        });
    }

    void activate_watcher(Watcher &watcher) {
        watcher.state = php_poll::WatcherState::armed;
        if (&watcher != &first_watcher_) [[unlikely]] {
            call_locked([&] { other_watchers_.push_back(watcher); });
        }
    }

    /// Whether this handle reports the events of a valid, stable fd, has no buffered input, and can
    /// take activate_first_watcher().
    bool is_idle_fd_handle() const {
        return kind == Kind::stable_fd && event == 0 && !is_invalidated_ && !is_buffered_ &&
               first_watcher_.context == nullptr;
    }

    /// Allocates and activates a watcher, and retains the handle for it.
    Watcher &activate_first_watcher(const php_poll::WatcherData &watcher_data) {
        static_cast<php_poll::WatcherData &>(first_watcher_) = watcher_data;
        retain();
        return first_watcher_;
    }

    void deactivate_watcher(Watcher &watcher, php_poll::WatcherState state) {
        watcher.state = state;
        if (&watcher != &first_watcher_) [[unlikely]] {
            call_locked([&] { WatcherList::remove(watcher); });
        }
    }

    void free_watcher(Watcher &watcher) {
        if (&watcher == &first_watcher_) [[likely]] {
            call_locked([&] { watcher.context = nullptr; });
        } else {
            delete &watcher;
        }
    }

    /// Takes time in proportion to the number of contexts that watch the handle.
    [[gnu::noinline]] Watcher *find_watcher(const php_poll::Context &context);

    /// The fast path of find_watcher(), without the lock. Null does not prove absence.
    Watcher *find_first_watcher(const php_poll::Context &context) {
        return first_watcher_.context == &context && first_watcher_.is_active() ? &first_watcher_
                                                                                : nullptr;
    }

    /// Returns an active watcher, or null. No other thread may be using the handle.
    Watcher *find_any_watcher() {
        if (first_watcher_.is_active()) {
            return &first_watcher_;
        }
        return other_watchers_.empty() ? nullptr : &other_watchers_.front();
    }

    /// Calls `visit(watcher)` for each active watcher. No other thread may be using the handle.
    template <typename Visit>
    void for_each_watcher(Visit visit) {
        if (first_watcher_.is_active()) {
            visit(first_watcher_);
        }
        for (Watcher &watcher : other_watchers_) {
            visit(watcher);
        }
    }

private:
    using WatcherList = php_poll::IntrusiveList<Watcher, php_poll::InHandle>;

    bool is_shared_by_threads() const { return kind == Kind::notify; }

    template <typename Action>
    auto call_locked(Action action) -> decltype(action()) {
        if (is_shared_by_threads()) [[unlikely]] {
            const php_poll::system::ProcessLock lock;
            return action();
        }
        return action();
    }

    int32_t add_references(int32_t change) {
        if (is_shared_by_threads()) [[unlikely]] {
            return reference_count_.fetch_add(change, std::memory_order_acq_rel) + change;
        }
        const int32_t count = reference_count_.load(std::memory_order_relaxed) + change;
        reference_count_.store(count, std::memory_order_relaxed);
        return count;
    }

    bool is_invalidated_ = false;
    bool is_buffered_ = false;
    const int fixed_fd_;
    std::atomic<int32_t> reference_count_{1};
    Watcher first_watcher_; // most handles have one watcher, which then needs no allocation
    WatcherList other_watchers_;
    bool (*buffer_check_)(void *arg) = nullptr;
    void *buffer_check_arg_ = nullptr;
};

namespace php_poll {

/// For C constructors: returns `handle` with its fd open, or releases it and returns null with
/// `errno` set. `handle` may be null.
Handle *open_or_release(Handle *handle);

} // namespace php_poll
