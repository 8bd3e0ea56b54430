#include "php/src/loop/suspension.hpp"

#include "php/src/loop/fibers.hpp"

namespace io_poll::loop {
namespace {

/// No object has the handle 0.
zend_ulong get_suspension_key(const zend_object *fiber) {
    return fiber ? fiber->handle : 0;
}

} // namespace

void Suspension::get_or_create(zval *result, EventLoop &event_loop) {
    if (!event_loop.suspensions) [[unlikely]] {
        event_loop.suspensions = zend_new_array(0);
        zend_hash_real_init_mixed(event_loop.suspensions);
    }
    zend_object *fiber = get_current_fiber();
    const zend_ulong key = get_suspension_key(fiber);
    if (void *existing = zend_hash_index_find_ptr(event_loop.suspensions, key)) {
        ZVAL_OBJ_COPY(result, static_cast<Suspension *>(existing)->get_object());
    } else if (object_init_ex(result, event_loop.suspension_class ? event_loop.suspension_class
                                                                  : class_entry) == SUCCESS) {
        Suspension &suspension = from(result);
        zend_hash_index_update_ptr(event_loop.suspensions, key, &suspension);
        suspension.event_loop_ = retain_object(event_loop.get_object());
        suspension.fiber_ = fiber ? retain_object(fiber) : nullptr;
        suspension.state_ = State::idle;
    }
}

void Suspension::unregister() {
    if (std::exchange(state_, State::dead) != State::dead && get_event_loop().suspensions) {
        zend_hash_index_del(get_event_loop().suspensions, get_suspension_key(fiber_));
    }
}

void Suspension::trace(zend_get_gc_buffer *buffer) {
    trace_object(buffer, event_loop_);
    trace_object(buffer, fiber_);
    trace_object(buffer, error_);
}

void Suspension::dispose() {
    unregister();
    release_object(error_);
    release_object(fiber_);
    release_object(event_loop_);
}

void Suspension::suspend(zval *result) {
    release_object(error_);
    if (state_ == State::dead) {
        zend_throw_error(nullptr, "Suspension cannot be suspended after an uncaught exception is "
                                  "thrown from the event loop");
    } else if (state_ == State::pending) {
        zend_throw_error(nullptr, "Must call resume() or throw() before calling suspend() again");
    } else if (fiber_ != get_current_fiber()) {
        zend_throw_error(nullptr, "Must not call suspend() from another fiber");
    } else if (fiber_) {
        suspend_fiber(result);
    } else {
        suspend_main(result);
    }
}

/// A fiber that the cycle collector destroys stays pending, so that a later resume() is no error.
void Suspension::suspend_fiber(zval *result) {
    state_ = State::pending;
    suspend_current_fiber(result);
    if (EG(exception) && zend_string_equals_literal(EG(exception)->ce->name, "FiberError")) {
        state_ = State::idle;
        error_ = retain_object(EG(exception));
    }
}

void Suspension::suspend_main(zval *result) {
    EventLoop &event_loop = get_event_loop();
    state_ = State::pending;
    try_finally([&] { event_loop.run_until_interrupt(); },
                [&] {
                    if (state_ == State::pending) {
                        unregister();
                    }
                });
    if (EG(exception)) {
        return;
    }
    if (event_loop.interrupt.is_set()) {
        event_loop.deliver_interrupt(result);
    } else {
        throw_deadlock();
    }
}

void Suspension::throw_deadlock() {
    gc_collect_cycles();
    zval fibers;
    array_init(&fibers);
    void *entry;
    ZEND_HASH_FOREACH_PTR(get_event_loop().suspensions, entry) {
        zend_object *fiber = static_cast<Suspension *>(entry)->fiber_;
        if (fiber && !is_terminated(fiber)) {
            add_next_index_object(&fibers, retain_object(fiber));
        }
    }
    ZEND_HASH_FOREACH_END();
    call_method(event_loop_, "throwdeadlock", {&fibers, 1});
    zval_ptr_dtor(&fibers);
}

void Suspension::resume(zval *value, bool is_exception) {
    if (state_ == State::pending) {
        state_ = State::idle;
        if (fiber_) {
            get_event_loop().microtasks.push(is_exception ? MicrotaskType::throw_into_fiber
                                                          : MicrotaskType::resume_fiber,
                                             fiber_, {value, 1});
        } else {
            Z_TRY_ADDREF_P(value);
            get_event_loop().set_interrupt(value, is_exception);
        }
    } else if (error_) {
        zend_throw_exception_internal(retain_object(error_));
    } else if (state_ == State::idle) {
        zend_throw_error(nullptr, "Must call suspend() before calling %s()",
                         is_exception ? "throw" : "resume");
    }
}

} // namespace io_poll::loop

using namespace io_poll::loop;

ZEND_METHOD(PhpPoll_Suspension, __construct) {}

ZEND_METHOD(PhpPoll_Suspension, suspend) {
    Suspension::from(ZEND_THIS).suspend(return_value);
}

ZEND_METHOD(PhpPoll_Suspension, resume) {
    zval *value = &EG(uninitialized_zval);
    ZEND_PARSE_PARAMETERS_START(0, -1)
    Z_PARAM_OPTIONAL
    Z_PARAM_ZVAL(value)
    ZEND_PARSE_PARAMETERS_END();
    Suspension::from(ZEND_THIS).resume(value, false);
}

ZEND_METHOD(PhpPoll_Suspension, throw) {
    zval *throwable;
    ZEND_PARSE_PARAMETERS_START(1, -1)
    Z_PARAM_OBJECT_OF_CLASS(throwable, zend_ce_throwable)
    ZEND_PARSE_PARAMETERS_END();
    Suspension::from(ZEND_THIS).resume(throwable, true);
}
