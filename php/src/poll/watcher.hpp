// Io\Poll\Watcher: one handle in one context. WatcherSet performs its state transitions.
#pragma once

#include "php/src/poll/handle_type.hpp"
#include "php/src/zend/intrusive_list.hpp"
#include "php/src/zend/native_object.hpp"

namespace io_poll {

class WatcherSet;

/// The `data` of a library watcher or timer. While it is linked, its list holds one reference.
struct Watcher : NativeObject<Watcher>, ListNode<Watcher> {
    enum class State : uint8_t {
        removed,     ///< not added yet, removed by the script, or its context was freed
        active,      ///< registered with the library
        invalidated, ///< its handle became invalid, for example because the stream was closed
    };

    // Valid only in State::active.
    WatcherSet *owner = nullptr;
    union {
        php_poll_handle *source = nullptr;
        php_poll_timer *timer; ///< if is_timer()
    };

    // The members that wait() and getData() use come last, next to the reference count.
    zend_object *handle = nullptr;
    State state = State::removed;
    bool has_buffer_hook = false; ///< see engine_handle.hpp
    Events required_event = 0;    ///< see HandleType
    Events watched_events = 0;
    Events triggered_events = 0;
    zval data = {};

    bool is_timer() const { return required_event == PHP_POLL_TIMER; }
    bool is_active() const { return state == State::active; }

    void dispose();
    void trace(zend_get_gc_buffer *buffer);
};

} // namespace io_poll
