#include "php/src/poll/watcher.hpp"

#include "php/src/poll/watcher_set.hpp"
#include "php/src/zend/exceptions.hpp"

namespace io_poll {

void Watcher::dispose() {
    if (is_active()) {
        owner->remove(*this);
    }
    unlink();
    zval_ptr_dtor(&data);
    release_object(handle);
}

void Watcher::trace(zend_get_gc_buffer *buffer) {
    zend_get_gc_buffer_add_zval(buffer, &data);
    trace_object(buffer, handle);
}

namespace {

bool check_active(const Watcher &watcher) {
    if (!watcher.is_active()) {
        zend_throw_exception(exceptions.inactive_watcher, "Cannot modify inactive watcher", 0);
    }
    return watcher.is_active();
}

bool modify_events(Watcher &watcher, HashTable *event_list) {
    __builtin_prefetch(watcher.timer, 1); // otherwise its cache miss follows the clock read
    const Events events = parse_events(event_list, 1);
    if (!events || !check_active(watcher) || !validate_events(events, watcher.required_event, 1)) {
        return false;
    }
    if (!watcher.owner->modify(watcher, events)) {
        throw_context_error(watcher.owner->get_ctx(), exceptions.failed_modification,
                            "Failed to modify watcher in polling system");
        return false;
    }
    return true;
}

/// Releases the previous value last, because its destructor can call getData().
void modify_data(Watcher &watcher, zval *data) {
    zval previous = watcher.data;
    ZVAL_COPY(&watcher.data, data);
    zval_ptr_dtor(&previous);
}

} // namespace
} // namespace io_poll

using namespace io_poll;

ZEND_METHOD(Io_Poll_Watcher, __construct) {
    zend_throw_error(nullptr, "Cannot directly construct Watcher, use Context::add");
}

ZEND_METHOD(Io_Poll_Watcher, getHandle) {
    return_member(INTERNAL_FUNCTION_PARAM_PASSTHRU, Watcher::from(ZEND_THIS).handle);
}

ZEND_METHOD(Io_Poll_Watcher, getWatchedEvents) {
    ZEND_PARSE_PARAMETERS_NONE();
    make_event_list(return_value, Watcher::from(ZEND_THIS).watched_events);
}

ZEND_METHOD(Io_Poll_Watcher, getTriggeredEvents) {
    ZEND_PARSE_PARAMETERS_NONE();
    make_event_list(return_value, Watcher::from(ZEND_THIS).triggered_events);
}

ZEND_METHOD(Io_Poll_Watcher, getData) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_COPY(&Watcher::from(ZEND_THIS).data);
}

ZEND_METHOD(Io_Poll_Watcher, hasTriggered) {
    zend_object *event;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_OBJ_OF_CLASS(event, event_class)
    ZEND_PARSE_PARAMETERS_END();
    RETURN_BOOL(Watcher::from(ZEND_THIS).triggered_events & get_event_bit(event));
}

ZEND_METHOD(Io_Poll_Watcher, isActive) {
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_BOOL(Watcher::from(ZEND_THIS).is_active());
}

ZEND_METHOD(Io_Poll_Watcher, modify) {
    HashTable *events;
    zval *data = nullptr;
    ZEND_PARSE_PARAMETERS_START(1, 2)
    Z_PARAM_ARRAY_HT(events)
    Z_PARAM_OPTIONAL
    Z_PARAM_ZVAL(data)
    ZEND_PARSE_PARAMETERS_END();

    Watcher &self = Watcher::from(ZEND_THIS);
    if (modify_events(self, events) && data) {
        modify_data(self, data);
    }
}

[[gnu::flatten]] ZEND_METHOD(Io_Poll_Watcher, modifyEvents) {
    HashTable *events;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_ARRAY_HT(events)
    ZEND_PARSE_PARAMETERS_END();
    modify_events(Watcher::from(ZEND_THIS), events);
}

ZEND_METHOD(Io_Poll_Watcher, modifyData) {
    zval *data;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_ZVAL(data)
    ZEND_PARSE_PARAMETERS_END();

    Watcher &self = Watcher::from(ZEND_THIS);
    if (check_active(self)) {
        modify_data(self, data);
    }
}

ZEND_METHOD(Io_Poll_Watcher, remove) {
    ZEND_PARSE_PARAMETERS_NONE();
    Watcher &self = Watcher::from(ZEND_THIS);
    if (self.is_active()) {
        self.owner->remove(self);
        OBJ_RELEASE(self.get_object());
    } else if (self.state == Watcher::State::removed) {
        zend_throw_exception(exceptions.inactive_watcher, "Cannot remove inactive watcher", 0);
    }
}
