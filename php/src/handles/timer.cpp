// Io\Poll\TimerHandle.
#include "php/src/handles/handles.hpp"
#include "php/src/poll/handle_type.hpp"
#include "php/src/poll/timer_handle.hpp"
#include "php/src/time/duration.hpp"
#include "php/src/zend/exceptions.hpp"

void io_poll::bind_timer_handle(zend_class_entry *entry) {
    TimerHandle::bind(entry);
    register_handle_type(entry, {PHP_POLL_TIMER, nullptr});
}

using namespace io_poll;

ZEND_METHOD(Io_Poll_TimerHandle, __construct) {
    zend_object *duration;
    bool periodic = false;
    ZEND_PARSE_PARAMETERS_START(1, 2)
    Z_PARAM_OBJ_OF_CLASS(duration, duration_class)
    Z_PARAM_OPTIONAL
    Z_PARAM_BOOL(periodic)
    ZEND_PARSE_PARAMETERS_END();

    auto &self = TimerHandle::from(ZEND_THIS);
    if (self.mode != TimerHandle::Mode::unconstructed) {
        return throw_already_constructed(ZEND_THIS);
    }
    const auto timeout = parse_timeout(duration, 1);
    if (!timeout) {
        RETURN_THROWS();
    }
    if (periodic && *timeout == 0) {
        zend_argument_value_error(1, "must not be zero for a periodic timer");
        RETURN_THROWS();
    }
    self.timeout_ns = *timeout;
    self.mode = periodic ? TimerHandle::Mode::periodic : TimerHandle::Mode::one_shot;
}

ZEND_METHOD(Io_Poll_TimerHandle, getTimeout) {
    ZEND_PARSE_PARAMETERS_NONE();
    create_duration(return_value, TimerHandle::from(ZEND_THIS).timeout_ns);
}

ZEND_METHOD(Io_Poll_TimerHandle, isPeriodic) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_BOOL(TimerHandle::from(ZEND_THIS).mode == TimerHandle::Mode::periodic);
}
