#include "php/src/loop/call.hpp"

#include "php/src/loop/user_closure.hpp"

namespace io_poll::loop {
namespace {

/// Makes each element of `arguments` a reference, which suits any parameter, as `...` does.
[[gnu::noinline]] void make_references(zval *arguments) {
    SEPARATE_ARRAY(arguments);
    zval *argument;
    ZEND_HASH_FOREACH_VAL(Z_ARR_P(arguments), argument) {
        ZVAL_MAKE_REF(argument);
    }
    ZEND_HASH_FOREACH_END();
}

[[gnu::noinline]] void call_unpacking(zval *function, zend_array *arguments, zval *result) {
    call_user_function_named(nullptr, nullptr, function, result, 0, nullptr, arguments);
}

} // namespace

bool Call::invoke(std::span<zval> arguments) {
    zval result = {};
    if (!Z_ISUNDEF(packed_arguments)) [[unlikely]] {
        make_references(&packed_arguments);
    } else if (const std::optional<UserClosure> closure = UserClosure::resolve(&function)) {
        closure->call(arguments, &result);
    } else {
        ZVAL_ARR(&packed_arguments, pack_values(arguments));
    }
    if (!Z_ISUNDEF(packed_arguments)) {
        call_unpacking(&function, Z_ARR(packed_arguments), &result);
    }
    if (Z_TYPE(result) <= IS_NULL) [[likely]] {
        return false;
    }
    const bool has_result = !Z_ISREF(result) || Z_TYPE_P(Z_REFVAL(result)) != IS_NULL;
    zval_ptr_dtor(&result);
    return has_result;
}

void Call::reset() {
    reset_value(function);
    reset_value(packed_arguments);
}

zend_array *pack_values(std::span<zval> values) {
    zend_array *list = zend_new_array(values.size());
    for (zval &value : values) {
        zend_hash_next_index_insert_new(list, &value);
    }
    return list;
}

zend_object *catch_exception() {
    zend_object *exception = EG(exception);
    if (!exception || zend_is_unwind_exit(exception) || zend_is_graceful_exit(exception)) {
        return nullptr;
    }
    GC_ADDREF(exception);
    zend_clear_exception();
    return exception;
}

void call_method(zend_object *object, std::string_view lowercase_name, std::span<zval> arguments) {
    auto *method = static_cast<zend_function *>(zend_hash_str_find_ptr(
        &object->ce->function_table, lowercase_name.data(), lowercase_name.size()));
    zend_call_known_instance_method(method, object, nullptr, arguments.size(), arguments.data());
}

} // namespace io_poll::loop
