// The exception classes, and the errors that several classes throw.
#pragma once

#include "php/src/zend/zend.hpp"

#include <utility>

namespace io_poll {

struct Exceptions {
    zend_class_entry *time;
    zend_class_entry *poll;
    zend_class_entry *failed_initialization;
    zend_class_entry *failed_add;
    zend_class_entry *failed_modification;
    zend_class_entry *failed_wait;
    zend_class_entry *backend_unavailable;
    zend_class_entry *inactive_watcher;
    zend_class_entry *already_watched;
    zend_class_entry *invalid_handle;
};

inline Exceptions exceptions;

inline void throw_already_constructed(zval *self) {
    zend_throw_error(nullptr, "%s object is already constructed", ZSTR_VAL(Z_OBJCE_P(self)->name));
}

/// Implements a getter of `member`, which is null if an error handler kept a reference to an object
/// whose constructor then failed.
inline void return_member(INTERNAL_FUNCTION_PARAMETERS, zend_object *member) {
    ZEND_PARSE_PARAMETERS_NONE();
    if (member) {
        RETURN_OBJ_COPY(member);
    }
    zend_throw_error(nullptr, "%s object is not constructed", ZSTR_VAL(Z_OBJCE_P(ZEND_THIS)->name));
}

inline void throw_direct_instantiation(zval *self) {
    const char *name = ZSTR_VAL(Z_OBJCE_P(self)->name);
    zend_throw_error(nullptr, "Direct instantiation of %s is not allowed, use %s::create instead",
                     name, name);
}

/// Throws ValueError for argument number `position` and returns false unless 1 <= value <= INT_MAX.
inline bool check_positive_int(zend_long value, uint32_t position) {
    if (value < 1) {
        zend_argument_value_error(position, "must be greater than 0");
    } else if (!std::in_range<int>(value)) {
        zend_argument_value_error(position, "must be less than or equal to %d", INT_MAX);
    }
    return !EG(exception);
}

/// Throws with the latest error of `ctx` as the exception's code.
inline void throw_context_error(php_poll_ctx *ctx, zend_class_entry *exception_class,
                                const char *message) {
    zend_throw_exception(exception_class, message, php_poll_get_error(ctx));
}

/// Reports the failure of a library handle constructor, whose cause is in errno.
inline void throw_fd_creation_error(const char *purpose) {
    zend_throw_exception_ex(exceptions.failed_initialization, PHP_POLL_ERR_SYSTEM,
                            "Failed to create the %s descriptor: %s", purpose, strerror(errno));
}

} // namespace io_poll
