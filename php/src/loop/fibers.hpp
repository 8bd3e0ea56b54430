// Switches fibers through the methods of class Fiber, because PHP 8.2 exports no function for it.
#pragma once

#include "php/src/zend/zend.hpp"

#include "zend_fibers.h"

namespace io_poll::loop {

/// Set once, at module startup.
inline struct FiberMethods {
    zend_function *start;
    zend_function *suspend;
    zend_function *resume;
    zend_function *throw_exception;
} fiber_methods;

inline void find_fiber_methods() {
    const auto find_method = [](const char *name) {
        return static_cast<zend_function *>(
            zend_hash_str_find_ptr(&zend_ce_fiber->function_table, name, strlen(name)));
    };
    fiber_methods = {find_method("start"), find_method("suspend"), find_method("resume"),
                     find_method("throw")};
}

/// Returns null in {main}.
inline zend_object *get_current_fiber() {
    return EG(active_fiber) ? &EG(active_fiber)->std : nullptr;
}

inline zend_fiber &as_fiber(zend_object *fiber) {
    return *reinterpret_cast<zend_fiber *>(fiber);
}

/// Returns the object that `fiber`, which has not terminated, was constructed with, or null.
inline zend_object *get_callable_object(zend_object *fiber) {
#if PHP_VERSION_ID >= 80700
    return as_fiber(fiber).fci_cache.closure;
#else
    const zval &callable = as_fiber(fiber).fci.function_name;
    return Z_TYPE(callable) == IS_OBJECT ? Z_OBJ(callable) : nullptr;
#endif
}

inline bool is_terminated(zend_object *fiber) {
    return as_fiber(fiber).context.status == ZEND_FIBER_STATUS_DEAD;
}

/// Calls `method` of `fiber`, with `argument` unless that is null. Can throw.
inline void switch_to_fiber(zend_object *fiber, zend_function *method, zval *argument = nullptr) {
    zend_call_known_instance_method(method, fiber, nullptr, argument ? 1 : 0, argument);
}

/// `result` may be null. Can throw.
inline void suspend_current_fiber(zval *result) {
    zend_call_known_function(fiber_methods.suspend, nullptr, zend_ce_fiber, result, 0, nullptr,
                             nullptr);
}

} // namespace io_poll::loop
