// PhpPoll\Suspension: suspends one fiber, or runs the loop while {main} waits.
#pragma once

#include "php/src/loop/event_loop.hpp"

namespace io_poll::loop {

class Suspension : public NativeObject<Suspension> {
public:
    static constexpr bool is_extensible = true;

    /// Makes `result` the suspension of the current fiber in `event_loop`.
    static void get_or_create(zval *result, EventLoop &event_loop);

    void suspend(zval *result);

    /// Makes suspend() return or throw `value`.
    void resume(zval *value, bool is_exception);

    void trace(zend_get_gc_buffer *buffer);
    void dispose();

private:
    enum class State : uint8_t {
        /// Not made by a loop, or the loop ended while {main} was suspended.
        dead,
        idle,
        pending,
    };

    EventLoop &get_event_loop() { return EventLoop::from(event_loop_); }

    void suspend_fiber(zval *result);
    void suspend_main(zval *result);
    void throw_deadlock();
    void unregister();

    zend_object *event_loop_ = nullptr;
    /// Null for {main}.
    zend_object *fiber_ = nullptr;
    /// The FiberError that made the last suspend() fail.
    zend_object *error_ = nullptr;
    State state_ = State::dead;
};

} // namespace io_poll::loop
