// PhpPoll\EventLoop: runs a Loop in fibers, so that any callback can suspend.
#pragma once

#include "php/src/loop/loop.hpp"
#include "php/src/loop/microtask_queue.hpp"
#include "php/src/zend/native_object.hpp"

#include <array>
#include <bit>

namespace io_poll::loop {

/// What the loop hands to {main} before it invokes another callback.
struct Interrupt {
    /// Undefined if there is no interrupt.
    zval value = {};
    bool is_exception = false;

    bool is_set() const { return !Z_ISUNDEF(value); }
};

struct EventLoop : NativeObject<EventLoop> {
    static constexpr bool is_extensible = true;

    enum class State : uint8_t {
        stopped,
        running,
        /// {main} has control, and the next run continues the current iteration.
        interrupted,
    };

    Loop loop;
    MicrotaskQueue microtasks;
    Interrupt interrupt;
    State state = State::stopped;
    bool is_stop_requested = false;
    zend_object *error_handler = nullptr;
    zend_class_entry *suspension_class = nullptr;
    /// Borrowed Suspension pointers, by the object handle of their fiber, or 0 for {main}.
    zend_array *suspensions = nullptr;
    /// The fiber that a microtask is resuming.
    zend_object *resumed_fiber = nullptr;
    /// Fibers whose Dispatcher is idle. Reuse saves mapping and unmapping a stack.
    std::array<zend_object *, 64> idle_fibers = {};
    size_t idle_fiber_count = 0;

    /// Runs the loop from {main} until it stops, is interrupted or throws.
    void run_until_interrupt();

    /// Takes over `value`. An exception is never replaced by a result.
    void set_interrupt(zval *value, bool is_exception);

    /// Clears the interrupt, and throws its value or moves it to `result`.
    void deliver_interrupt(zval *result);

    void trace(zend_get_gc_buffer *buffer);
    void dispose();
};

/// Makes `result` the string form of the identifier `id`, which is never numeric.
inline void format_callback_id(zval *result, zend_long id) {
    const int length = (std::bit_width(static_cast<zend_ulong>(id)) + 3) / 4;
    // A constant size selects the allocator's bin at compile time.
    zend_string *text = zend_string_alloc(2 * sizeof(id), false);
    for (int index = 0; index < length; ++index, id >>= 4) {
        ZSTR_VAL(text)[index] = static_cast<char>('a' + (id & 15));
    }
    ZSTR_VAL(text)[length] = '\0';
    ZSTR_LEN(text) = length;
    ZVAL_NEW_STR(result, text);
}

} // namespace io_poll::loop
