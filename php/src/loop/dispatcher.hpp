// The body of the fibers in which an EventLoop invokes callbacks.
//
// One attached dispatcher both polls and invokes callbacks, so an iteration switches no fiber. When
// a callback suspends that fiber, {main} detaches its dispatcher and attaches another.
#pragma once

#include "php/src/loop/event_loop.hpp"

namespace io_poll::loop {

/// A callable object, so that its fiber reports the running callback to the cycle collector.
class Dispatcher : public NativeObject<Dispatcher> {
public:
    static void bind_callable(zend_class_entry *entry);

    /// Runs `event_loop` from {main} until it stops, is interrupted or throws.
    static void run_in_fibers(EventLoop &event_loop);

    /// The body of the current fiber.
    static void run_current_fiber();

    void trace(zend_get_gc_buffer *buffer);
    void dispose();

private:
    enum class State : uint8_t {
        idle,     ///< new, or suspended between callbacks
        attached, ///< runs the loop
        detached, ///< only completes its callback
    };

    static Dispatcher *find(zend_object *fiber);
    static zend_object *create_fiber();
    static void recycle_fiber(EventLoop &event_loop, zend_object *fiber);

    EventLoop &get_event_loop() { return EventLoop::from(event_loop_); }

    void run();
    bool run_next();
    void run_microtask();
    void resume_fiber(const Microtask &microtask);
    void finish_call();
    void handle_exception(bool is_from_error_handler);
    bool suspend_until_attached();

    /// Null while idle, so that an idle fiber forms no cycle with its loop.
    zend_object *event_loop_ = nullptr;
    Call call_;
    State state_ = State::idle;
    bool has_started_ = false;
};

} // namespace io_poll::loop
