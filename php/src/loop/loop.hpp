// The event loop under all three frameworks: callbacks, their sources, and the queue of those that
// are ready. It invokes no callback; each PHP class runs the queue in its framework's manner.
#pragma once

#include "php/src/loop/call.hpp"
#include "php/src/loop/signal_sources.hpp"
#include "php/src/loop/stream_sources.hpp"

namespace io_poll::loop {

/// What a poll does with the timers that have expired.
enum class ExpiredTimers : uint8_t {
    enqueue, ///< after the streams
    hold,    ///< until enqueue_expired_timers()
};

/// A ready callback that has left the queue.
struct ReadyCallback {
    zend_long id;
    zval arguments[2];
    uint32_t argument_count;

    std::span<zval> get_arguments() { return {arguments, argument_count}; }
};

/// Methods that can run PHP code say so, and leave the loop consistent while it runs.
class Loop {
public:
    /// Opens the library context, if it is not open. Throws and returns false on failure.
    bool open();

    /// Cancels all callbacks and closes the context. Can run destructors.
    void dispose();

    void trace(zend_get_gc_buffer *buffer) const;

    /// These return a new enabled callback without arguments, or throw and return null.
    Callback *add_deferred(zval *function);
    Callback *add_timer(CallbackType type, double seconds, zval *function);
    Callback *add_stream(CallbackType type, zend_resource *resource, zval *function,
                         const std::optional<PreparedCall> &call = std::nullopt);
    Callback *add_signal(zend_long signal_number, zval *function);

    /// As add_stream(), with `stream` as the only argument. Makes a PreparedCallback if possible.
    Callback *add_stream_listener(CallbackType type, const zval *stream, zval *function);

    Callback *find(zend_long id) const { return callbacks_.find(id); }

    /// Returns the oldest enabled callback of `type` for `stream`, which may be any value.
    Callback *find_for_stream(CallbackType type, const zval *stream) const;

    /// Returns the oldest enabled callback for `signal_number` that `matches(callback)`.
    Callback *find_for_signal(zend_long signal_number, auto matches) {
        Callback *match = nullptr;
        if (SignalSource *source = signals_.find(signal_number)) {
            source->callbacks.for_each([&](Callback &callback) {
                match = !match && matches(callback) ? &callback : match;
            });
        }
        return match;
    }

    const CallbackTable &get_callbacks() const { return callbacks_; }
    size_t get_timer_count() const { return timer_count_; }

    /// Returns true if an enabled, referenced callback exists, or the loop is kept alive.
    bool is_alive() const { return referenced_count_ > 0 || is_kept_alive_; }

    /// While set, a poll waits for pcntl handlers even without a callback. The loop must be open.
    void set_kept_alive(bool is_kept_alive) { is_kept_alive_ = is_kept_alive; }

    /// Throws and returns false on failure.
    bool enable(Callback &callback);
    void disable(Callback &callback);
    void set_referenced(Callback &callback, bool is_referenced);

    /// Frees `callback`. Can run destructors.
    void cancel(Callback &callback);

    /// Cancels each callback that `matches(callback)`, then runs the destructors.
    void cancel_matching(auto matches) {
        zend_array *released = zend_new_array(0);
        callbacks_.for_each([&](Callback &callback) {
            if (matches(callback)) {
                detach(callback);
                zend_hash_next_index_insert_new(released, &callback.function);
                for (zval &argument : std::span(callback.arguments, callback.argument_count)) {
                    zend_hash_next_index_insert_new(released, &argument);
                }
                free_callback(callback);
            }
        });
        zend_array_destroy(released);
    }

    /// Makes the callbacks that were deferred until now ready.
    void enqueue_deferred();

    /// Makes the timers that have expired by now ready, and no other callback.
    void enqueue_expired_timers();

    /// Applies the changes to streams. Call it before poll(). Can run PHP code and throw.
    /// Both do nothing while an exception is pending.
    void update_streams(ClosedStreamPolicy policy);

    /// Queues the callbacks whose sources are ready. Blocks only if `may_block`, the loop is alive,
    /// and no callback is ready or deferred. Can run pcntl handlers and throw.
    void poll(bool may_block, ExpiredTimers expired_timers);

    /// Removes the first ready callback from the queue and returns it, or returns null.
    Callback *pop_ready() { return ready_.pop_front(); }

    /// Fills `call` and `ready` from a result of pop_ready(), and frees `callback` if it is
    /// one-shot.
    void prepare_call(Callback &callback, Call &call, ReadyCallback &ready);

private:
    /// What one poll has found ready.
    struct ReadyQueues {
        CallbackQueue readers;
        CallbackQueue writers;
        bool has_pcntl_signal = false;
    };

    template <typename Class = Callback>
    Callback &create_callback(CallbackType type, zval *function, const auto &...arguments);
    Callback *enable_or_cancel(Callback &callback);
    void detach(Callback &callback);
    bool wait_for_events(bool should_block, ReadyQueues &queues);
    void enqueue_event(php_poll_event &event, ReadyQueues &queues);

    php_poll_ctx *context_ = nullptr;
    php_poll_handle *signal_notify_handle_ = nullptr; ///< from watch_queued_signals()
    CallbackTable callbacks_;
    CallbackQueue deferred_;
    CallbackQueue ready_;
    CallbackQueue expired_timers_;
    bool is_kept_alive_ = false;
    size_t referenced_count_ = 0;
    size_t timer_count_ = 0;
    php_poll_event *events_ = nullptr;
    int event_capacity_ = 0;
    SignalSources signals_;
    StreamSources streams_;
};

} // namespace io_poll::loop
