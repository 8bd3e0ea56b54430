// Converts a Result to the C convention for functions that take a context.
#pragma once

#include "lib/context/context.hpp"

namespace php_poll {

/// Returns 0 if `call()` succeeds. Otherwise records the error in `context` and returns -1, as it
/// does for a null `context`.
template <typename Call>
php_poll_result to_c_result(Context *context, Call call) {
    if (context == nullptr) [[unlikely]] {
        return -1;
    }
    // A signal handler that forks during `call` closes the backend's fd, so the child retries.
    for (bool may_retry = true;; may_retry = false) {
        const Result<> result = call();
        if (result) [[likely]] {
            return 0;
        }
        if (!may_retry || !context->has_forked()) {
            context->last_error = result.error();
            return -1;
        }
    }
}

/// As to_c_result(), for a `call` with a value: returns that value or `failure_value`.
template <typename T, typename Call>
T get_value_or(Context *context, T failure_value, Call call) {
    T value = failure_value;
    to_c_result(context, [&]() -> Result<> {
        const auto result = call();
        PHP_POLL_TRY(result);
        value = *result;
        return {};
    });
    return value;
}

inline php_poll_result record_error(Context *context, php_poll_error code) {
    return to_c_result(context, [code] { return fail(code); });
}

} // namespace php_poll
