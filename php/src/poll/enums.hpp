// Converts between the Event and Backend enums and the library's values.
#pragma once

#include "php/src/zend/zend.hpp"

namespace io_poll {

inline zend_class_entry *event_class;
inline zend_class_entry *backend_class;

inline constexpr size_t event_case_count = 12;

Events get_event_bit(zend_object *event);

/// Returns the events in `list`. Throws TypeError for argument number `position` and returns 0
/// unless `list` is a non-empty array of Event cases.
Events parse_events(HashTable *list, uint32_t position);

/// Throws ValueError for argument number `position` and returns false unless `events` is valid for
/// a handle with `required_event` (see HandleType).
bool validate_events(Events events, Events required_event, uint32_t position);

void make_event_list(zval *result, Events events);

php_poll_backend_type get_backend_type(zend_object *backend);

/// Returns a borrowed reference.
zend_object *get_backend_case(php_poll_backend_type backend);

} // namespace io_poll
