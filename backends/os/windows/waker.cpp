// WSAPoll() takes only sockets, so the Waker is a TCP connection over loopback.
#include "backends/os/windows/winsock.hpp"
#include "lib/platform/system.hpp"

namespace php_poll::system {
namespace {

SOCKET get_socket(const OwnedFd &fd) {
    return to_socket(fd.get());
}

Result<> open_socket(OwnedFd &fd) {
    return fd.adopt(static_cast<int>(WSASocketW(AF_INET, SOCK_STREAM, IPPROTO_TCP, nullptr, 0,
                                                WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT)));
}

bool enable_option(const OwnedFd &fd, int level, int option) {
    const BOOL value = TRUE;
    return setsockopt(get_socket(fd), level, option, reinterpret_cast<const char *>(&value),
                      sizeof value) == 0;
}

bool set_non_blocking(const OwnedFd &fd) {
    u_long value = 1;
    return ioctlsocket(get_socket(fd), static_cast<long>(FIONBIO), &value) == 0;
}

struct SocketAddress {
    sockaddr_in inet{};
    int size = sizeof inet;

    sockaddr *get() { return reinterpret_cast<sockaddr *>(&inet); }
    bool read_from(const OwnedFd &fd) { return getsockname(get_socket(fd), get(), &size) == 0; }

    bool operator==(const SocketAddress &other) const {
        return inet.sin_port == other.inet.sin_port &&
               inet.sin_addr.s_addr == other.inet.sin_addr.s_addr;
    }
};

Result<> connect_over_loopback(const OwnedFd &client, const OwnedFd &listener) {
    SocketAddress address;
    address.inet.sin_family = AF_INET;
    address.inet.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return check_socket_call(enable_option(listener, SOL_SOCKET, SO_EXCLUSIVEADDRUSE) &&
                             bind(get_socket(listener), address.get(), address.size) == 0 &&
                             listen(get_socket(listener), SOMAXCONN) == 0 &&
                             address.read_from(listener) &&
                             connect(get_socket(client), address.get(), address.size) == 0);
}

/// Discards connections from other local programs. `client` is in the backlog, so the loop ends.
Result<> accept_client(const OwnedFd &client, const OwnedFd &listener, OwnedFd &accepted) {
    SocketAddress expected;
    PHP_POLL_TRY(check_socket_call(expected.read_from(client)));
    for (SocketAddress peer; peer != expected;) {
        peer = {};
        const SOCKET connection = accept(get_socket(listener), peer.get(), &peer.size);
        if (connection == INVALID_SOCKET && WSAGetLastError() == WSAECONNRESET) {
            peer = {};
        } else {
            PHP_POLL_TRY(accepted.adopt(static_cast<int>(connection)));
        }
    }
    SetHandleInformation(reinterpret_cast<HANDLE>(get_socket(accepted)), HANDLE_FLAG_INHERIT, 0);
    return {};
}

Result<> open_socket_pair(OwnedFd &reader, OwnedFd &writer) {
    OwnedFd listener;
    PHP_POLL_TRY(start_winsock());
    PHP_POLL_TRY(open_socket(listener));
    PHP_POLL_TRY(open_socket(writer));
    PHP_POLL_TRY(connect_over_loopback(writer, listener));
    PHP_POLL_TRY(accept_client(writer, listener, reader));
    return check_socket_call(set_non_blocking(reader) && set_non_blocking(writer) &&
                             enable_option(writer, IPPROTO_TCP, TCP_NODELAY));
}

} // namespace

Result<> Waker::open() {
    const Result<> opened = open_socket_pair(reader_, writer_);
    if (!opened) {
        reader_.close();
        writer_.close();
    }
    return opened;
}

void Waker::wake() {
    // WSAEWOULDBLOCK means that the connection is full, and `reader_` therefore readable already.
    const ErrnoGuard errno_guard;
    const int socket_error = WSAGetLastError();
    send(get_socket(writer_), "", 1, 0);
    WSASetLastError(socket_error);
}

void Waker::drain() {
    const ErrnoGuard errno_guard;
    char buffer[512];
    while (recv(get_socket(reader_), buffer, sizeof buffer, 0) == sizeof buffer) {
    }
}

} // namespace php_poll::system
