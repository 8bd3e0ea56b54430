#include "php/src/loop/signal_sources.hpp"

#include "php/src/signals/interrupts.hpp"
#include "php/src/signals/subscriptions.hpp"
#include "php/src/zend/function_hooks.hpp"

namespace io_poll::loop {
namespace {

void free_signal_source(SignalSource *source) {
    source->unlink();
    close_signal_handle(source->handle);
    php_poll_handle_release(source->handle);
    delete source;
}

} // namespace

bool validate_loop_signal(zend_long signal_number) {
    return require_signal_support() && validate_signal(signal_number, 1);
}

SignalSource *SignalSources::find(zend_long signal_number) {
    SignalSource *match = nullptr;
    sources_.for_each([&](SignalSource &source) {
        match = source.signal_number == signal_number ? &source : match;
    });
    return match;
}

bool SignalSources::subscribe(php_poll_ctx *context, Callback &callback) {
    SignalSource *source = find(callback.signal_number);
    if (!source) {
        source = new SignalSource;
        source->signal_number = callback.signal_number;
        source->handle = open_signal_handle({&source->signal_number, 1});
        if (!source->handle ||
            php_poll_handle_add(context, source->handle, PHP_POLL_SIGNAL, nullptr) != SUCCESS) {
            zend_throw_error(nullptr, "Failed to watch signal %d: %s", source->signal_number,
                             source->handle ? php_poll_error_string(php_poll_get_error(context))
                                            : strerror(errno));
            free_signal_source(source);
            return false;
        }
        sources_.push_back(*source);
    }
    source->callbacks.push_back(callback);
    return true;
}

void SignalSources::unsubscribe(php_poll_ctx *context, Callback &callback) {
    callback.ListNode<SourceTag>::unlink();
    if (SignalSource *source = find(callback.signal_number); source->callbacks.empty()) {
        php_poll_handle_remove(context, source->handle);
        free_signal_source(source);
    }
}

void SignalSources::record_deliveries() {
    sources_.for_each([](SignalSource &source) {
        while (php_poll_signal_handle_take(source.handle, nullptr)) {
            ++source.pending_count;
        }
    });
}

bool SignalSources::has_pending() {
    bool result = false;
    sources_.for_each([&](const SignalSource &source) { result |= source.pending_count > 0; });
    return result;
}

void SignalSources::enqueue_pending(CallbackQueue &ready) {
    sources_.for_each([&](SignalSource &source) {
        if (source.pending_count > 0) {
            --source.pending_count;
            enqueue_callbacks(source.callbacks, ready);
        }
    });
}

/// Returns pcntl_signal_dispatch(), or null if no dispatch is due or the function is disabled.
static zend_function *find_due_dispatch_function() {
    return is_dispatch_due() ? find_internal_function("pcntl_signal_dispatch") : nullptr;
}

bool has_due_pcntl_handlers() {
    return find_due_dispatch_function() != nullptr;
}

void dispatch_pcntl_handlers(bool was_interrupted) {
    if (was_interrupted || has_vm_interrupt()) {
        serve_interrupt();
    }
    if (zend_function *dispatch = find_due_dispatch_function(); dispatch && !EG(exception)) {
        zend_call_known_function(dispatch, nullptr, nullptr, nullptr, 0, nullptr, nullptr);
    }
}

} // namespace io_poll::loop
