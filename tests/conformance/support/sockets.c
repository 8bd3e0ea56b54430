/* Loopback sockets, on Winsock and POSIX. */
#ifdef _WIN32
#include <ws2tcpip.h>
#define poll WSAPoll
#define SHUT_WR SD_SEND
#else
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include "internal.h"

#ifdef _WIN32

void close_socket(int fd) {
    closesocket(fd);
}

bool is_open(int fd) {
    int type;
    socklen_t size = sizeof type;
    return getsockopt(fd, SOL_SOCKET, SO_TYPE, (char *)&type, &size) == 0;
}

static int non_blocking(int fd) {
    expect_ok(ioctlsocket(fd, FIONBIO, &(u_long){1}));
    return fd;
}

Pair make_pair(void) {
    return make_tcp_pair();
}

#else

void close_socket(int fd) {
    close(fd);
}

bool is_open(int fd) {
    return fcntl(fd, F_GETFD) >= 0;
}

static int non_blocking(int fd) {
    expect_ok(fcntl(fd, F_SETFL, O_NONBLOCK));
    return fd;
}

Pair make_pair(void) {
    int ends[2];
    expect_ok(socketpair(AF_UNIX, SOCK_STREAM, 0, ends));
    return (Pair){non_blocking(own_fd(ends[0])), non_blocking(own_fd(ends[1]))};
}

#endif

static bool wait_until_ready(int fd, short events, uint64_t timeout) {
    struct pollfd entry = {.fd = fd, .events = events};
    return poll(&entry, 1, (int)((timeout + MILLISECOND - 1) / MILLISECOND)) == 1;
}

bool wait_until_readable(int fd, uint64_t timeout) {
    return wait_until_ready(fd, POLLIN, timeout);
}

static int make_tcp_socket(void) {
    // NOLINTNEXTLINE(readability-redundant-casting): SOCKET is wider than int on Windows.
    const int fd = non_blocking(own_fd((int)socket(AF_INET, SOCK_STREAM, 0)));
    expect_ok(setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, (char *)&(int){1}, sizeof(int)));
    return fd;
}

int make_listener(void) {
    const int fd = make_tcp_socket();
    struct sockaddr_in address = {.sin_family = AF_INET};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    expect_ok(bind(fd, (struct sockaddr *)&address, sizeof address));
    expect_ok(listen(fd, 16));
    return fd;
}

/* Sets `has_failed` if connect() fails at once, which the BSDs may do on loopback. */
static int start_connection(int listener, bool *has_failed) {
    struct sockaddr_in address;
    socklen_t size = sizeof address;
    expect_ok(getsockname(listener, (struct sockaddr *)&address, &size));
    const int fd = make_tcp_socket();
    const int result = connect(fd, (struct sockaddr *)&address, size);
#ifdef _WIN32
    *has_failed = result != 0 && WSAGetLastError() != WSAEWOULDBLOCK;
#else
    *has_failed = result != 0 && errno != EINPROGRESS;
#endif
    return fd;
}

int connect_to(int listener) {
    bool has_failed = false;
    const int fd = start_connection(listener, &has_failed);
    assert_false(has_failed);
    return fd;
}

int accept_from(int listener) {
    assert_true(wait_until_readable(listener, TEST_TIMEOUT_NS));
    // NOLINTNEXTLINE(readability-redundant-casting): SOCKET is wider than int on Windows.
    return non_blocking(own_fd((int)accept(listener, NULL, NULL)));
}

Pair make_tcp_pair(void) {
    const int listener = make_listener();
    const int peer = connect_to(listener);
    const int watched = accept_from(listener);
    assert_true(wait_until_ready(peer, POLLOUT, TEST_TIMEOUT_NS));
    close_fd(listener);
    return (Pair){watched, peer};
}

/* The port of a connection of ours has no listener, and no other program can take it. */
int start_refused_connection(void) {
    bool has_failed = false;
    const int fd = start_connection(make_tcp_pair().watched, &has_failed);
    require(!has_failed, "a connect() that fails asynchronously");
    return fd;
}

void make_readable(Pair pair) {
    assert_int_equal(send(pair.peer, "x", 1, 0), 1);
    assert_true(wait_until_readable(pair.watched, TEST_TIMEOUT_NS));
}

void make_unwritable(Pair pair) {
    static const char block[1 << 16];
    do {
        while (send(pair.watched, block, sizeof block, 0) > 0) {
        }
    } while (wait_until_ready(pair.watched, POLLOUT, 2 * MILLISECOND));
}

void make_writable(Pair pair) {
    while (drain(pair.peer) || !wait_until_ready(pair.watched, POLLOUT, MILLISECOND)) {
    }
}

void send_urgent_data(Pair pair) {
    assert_int_equal(send(pair.peer, "!", 1, MSG_OOB), 1);
}

void shut_down_writing(int fd) {
    expect_ok(shutdown(fd, SHUT_WR));
}

void half_close(Pair pair) {
    shut_down_writing(pair.peer);
    assert_true(wait_until_readable(pair.watched, TEST_TIMEOUT_NS));
}

void close_peer(Pair pair) {
    close_fd(pair.peer);
    assert_true(wait_until_readable(pair.watched, TEST_TIMEOUT_NS));
}

void reset_by_peer(Pair pair) {
    const struct linger at_once = {.l_onoff = 1, .l_linger = 0};
    expect_ok(setsockopt(pair.peer, SOL_SOCKET, SO_LINGER, (char *)&at_once, sizeof at_once));
    close_peer(pair);
}

bool drain(int fd) {
    char block[1 << 14];
    bool any = false;
    while (recv(fd, block, sizeof block, 0) > 0) {
        any = true;
    }
    return any;
}

int closed_number(void) {
    const int fd = make_tcp_socket();
    close_fd(fd);
    return fd;
}

#if defined(__APPLE__)
Kernel kernel_under_test = KERNEL_MACOS;
#elif defined(__FreeBSD__)
Kernel kernel_under_test = KERNEL_FREEBSD;
#elif defined(__OpenBSD__)
Kernel kernel_under_test = KERNEL_OPENBSD;
#else
Kernel kernel_under_test = KERNEL_OTHER;
#endif

bool backend_reports_hang_up_alone(void) {
    return kernel_under_test != KERNEL_MACOS || backend_under_test() != PHP_POLL_BACKEND_POLL;
}

bool backend_reports_read_hang_up(void) {
#if defined(POLLRDHUP) || defined(_WIN32)
    return backend_reports_hang_up_alone();
#else
    return backend_under_test() == PHP_POLL_BACKEND_KQUEUE;
#endif
}
