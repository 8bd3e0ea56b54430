#include "lib/base/result.hpp"

namespace php_poll {

Failure fail_with_errno(int system_errno) {
    // A table, not a switch: several of these names share a value on some systems.
    static constexpr struct {
        int system_errno;
        php_poll_error code;
    } translations[] = {
        {EEXIST, PHP_POLL_ERR_EXISTS},     {ENOENT, PHP_POLL_ERR_NOTFOUND},
        {EBADF, PHP_POLL_ERR_INVALID},     {EINTR, PHP_POLL_ERR_INTERRUPTED},
        {EINVAL, PHP_POLL_ERR_INVALID},    {ENOMEM, PHP_POLL_ERR_NOMEM},
        {ETIMEDOUT, PHP_POLL_ERR_TIMEOUT}, {EACCES, PHP_POLL_ERR_PERMISSION},
        {EPERM, PHP_POLL_ERR_PERMISSION},  {EMFILE, PHP_POLL_ERR_TOOBIG},
        {ENFILE, PHP_POLL_ERR_TOOBIG},     {EAGAIN, PHP_POLL_ERR_AGAIN},
        {EWOULDBLOCK, PHP_POLL_ERR_AGAIN}, {ENOSYS, PHP_POLL_ERR_NOSUPPORT},
        {ENOTSUP, PHP_POLL_ERR_NOSUPPORT}, {EOPNOTSUPP, PHP_POLL_ERR_NOSUPPORT},
    };
    for (const auto &translation : translations) {
        if (translation.system_errno == system_errno) {
            return fail(translation.code, system_errno);
        }
    }
    return fail(PHP_POLL_ERR_SYSTEM, system_errno);
}

const char *get_error_message(php_poll_error code) {
    switch (code) {
    case PHP_POLL_ERR_NONE:
        return "No error";
    case PHP_POLL_ERR_SYSTEM:
        return "System error";
    case PHP_POLL_ERR_NOMEM:
        return "Out of memory";
    case PHP_POLL_ERR_INVALID:
        return "Invalid argument";
    case PHP_POLL_ERR_EXISTS:
        return "File descriptor already exists";
    case PHP_POLL_ERR_NOTFOUND:
        return "File descriptor not found";
    case PHP_POLL_ERR_TIMEOUT:
        return "Operation timed out";
    case PHP_POLL_ERR_INTERRUPTED:
        return "Operation interrupted";
    case PHP_POLL_ERR_PERMISSION:
        return "Permission denied";
    case PHP_POLL_ERR_TOOBIG:
        return "Too many open files";
    case PHP_POLL_ERR_AGAIN:
        return "Resource temporarily unavailable";
    case PHP_POLL_ERR_NOSUPPORT:
        return "Operation not supported";
    }
    return "Unknown error";
}

} // namespace php_poll
