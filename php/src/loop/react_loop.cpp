// The methods of ReactPHP's LoopInterface and TimerInterface.
#include "php/src/loop/direct_loop.hpp"

#include "ext/spl/spl_exceptions.h"

#include <cmath>

namespace io_poll::loop {
namespace {

constexpr double min_react_interval_seconds = 1e-6;

/// A stream has one listener of each type, and the first stays.
void add_react_stream(INTERNAL_FUNCTION_PARAMETERS, CallbackType type) {
    zval *stream;
    zval *listener;
    ZEND_PARSE_PARAMETERS_START(2, -1)
    Z_PARAM_ZVAL(stream)
    Z_PARAM_ZVAL(listener)
    ZEND_PARSE_PARAMETERS_END();
    Loop &loop = ReactLoop::from(ZEND_THIS).loop;
    if (!loop.find_for_stream(type, stream) &&
        validate_stream(stream, spl_ce_InvalidArgumentException)) {
        loop.add_stream_listener(type, stream, listener);
    }
}

void remove_react_stream(INTERNAL_FUNCTION_PARAMETERS, CallbackType type) {
    zval *stream;
    ZEND_PARSE_PARAMETERS_START(1, -1)
    Z_PARAM_ZVAL(stream)
    ZEND_PARSE_PARAMETERS_END();
    Loop &loop = ReactLoop::from(ZEND_THIS).loop;
    if (Callback *callback = loop.find_for_stream(type, stream)) {
        loop.cancel(*callback);
    }
}

void add_react_timer(INTERNAL_FUNCTION_PARAMETERS, CallbackType type) {
    zval *interval;
    zval *function;
    ZEND_PARSE_PARAMETERS_START(2, -1)
    Z_PARAM_ZVAL(interval)
    Z_PARAM_ZVAL(function)
    ZEND_PARSE_PARAMETERS_END();
    const double seconds = std::max(zval_get_double(interval), min_react_interval_seconds);
    if (std::isnan(seconds)) {
        zend_argument_error(spl_ce_InvalidArgumentException, 1, "must not be NAN");
    }
    ReactLoop &self = ReactLoop::from(ZEND_THIS);
    if (EG(exception) ||
        object_init_ex(return_value,
                       self.timer_class ? self.timer_class : ReactTimer::class_entry) != SUCCESS) {
        RETURN_THROWS();
    }
    if (Callback *callback = self.loop.add_timer(type, seconds, function)) {
        callback->append_argument(return_value);
        ReactTimer &timer = ReactTimer::from(return_value);
        ZVAL_COPY(&timer.function, function);
        timer.interval_seconds = seconds;
        timer.callback_id = callback->id;
        timer.is_periodic = type == CallbackType::repeat;
    }
}

/// Parses (int $signal, $listener), and calls `operation(loop, callback, signal, listener)`, where
/// `callback` is null if the signal does not have that listener.
void apply_to_signal_listener(zend_execute_data *execute_data, auto operation) {
    zval *signal;
    zval *listener;
    ZEND_PARSE_PARAMETERS_START(2, -1)
    Z_PARAM_ZVAL(signal)
    Z_PARAM_ZVAL(listener)
    ZEND_PARSE_PARAMETERS_END();
    const zend_long signal_number = zval_get_long(signal);
    Loop &loop = ReactLoop::from(ZEND_THIS).loop;
    const auto has_listener = [&](Callback &callback) {
        return zend_is_identical(&callback.function, listener);
    };
    operation(loop, loop.find_for_signal(signal_number, has_listener), signal_number, listener);
}

} // namespace
} // namespace io_poll::loop

using namespace io_poll::loop;

ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, __construct) {
    zend_class_entry *timer_class = ReactTimer::class_entry;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_CLASS(timer_class)
    ZEND_PARSE_PARAMETERS_END();
    ReactLoop &self = ReactLoop::from(ZEND_THIS);
    self.timer_class = timer_class;
    self.loop.open();
}

ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, addReadStream) {
    add_react_stream(INTERNAL_FUNCTION_PARAM_PASSTHRU, CallbackType::readable);
}

ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, addWriteStream) {
    add_react_stream(INTERNAL_FUNCTION_PARAM_PASSTHRU, CallbackType::writable);
}

ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, removeReadStream) {
    remove_react_stream(INTERNAL_FUNCTION_PARAM_PASSTHRU, CallbackType::readable);
}

ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, removeWriteStream) {
    remove_react_stream(INTERNAL_FUNCTION_PARAM_PASSTHRU, CallbackType::writable);
}

[[gnu::flatten]] ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, addTimer) {
    add_react_timer(INTERNAL_FUNCTION_PARAM_PASSTHRU, CallbackType::delay);
}

ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, addPeriodicTimer) {
    add_react_timer(INTERNAL_FUNCTION_PARAM_PASSTHRU, CallbackType::repeat);
}

[[gnu::flatten]] ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, cancelTimer) {
    zend_object *timer;
    ZEND_PARSE_PARAMETERS_START(1, -1)
    Z_PARAM_OBJ(timer)
    ZEND_PARSE_PARAMETERS_END();
    if (timer->handlers != &ReactTimer::get_handlers()) {
        return;
    }
    // The timer of another loop can have the same identifier.
    Loop &loop = ReactLoop::from(ZEND_THIS).loop;
    Callback *callback = loop.find(ReactTimer::from(timer).callback_id);
    if (callback && callback->is_timer() && Z_OBJ(callback->arguments[0]) == timer) {
        loop.cancel(*callback);
    }
}

ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, futureTick) {
    zval *listener;
    ZEND_PARSE_PARAMETERS_START(1, -1)
    Z_PARAM_ZVAL(listener)
    ZEND_PARSE_PARAMETERS_END();
    ReactLoop::from(ZEND_THIS).loop.add_deferred(listener);
}

ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, addSignal) {
    apply_to_signal_listener(
        execute_data, [](Loop &loop, Callback *existing, zend_long signal_number, zval *listener) {
            if (Callback *added = existing ? nullptr : loop.add_signal(signal_number, listener)) {
                ZVAL_LONG(added->append_argument(), signal_number);
            }
        });
}

ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, removeSignal) {
    apply_to_signal_listener(execute_data, [](Loop &loop, Callback *existing, zend_long, zval *) {
        if (existing) {
            loop.cancel(*existing);
        }
    });
}

ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, run) {
    ReactLoop &self = ReactLoop::from(ZEND_THIS);
    Loop &loop = self.loop;
    self.is_stop_requested = false;
    while (!self.is_stop_requested && loop.is_alive() && !EG(exception)) {
        loop.enqueue_deferred();
        run_ready_callbacks(loop);
        loop.enqueue_expired_timers();
        run_ready_callbacks(loop);
        loop.update_streams(ClosedStreamPolicy::throw_error);
        loop.poll(!self.is_stop_requested, ExpiredTimers::hold);
        run_ready_callbacks(loop);
    }
}

ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, stop) {
    ReactLoop::from(ZEND_THIS).is_stop_requested = true;
}

ZEND_METHOD(PhpPoll_Internal_ReactTimerBase, __construct) {}

ZEND_METHOD(PhpPoll_Internal_ReactTimerBase, getInterval) {
    RETURN_DOUBLE(ReactTimer::from(ZEND_THIS).interval_seconds);
}

ZEND_METHOD(PhpPoll_Internal_ReactTimerBase, getCallback) {
    RETURN_COPY(&ReactTimer::from(ZEND_THIS).function);
}

ZEND_METHOD(PhpPoll_Internal_ReactTimerBase, isPeriodic) {
    RETURN_BOOL(ReactTimer::from(ZEND_THIS).is_periodic);
}
