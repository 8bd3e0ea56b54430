#include "backends/config.hpp"

#include "backends/os/posix/ppoll.hpp"

#include "lib/base/vector.hpp"

#include <array>
#include <fcntl.h>
#include <sys/select.h>

namespace php_poll::system {
namespace {

[[maybe_unused]] Result<size_t> call_poll(std::span<pollfd> entries, Duration timeout) {
    return check_count(
        poll(entries.data(), static_cast<nfds_t>(entries.size()), to_milliseconds(timeout)));
}

} // namespace

#ifdef PHP_POLL_USE_POSIX_2024

Result<size_t> poll_fds(std::span<pollfd> entries, Duration timeout,
                        const SignalBlockGuard *guard) {
    if (timeout == 0) {
        return call_poll(entries, 0);
    }
    const timespec kernel_timeout = to_timespec(subtract_timer_slack(timeout));
    return check_count(ppoll(entries.data(), static_cast<nfds_t>(entries.size()),
                             timeout == forever ? nullptr : &kernel_timeout,
                             SignalBlockGuard::get_sleep_mask(guard)));
}

#else

namespace {

/// The read, write and exception sets of one pselect(), for fds of any value.
class SelectSets {
public:
    Result<> fill(std::span<const pollfd> entries) {
        for (const pollfd &entry : entries) {
            fd_limit_ = std::max(fd_limit_, entry.fd + 1);
        }
        words_per_set_ = static_cast<size_t>(fd_limit_) / word_bits + 1;
        const size_t word_count = std::size(set_events) * words_per_set_;
        if (word_count > inline_words_.size() && !heap_words_.grow_to(word_count, 0)) {
            return fail(PHP_POLL_ERR_NOMEM);
        }
        for (const pollfd &entry : entries) {
            for (size_t set = 0; set < std::size(set_events); ++set) {
                get_word(set, entry) |= (entry.events & set_events[set]) != 0 ? get_bit(entry) : 0;
            }
        }
        return {};
    }

    Result<> select(Duration timeout, const SignalBlockGuard *guard) {
        const auto get_set = [this](size_t set) {
            return reinterpret_cast<fd_set *>(get_words(set));
        };
        const timespec kernel_timeout = to_timespec(timeout);
        return check_syscall(pselect(fd_limit_, get_set(0), get_set(1), get_set(2),
                                     timeout == forever ? nullptr : &kernel_timeout,
                                     SignalBlockGuard::get_sleep_mask(guard)));
    }

    short get_ready_events(const pollfd &entry) {
        int events = 0;
        for (size_t set = 0; set < std::size(set_events); ++set) {
            events |= (get_word(set, entry) & get_bit(entry)) != 0 ? set_events[set] : 0;
        }
        return static_cast<short>(events);
    }

private:
    using Word = std::make_unsigned_t<fd_mask>;
    static constexpr size_t word_bits = sizeof(Word) * CHAR_BIT;
    static constexpr short set_events[] = {POLLIN, POLLOUT, POLLPRI};

    static Word get_bit(const pollfd &entry) {
        return Word{1} << static_cast<size_t>(entry.fd) % word_bits;
    }

    Word *get_words(size_t set) {
        return (heap_words_.empty() ? inline_words_.data() : heap_words_.data()) +
               set * words_per_set_;
    }

    Word &get_word(size_t set, const pollfd &entry) {
        return get_words(set)[static_cast<size_t>(entry.fd) / word_bits];
    }

    int fd_limit_ = 0;
    size_t words_per_set_ = 0;
    std::array<Word, std::size(set_events) * 4096 / word_bits> inline_words_{};
    Vector<Word> heap_words_;
};

/// Without ppoll(), only pselect() changes the signal mask and sleeps atomically.
Result<size_t> call_pselect(std::span<pollfd> entries, Duration timeout,
                            const SignalBlockGuard *guard) {
    SelectSets sets;
    PHP_POLL_TRY(sets.fill(entries));
    const Result<> selected = sets.select(timeout, timeout != 0 ? guard : nullptr);
    if (!selected && selected.error().system_errno != EBADF) {
        return Failure(selected.error());
    }
    size_t ready_count = 0;
    for (pollfd &entry : entries) {
        entry.revents = selected                       ? sets.get_ready_events(entry)
                        : fcntl(entry.fd, F_GETFD) < 0 ? short{POLLNVAL}
                                                       : short{0};
        ready_count += entry.revents != 0 ? 1 : 0;
    }
    return ready_count;
}

} // namespace

Result<size_t> poll_fds(std::span<pollfd> entries, Duration timeout,
                        const SignalBlockGuard *guard) {
#ifdef PHP_POLL_USE_DARWIN_POLL
    // macOS builds poll() on a temporary kqueue. That poll() rejects devices, misses the end of a
    // named FIFO, takes at most 10,240 entries, and raises the nesting level of a polled kqueue.
    return call_pselect(entries, timeout, guard);
#else
    if (guard == nullptr || timeout == 0) {
        return call_poll(entries, timeout);
    }
    if (const Result<size_t> ready_count = call_poll(entries, 0); ready_count != 0U) {
        return ready_count;
    }
    PHP_POLL_TRY(call_pselect(entries, timeout, guard));
    return call_poll(entries, 0); // adds POLLHUP and POLLERR
#endif
}

#endif

} // namespace php_poll::system
