// The methods of Workerman's EventInterface.
#include "php/src/loop/direct_loop.hpp"

#include "zend_closures.h"

#include <cmath>

namespace io_poll::loop {
namespace {

/// Returns true if `function`, argument 2, is callable. Otherwise throws.
bool validate_callable(zval *function) {
    if ((Z_TYPE_P(function) == IS_OBJECT && Z_OBJCE_P(function) == zend_ce_closure) ||
        zend_is_callable(function, 0, nullptr)) [[likely]] {
        return true;
    }
    zend_argument_type_error(2, "must be of type callable, %s given",
                             zend_zval_type_name(function));
    return false;
}

/// Cancels `callback`, and returns false if it is null.
bool cancel_if_found(Loop &loop, Callback *callback) {
    if (callback) {
        loop.cancel(*callback);
    }
    return callback;
}

void add_workerman_timer(INTERNAL_FUNCTION_PARAMETERS, CallbackType type) {
    double seconds;
    zval *function;
    zval *arguments = nullptr;
    ZEND_PARSE_PARAMETERS_START(2, -1)
    Z_PARAM_DOUBLE(seconds)
    Z_PARAM_ZVAL(function)
    Z_PARAM_OPTIONAL
    Z_PARAM_ARRAY(arguments)
    ZEND_PARSE_PARAMETERS_END();
    if (std::isnan(seconds)) {
        zend_argument_value_error(1, "must not be NAN");
        RETURN_THROWS();
    }
    Loop &loop = WorkermanLoop::from(ZEND_THIS).loop;
    if (Callback *callback =
            validate_callable(function) ? loop.add_timer(type, seconds, function) : nullptr) {
        if (arguments && zend_hash_num_elements(Z_ARR_P(arguments)) > 0) {
            callback->append_argument(arguments);
            callback->has_packed_arguments = true;
        }
        RETURN_LONG(callback->id);
    }
}

void add_workerman_stream(INTERNAL_FUNCTION_PARAMETERS, CallbackType type) {
    zval *stream;
    zval *function;
    ZEND_PARSE_PARAMETERS_START(2, -1)
    Z_PARAM_ZVAL(stream)
    Z_PARAM_ZVAL(function)
    ZEND_PARSE_PARAMETERS_END();
    if (validate_callable(function) && validate_stream(stream, zend_ce_type_error)) {
        Loop &loop = WorkermanLoop::from(ZEND_THIS).loop;
        Callback *existing = loop.find_for_stream(type, stream);
        if (loop.add_stream_listener(type, stream, function)) {
            cancel_if_found(loop, existing);
        }
    }
}

void remove_workerman_stream(INTERNAL_FUNCTION_PARAMETERS, CallbackType type) {
    zval *stream;
    ZEND_PARSE_PARAMETERS_START(1, -1)
    Z_PARAM_ZVAL(stream)
    ZEND_PARSE_PARAMETERS_END();
    Loop &loop = WorkermanLoop::from(ZEND_THIS).loop;
    RETURN_BOOL(cancel_if_found(loop, loop.find_for_stream(type, stream)));
}

} // namespace
} // namespace io_poll::loop

using namespace io_poll;
using namespace io_poll::loop;

ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, __construct) {
    ZEND_PARSE_PARAMETERS_NONE();
    WorkermanLoop::from(ZEND_THIS).loop.open();
}

[[gnu::flatten]] ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, delay) {
    add_workerman_timer(INTERNAL_FUNCTION_PARAM_PASSTHRU, CallbackType::delay);
}

ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, repeat) {
    add_workerman_timer(INTERNAL_FUNCTION_PARAM_PASSTHRU, CallbackType::repeat);
}

[[gnu::flatten]] ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, offDelay) {
    zend_long id;
    ZEND_PARSE_PARAMETERS_START(1, -1)
    Z_PARAM_LONG(id)
    ZEND_PARSE_PARAMETERS_END();
    Loop &loop = WorkermanLoop::from(ZEND_THIS).loop;
    Callback *callback = loop.find(id);
    RETURN_BOOL(cancel_if_found(loop, callback && callback->is_timer() ? callback : nullptr));
}

ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, deleteAllTimer) {
    WorkermanLoop::from(ZEND_THIS).loop.cancel_matching(
        [](const Callback &callback) { return callback.is_timer(); });
}

ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, getTimerCount) {
    RETURN_LONG(static_cast<zend_long>(WorkermanLoop::from(ZEND_THIS).loop.get_timer_count()));
}

ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, onReadable) {
    add_workerman_stream(INTERNAL_FUNCTION_PARAM_PASSTHRU, CallbackType::readable);
}

ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, onWritable) {
    add_workerman_stream(INTERNAL_FUNCTION_PARAM_PASSTHRU, CallbackType::writable);
}

ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, offReadable) {
    remove_workerman_stream(INTERNAL_FUNCTION_PARAM_PASSTHRU, CallbackType::readable);
}

ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, offWritable) {
    remove_workerman_stream(INTERNAL_FUNCTION_PARAM_PASSTHRU, CallbackType::writable);
}

ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, setKeptAlive) {
    bool is_kept_alive;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_BOOL(is_kept_alive)
    ZEND_PARSE_PARAMETERS_END();
    if (Loop &loop = WorkermanLoop::from(ZEND_THIS).loop; loop.open()) {
        loop.set_kept_alive(is_kept_alive);
    }
}

ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, run) {
    WorkermanLoop &self = WorkermanLoop::from(ZEND_THIS);
    Loop &loop = self.loop;
    while (!self.is_stopped && loop.is_alive() && !EG(exception)) {
        run_ready_callbacks(loop);
        if (zend_object *exception = catch_exception()) {
            zval argument;
            ZVAL_OBJ(&argument, exception);
            call_method(Z_OBJ_P(ZEND_THIS), "handleerror", {&argument, 1});
            release_object(exception);
        } else {
            loop.update_streams(ClosedStreamPolicy::invoke_once);
            loop.poll(!self.is_stopped, ExpiredTimers::enqueue);
        }
    }
}

ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, stop) {
    ZEND_PARSE_PARAMETERS_NONE();
    WorkermanLoop::from(ZEND_THIS).is_stopped = true;
    WorkermanLoop::from(ZEND_THIS).loop.cancel_matching([](const Callback &) { return true; });
}
