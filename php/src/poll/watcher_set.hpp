// A library context and the Watcher objects that are registered with it. No method runs PHP code.
#pragma once

#include "php/src/poll/watcher.hpp"

namespace io_poll {

class WatcherSet {
public:
    /// Creates the library context. Returns PHP_POLL_ERR_NONE or the cause of the failure.
    php_poll_error open(php_poll_backend_type backend);

    /// Removes all watchers and destroys the library context. Needs a DeferredReleaseGuard.
    void close();

    /// Returns null before open() and after close().
    php_poll_ctx *get_ctx() const { return ctx_; }
    int get_active_count() const { return active_count_; }

    /// Activates `watcher` and takes a reference to it. Needs a DeferredReleaseGuard, because the
    /// library can invalidate a watcher whose fd was closed and reused. On failure, returns false
    /// and php_poll_get_error() has the cause.
    bool add(Watcher &watcher, const Source &source);

    /// Sets the events of an active watcher and re-arms it. Fails as add() does.
    bool modify(Watcher &watcher, Events events);

    /// Deactivates an active watcher. The caller takes over the set's reference.
    void remove(Watcher &watcher);

    /// While enabled, invalidated watchers are queued for pop_invalidated(). Otherwise the next
    /// DeferredReleaseGuard releases them.
    void set_queue_enabled(bool is_enabled);

    /// Returns the oldest queued watcher, or null. The caller takes over the set's reference.
    /// Empty the queue before each wait, which discards a disabled queue without unlinking.
    Watcher *pop_invalidated();

    void trace(zend_get_gc_buffer *buffer);

private:
    static void on_invalidated(php_poll_handle *handle, void *watcher, void *set);
    void deactivate(Watcher &watcher, Watcher::State state);

    php_poll_ctx *ctx_ = nullptr;
    IntrusiveList<Watcher> watchers_; ///< active, or invalidated and still queued
    int active_count_ = 0;
    int queued_count_ = 0; ///< saves each wait a library call
    bool is_queue_enabled_ = false;
};

} // namespace io_poll
