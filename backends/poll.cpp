#include "backends/common/poll_set.hpp"
#include "backends/config.hpp"
#include "backends/os/posix/ppoll.hpp"
#include "backends/registry.hpp"

#include <fcntl.h>

#ifdef PHP_POLL_USE_EPOLL
#include "backends/os/linux/timerfd.hpp"

#include <sys/syscall.h>
#elif defined(PHP_POLL_USE_KQUEUE)
#include "backends/common/kqueue_events.hpp"
#endif

namespace php_poll {
namespace {

#ifdef PHP_POLL_USE_OPENBSD_POLL
/// Set in `pollfd::events` for the writer of a pipe or FIFO. When the reader closes, OpenBSD gives
/// a FIFO plain POLLOUT, and wakes a full pipe only through the EVFILT_EXCEPT filter that this bit
/// adds. Neither file ever reports the bit itself.
constexpr short pipe_writer_bit = POLLRDBAND;
#endif

struct PollTraits {
    using Entry = pollfd;
    static constexpr short closed_bit = POLLNVAL;

    /// poll() accepts any fd, but the other backends fail for an fd that they cannot watch.
    static Result<> validate_fd(int fd) {
        if (fcntl(fd, F_GETFD) < 0) {
            // ENOSYS comes from a seccomp filter, and does not mean an unsupported file.
            return errno == ENOSYS ? fail(PHP_POLL_ERR_PERMISSION, ENOSYS) : fail_with_errno();
        }
        return {};
    }

    static pollfd to_entry(const Interest &interest) {
        pollfd entry = to_pollfd(interest.fd, interest.events);
#ifdef PHP_POLL_USE_OPENBSD_POLL
        if ((entry.events & POLLOUT) != 0 && get_file_type(entry.fd) == S_IFIFO) {
            entry.events |= pipe_writer_bit;
        }
#endif
        return entry;
    }
};

#ifdef PHP_POLL_USE_KQUEUE

/// The BSDs' poll() gives POLLHUP alone for a reset socket and a pipe without a reader, and macOS's
/// select() gives no detail at all. kqueue's filters tell those cases apart.
class ReventsTranslator {
public:
    Result<> open() { return probe_queue_.adopt(system::open_kqueue()); }

    Events translate(const pollfd &entry) {
        const Events revents = get_revents(entry);
        if (!may_have_ended(entry)) [[likely]] {
            return revents;
        }
        KeventBatch batch(probe_queue_.get());
        FilterEvents probed = probe_filters(batch, entry).value_or(FilterEvents{});
        std::ignore = batch.apply();
        if (probed.get_fired() == 0 && (revents & PHP_POLL_HUP) != 0) {
            probed.record(both_directions, true); // FreeBSD has no filter for a hung-up terminal
        }
        const Events requested = PollBits::from_kernel(static_cast<uint16_t>(entry.events));
        const Events exact = probed.get_ended() != 0 ? probed.to_revents(entry.fd, requested) : 0;
        return exact != 0 ? exact | (revents & PHP_POLL_PRI) : revents;
    }

private:
    static bool may_have_ended([[maybe_unused]] const pollfd &entry) {
#if defined(PHP_POLL_USE_DARWIN_POLL) || defined(__NetBSD__)
        return true; // select() on macOS and poll() on NetBSD give no POLLHUP for a socket
#elif defined(PHP_POLL_USE_OPENBSD_POLL)
        return (entry.revents & (POLLHUP | POLLERR)) != 0 || (entry.events & pipe_writer_bit) != 0;
#else
        return (entry.revents & (POLLHUP | POLLERR)) != 0;
#endif
    }

    system::OwnedFd probe_queue_;
};

#else

struct ReventsTranslator {
    static Result<> open() { return {}; }
    static Events translate(const pollfd &entry) { return get_revents(entry); }
};

#endif

class Poll final : public PollSet<PollTraits> {
public:
    Result<> open() override {
        PHP_POLL_TRY(translator_.open());
        return PollSet::open();
    }

    [[gnu::noinline, gnu::flatten]] Result<size_t>
    wait(std::span<php_poll_event> events, Duration timeout,
         const system::SignalBlockGuard *guard) override {
        const Result<size_t> ready_count = poll_entries(timeout, guard);
        PHP_POLL_TRY(ready_count);
        return collect_events(events.first(std::min(events.size(), *ready_count)),
                              [this](const pollfd &entry) { return translator_.translate(entry); });
    }

private:
    [[no_unique_address]] ReventsTranslator translator_;

#ifdef PHP_POLL_USE_EPOLL
    /// After SIGSTOP and SIGCONT, Linux restarts ppoll() with the timeout that was left at the
    /// stop, so it would return late. poll() and a timerfd keep their deadlines.
    Result<size_t> poll_entries(Duration timeout, const system::SignalBlockGuard *guard) {
        constexpr Duration max_ppoll_timeout = 10 * millisecond;
        if (timeout <= max_ppoll_timeout || timeout == forever) {
            return system::poll_fds(get_entries(), timeout, guard);
        }
#ifdef SYS_poll                 // aarch64 and RISC-V have no such call, and their poll() is ppoll()
        if (guard == nullptr) { // the core resumes the wait for the last fraction of a millisecond
            const auto entries = get_entries();
            const int milliseconds = to_milliseconds(timeout - millisecond);
            return check_count(poll(entries.data(), entries.size(), milliseconds));
        }
#endif
        const bool has_timer =
            (timer_.is_open() || system::open_timerfd(timer_)) &&
            system::arm_timerfd(timer_, add_saturating(system::now(), timeout)) &&
            entries_.push_back(to_pollfd(timer_.get(), PHP_POLL_READ));
        const Result<size_t> ready_count = system::poll_fds(get_entries(), timeout, guard);
        if (has_timer) {
            entries_.pop_back();
        }
        return ready_count;
    }

    system::OwnedFd timer_;
#else
    Result<size_t> poll_entries(Duration timeout, const system::SignalBlockGuard *guard) {
        return system::poll_fds(get_entries(), timeout, guard);
    }
#endif
};

} // namespace

constinit const BackendCapabilities poll_capabilities{
    .type = PHP_POLL_BACKEND_POLL,
    .create = [](uint32_t /*context_flags*/) -> Backend * { return new Poll; },
#ifndef PHP_POLL_USE_DARWIN_POLL
    .has_priority = true,
#endif
#ifdef PHP_POLL_USE_LINUX_SOURCES
    .has_sources = true,
#endif
};

} // namespace php_poll
