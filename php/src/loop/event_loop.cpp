#include "php/src/loop/event_loop.hpp"

#include "php/src/loop/dispatcher.hpp"
#include "php/src/loop/fibers.hpp"
#include "php/src/loop/suspension.hpp"

#include "zend_closures.h"

namespace io_poll::loop {

void EventLoop::run_until_interrupt() {
    if (state == State::running) {
        zend_throw_error(nullptr, "The event loop is already running");
        return;
    }
    // Destructors that the cycle collector runs can give the loop more work.
    do {
        is_stop_requested = is_stop_requested && state == State::interrupted;
        state = State::running;
        try_finally([&] { Dispatcher::run_in_fibers(*this); },
                    [&] { state = interrupt.is_set() ? State::interrupted : State::stopped; });
    } while (!EG(exception) && !interrupt.is_set() && gc_collect_cycles() && !EG(exception) &&
             !is_stop_requested);
}

void EventLoop::set_interrupt(zval *value, bool is_exception) {
    zval discarded = *value;
    if (is_exception || !interrupt.is_exception) {
        discarded = std::exchange(interrupt, {*value, is_exception}).value;
    }
    zval_ptr_dtor(&discarded);
}

void EventLoop::deliver_interrupt(zval *result) {
    Interrupt delivered = std::exchange(interrupt, {});
    if (delivered.is_exception) {
        zend_throw_exception_object(&delivered.value);
    } else {
        ZVAL_COPY_VALUE(result, &delivered.value);
    }
}

void EventLoop::trace(zend_get_gc_buffer *buffer) {
    loop.trace(buffer);
    microtasks.trace(buffer);
    zend_get_gc_buffer_add_zval(buffer, &interrupt.value);
    trace_object(buffer, error_handler);
    for (zend_object *fiber : std::span(idle_fibers).first(idle_fiber_count)) {
        trace_object(buffer, fiber);
    }
}

void EventLoop::dispose() {
    if (suspensions) {
        zend_array_destroy(std::exchange(suspensions, nullptr));
    }
    loop.dispose();
    microtasks.dispose();
    reset_value(interrupt.value);
    release_object(error_handler);
    while (idle_fiber_count > 0) {
        release_object(idle_fibers[--idle_fiber_count]);
    }
}

namespace {

Loop &get_loop(zval *self) {
    return EventLoop::from(self).loop;
}

/// The inverse of format_callback_id(). Returns null for any other string.
Callback *find_callback(const Loop &loop, zend_string *text) {
    zend_ulong id = 0;
    for (size_t index = ZSTR_LEN(text); index-- > 0;) {
        id = id << 4 | ((ZSTR_VAL(text)[index] - 'a') & 15);
    }
    Callback *callback = loop.find(static_cast<zend_long>(id));
    return callback && zend_string_equals(Z_STR(callback->arguments[0]), text) ? callback : nullptr;
}

enum class UnknownId : uint8_t { ignore, throw_error };

/// Parses the one argument of a method that takes an identifier, and calls
/// `operation(loop, callback)` if that callback exists.
void apply_to_callback(zend_execute_data *execute_data, UnknownId unknown_id, auto operation) {
    zend_string *id;
    ZEND_PARSE_PARAMETERS_START(1, -1)
    Z_PARAM_STR(id)
    ZEND_PARSE_PARAMETERS_END();
    Loop &loop = get_loop(ZEND_THIS);
    if (Callback *callback = find_callback(loop, id)) [[likely]] {
        operation(loop, *callback);
    } else if (unknown_id == UnknownId::throw_error) {
        call_method(Z_OBJ_P(ZEND_THIS), "throwinvalididentifier",
                    {ZEND_CALL_ARG(execute_data, 1), 1});
    }
}

/// As apply_to_callback(), for a method that returns its argument.
void update_callback(INTERNAL_FUNCTION_PARAMETERS, UnknownId unknown_id, auto operation) {
    apply_to_callback(execute_data, unknown_id, operation);
    if (!EG(exception)) {
        RETURN_COPY(ZEND_CALL_ARG(execute_data, 1));
    }
}

/// Makes the identifier of a new `callback` its first argument and `return_value`. Ignores null.
void return_new_id(zval *return_value, Callback *callback, const zval *second_argument = nullptr) {
    if (callback) [[likely]] {
        format_callback_id(return_value, callback->id);
        callback->append_argument(return_value);
        if (second_argument) {
            callback->append_argument(second_argument);
        }
    }
}

void add_timer_callback(INTERNAL_FUNCTION_PARAMETERS, CallbackType type) {
    double seconds;
    zval *closure;
    ZEND_PARSE_PARAMETERS_START(2, -1)
    Z_PARAM_DOUBLE(seconds)
    Z_PARAM_OBJECT_OF_CLASS(closure, zend_ce_closure)
    ZEND_PARSE_PARAMETERS_END();
    if (seconds >= 0) [[likely]] {
        return_new_id(return_value, get_loop(ZEND_THIS).add_timer(type, seconds, closure));
    } else {
        zend_throw_error(nullptr, "%s must be greater than or equal to zero",
                         type == CallbackType::delay ? "Delay" : "Interval");
    }
}

void add_stream_callback(INTERNAL_FUNCTION_PARAMETERS, CallbackType type) {
    zval *stream;
    zval *closure;
    ZEND_PARSE_PARAMETERS_START(2, -1)
    Z_PARAM_ZVAL(stream)
    Z_PARAM_OBJECT_OF_CLASS(closure, zend_ce_closure)
    ZEND_PARSE_PARAMETERS_END();
    if (validate_stream(stream, zend_ce_type_error)) {
        return_new_id(return_value, get_loop(ZEND_THIS).add_stream(type, Z_RES_P(stream), closure),
                      stream);
    }
}

} // namespace
} // namespace io_poll::loop

using namespace io_poll;
using namespace io_poll::loop;

ZEND_METHOD(PhpPoll_EventLoop, __construct) {
    zend_class_entry *suspension_class = Suspension::class_entry;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_CLASS(suspension_class)
    ZEND_PARSE_PARAMETERS_END();
    EventLoop::from(ZEND_THIS).suspension_class = suspension_class;
    get_loop(ZEND_THIS).open();
}

ZEND_METHOD(PhpPoll_EventLoop, run) {
    EventLoop &self = EventLoop::from(ZEND_THIS);
    if (get_current_fiber() && self.state != EventLoop::State::running) {
        zend_throw_error(nullptr, "Can't call %s::run() within a fiber (i.e., outside of {main})",
                         ZSTR_VAL(Z_OBJCE_P(ZEND_THIS)->name));
        RETURN_THROWS();
    }
    self.run_until_interrupt();
    if (!EG(exception) && self.interrupt.is_set()) {
        zval result = {};
        self.deliver_interrupt(&result);
        if (!Z_ISUNDEF(result)) {
            zval_ptr_dtor(&result);
            zend_throw_error(nullptr, "{main} was resumed while it was calling run()");
        }
    }
}

ZEND_METHOD(PhpPoll_EventLoop, stop) {
    EventLoop::from(ZEND_THIS).is_stop_requested = true;
}

ZEND_METHOD(PhpPoll_EventLoop, isRunning) {
    RETURN_BOOL(EventLoop::from(ZEND_THIS).state != EventLoop::State::stopped);
}

ZEND_METHOD(PhpPoll_EventLoop, getSuspension) {
    ZEND_PARSE_PARAMETERS_NONE();
    Suspension::get_or_create(return_value, EventLoop::from(ZEND_THIS));
}

ZEND_METHOD(PhpPoll_EventLoop, queue) {
    zend_object *closure;
    zval *arguments = nullptr;
    uint32_t argument_count = 0;
    zend_array *named_arguments = nullptr;
    ZEND_PARSE_PARAMETERS_START(1, -1)
    Z_PARAM_OBJ_OF_CLASS(closure, zend_ce_closure)
    Z_PARAM_VARIADIC_WITH_NAMED(arguments, argument_count, named_arguments)
    ZEND_PARSE_PARAMETERS_END();
    MicrotaskQueue &microtasks = EventLoop::from(ZEND_THIS).microtasks;
    if (!named_arguments) [[likely]] {
        microtasks.push(MicrotaskType::call, closure, {arguments, argument_count});
        return;
    }
    for (zval &argument : std::span(arguments, argument_count)) {
        Z_TRY_ADDREF(argument);
    }
    zval packed;
    ZVAL_ARR(&packed, pack_values({arguments, argument_count}));
    zend_hash_copy(Z_ARR(packed), named_arguments, zval_add_ref);
    microtasks.push(MicrotaskType::call_packed, closure, {&packed, 1});
    zval_ptr_dtor(&packed);
}

[[gnu::flatten]] ZEND_METHOD(PhpPoll_EventLoop, defer) {
    zval *closure;
    ZEND_PARSE_PARAMETERS_START(1, -1)
    Z_PARAM_OBJECT_OF_CLASS(closure, zend_ce_closure)
    ZEND_PARSE_PARAMETERS_END();
    return_new_id(return_value, get_loop(ZEND_THIS).add_deferred(closure));
}

[[gnu::flatten]] ZEND_METHOD(PhpPoll_EventLoop, delay) {
    add_timer_callback(INTERNAL_FUNCTION_PARAM_PASSTHRU, CallbackType::delay);
}

ZEND_METHOD(PhpPoll_EventLoop, repeat) {
    add_timer_callback(INTERNAL_FUNCTION_PARAM_PASSTHRU, CallbackType::repeat);
}

ZEND_METHOD(PhpPoll_EventLoop, onReadable) {
    add_stream_callback(INTERNAL_FUNCTION_PARAM_PASSTHRU, CallbackType::readable);
}

ZEND_METHOD(PhpPoll_EventLoop, onWritable) {
    add_stream_callback(INTERNAL_FUNCTION_PARAM_PASSTHRU, CallbackType::writable);
}

ZEND_METHOD(PhpPoll_EventLoop, onSignal) {
    zend_long signal_number;
    zval *closure;
    ZEND_PARSE_PARAMETERS_START(2, 2)
    Z_PARAM_LONG(signal_number)
    Z_PARAM_OBJECT_OF_CLASS(closure, zend_ce_closure)
    ZEND_PARSE_PARAMETERS_END();
    return_new_id(return_value, get_loop(ZEND_THIS).add_signal(signal_number, closure),
                  ZEND_CALL_ARG(execute_data, 1));
}

ZEND_METHOD(PhpPoll_EventLoop, enable) {
    update_callback(INTERNAL_FUNCTION_PARAM_PASSTHRU, UnknownId::throw_error,
                    [](Loop &loop, Callback &callback) { loop.enable(callback); });
}

ZEND_METHOD(PhpPoll_EventLoop, disable) {
    update_callback(INTERNAL_FUNCTION_PARAM_PASSTHRU, UnknownId::ignore,
                    [](Loop &loop, Callback &callback) { loop.disable(callback); });
}

ZEND_METHOD(PhpPoll_EventLoop, reference) {
    update_callback(INTERNAL_FUNCTION_PARAM_PASSTHRU, UnknownId::throw_error,
                    [](Loop &loop, Callback &callback) { loop.set_referenced(callback, true); });
}

ZEND_METHOD(PhpPoll_EventLoop, unreference) {
    update_callback(INTERNAL_FUNCTION_PARAM_PASSTHRU, UnknownId::ignore,
                    [](Loop &loop, Callback &callback) { loop.set_referenced(callback, false); });
}

[[gnu::flatten]] ZEND_METHOD(PhpPoll_EventLoop, cancel) {
    apply_to_callback(execute_data, UnknownId::ignore,
                      [](Loop &loop, Callback &callback) { loop.cancel(callback); });
}

ZEND_METHOD(PhpPoll_EventLoop, isEnabled) {
    apply_to_callback(execute_data, UnknownId::throw_error,
                      [&](Loop &, Callback &callback) { RETVAL_BOOL(callback.is_enabled); });
}

ZEND_METHOD(PhpPoll_EventLoop, isReferenced) {
    apply_to_callback(execute_data, UnknownId::throw_error,
                      [&](Loop &, Callback &callback) { RETVAL_BOOL(callback.is_referenced); });
}

ZEND_METHOD(PhpPoll_EventLoop, getTypeName) {
    static constexpr const char *names[] = {"Defer",    "Delay",    "Repeat",
                                            "Readable", "Writable", "Signal"};
    apply_to_callback(execute_data, UnknownId::throw_error, [&](Loop &, Callback &callback) {
        RETVAL_STRING(names[std::to_underlying(callback.type)]);
    });
}

ZEND_METHOD(PhpPoll_EventLoop, getIdentifiers) {
    array_init(return_value);
    get_loop(ZEND_THIS).get_callbacks().for_each([&](Callback &callback) {
        add_index_str(return_value, callback.id, zend_string_copy(Z_STR(callback.arguments[0])));
    });
    zend_hash_sort(
        Z_ARR_P(return_value),
        [](Bucket *left, Bucket *right) { return left->h < right->h ? -1 : 1; }, true);
}

ZEND_METHOD(PhpPoll_EventLoop, setErrorHandler) {
    zend_object *handler;
    ZEND_PARSE_PARAMETERS_START(1, -1)
    Z_PARAM_OBJ_OF_CLASS_OR_NULL(handler, zend_ce_closure)
    ZEND_PARSE_PARAMETERS_END();
    zend_object *previous = std::exchange(EventLoop::from(ZEND_THIS).error_handler,
                                          handler ? retain_object(handler) : nullptr);
    release_object(previous);
}

ZEND_METHOD(PhpPoll_EventLoop, getErrorHandler) {
    if (zend_object *handler = EventLoop::from(ZEND_THIS).error_handler) {
        RETURN_OBJ_COPY(handler);
    }
}
