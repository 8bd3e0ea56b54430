#include "php/src/loop/loop.hpp"

#include "php/src/signals/interrupts.hpp"

#include <algorithm>

namespace io_poll::loop {
namespace {

constexpr int min_event_capacity = 256;

/// About 146 years, which cannot overflow when added to php_poll_now().
constexpr double max_interval_ns = 0x1p62;

} // namespace

bool Loop::open() {
    if (context_) [[likely]] {
        return true;
    }
    context_ = php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, 0);
    if (!context_) {
        zend_throw_error(nullptr, "Failed to create the event loop: %s", strerror(errno));
        return false;
    }
    php_poll_queue_removed_watchers(context_, true);
    return true;
}

void Loop::dispose() {
    cancel_matching([](const Callback &) { return true; });
    callbacks_.free_slots();
    streams_.destroy();
    php_poll_destroy(std::exchange(context_, nullptr));
    if (events_) {
        efree(events_);
    }
}

void Loop::trace(zend_get_gc_buffer *buffer) const {
    callbacks_.for_each([&](Callback &callback) {
        zend_get_gc_buffer_add_zval(buffer, &callback.function);
        for (zval &argument : std::span(callback.arguments, callback.argument_count)) {
            zend_get_gc_buffer_add_zval(buffer, &argument);
        }
    });
}

template <typename Class>
Callback &Loop::create_callback(CallbackType type, zval *function, const auto &...arguments) {
    callbacks_.reserve();
    Callback &callback = *new Class(type, function, arguments...);
    callbacks_.insert(callback);
    return callback;
}

Callback *Loop::enable_or_cancel(Callback &callback) {
    if (enable(callback)) [[likely]] {
        return &callback;
    }
    cancel(callback);
    return nullptr;
}

Callback *Loop::add_deferred(zval *function) {
    return enable_or_cancel(create_callback(CallbackType::defer, function));
}

Callback *Loop::add_timer(CallbackType type, double seconds, zval *function) {
    Callback &callback = create_callback(type, function);
    callback.interval_ns = static_cast<int64_t>(std::clamp(seconds * 1e9, 0.0, max_interval_ns));
    ++timer_count_;
    return enable_or_cancel(callback);
}

Callback *Loop::add_stream(CallbackType type, zend_resource *resource, zval *function,
                           const std::optional<PreparedCall> &call) {
    StreamSource &source = streams_.retain(resource);
    Callback &callback = call ? create_callback<PreparedCallback>(type, function, *call)
                              : create_callback(type, function);
    callback.stream = &source;
    return enable_or_cancel(callback);
}

Callback *Loop::add_stream_listener(CallbackType type, const zval *stream, zval *function) {
    Callback *callback =
        add_stream(type, Z_RES_P(stream), function, PreparedCall::prepare(function));
    if (callback) {
        callback->append_argument(stream);
    }
    return callback;
}

Callback *Loop::add_signal(zend_long signal_number, zval *function) {
    if (!validate_loop_signal(signal_number)) {
        return nullptr;
    }
    Callback &callback = create_callback(CallbackType::signal, function);
    callback.signal_number = static_cast<int>(signal_number);
    return enable_or_cancel(callback);
}

Callback *Loop::find_for_stream(CallbackType type, const zval *stream) const {
    StreamSource *source =
        Z_TYPE_P(stream) == IS_RESOURCE ? streams_.find(Z_RES_P(stream)) : nullptr;
    return source ? source->get_callbacks(type).get_front() : nullptr;
}

bool Loop::enable(Callback &callback) {
    if (callback.is_enabled) {
        return true;
    }
    if (!open()) [[unlikely]] {
        return false;
    }
    if (callback.type == CallbackType::defer) {
        deferred_.push_back(callback);
    } else if (callback.is_timer()) {
        const uint64_t deadline = php_poll_now() + callback.interval_ns;
        callback.timer = php_poll_timer_add(context_, deadline, 0, &callback);
        if (!callback.timer) [[unlikely]] {
            zend_throw_error(nullptr, "Failed to add a timer: %s",
                             php_poll_error_string(php_poll_get_error(context_)));
            return false;
        }
    } else if (callback.has_stream()) {
        callback.stream->get_callbacks(callback.type).push_back(callback);
        streams_.mark_changed(*callback.stream);
    } else if (!signals_.subscribe(context_, callback)) {
        return false;
    }
    callback.is_enabled = true;
    referenced_count_ += callback.is_referenced;
    return true;
}

void Loop::disable(Callback &callback) {
    if (!callback.is_enabled) {
        return;
    }
    callback.is_enabled = false;
    referenced_count_ -= callback.is_referenced;
    callback.ListNode<QueueTag>::unlink();
    if (callback.is_timer()) {
        php_poll_timer_remove(context_, callback.timer);
    } else if (callback.has_stream()) {
        callback.ListNode<SourceTag>::unlink();
        streams_.mark_changed(*callback.stream);
    } else if (callback.type == CallbackType::signal) {
        signals_.unsubscribe(context_, callback);
    }
}

void Loop::set_referenced(Callback &callback, bool is_referenced) {
    if (callback.is_enabled) {
        referenced_count_ = referenced_count_ - callback.is_referenced + is_referenced;
    }
    callback.is_referenced = is_referenced;
}

/// Removes `callback` from the loop. The caller frees it, and takes over its PHP values.
void Loop::detach(Callback &callback) {
    disable(callback);
    callbacks_.erase(callback);
    if (callback.is_timer()) {
        --timer_count_;
    } else if (callback.has_stream()) {
        streams_.release(context_, *callback.stream);
    }
}

void Loop::cancel(Callback &callback) {
    detach(callback);
    i_zval_ptr_dtor(&callback.function);
    for (zval &argument : std::span(callback.arguments, callback.argument_count)) {
        i_zval_ptr_dtor(&argument);
    }
    free_callback(callback);
}

void Loop::enqueue_deferred() {
    ready_.splice_back(deferred_);
}

void Loop::update_streams(ClosedStreamPolicy policy) {
    if (!streams_.empty() && !EG(exception)) {
        streams_.update(context_, ready_, policy);
    }
}

void Loop::enqueue_expired_timers() {
    if (timer_count_ > 0 && !EG(exception) && php_poll_get_timeout(context_) == 0) {
        // The next poll reports these streams and notifications again, and also any failure.
        ReadyQueues discarded;
        wait_for_events(false, discarded);
        while (discarded.readers.pop_front() || discarded.writers.pop_front()) {
        }
    }
    ready_.splice_back(expired_timers_);
}

void Loop::poll(bool may_block, ExpiredTimers expired_timers) {
    if (EG(exception)) {
        return;
    }
    bool has_failed = false;
    bool was_notified = false;
    if (timer_count_ > 0 || !streams_.empty() || !signals_.empty() || is_kept_alive_) {
        ReadyQueues queues;
        streams_.move_probed_writers(queues.writers);
        const bool is_idle = ready_.empty() && deferred_.empty() && expired_timers_.empty() &&
                             queues.writers.empty() && !signals_.has_pending() &&
                             !has_vm_interrupt() && !has_due_pcntl_handlers();
        has_failed = !wait_for_events(may_block && is_idle && is_alive(), queues);
        was_notified = queues.has_pcntl_signal;
        if (was_notified) [[unlikely]] {
            php_poll_notify_clear(signal_notify_handle_);
        }
        // This is the order of the loops on stream_select().
        signals_.enqueue_pending(ready_);
        ready_.splice_back(queues.readers);
        ready_.splice_back(queues.writers);
        if (expired_timers == ExpiredTimers::enqueue) {
            ready_.splice_back(expired_timers_);
        }
    }
    if (has_failed) {
        const php_poll_error error = php_poll_get_error(context_);
        if (error != PHP_POLL_ERR_INTERRUPTED) {
            zend_throw_error(nullptr, "Failed to wait for events: %s",
                             php_poll_error_string(error));
            return;
        }
        // An invalidated watcher interrupts a wait, as a signal does.
        streams_.take_invalidated(context_);
    }
    dispatch_pcntl_handlers(has_failed || was_notified);
}

/// Returns false if a wait failed. Polls again after a full result, so that one iteration has all
/// ready streams, and all expired timers that the library has found.
[[gnu::flatten]] bool Loop::wait_for_events(bool should_block, ReadyQueues &queues) {
    constexpr timespec zero_timeout = {};
    // With timers alone, a watcher would add a system call to each wait that does not block.
    if (!signal_notify_handle_ && should_block && !streams_.empty()) {
        signal_notify_handle_ = watch_queued_signals(context_);
    }
    if (!signal_notify_handle_) {
        update_interrupt_check(context_);
    }
    int count = 0;
    int source_count = 0;
    do {
        // Unlike timers, streams are reported again, so they must fit into one result.
        if (2 * source_count >= event_capacity_) {
            const int capacity = std::max(2 * event_capacity_, min_event_capacity);
            events_ = static_cast<php_poll_event *>(
                safe_erealloc(events_, capacity, sizeof(php_poll_event), 0));
            event_capacity_ = capacity;
        }
        count = php_poll_wait(context_, events_, event_capacity_,
                              std::exchange(should_block, false) ? nullptr : &zero_timeout);
        source_count = count;
        for (php_poll_event &event : std::span(events_, std::max(count, 0))) {
            // Only streams report READ, the most frequent event.
            auto *source = static_cast<StreamSource *>(event.data);
            if (event.revents == PHP_POLL_READ && !source->nested_context) {
                enqueue_callbacks(source->readers, queues.readers);
            } else {
                source_count -= event.revents == PHP_POLL_TIMER;
                enqueue_event(event, queues);
            }
        }
    } while (count == event_capacity_);
    return count >= 0;
}

void Loop::enqueue_event(php_poll_event &event, ReadyQueues &queues) {
    if (event.revents == PHP_POLL_TIMER) {
        expired_timers_.push_back(*static_cast<Callback *>(event.data));
    } else if (event.revents == PHP_POLL_NOTIFY) {
        queues.has_pcntl_signal = true;
    } else if (!event.data) {
        signals_.record_deliveries();
    } else {
        StreamSources::translate_event(event);
        StreamSource &source = *static_cast<StreamSource *>(event.data);
        if (event.revents & PHP_POLL_READ) {
            enqueue_callbacks(source.readers, queues.readers);
        }
        if (event.revents & PHP_POLL_WRITE) {
            enqueue_callbacks(source.writers, queues.writers);
        }
    }
}

void Loop::prepare_call(Callback &callback, Call &call, ReadyCallback &ready) {
    ready.id = callback.id;
    ready.argument_count = callback.argument_count;
    std::ranges::copy(callback.arguments, ready.arguments);
    ZVAL_COPY_VALUE(&call.function, &callback.function);
    const bool has_packed_arguments = callback.has_packed_arguments;
    if (callback.is_one_shot) {
        detach(callback);
        free_callback(callback);
    } else {
        Z_TRY_ADDREF(call.function);
        for (zval &argument : ready.get_arguments()) {
            Z_TRY_ADDREF(argument);
        }
        if (callback.type == CallbackType::repeat) {
            const uint64_t deadline = php_poll_now() + callback.interval_ns;
            php_poll_timer_modify(context_, callback.timer, deadline, 0, &callback);
        }
    }
    if (has_packed_arguments) [[unlikely]] {
        ZVAL_COPY_VALUE(&call.packed_arguments, &ready.arguments[0]);
        ready.argument_count = 0;
    }
}

} // namespace io_poll::loop
