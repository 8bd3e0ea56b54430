// Types and attributes that the core and the backends share.
#pragma once

// The library uses nothing of PHP's, also when it is built inside an extension or php-src.
#undef PHP_POLL_ZEND
#define PHP_POLL_ZEND 0
#include "include/php_poll.h"

#include <cstddef>
#include <cstdint>

// Windows has no symbol visibility, and cannot export a weak definition.
#ifdef _WIN32
#define PHP_POLL_HIDDEN
#define PHP_POLL_WEAK
#else
#define PHP_POLL_HIDDEN [[gnu::visibility("hidden")]]
#define PHP_POLL_WEAK [[gnu::weak]]
#endif

namespace php_poll {

/// A set of PHP_POLL_* event and mode bits.
using Events = uint32_t;

inline constexpr Events fd_events =
    PHP_POLL_READ | PHP_POLL_WRITE | PHP_POLL_ERROR | PHP_POLL_HUP | PHP_POLL_RDHUP | PHP_POLL_PRI;
inline constexpr Events modes = PHP_POLL_ONESHOT | PHP_POLL_ET;

struct NonCopyable {
    NonCopyable() = default;
    NonCopyable(const NonCopyable &) = delete;
    NonCopyable &operator=(const NonCopyable &) = delete;
};

} // namespace php_poll
