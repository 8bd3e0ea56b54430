// Watchers that were invalidated, until the user has been told and their handles are released.
#pragma once

#include "lib/handles/handle.hpp"

#include <optional>

namespace php_poll {

struct WatcherCallback {
    php_poll_watcher_callback function = nullptr;
    void *arg = nullptr;

    void call_if_set(const Watcher &watcher) const {
        if (function != nullptr) {
            function(watcher.handle, watcher.data, arg);
        }
    }
};

/// Frees an inactive watcher and releases its handle, which can run a custom handle's `cleanup`.
inline void release_watcher(Handle &handle, Watcher &watcher) {
    handle.free_watcher(watcher);
    handle.release();
}

class RemovalQueue : NonCopyable {
public:
    bool empty() const { return queued_.empty(); }

    /// Whether the next wait must call dispatch_callbacks().
    bool needs_dispatch() const { return !empty() && !is_read_by_user(); }

    /// Whether the queue has watchers that only php_poll_take_removed_watcher() removes.
    bool has_untaken_watchers() const { return !empty() && is_read_by_user(); }

    /// Takes an invalidated watcher. Calls `on_invalidated`, and no other user code.
    void push(Watcher &watcher);

    bool has_discarded() const { return !discarded_.empty(); }

    /// Releases the watchers that push() did not queue because the user does not read the queue.
    /// Call it once the context is consistent, since a `cleanup` may use the context.
    [[gnu::noinline]] void release_discarded();

    /// Releases the oldest watcher, and returns its `data`.
    std::optional<void *> take();

    /// Releases every watcher without a callback.
    void clear();

    enum class DispatchResult : uint8_t { finished, aborted, destroy_requested };

    /// Passes each queued watcher to `on_removed`, which may call any function, wait included.
    [[gnu::noinline]] DispatchResult dispatch_callbacks();

    void abort_dispatch() { is_aborted_ = callback_depth_ != 0; }

    /// Returns true if the context can be freed now. Otherwise dispatch_callbacks() is running,
    /// and will return `destroy_requested`.
    bool request_destroy() {
        is_destroy_requested_ = true;
        return callback_depth_ == 0;
    }

    WatcherCallback on_invalidated; // php_poll_on_watcher_retired()
    WatcherCallback on_removed;     // php_poll_on_watcher_removed()
    bool is_queue_enabled = false;  // php_poll_queue_removed_watchers()

private:
    bool is_read_by_user() const { return is_queue_enabled && on_removed.function == nullptr; }
    void *release_oldest(const WatcherCallback &callback);

    IntrusiveList<Watcher, InContext> queued_;
    IntrusiveList<Watcher, InContext> discarded_;
    unsigned callback_depth_ = 0;
    bool is_aborted_ = false;
    bool is_destroy_requested_ = false;
};

} // namespace php_poll
