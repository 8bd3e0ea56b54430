// Translates what kqueue's two filters report for one fd into the events that epoll would report.
#pragma once

#include "backends/common/kqueue_filters.hpp"
#include "backends/config.hpp"
#include "backends/os/posix/ppoll.hpp"

#include <sys/stat.h>

namespace php_poll {

class FilterEvents {
public:
    /// The directions that reported an event, and those of them that reported EV_EOF.
    Events get_fired() const { return fired_; }
    Events get_ended() const { return ended_; }

    void record(const Kevent &event) {
        const bool is_eof = (event.flags & EV_EOF) != 0;
        record(get_direction(event), is_eof);
        if (is_eof) [[unlikely]] {
            has_socket_error_ |= event.fflags != 0;
            has_input_ |= event.filter == EVFILT_READ && event.data > 0;
        }
    }

    void record(Events directions, bool is_eof) {
        fired_ |= static_cast<uint8_t>(directions);
        ended_ |= static_cast<uint8_t>(is_eof ? directions : 0);
    }

    Events to_revents(int fd, Events requested) const {
        return (ended_ == 0 ? Events{fired_} : translate_eof(fd, requested)) &
               (requested | PHP_POLL_ERROR | PHP_POLL_HUP);
    }

private:
    [[gnu::noinline]] Events translate_eof(int fd, Events requested) const {
        const mode_t type = get_file_type(fd);
        if (type == S_IFSOCK) {
            return fired_ | ((ended_ & PHP_POLL_READ) != 0 ? PHP_POLL_RDHUP : 0U) |
                   (ended_ == both_directions ? PHP_POLL_HUP : 0U) |
                   (has_socket_error_ ? PHP_POLL_ERROR : 0U);
        }
        if (type != S_IFIFO) { // a terminal that has hung up, or a revoked file
            return both_directions | PHP_POLL_HUP;
        }
        // A closed reader is ERROR, and a closed writer is HUP. The BSDs open both ends of a pipe
        // with O_RDWR, so there `requested` must tell which end `fd` is.
        const int access_mode = get_access_mode(fd);
        const bool is_write_end =
            access_mode == O_WRONLY || (access_mode == O_RDWR && (requested & PHP_POLL_WRITE) != 0);
        return (is_write_end ? PHP_POLL_WRITE | PHP_POLL_ERROR : Events{PHP_POLL_HUP}) |
               (has_input_ ? PHP_POLL_READ : 0U);
    }

    uint8_t fired_ = 0;
    uint8_t ended_ = 0;
    bool has_socket_error_ = false;
    bool has_input_ = false;
};

/// Returns true for a named FIFO on macOS. Its filters fire on byte counts alone, so only select()
/// detects that the other end has closed. An anonymous pipe has `st_dev` 0.
inline bool lacks_eof_events([[maybe_unused]] int fd) {
#ifdef PHP_POLL_USE_DARWIN_POLL
    struct stat status;
    return fstat(fd, &status) == 0 && S_ISFIFO(status.st_mode) && status.st_dev != 0;
#else
    return false;
#endif
}

/// Returns the current state of both filters for `entry`, which poll_fds() has reported.
/// `probe_batch` belongs to a kqueue that has no other filters.
inline Result<FilterEvents> probe_filters(KeventBatch &probe_batch, const pollfd &entry) {
    for (const Events direction : each_direction) {
        probe_batch.add(entry.fd, get_filter(direction), EV_ONESHOT, get_fflags(direction));
    }
    std::array<Kevent, KeventBatch::capacity> buffer;
    const Result<size_t> count = probe_batch.fetch(buffer, 0);
    PHP_POLL_TRY(count);
    FilterEvents events;
    for (const Kevent &event : std::span(buffer).first(*count)) {
        if (static_cast<int>(event.ident) == entry.fd) {
            events.record(event);
        }
    }
    for (const Events direction : each_direction) {
        if ((events.get_fired() & direction) == 0) {
            probe_batch.remove(entry.fd, get_filter(direction));
        }
    }
    // A direction that select() reports both before and after its filter did not fire has ended.
    pollfd unfired =
        to_pollfd(entry.fd, get_revents(entry) & both_directions & ~events.get_fired());
    if (unfired.events != 0 && lacks_eof_events(entry.fd)) {
        PHP_POLL_TRY(system::poll_fds({&unfired, 1}, 0, nullptr));
        events.record(get_revents(unfired) & both_directions, true);
    }
    return events;
}

} // namespace php_poll
