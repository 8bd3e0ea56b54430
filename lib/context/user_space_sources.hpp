// Sources whose readiness each wait checks without the kernel: notify handles, handles with
// buffered input, and files that the backend cannot watch.
#pragma once

#include "lib/context/event_buffer.hpp"

namespace php_poll {

class UserSpaceSources : NonCopyable {
public:
    bool empty() const { return size() == 0; }
    size_t size() const { return watcher_count_ + always_ready_fds_.size(); }

    /// For the watcher of a handle with buffered input. It leaves the list once it is not ready.
    void add_buffered(Watcher &watcher);

    /// For the watcher of a notify handle.
    void add_notify(Watcher &watcher);

    /// Undoes add_buffered() or add_notify().
    void remove(Watcher &watcher);

    /// Lists `fd` for as long as its registration is `always_ready`. Returns false if memory is
    /// exhausted.
    bool add_always_ready_fd(int fd);

    /// For an embedded context: every notify handle, present or future, uses its wakeup fd.
    void stop_polling_notify_handles();

    /// Adds at most `max_count` ready sources to `buffer`, in rotation.
    [[gnu::noinline, gnu::flatten]] void collect(EventBuffer &buffer, RegistrationTable &table,
                                                 size_t max_count) {
        if (!empty()) {
            collect_ready_sources(buffer, table, buffer.size() + max_count);
        }
    }

    bool has_ready_source(RegistrationTable &table);

    /// Call these around a blocking call, so that notifiers write their wakeup fds meanwhile. If
    /// add_waiters() returns true, a source is ready and the call must not block.
    bool add_waiters();
    void remove_waiters();

private:
    using WatcherList = IntrusiveList<Watcher, InUserSpaceSources>;

    /// Further notify handles use their wakeup fds, so the cost of a wait does not grow with them.
    static constexpr size_t max_polled_notify_count = 8;

    void link(Watcher &watcher);
    void unlink(Watcher &watcher);
    void collect_ready_sources(EventBuffer &buffer, RegistrationTable &table, size_t max_size);
    void collect_watchers(EventBuffer &buffer, RegistrationTable &table, size_t max_size);
    [[gnu::noinline]] void collect_files(EventBuffer &buffer, RegistrationTable &table,
                                         size_t max_size);
    void prune_files(RegistrationTable &table);

    WatcherList watchers_;
    size_t watcher_count_ = 0;
    size_t polled_notify_count_ = 0;
    bool polls_notify_handles_ = true;
    Vector<int> always_ready_fds_;
    uint64_t files_wait_id_ = 0;       // the latest wait that collected files,
    size_t unreported_file_count_ = 0; // and how many that wait has not reported
    bool are_files_first_ = false;     // the two lists alternate
};

} // namespace php_poll
