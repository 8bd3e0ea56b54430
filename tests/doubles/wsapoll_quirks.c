/* Stands between a statically linked library and Winsock, to be as strict as Windows where Wine is
 * lenient, and to let a stranger connect first. */
#ifdef _WIN32

#include <winsock2.h>

#include "support/additions.h"

static void (*from_winsock(const char *name))(void) {
    return (void (*)(void))GetProcAddress(GetModuleHandleA("ws2_32"), name);
}

int WSAAPI WSAPoll(WSAPOLLFD *entries, ULONG count, int timeout) {
    for (ULONG index = 0; index < count; ++index) {
        if ((entries[index].events & ~(POLLRDNORM | POLLRDBAND | POLLWRNORM)) != 0) {
            WSASetLastError(WSAEINVAL);
            return SOCKET_ERROR;
        }
    }
    return ((__typeof__(&WSAPoll))from_winsock("WSAPoll"))(entries, count, timeout);
}

static SOCKET stranger = INVALID_SOCKET;

static int WSAAPI overtaken_connect(SOCKET client, const struct sockaddr *address, int size) {
    __typeof__(&overtaken_connect) really = (__typeof__(really))from_winsock("connect");
    if (stranger != INVALID_SOCKET) {
        expect_ok(really(stranger, address, size));
    }
    return really(client, address, size);
}

/* The import table's entry, which the linker then takes from here. */
__typeof__(&overtaken_connect) __imp_connect = overtaken_connect;

TEST(the_request_holds_only_bits_that_windows_accepts, PLAIN) {
    watch_readable_pair(
        ctx, PHP_POLL_READ | PHP_POLL_WRITE | PHP_POLL_ERROR | PHP_POLL_HUP | PHP_POLL_RDHUP, "a");
    expect_events(ctx, {"a", PHP_POLL_READ | PHP_POLL_WRITE});
}

TEST(a_notify_handle_turns_away_a_stranger_that_connects_first, PLAIN) {
    const SOCKET first = stranger = socket(AF_INET, SOCK_STREAM, 0);
    php_poll_handle *handle = watch_notify(ctx, "notify");
    stranger = INVALID_SOCKET;
    assert_true(wait_until_readable((int)first, TEST_TIMEOUT_NS));
    assert_true(recv(first, &(char){0}, 1, 0) <= 0);
    closesocket(first);
    run_delayed_in_thread(raise_notify, handle);
    expect_events(ctx, {"notify", PHP_POLL_NOTIFY});
}

TEST(a_half_close_neither_wakes_a_blocked_writer_nor_spins, PLAIN) {
    const Pair pair = watch_pair(ctx, PHP_POLL_WRITE, "writer");
    make_unwritable(pair);
    half_close(pair);
    expect_sleep(ctx);
    make_writable(pair);
    expect_events(ctx, {"writer", PHP_POLL_WRITE});
}

TEST(a_half_close_of_a_full_blocking_socket_does_not_block_the_wait, PLAIN) {
    const Pair pair = watch_pair(ctx, PHP_POLL_READ, "reader");
    make_unwritable(pair);
    expect_ok(ioctlsocket((SOCKET)pair.watched, FIONBIO, &(u_long){0}));
    half_close(pair);
    expect_events(ctx, {"reader", PHP_POLL_READ});
}

TEST(a_closed_socket_is_reported_before_the_timeout_although_others_are_idle, PLAIN) {
    watch_pair(ctx, PHP_POLL_READ, "idle");
    const Pair pair = watch_pair(ctx, PHP_POLL_READ, "closed");
    expect_sleep(ctx); /* the next waits skip the core's non-blocking poll */
    close_fd(pair.watched);
    expect_events(ctx, {"closed", PHP_POLL_ERROR});
}

TEST(a_handle_that_is_no_socket_is_refused_as_unsupported, PLAIN) {
    HANDLE reader, writer;
    assert_true(CreatePipe(&reader, &writer, NULL, 0));
    expect_error(ctx, watch(ctx, (int)(intptr_t)reader, PHP_POLL_READ, "a"),
                 PHP_POLL_ERR_NOSUPPORT);
    CloseHandle(reader);
    CloseHandle(writer);
}

#endif
