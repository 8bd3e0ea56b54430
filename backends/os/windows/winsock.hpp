#pragma once

#include "lib/base/result.hpp"

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <winsock2.h>

namespace php_poll::system {

/// Starts Winsock for the rest of the process's life.
Result<> start_winsock();

/// Unless `has_succeeded`, fails with the translation of WSAGetLastError().
Result<> check_socket_call(bool has_succeeded);

/// The API passes sockets as `int`, as PHP's does. Windows keeps its handles within 32 bits.
inline SOCKET to_socket(int fd) {
    return static_cast<SOCKET>(fd);
}

/// WSAPoll() fails if `events` has any bit but these two.
inline WSAPOLLFD to_wsapollfd(int fd, Events events) {
    const int bits = ((events & PHP_POLL_READ) != 0 ? POLLRDNORM : 0) |
                     ((events & PHP_POLL_WRITE) != 0 ? POLLWRNORM : 0);
    return {to_socket(fd), static_cast<short>(bits), 0};
}

} // namespace php_poll::system
