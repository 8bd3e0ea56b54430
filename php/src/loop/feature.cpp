#include "php/src/loop/feature.hpp"

#include "php/src/loop/direct_loop.hpp"
#include "php/src/loop/dispatcher.hpp"
#include "php/src/loop/fibers.hpp"
#include "php/src/loop/suspension.hpp"

#include "php/src/loop/loop_arginfo.h"

namespace io_poll {
namespace {

/// Objects without properties would otherwise all be equal under `==`.
int compare_by_identity(zval *left, zval *right) {
    ZEND_COMPARE_OBJECTS_FALLBACK(left, right);
    return Z_OBJ_P(left) == Z_OBJ_P(right) ? 0 : ZEND_UNCOMPARABLE;
}

} // namespace

void register_loop_classes() {
    loop::find_fiber_methods();
    loop::EventLoop::bind(register_class_PhpPoll_EventLoop());
    loop::Suspension::bind(register_class_PhpPoll_Suspension());
    loop::Dispatcher::bind_callable(register_class_PhpPoll_Internal_Dispatcher());
    loop::ReactLoop::bind(register_class_PhpPoll_Internal_ReactLoopBase());
    loop::ReactTimer::bind(register_class_PhpPoll_Internal_ReactTimerBase());
    loop::WorkermanLoop::bind(register_class_PhpPoll_Internal_WorkermanLoopBase());
    loop::Suspension::get_handlers().compare = compare_by_identity;
    loop::ReactTimer::get_handlers().compare = compare_by_identity;
}

} // namespace io_poll
