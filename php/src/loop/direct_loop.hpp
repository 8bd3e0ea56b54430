// The state of the loop classes that invoke callbacks directly, without fibers.
#pragma once

#include "php/src/loop/loop.hpp"
#include "php/src/zend/native_object.hpp"

namespace io_poll::loop {

/// Invokes the ready callbacks of `loop` until none is left or one throws. Re-entrant.
[[gnu::flatten, gnu::noinline]] inline void run_ready_callbacks(Loop &loop) {
    Call call;
    while (Callback *callback = EG(exception) ? nullptr : loop.pop_ready()) {
        if (callback->is_prepared && !callback->is_one_shot) {
            static_cast<PreparedCallback *>(callback)->invoke(Z_RES(callback->arguments[0]));
        } else {
            ReadyCallback ready;
            loop.prepare_call(*callback, call, ready);
            call.invoke(ready.get_arguments());
            call.reset();
        }
    }
}

/// PhpPoll\Internal\ReactLoopBase.
struct ReactLoop : NativeObject<ReactLoop> {
    static constexpr bool is_extensible = true;

    Loop loop;
    zend_class_entry *timer_class = nullptr;
    bool is_stop_requested = false;

    void trace(zend_get_gc_buffer *buffer) { loop.trace(buffer); }
    void dispose() { loop.dispose(); }
};

/// PhpPoll\Internal\ReactTimerBase.
struct ReactTimer : NativeObject<ReactTimer> {
    static constexpr bool is_extensible = true;

    zval function = {.value = {}, .u1 = {IS_NULL}, .u2 = {}};
    double interval_seconds = 0;
    zend_long callback_id = 0;
    bool is_periodic = false;

    void trace(zend_get_gc_buffer *buffer) { zend_get_gc_buffer_add_zval(buffer, &function); }
    void dispose() { reset_value(function); }
};

/// PhpPoll\Internal\WorkermanLoopBase.
struct WorkermanLoop : NativeObject<WorkermanLoop> {
    static constexpr bool is_extensible = true;

    Loop loop;
    bool is_stopped = false;

    void trace(zend_get_gc_buffer *buffer) { loop.trace(buffer); }
    void dispose() { loop.dispose(); }
};

} // namespace io_poll::loop
