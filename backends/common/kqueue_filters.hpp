// kqueue has one filter for each direction, and reports a hang-up only as EV_EOF on a filter. An fd
// may therefore have an "EOF filter" for a direction that was not requested: that filter is
// edge-triggered, and only its EV_EOF is reported.
#pragma once

#include "backends/common/kevent_batch.hpp"
#include "backends/config.hpp"
#include "backends/os/posix/file_type.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace php_poll {

using system::Kevent;
using system::KeventBatch;

/// A direction is PHP_POLL_READ or PHP_POLL_WRITE, so a set of directions is an event mask.
inline constexpr Events both_directions = PHP_POLL_READ | PHP_POLL_WRITE;
inline constexpr Events each_direction[] = {PHP_POLL_READ, PHP_POLL_WRITE};

constexpr Events get_direction(const Kevent &event) {
    return event.filter == EVFILT_READ ? PHP_POLL_READ : PHP_POLL_WRITE;
}

constexpr system::Filter get_filter(Events direction) {
    return direction == PHP_POLL_READ ? EVFILT_READ : EVFILT_WRITE;
}

constexpr unsigned get_fflags([[maybe_unused]] Events direction) {
#ifdef NOTE_FILE_POLL
    return direction == PHP_POLL_READ ? NOTE_FILE_POLL : 0; // a regular file is readable at EOF
#else
    return 0;
#endif
}

inline int get_access_mode(int fd) {
    return fcntl(fd, F_GETFL) & O_ACCMODE;
}

/// The filters of one fd.
class FilterSet {
public:
    Events get_requested() const { return requested_; }
    bool is_edge_triggered() const { return (requested_ & PHP_POLL_ET) != 0; }

    /// Returns the directions that can report an event.
    Events get_armed() const { return armed_; }

    /// Returns the armed directions that have a filter in the kernel.
    Events get_installed() const { return has_filters_ ? armed_ : 0; }

    /// Applies `batch` at once. After a failure the filters are unchanged.
    Result<> install(KeventBatch &batch, int fd, Events requested) {
        const FilterSet previous = *this;
        Result<> result = replace(batch, fd, requested, select_directions(fd, requested));
        // The BSDs have no write filter for a pipe whose reader has closed.
        const int error = result ? 0 : result.error().system_errno;
        if ((error == EPIPE || error == EBADF) && (armed_ & PHP_POLL_WRITE) != 0) {
            result = replace(batch, fd, requested, PHP_POLL_READ);
        }
        // OpenBSD has no filter for a direction that a FIFO was not opened for.
        if (error == EINVAL && armed_ == both_directions && get_access_mode(fd) != O_RDWR) {
            const bool is_read_only = get_access_mode(fd) == O_RDONLY;
            result = replace(batch, fd, requested, is_read_only ? PHP_POLL_READ : PHP_POLL_WRITE);
        }
        if (!result) {
            std::ignore = replace(batch, fd, previous.requested_, previous.get_installed());
            *this = previous;
        }
        return result;
    }

    /// Arms `fd` with no filter in the kernel, for PolledFds.
    void arm_without_filters(KeventBatch &batch, int fd, Events requested) {
        remove(batch, fd, both_directions);
        requested_ = requested;
        armed_ = select_directions(fd, requested);
        has_filters_ = false;
    }

    void remove(KeventBatch &batch, int fd, Events directions) {
        for (const Events direction : each_direction) {
            if ((get_installed() & directions & direction) != 0) {
                batch.remove(fd, get_filter(direction));
            }
        }
        armed_ &= ~directions;
    }

    /// Makes the kernel evaluate the filters again, and queue their events behind all others.
    void requeue(KeventBatch &batch, int fd, Events directions) {
        remove(batch, fd, directions);
        add(batch, fd, directions);
    }

private:
    static Events get_level_triggered(Events requested) {
        return (requested & PHP_POLL_ET) != 0 ? 0 : requested & both_directions;
    }

    /// Returns the requested directions, and that of an EOF filter where they could miss a hang-up.
    static Events select_directions(int fd, Events requested) {
        if ((requested & PHP_POLL_READ) != 0) [[likely]] {
            return requested & both_directions;
        }
#ifdef __NetBSD__ // the write filter of a full pipe is not evaluated after the reader has closed
        if (get_file_type(fd) == S_IFIFO && get_access_mode(fd) == O_WRONLY) {
            return both_directions;
        }
#endif
        if ((requested & (PHP_POLL_WRITE | PHP_POLL_RDHUP)) == PHP_POLL_WRITE) {
#ifdef PHP_POLL_USE_OPENBSD_POLL
            // A terminal's write filter never sets EV_EOF, and that of a full pipe is not evaluated
            // after the reader has closed.
            const mode_t type = get_file_type(fd);
            const bool needs_eof_filter = type == S_IFIFO || (type == S_IFCHR && isatty(fd) != 0);
            return needs_eof_filter ? both_directions : Events{PHP_POLL_WRITE};
#else
            return PHP_POLL_WRITE;
#endif
        }
        // A read filter on a write-only FIFO fails on OpenBSD, and never fires on FreeBSD.
        return get_access_mode(fd) == O_WRONLY ? Events{PHP_POLL_WRITE}
                                               : (requested & PHP_POLL_WRITE) | PHP_POLL_READ;
    }

    void add(KeventBatch &batch, int fd, Events directions) {
        for (const Events direction : each_direction) {
            if ((directions & direction) != 0) {
                const unsigned flags = (get_level_triggered(requested_) & direction) ? 0 : EV_CLEAR;
                batch.add(fd, get_filter(direction), flags, get_fflags(direction));
            }
        }
        armed_ |= directions;
    }

    /// EV_ADD evaluates an existing filter again but keeps its flags, so a filter whose EV_CLEAR
    /// changes is removed first.
    Result<> replace(KeventBatch &batch, int fd, Events requested, Events directions) {
        const Events changed = get_level_triggered(requested) ^ get_level_triggered(requested_);
        remove(batch, fd, ~directions | changed);
        requested_ = requested;
        has_filters_ = true;
        add(batch, fd, directions);
        return batch.apply();
    }

    Events requested_ = 0;
    Events armed_ = 0;
    bool has_filters_ = true;
};

} // namespace php_poll
