#include "php/src/loop/dispatcher.hpp"

#include "php/src/loop/fibers.hpp"

namespace io_poll::loop {
namespace {

zend_function *dispatcher_run_method;

/// Names no object: PHP 8.6 would hold a reference to it that the cycle collector cannot see.
auto get_dispatcher_closure(zend_object *object, zend_class_entry **scope, zend_function **function,
                            zend_object **bound_object, bool) {
    *scope = object->ce;
    *function = dispatcher_run_method;
    if (bound_object) {
        *bound_object = nullptr;
    }
    return SUCCESS;
}

} // namespace

void Dispatcher::bind_callable(zend_class_entry *entry) {
    bind(entry);
    get_handlers().get_closure = get_dispatcher_closure;
    dispatcher_run_method = static_cast<zend_function *>(
        zend_hash_str_find_ptr(&entry->function_table, ZEND_STRL("run")));
}

void Dispatcher::trace(zend_get_gc_buffer *buffer) {
    trace_object(buffer, event_loop_);
    call_.trace(buffer);
}

void Dispatcher::dispose() {
    call_.reset();
    release_object(event_loop_);
}

/// Returns null if `fiber` has terminated or runs something else.
Dispatcher *Dispatcher::find(zend_object *fiber) {
    zend_object *body = is_terminated(fiber) ? nullptr : get_callable_object(fiber);
    return body && body->ce == class_entry ? &from(body) : nullptr;
}

zend_object *Dispatcher::create_fiber() {
    zval fiber;
    zval body;
    object_init_ex(&fiber, zend_ce_fiber);
    ZVAL_OBJ(&body, create().get_object());
    zend_call_known_instance_method_with_1_params(zend_ce_fiber->constructor, Z_OBJ(fiber), nullptr,
                                                  &body);
    zval_ptr_dtor(&body);
    return Z_OBJ(fiber);
}

void Dispatcher::run_in_fibers(EventLoop &event_loop) {
    while (!EG(exception)) {
        zend_object *fiber = event_loop.idle_fiber_count > 0
                                 ? event_loop.idle_fibers[--event_loop.idle_fiber_count]
                                 : create_fiber();
        // Shutdown destroys idle fibers, and destructors can run the loop after that.
        if (Dispatcher *dispatcher = find(fiber)) {
            dispatcher->event_loop_ = retain_object(event_loop.get_object());
            dispatcher->state_ = State::attached;
            switch_to_fiber(fiber,
                            dispatcher->has_started_ ? fiber_methods.resume : fiber_methods.start);
        }
        if (Dispatcher *dispatcher = find(fiber)) {
            if (dispatcher->state_ == State::idle) {
                event_loop.idle_fibers[event_loop.idle_fiber_count++] = fiber;
                return;
            }
            dispatcher->state_ = State::detached;
        }
        release_object(fiber);
    }
}

void Dispatcher::run_current_fiber() {
    Dispatcher *dispatcher = EG(active_fiber) ? find(get_current_fiber()) : nullptr;
    if (dispatcher && dispatcher->event_loop_ && !std::exchange(dispatcher->has_started_, true)) {
        dispatcher->run();
    } else {
        zend_throw_error(nullptr, "Only the event loop can call its dispatcher");
    }
}

void Dispatcher::run() {
    if (!Z_ISUNDEF(call_.function)) { // The error handler, set by handle_exception().
        call_.invoke({});
        handle_exception(true);
        return;
    }
    do {
        while (state_ == State::attached && !EG(exception) && run_next()) {
        }
    } while (!EG(exception) &&
             (state_ == State::attached || get_event_loop().resumed_fiber == get_current_fiber()) &&
             suspend_until_attached());
}

bool Dispatcher::suspend_until_attached() {
    state_ = State::idle;
    release_object(event_loop_);
    // A script that kept the Fiber object can resume it at any time.
    while (state_ == State::idle && !EG(exception)) {
        suspend_current_fiber(nullptr);
    }
    return state_ == State::attached;
}

/// Runs one microtask, one callback or one poll. Returns false if {main} is to take over.
[[gnu::flatten]] bool Dispatcher::run_next() {
    EventLoop &event_loop = get_event_loop();
    Loop &loop = event_loop.loop;
    if (event_loop.interrupt.is_set()) {
        return false;
    }
    if (!event_loop.microtasks.empty()) {
        run_microtask();
    } else if (Callback *callback = loop.pop_ready()) {
        ReadyCallback ready;
        loop.prepare_call(*callback, call_, ready);
        if (call_.invoke(ready.get_arguments()) && !EG(exception)) [[unlikely]] {
            zval arguments[2] = {{}, call_.function};
            format_callback_id(&arguments[0], ready.id);
            call_method(event_loop_, "thrownonnullreturn", arguments);
            zval_ptr_dtor(&arguments[0]);
        }
        finish_call();
    } else if (event_loop.is_stop_requested || !loop.is_alive()) {
        return false;
    } else {
        loop.enqueue_deferred();
        loop.update_streams(ClosedStreamPolicy::throw_error);
        if (state_ == State::attached) {
            loop.poll(!event_loop.is_stop_requested && event_loop.microtasks.empty() &&
                          !event_loop.interrupt.is_set(),
                      ExpiredTimers::enqueue);
        }
    }
    return true;
}

void Dispatcher::run_microtask() {
    const Microtask microtask = get_event_loop().microtasks.pop();
    if (microtask.type == MicrotaskType::call) {
        ZVAL_OBJ(&call_.function, microtask.target);
        call_.invoke(microtask.arguments);
    } else if (microtask.type == MicrotaskType::call_packed) {
        ZVAL_OBJ(&call_.function, microtask.target);
        ZVAL_COPY_VALUE(&call_.packed_arguments, &microtask.arguments[0]);
        call_.invoke({});
    } else {
        resume_fiber(microtask);
    }
    finish_call();
}

void Dispatcher::resume_fiber(const Microtask &microtask) {
    EventLoop &event_loop = get_event_loop();
    zend_object *fiber = microtask.target;
    zval value = microtask.arguments[0];
    // The cycle collector may have destroyed the fiber since its suspension was resumed.
    if (!is_terminated(fiber)) {
        event_loop.resumed_fiber = fiber;
        switch_to_fiber(fiber,
                        microtask.type == MicrotaskType::resume_fiber
                            ? fiber_methods.resume
                            : fiber_methods.throw_exception,
                        &value);
        event_loop.resumed_fiber = nullptr;
    }
    i_zval_ptr_dtor(&value);
    recycle_fiber(event_loop, fiber);
}

/// Takes over a reference to `fiber`. If its callback has completed, keeps it for reuse when no
/// script can observe that, and otherwise makes it terminate.
void Dispatcher::recycle_fiber(EventLoop &event_loop, zend_object *fiber) {
    Dispatcher *dispatcher = find(fiber);
    if (dispatcher && dispatcher->state_ == State::idle && !EG(exception)) {
        // The last index is reserved for the attached dispatcher's fiber.
        if (GC_REFCOUNT(fiber) == 1 && !(GC_FLAGS(fiber) & IS_OBJ_WEAKLY_REFERENCED) &&
            event_loop.idle_fiber_count + 1 < event_loop.idle_fibers.size()) {
            event_loop.idle_fibers[event_loop.idle_fiber_count++] = fiber;
            return;
        }
        dispatcher->state_ = State::detached;
        switch_to_fiber(fiber, fiber_methods.resume);
    }
    release_object(fiber);
}

void Dispatcher::finish_call() {
    if (EG(exception)) [[unlikely]] {
        handle_exception(false);
    }
    // Fiber-local storage is a WeakMap with the fiber as its key.
    if (GC_FLAGS(get_current_fiber()) & IS_OBJ_WEAKLY_REFERENCED) {
        call_method(event_loop_, "clearfiberlocals");
    }
    call_.reset();
}

/// Passes a pending exception to the error handler, in a new fiber, or else to {main}.
[[gnu::noinline]] void Dispatcher::handle_exception(bool is_from_error_handler) {
    zend_object *exception = catch_exception();
    if (!exception) {
        return;
    }
    EventLoop &event_loop = get_event_loop();
    zval arguments[3];
    ZVAL_OBJ(&arguments[0], exception);
    if (event_loop.error_handler && !is_from_error_handler) {
        zend_object *fiber = create_fiber();
        Dispatcher &dispatcher = *find(fiber);
        dispatcher.event_loop_ = retain_object(event_loop_);
        dispatcher.state_ = State::detached;
        ZVAL_OBJ_COPY(&dispatcher.call_.function, event_loop.error_handler);
        ZVAL_ARR(&dispatcher.call_.packed_arguments, pack_values({arguments, 1}));
        switch_to_fiber(fiber, fiber_methods.start);
        release_object(fiber);
        return;
    }
    ZVAL_COPY_VALUE(&arguments[1], Z_ISUNDEF(call_.function) ? &EG(uninitialized_zval) //
                                                             : &call_.function);
    ZVAL_BOOL(&arguments[2], is_from_error_handler);
    call_method(event_loop_, "throwuncaught", arguments);
    if (zend_object *uncaught = catch_exception()) {
        ZVAL_OBJ(&arguments[0], uncaught);
        event_loop.set_interrupt(&arguments[0], true);
    }
    release_object(exception);
}

} // namespace io_poll::loop

ZEND_METHOD(PhpPoll_Internal_Dispatcher, __construct) {}

ZEND_METHOD(PhpPoll_Internal_Dispatcher, run) {
    io_poll::loop::Dispatcher::run_current_fiber();
}
