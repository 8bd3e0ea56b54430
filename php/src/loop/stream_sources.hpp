// The streams of an event loop. Merges the callbacks of each stream into one library watcher.
#pragma once

#include "php/src/loop/callback.hpp"

namespace io_poll::loop {

/// What a loop does about an enabled callback whose stream was closed.
enum class ClosedStreamPolicy : uint8_t {
    throw_error,
    invoke_once, ///< and cancel the callback
};

/// Exists while any callback, enabled or not, has the stream. Those callbacks own `resource`.
struct StreamSource final : ListNode<StreamSource>, RequestAllocated {
    enum class State : uint8_t {
        unwatched,
        watched,
        /// Another stream has the same fd, so `handle` is watched in `nested_context`.
        nested,
        /// The stream has no fd, or one that the backend cannot watch.
        always_ready,
    };

    explicit StreamSource(zend_resource *stream_resource) : resource(stream_resource) {}

    SourceCallbacks writers;
    /// A read event needs only `readers` and `nested_context`, which share a cache line.
    SourceCallbacks readers;
    php_poll_ctx *nested_context = nullptr;
    zend_resource *const resource;
    php_poll_handle *handle = nullptr;
    int fd = -1; ///< of `handle`
    uint32_t callback_count = 0;
    State state = State::unwatched;
    bool had_writers = false; ///< at its latest update

    SourceCallbacks &get_callbacks(CallbackType type) {
        return type == CallbackType::readable ? readers : writers;
    }

    uint32_t get_requested_events() const {
        return (readers.empty() ? 0 : PHP_POLL_READ) | (writers.empty() ? 0 : PHP_POLL_WRITE);
    }
};

/// Returns true if `value` is an open stream. Otherwise throws `error_class` for argument 1.
bool validate_stream(const zval *value, zend_class_entry *error_class);

class StreamSources {
public:
    StreamSources();

    /// Frees the table, which must be empty.
    void destroy() { zend_hash_destroy(&sources_); }

    bool empty() const { return zend_hash_num_elements(&sources_) == 0; }

    StreamSource *find(const zend_resource *resource) const {
        return static_cast<StreamSource *>(zend_hash_index_find_ptr(&sources_, resource->handle));
    }

    /// Counts one more callback for `resource`.
    StreamSource &retain(zend_resource *resource);

    /// Counts one callback less, and frees `source` after the last.
    void release(php_poll_ctx *context, StreamSource &source);

    /// Schedules `source` for the next update(), after a change to its lists of callbacks.
    void mark_changed(StreamSource &source) { changed_.push_back(source); }

    /// Applies the changes to `context`, and queues the callbacks of streams that need no poll in
    /// `ready`. Can run PHP code and throw.
    void update(php_poll_ctx *context, CallbackQueue &ready, ClosedStreamPolicy policy);

    /// Moves the write callbacks that update() has found ready to `writers`.
    void move_probed_writers(CallbackQueue &writers) { writers.splice_back(probed_writers_); }

    /// Schedules the sources whose watchers `context` has invalidated for the next update().
    void take_invalidated(php_poll_ctx *context);

    /// Replaces the bits of a stream's `event` with the READ and WRITE readiness that they imply.
    static void translate_event(php_poll_event &event);

private:
    void unwatch(php_poll_ctx *context, StreamSource &source);
    void resolve_handle(zend_resource *resource);
    void update_source(php_poll_ctx *context, StreamSource &source, CallbackQueue &ready,
                       ClosedStreamPolicy policy);
    void probe_new_writers();

    /// By resource handle.
    HashTable sources_;
    IntrusiveList<StreamSource> changed_;
    /// Sources whose state `context` does not report. Each update() examines them again.
    IntrusiveList<StreamSource> unpolled_;
    /// Sources that have gained writers, and that `context` still watches only for reading.
    IntrusiveList<StreamSource> unprobed_;
    CallbackQueue probed_writers_;
};

} // namespace io_poll::loop
