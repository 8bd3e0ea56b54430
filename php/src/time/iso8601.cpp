// DateInterval does the parsing, so that we accept exactly what PHP 8.6's Duration accepts.
#include "php/src/time/duration.hpp"
#include "php/src/zend/exceptions.hpp"

extern "C" {
#include "ext/date/php_date.h"
}

namespace io_poll {
namespace {

constexpr const char *syntax_error = "could not be parsed";
constexpr const char *missing_period_error = "is missing the period (P) aspect";

/// Clears DateInterval's exception. Only its message distinguishes bad syntax from a missing
/// period.
const char *take_parser_error() {
    zval holder;
    const zval *message = zend_read_property_ex(zend_ce_exception, EG(exception),
                                                ZSTR_KNOWN(ZEND_STR_MESSAGE), true, &holder);
    const bool is_well_formed = !strstr(Z_STRVAL_P(message), "Unknown or bad format");
    zend_clear_exception();
    return is_well_formed ? missing_period_error : syntax_error;
}

/// Constructs `interval` from `specification`. Returns the end of an error message, or null.
const char *parse_interval(zval *interval, zend_string *specification) {
    const char *text = ZSTR_VAL(specification);
    if (strlen(text) != ZSTR_LEN(specification)) {
        return syntax_error;
    }
    zval parameter;
    ZVAL_STR(&parameter, specification);
    zend_call_known_instance_method_with_1_params(Z_OBJCE_P(interval)->constructor,
                                                  Z_OBJ_P(interval), nullptr, &parameter);
    if (EG(exception)) {
        return take_parser_error();
    }
    if (!strchr(text, 'P')) {
        return missing_period_error;
    }
    // A recurrence starts with R, and a date and time ends with Z.
    if (strpbrk(text, "RZ")) {
        return "may only contain the period (P) aspect";
    }
    const timelib_rel_time &period = *Z_PHPINTERVAL_P(interval)->diff;
    return period.y || period.m || period.d ? "may only contain the time (T) aspect" : nullptr;
}

} // namespace

std::optional<int64_t> parse_iso8601_seconds(zend_string *specification) {
    zval interval;
    object_init_ex(&interval, php_date_get_interval_ce());
    std::optional<int64_t> seconds;
    if (const char *error_message = parse_interval(&interval, specification)) {
        zend_throw_exception_ex(exceptions.time, 0, "The ISO 8601 duration string %s",
                                error_message);
    } else {
        // This cannot overflow: the parser accepts at most 12 digits per field.
        const timelib_rel_time &period = *Z_PHPINTERVAL_P(&interval)->diff;
        seconds = (period.h * 60 + period.i) * 60 + period.s;
    }
    zval_ptr_dtor(&interval);
    return seconds;
}

} // namespace io_poll
