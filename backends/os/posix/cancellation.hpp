#pragma once

#include <pthread.h>

namespace php_poll::system {

/// Returns the result of `call`, a blocking system call that the C library does not make a
/// cancellation point. pthread_cancel() ends the thread during `call`, except on macOS.
auto call_cancellable(auto call) {
    int cancel_type = 0;
    pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, &cancel_type);
    pthread_testcancel(); // OpenBSD's pthread_setcanceltype() ignores an earlier request
    const auto result = call();
    pthread_setcanceltype(cancel_type, &cancel_type);
    return result;
}

} // namespace php_poll::system
