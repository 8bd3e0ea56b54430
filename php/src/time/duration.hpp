// Time\Duration: the engine's class from PHP 8.6 on, and ours before.
#pragma once

#include "php/src/zend/zend.hpp"

#include <optional>

namespace io_poll {

inline constexpr int64_t nanoseconds_per_second = 1'000'000'000;

inline zend_class_entry *duration_class;

/// Installs the object handlers of our own class.
void bind_duration(zend_class_entry *entry);

/// Returns whether `entry` has the property slots that get_duration_nanoseconds() reads.
bool has_duration_layout(const zend_class_entry *entry);

/// Returns the value of `duration`. Every Duration fits in the result.
int64_t get_duration_nanoseconds(zend_object *duration);

/// Makes `result` a Duration, limited to the maximum, by calling Duration::fromSeconds().
void create_duration(zval *result, uint64_t nanoseconds);

/// Returns `duration` in nanoseconds. If it is negative, throws ValueError for argument number
/// `position` and returns nothing.
std::optional<uint64_t> parse_timeout(zend_object *duration, uint32_t position);

/// Returns the ISO 8601 duration `specification` in seconds, or throws TimeException.
std::optional<int64_t> parse_iso8601_seconds(zend_string *specification);

} // namespace io_poll
