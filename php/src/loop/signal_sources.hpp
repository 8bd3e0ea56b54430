// The signals of an event loop, and the pcntl handlers that run beside it.
#pragma once

#include "php/src/loop/callback.hpp"

namespace io_poll::loop {

/// Exists while a callback for `signal_number` is enabled.
struct SignalSource final : ListNode<SignalSource>, RequestAllocated {
    SourceCallbacks callbacks;
    php_poll_handle *handle = nullptr;
    int signal_number = 0;
    /// Deliveries for which the callbacks have not been queued yet.
    uint64_t pending_count = 0;
};

/// Returns true if a loop can watch `signal_number`. Otherwise throws for argument 1.
bool validate_loop_signal(zend_long signal_number);

class SignalSources {
public:
    bool empty() const { return sources_.empty(); }

    SignalSource *find(zend_long signal_number);

    /// Links `callback` to its signal. Throws and returns false on failure.
    bool subscribe(php_poll_ctx *context, Callback &callback);

    /// Unlinks `callback`. After the last, the signal has its previous disposition again.
    void unsubscribe(php_poll_ctx *context, Callback &callback);

    /// Counts the deliveries that a wait has recorded. The data of a signal's event is null.
    void record_deliveries();

    bool has_pending();

    /// Queues the callbacks of each signal for one pending delivery.
    void enqueue_pending(CallbackQueue &ready);

private:
    IntrusiveList<SignalSource> sources_;
};

/// Runs pending pcntl handlers, asynchronous or not, as the frameworks' own loops do. Can throw.
void dispatch_pcntl_handlers(bool was_interrupted);

/// Returns true if dispatch_pcntl_handlers() has work, so that the loop must not block.
bool has_due_pcntl_handlers();

} // namespace io_poll::loop
