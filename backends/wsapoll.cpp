// Needs Windows 10 version 2004, before which WSAPoll() never reports a failed connect().
#include "backends/common/poll_set.hpp"
#include "backends/os/windows/winsock.hpp"
#include "backends/registry.hpp"

namespace php_poll {
namespace {

/// The polling interval for a half-closed socket whose watcher requests neither READ nor RDHUP.
constexpr Duration half_closed_interval = 10 * millisecond;

bool is_socket(SOCKET socket) {
    int type = 0;
    int size = sizeof type;
    return getsockopt(socket, SOL_SOCKET, SO_TYPE, reinterpret_cast<char *>(&type), &size) == 0;
}

struct WsaPollTraits {
    using Entry = WSAPOLLFD;
    static constexpr short closed_bit = POLLNVAL;

    static Result<> validate_fd(int fd) {
        const SOCKET socket = system::to_socket(fd);
        const Result<> result = system::check_socket_call(is_socket(socket));
        const bool is_file = has_error(result, PHP_POLL_ERR_INVALID) &&
                             GetFileType(reinterpret_cast<HANDLE>(socket)) != FILE_TYPE_UNKNOWN;
        return is_file ? fail(PHP_POLL_ERR_NOSUPPORT) : result;
    }

    static WSAPOLLFD to_entry(const Interest &interest) {
        return system::to_wsapollfd(interest.fd, interest.events);
    }
};

/// Returns the previous timeout.
DWORD exchange_send_timeout(SOCKET socket, DWORD milliseconds) {
    DWORD previous = 0;
    int size = sizeof previous;
    getsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, reinterpret_cast<char *>(&previous), &size);
    setsockopt(socket, SOL_SOCKET, SO_SNDTIMEO, reinterpret_cast<char *>(&milliseconds), size);
    return previous;
}

/// A send() of 0 bytes fails only if the sending direction of `socket` is closed. It needs a
/// timeout because under Wine it blocks on a full, blocking socket.
bool can_send(SOCKET socket) {
    const DWORD previous_timeout = exchange_send_timeout(socket, 1);
    const int error = send(socket, "", 0, 0) == 0 ? 0 : WSAGetLastError();
    exchange_send_timeout(socket, previous_timeout);
    return error == 0 || error == WSAEWOULDBLOCK || error == WSAETIMEDOUT;
}

/// POLLHUP alone is the peer's half-close, and POLLERR is a lost connection. Either can come
/// without POLLRDNORM and POLLWRNORM, although recv() and send() no longer block.
Events translate_revents(const WSAPOLLFD &entry, Events requested) {
    const short bits = entry.revents;
    if ((bits & POLLNVAL) != 0) {
        return PHP_POLL_ERROR;
    }
    constexpr Events end_of_input = PHP_POLL_READ | PHP_POLL_RDHUP;
    const Events error = (bits & POLLERR) != 0 ? PHP_POLL_ERROR : 0;
    if (error != 0 || ((bits & POLLHUP) != 0 && !can_send(entry.fd))) {
        return error | PHP_POLL_HUP | (requested & (end_of_input | PHP_POLL_WRITE));
    }
    return requested & (((bits & POLLHUP) != 0 ? end_of_input : 0) |
                        ((bits & POLLRDNORM) != 0 ? PHP_POLL_READ : 0U) |
                        ((bits & POLLWRNORM) != 0 ? PHP_POLL_WRITE : 0U));
}

/// Sets every `revents`. WSAPoll()'s own count is not used, because it may omit closed sockets.
Result<> call_wsapoll(std::span<WSAPOLLFD> entries, Duration timeout) {
    const int milliseconds = to_milliseconds(timeout);
    if (entries.empty()) { // WSAPoll() would fail
        if (timeout != 0) {
            Sleep(static_cast<DWORD>(milliseconds)); // -1 is INFINITE
        }
        return {};
    }
    const Result<> result = system::check_socket_call(
        WSAPoll(entries.data(), static_cast<ULONG>(entries.size()), milliseconds) >= 0);
    if (!has_error(result, PHP_POLL_ERR_INVALID)) {
        return result;
    }
    // If every socket is closed, Wine fails with WSAENOTSOCK. Microsoft documents WSAEINVAL.
    bool has_closed_socket = false;
    for (WSAPOLLFD &entry : entries) {
        entry.revents = is_socket(entry.fd) ? 0 : POLLNVAL;
        has_closed_socket |= entry.revents != 0;
    }
    return has_closed_socket ? Result<>() : result;
}

class WsaPoll final : public PollSet<WsaPollTraits> {
public:
    Result<> open() override {
        PHP_POLL_TRY(system::start_winsock());
        return PollSet::open();
    }

    /// Polls without blocking first, because Wine's WSAPoll() sleeps although it has set POLLNVAL.
    Result<size_t> wait(std::span<php_poll_event> events, Duration timeout,
                        const system::SignalBlockGuard * /*guard*/) override {
        const Result<size_t> count = poll_entries(events, 0);
        if (count != 0U || timeout == 0) {
            return count;
        }
        const auto is_idle = [](const WSAPOLLFD &entry) { return entry.revents == 0; };
        if (std::ranges::all_of(get_entries(), is_idle)) {
            return poll_entries(events, timeout);
        }
        // WSAPoll() cannot ignore a half-close, so the sleep leaves those sockets out.
        Vector<WSAPOLLFD> idle_entries;
        for (const WSAPOLLFD &entry : get_entries()) {
            if (is_idle(entry) && !idle_entries.push_back(entry)) {
                return fail(PHP_POLL_ERR_NOMEM);
            }
        }
        PHP_POLL_TRY(call_wsapoll(idle_entries, std::min(timeout, half_closed_interval)));
        return 0;
    }

private:
    Result<size_t> poll_entries(std::span<php_poll_event> events, Duration timeout) {
        PHP_POLL_TRY(call_wsapoll(get_entries(), timeout));
        return collect_events(events, [this](const WSAPOLLFD &entry) {
            return translate_revents(entry, get_requested_events(entry));
        });
    }
};

} // namespace

constinit const BackendCapabilities wsapoll_capabilities{
    .type = PHP_POLL_BACKEND_WSAPOLL,
    .create = [](uint32_t /*context_flags*/) -> Backend * { return new WsaPoll; },
};

} // namespace php_poll
