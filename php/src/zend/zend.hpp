// PHP's headers and the library's, in the order in which every file of the extension needs them.
#pragma once

// From phpize, which says here that we are a shared module.
#ifdef HAVE_CONFIG_H
#include "config.h"
#endif

// Some of PHP's declarations, those of zend_signal.h for instance, lack this themselves.
extern "C" {
#include "php.h"

#include "zend_enum.h"
#include "zend_exceptions.h"
#include "zend_interfaces.h"
}

#define PHP_POLL_API __attribute__((visibility("hidden")))
#include "include/php_poll.h"

#if PHP_VERSION_ID < 80200
#error "io_poll needs PHP 8.2 or later"
#endif

#if defined(ZTS) && defined(COMPILE_DL_IO_POLL)
ZEND_TSRMLS_CACHE_EXTERN()
#endif

namespace io_poll {

/// Runs `body`, then `cleanup`, even if a fatal error jumps out of `body`.
void finally(auto body, auto cleanup) {
    volatile bool bailed_out = false;
    zend_try {
        body();
    }
    zend_catch {
        bailed_out = true;
    }
    zend_end_try();
    cleanup();
    if (bailed_out) {
        zend_bailout();
    }
}

/// The argument of the running call at `position`, counted from 1, or null if it was left out.
inline zval *argument(zend_execute_data *execute_data, uint32_t position) {
    return position <= ZEND_NUM_ARGS() ? ZEND_CALL_ARG(execute_data, position) : nullptr;
}

/// Takes a reference.
inline zend_object *retain(zend_object *object) {
    GC_ADDREF(object);
    return object;
}

/// Gives a reference up, if there is one. A destructor that this runs finds `object` null.
inline void release(zend_object *&object) {
    if (zend_object *released = object) {
        object = nullptr;
        OBJ_RELEASE(released);
    }
}

} // namespace io_poll
