// Context::wait(). All PHP code that it runs, runs between library calls, because that code can
// suspend its fiber or end in a fatal error.
#include "php/src/poll/context.hpp"
#include "php/src/poll/ready_events.hpp"
#include "php/src/signals/interrupts.hpp"
#include "php/src/time/duration.hpp"
#include "php/src/zend/deferred_release.hpp"
#include "php/src/zend/exceptions.hpp"

#include <algorithm>

namespace io_poll {
namespace {

/// Nanoseconds; empty for no limit.
using Timeout = std::optional<uint64_t>;

[[gnu::noinline]] void call_removal_callback(Context &context, Watcher &watcher) {
    zval callback;
    zval argument;
    zval result;
    // A copy, because the callback can replace itself.
    ZVAL_COPY(&callback, &context.removal_callback);
    ZVAL_OBJ(&argument, watcher.get_object());
    call_user_function(nullptr, nullptr, &callback, &result, 1, &argument);
    zval_ptr_dtor(&result);
    zval_ptr_dtor(&callback);
}

/// Passes queued watchers to the removal callback until it throws. Returns false if none was
/// queued.
bool dispatch_removals(Context &context) {
    bool has_dispatched = false;
    while (Watcher *watcher = EG(exception) ? nullptr : context.watchers.pop_invalidated()) {
        if (!Z_ISUNDEF(context.removal_callback)) {
            call_removal_callback(context, *watcher);
        }
        OBJ_RELEASE(watcher->get_object());
        has_dispatched = true;
    }
    return has_dispatched;
}

/// Returns false if PHP code threw.
bool prepare_poll(Context &context) {
    // A callback or destructor can read from a stream, and the update can invalidate a watcher.
    do {
        run_deferred_releases();
        update_buffered_sources();
    } while (dispatch_removals(context) && !EG(exception));
    return !EG(exception);
}

timespec to_timespec(uint64_t nanoseconds) {
    return {.tv_sec = static_cast<time_t>(nanoseconds / nanoseconds_per_second),
            .tv_nsec = static_cast<long>(nanoseconds % nanoseconds_per_second)};
}

/// Fills `events`, or leaves it empty after the timeout or an exception.
void wait_for_events(Context &context, ReadyEvents &events, Timeout timeout, int max_events) {
    bool is_signal_handled = false;
    while (prepare_poll(context)) {
        const uint64_t start_time = timeout > 0U ? php_poll_now() : 0;
        const timespec limit = to_timespec(timeout.value_or(0));
        update_interrupt_check(context.get_ctx());
        const int count = events.collect(timeout ? &limit : nullptr, max_events);
        if (count > 0 || (count == 0 && !is_signal_handled)) {
            return;
        }
        const php_poll_error error =
            count < 0 ? php_poll_get_error(context.get_ctx()) : PHP_POLL_ERR_INTERRUPTED;
        if (is_signal_handled || error != PHP_POLL_ERR_INTERRUPTED) {
            zend_throw_exception(exceptions.failed_wait, "Poll wait failed", error);
            return;
        }
        is_signal_handled = serve_interrupt();
        if (EG(exception)) {
            return;
        }
        if (is_signal_handled) {
            // The handler may have made a watcher ready, so poll once more without blocking.
            timeout = 0;
        } else if (timeout) {
            *timeout -= std::min(*timeout, php_poll_now() - start_time);
        }
    }
}

} // namespace
} // namespace io_poll

using namespace io_poll;

// Flattening saves about 60 instructions per call.
[[gnu::flatten]] ZEND_METHOD(Io_Poll_Context, wait) {
    zend_object *duration = nullptr;
    zend_long max_events = 0;
    bool is_unlimited = true;
    ZEND_PARSE_PARAMETERS_START(0, 2)
    Z_PARAM_OPTIONAL
    Z_PARAM_OBJ_OF_CLASS_OR_NULL(duration, duration_class)
    Z_PARAM_LONG_OR_NULL(max_events, is_unlimited)
    ZEND_PARSE_PARAMETERS_END();

    const Timeout timeout = duration ? parse_timeout(duration, 1) : Timeout{};
    if ((duration && !timeout) || (!is_unlimited && !check_positive_int(max_events, 2))) {
        RETURN_THROWS();
    }
    const DeferredReleaseGuard release_guard;
    Context &self = Context::from(ZEND_THIS);
    ReadyEvents events(self.watchers, self.result_capacity_hint);
    wait_for_events(self, events, timeout, is_unlimited ? INT_MAX : static_cast<int>(max_events));
    events.make_watcher_list(return_value);
}
