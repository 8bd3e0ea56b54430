#include "php/src/time/duration.hpp"

#include "php/src/zend/exceptions.hpp"

#include <cstdlib>
#include <string_view>

namespace io_poll {
namespace {

enum Property { seconds_property, nanoseconds_property, negative_property, property_count };
constexpr std::string_view property_names[] = {"seconds", "nanoseconds", "negative"};

constexpr bool is_64_bit = SIZEOF_ZEND_LONG == 8;
constexpr int64_t max_seconds = is_64_bit ? 9'223'372'035 : INT32_MAX;
constexpr int64_t max_nanoseconds = (max_seconds + 1) * nanoseconds_per_second - 1;

zend_object_handlers duration_handlers;

void throw_out_of_range() {
    zend_throw_exception_ex(exceptions.time, 0, "The maximum representable range is %s",
                            is_64_bit ? "9_223_372_035 seconds (roughly 292 years)"
                                      : "2_147_483_647 seconds (roughly 68 years)");
}

void store_nanoseconds(zend_object *duration, int64_t nanoseconds) {
    const int64_t seconds = std::abs(nanoseconds) / nanoseconds_per_second;
    const int64_t fraction = std::abs(nanoseconds) % nanoseconds_per_second;
    ZVAL_LONG(OBJ_PROP_NUM(duration, seconds_property), seconds);
    ZVAL_LONG(OBJ_PROP_NUM(duration, nanoseconds_property), fraction);
    ZVAL_BOOL(OBJ_PROP_NUM(duration, negative_property), nanoseconds < 0);
    for (int property = 0; property < property_count; ++property) {
        Z_PROP_FLAG_P(OBJ_PROP_NUM(duration, property)) = 0;
    }
}

zend_object *create_object(zend_class_entry *entry) {
    zend_object *duration = zend_objects_new(entry);
    object_properties_init(duration, entry);
    duration->handlers = &duration_handlers;
    return duration;
}

void make_duration(zval *result, int64_t nanoseconds) {
    if (nanoseconds < -max_nanoseconds || nanoseconds > max_nanoseconds) {
        return throw_out_of_range();
    }
    // The property slots need no default values, because all are written next.
    ZVAL_OBJ(result, zend_objects_new(duration_class));
    Z_OBJ_P(result)->handlers = &duration_handlers;
    store_nanoseconds(Z_OBJ_P(result), nanoseconds);
}

bool check_not_negative(zend_long value, uint32_t position) {
    if (value < 0) {
        zend_argument_value_error(position, "must be greater than or equal to 0");
    }
    return value >= 0;
}

void make_product(zval *result, int64_t count, int64_t unit, int64_t remainder = 0) {
    int64_t total;
    if (__builtin_mul_overflow(count, unit, &total) ||
        __builtin_add_overflow(total, remainder, &total)) {
        return throw_out_of_range();
    }
    make_duration(result, total);
}

std::optional<zend_long> parse_count(zend_execute_data *execute_data) {
    zend_long count;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_LONG(count)
    ZEND_PARSE_PARAMETERS_END_EX(return {});
    return check_not_negative(count, 1) ? std::optional(count) : std::nullopt;
}

void make_from_units(INTERNAL_FUNCTION_PARAMETERS, int64_t unit) {
    if (const auto count = parse_count(execute_data)) {
        make_product(return_value, *count, unit);
    }
}

void add_with_sign(INTERNAL_FUNCTION_PARAMETERS, int sign) {
    zend_object *other;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_OBJ_OF_CLASS(other, duration_class)
    ZEND_PARSE_PARAMETERS_END();
    make_product(return_value, get_duration_nanoseconds(other), sign,
                 get_duration_nanoseconds(Z_OBJ_P(ZEND_THIS)));
}

int compare_durations(zval *left, zval *right) {
    ZEND_COMPARE_OBJECTS_FALLBACK(left, right);
    return ZEND_THREEWAY_COMPARE(get_duration_nanoseconds(Z_OBJ_P(left)),
                                 get_duration_nanoseconds(Z_OBJ_P(right)));
}

zend_object *clone_object(zend_object *original) {
    zend_object *copy = create_object(original->ce);
    zend_objects_clone_members(copy, original);
    return copy;
}

/// Throws the Error that PHP 8.6 throws and returns false if `value` cannot initialize the property
/// `name`. object_properties_load() checks neither types nor references before PHP 8.6.
bool check_serialized_property(zend_object *duration, zend_string *name, zval *value) {
    auto *info =
        static_cast<zend_property_info *>(zend_hash_find_ptr(&duration->ce->properties_info, name));
    if (!info) {
        zend_throw_error(nullptr, "Cannot create dynamic property Time\\Duration::$%s",
                         ZSTR_VAL(name));
    } else if (Z_ISREF_P(value)) {
        zend_readonly_property_indirect_modification_error(info);
    } else if (!Z_ISUNDEF_P(OBJ_PROP(duration, info->offset))) {
        zend_readonly_property_modification_error(info);
    } else {
        zend_verify_property_type(info, value, true);
    }
    return !EG(exception);
}

/// Returns nothing if `data` is invalid. A pending exception may give the reason.
std::optional<int64_t> parse_serialized(zend_object *duration, HashTable *data) {
    zend_ulong index;
    zend_string *key;
    zval *value;
    ZEND_HASH_FOREACH_KEY_VAL(data, index, key, value) {
        zend_string *name =
            key ? zend_string_copy(key) : zend_long_to_str(static_cast<zend_long>(index));
        const bool is_valid = check_serialized_property(duration, name, value);
        zend_string_release(name);
        if (!is_valid) {
            return {};
        }
    }
    ZEND_HASH_FOREACH_END();
    if (zend_hash_num_elements(data) != property_count) {
        return {};
    }

    const auto get_field = [data](Property property) {
        const std::string_view name = property_names[property];
        return zend_hash_str_find(data, name.data(), name.size());
    };
    const int64_t seconds = Z_LVAL_P(get_field(seconds_property));
    const int64_t fraction = Z_LVAL_P(get_field(nanoseconds_property));
    const bool is_negative = Z_TYPE_P(get_field(negative_property)) == IS_TRUE;
    if (seconds < 0 || fraction < 0 || fraction >= nanoseconds_per_second ||
        (is_negative && seconds == 0 && fraction == 0)) {
        return {};
    }
    if (seconds > max_seconds) {
        throw_out_of_range();
        return {};
    }
    const int64_t magnitude = seconds * nanoseconds_per_second + fraction;
    return is_negative ? -magnitude : magnitude;
}

} // namespace

void bind_duration(zend_class_entry *entry) {
    entry->create_object = create_object;
    duration_handlers = std_object_handlers;
    duration_handlers.compare = compare_durations;
    duration_handlers.clone_obj = clone_object;
}

bool has_duration_layout(const zend_class_entry *entry) {
    constexpr uint32_t types[] = {MAY_BE_LONG, MAY_BE_LONG, MAY_BE_BOOL};
    for (uint32_t slot = 0; slot < property_count; ++slot) {
        const std::string_view name = property_names[slot];
        const auto *info = static_cast<const zend_property_info *>(
            zend_hash_str_find_ptr(&entry->properties_info, name.data(), name.size()));
        if (!info || info->offset != OBJ_PROP_TO_OFFSET(slot) ||
            ZEND_TYPE_PURE_MASK(info->type) != types[slot]) {
            return false;
        }
    }
    return true;
}

int64_t get_duration_nanoseconds(zend_object *duration) {
    // unserialize() can let a script see an object before it is initialized.
    if (Z_ISUNDEF_P(OBJ_PROP_NUM(duration, negative_property))) {
        return 0;
    }
    const int64_t magnitude =
        Z_LVAL_P(OBJ_PROP_NUM(duration, seconds_property)) * nanoseconds_per_second +
        Z_LVAL_P(OBJ_PROP_NUM(duration, nanoseconds_property));
    return Z_TYPE_P(OBJ_PROP_NUM(duration, negative_property)) == IS_TRUE ? -magnitude : magnitude;
}

void create_duration(zval *result, uint64_t nanoseconds) {
    const auto limited = static_cast<int64_t>(MIN(nanoseconds, uint64_t{max_nanoseconds}));
    zval seconds;
    zval fraction;
    ZVAL_LONG(&seconds, limited / nanoseconds_per_second);
    ZVAL_LONG(&fraction, limited % nanoseconds_per_second);
    zend_call_method_with_2_params(nullptr, duration_class, nullptr, "fromseconds", result,
                                   &seconds, &fraction);
}

std::optional<uint64_t> parse_timeout(zend_object *duration, uint32_t position) {
    const int64_t nanoseconds = get_duration_nanoseconds(duration);
    if (nanoseconds < 0) {
        zend_argument_value_error(position, "must not be negative");
        return {};
    }
    return nanoseconds;
}

} // namespace io_poll

using namespace io_poll;

ZEND_METHOD(Time_Duration, __construct) {
    zend_throw_error(nullptr, "Cannot directly construct Time\\Duration, "
                              "use Time\\Duration::from*() methods instead");
}

ZEND_METHOD(Time_Duration, __unserialize) {
    HashTable *data;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_ARRAY_HT(data)
    ZEND_PARSE_PARAMETERS_END();

    zend_object *self = Z_OBJ_P(ZEND_THIS);
    const auto nanoseconds = parse_serialized(self, data);
    if (!nanoseconds) {
        // A pending exception becomes the previous one.
        zend_throw_exception(nullptr, "Invalid serialization data for Time\\Duration object", 0);
        RETURN_THROWS();
    }
    store_nanoseconds(self, *nanoseconds);
}

ZEND_METHOD(Time_Duration, fromSeconds) {
    zend_long seconds;
    zend_long nanoseconds = 0;
    ZEND_PARSE_PARAMETERS_START(1, 2)
    Z_PARAM_LONG(seconds)
    Z_PARAM_OPTIONAL
    Z_PARAM_LONG(nanoseconds)
    ZEND_PARSE_PARAMETERS_END();

    if (!check_not_negative(seconds, 1) || !check_not_negative(nanoseconds, 2)) {
        RETURN_THROWS();
    }
    if (nanoseconds >= nanoseconds_per_second) {
        zend_argument_value_error(2, "must be less than 1_000_000_000");
        RETURN_THROWS();
    }
    make_product(return_value, seconds, nanoseconds_per_second, nanoseconds);
}

ZEND_METHOD(Time_Duration, fromNanoseconds) {
    make_from_units(INTERNAL_FUNCTION_PARAM_PASSTHRU, 1);
}

ZEND_METHOD(Time_Duration, fromMicroseconds) {
    make_from_units(INTERNAL_FUNCTION_PARAM_PASSTHRU, 1'000);
}

ZEND_METHOD(Time_Duration, fromMilliseconds) {
    make_from_units(INTERNAL_FUNCTION_PARAM_PASSTHRU, 1'000'000);
}

ZEND_METHOD(Time_Duration, fromMinutes) {
    make_from_units(INTERNAL_FUNCTION_PARAM_PASSTHRU, 60 * nanoseconds_per_second);
}

ZEND_METHOD(Time_Duration, fromHours) {
    make_from_units(INTERNAL_FUNCTION_PARAM_PASSTHRU, 3600 * nanoseconds_per_second);
}

ZEND_METHOD(Time_Duration, fromIso8601DurationString) {
    zend_string *specification;
    ZEND_PARSE_PARAMETERS_START(1, 1)
    Z_PARAM_STR(specification)
    ZEND_PARSE_PARAMETERS_END();
    if (const auto seconds = parse_iso8601_seconds(specification)) {
        make_product(return_value, *seconds, nanoseconds_per_second);
    }
}

ZEND_METHOD(Time_Duration, negate) {
    ZEND_PARSE_PARAMETERS_NONE();
    make_duration(return_value, -get_duration_nanoseconds(Z_OBJ_P(ZEND_THIS)));
}

ZEND_METHOD(Time_Duration, absolute) {
    ZEND_PARSE_PARAMETERS_NONE();
    const int64_t nanoseconds = get_duration_nanoseconds(Z_OBJ_P(ZEND_THIS));
    if (nanoseconds >= 0) {
        RETURN_OBJ_COPY(Z_OBJ_P(ZEND_THIS));
    }
    make_duration(return_value, -nanoseconds);
}

ZEND_METHOD(Time_Duration, add) {
    add_with_sign(INTERNAL_FUNCTION_PARAM_PASSTHRU, 1);
}

ZEND_METHOD(Time_Duration, sub) {
    add_with_sign(INTERNAL_FUNCTION_PARAM_PASSTHRU, -1);
}

ZEND_METHOD(Time_Duration, multiplyBy) {
    const auto factor = parse_count(execute_data);
    if (!factor) {
        RETURN_THROWS();
    }
    const int64_t nanoseconds = get_duration_nanoseconds(Z_OBJ_P(ZEND_THIS));
    uint64_t seconds;
    if (__builtin_mul_overflow(std::llabs(nanoseconds) / nanoseconds_per_second, *factor,
                               &seconds)) {
        zend_throw_exception(exceptions.time, "Failed to create a Time\\Duration: Integer Overflow",
                             0);
        RETURN_THROWS();
    }
    make_product(return_value, nanoseconds, *factor);
}

ZEND_METHOD(Time_Duration, divideBy) {
    const auto divisor = parse_count(execute_data);
    if (divisor == 0) {
        zend_throw_exception(zend_ce_division_by_zero_error, "Division by zero", 0);
    } else if (divisor) {
        make_duration(return_value, get_duration_nanoseconds(Z_OBJ_P(ZEND_THIS)) / *divisor);
    }
}

ZEND_METHOD(Time_Duration, compare) {
    zval *left;
    zval *right;
    ZEND_PARSE_PARAMETERS_START(2, 2)
    Z_PARAM_OBJECT_OF_CLASS(left, duration_class)
    Z_PARAM_OBJECT_OF_CLASS(right, duration_class)
    ZEND_PARSE_PARAMETERS_END();
    RETURN_LONG(compare_durations(left, right));
}
