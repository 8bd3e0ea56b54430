// The signal source of macOS and the BSDs: a kqueue with one EVFILT_SIGNAL filter per signal.
//
// The filter only announces that a signal was sent. It does not say whether the signal is pending,
// so a trigger keeps the source readable while one is.
#include "lib/platform/signals.hpp"

#include "backends/common/kevent_batch.hpp"
#include "backends/config.hpp"

#include <pthread.h>
#include <unistd.h>

namespace php_poll::system {
namespace {

// A trigger's ident is `retry_count * signal_limit + signo`, and repeats the announcement of
// `signo`.
constexpr int pending_trigger = 0;

/// These kernels discard an ignored signal even while it is blocked.
bool is_ignored(int signo) {
    struct sigaction action{};
    sigaction(signo, nullptr, &action);
    const bool is_ignored_by_default = signo == SIGCHLD || signo == SIGCONT || signo == SIGURG ||
#ifdef SIGINFO
                                       signo == SIGINFO || signo == SIGIO ||
#endif
                                       signo == SIGWINCH;
    return action.sa_handler == SIG_IGN || (action.sa_handler == SIG_DFL && is_ignored_by_default);
}

#ifdef PHP_POLL_USE_DARWIN_SIGNALS
/// XNU makes a blocked signal pending for the first thread only, and sigpending() shows only the
/// caller's. sigwait() takes it from the first thread that has it, and cannot block once this
/// thread has it too. Returns true if that left `signo` pending for this thread.
bool move_to_this_thread(int signo) {
    if (pthread_main_np() != 0) {
        return false; // the first thread would lose a delivery that merges with pthread_kill()'s
    }
    const ProcessLock lock;
    const SignalBlockGuard block_guard;
    const sigset_t set = make_single_set(signo);
    return pthread_kill(pthread_self(), signo) == 0 && sigwait(&set, &signo) == 0 &&
           find_pending_signal(set) != 0;
}

/// XNU announces a signal before it makes it pending, and can preempt the sender in between. The
/// retries come after 1, 4, 16, 64 and 256 ms.
void find_missing_signal(KeventBatch &batch, int signo, int retry_count) {
    constexpr int max_retry_count = 5;
    if (!move_to_this_thread(signo) && retry_count < max_retry_count) {
        batch.trigger((retry_count + 1) * signal_limit + signo, millisecond << 2 * retry_count);
    }
}
#else
void find_missing_signal(KeventBatch & /*batch*/, int /*signo*/, int /*retry_count*/) {}
#endif

/// Fetches all events of `source_fd`. Writes the announced signals that the kernel has discarded to
/// `output`, and returns their count.
size_t read_announcements(int source_fd, const sigset_t &set, std::span<siginfo_t> output) {
    KeventBatch triggers(source_fd);
    std::array<Kevent, KeventBatch::capacity> events;
    const size_t event_count = KeventBatch(source_fd).fetch(events, 0).value_or(0);
    size_t count = 0;
    for (const Kevent &event : std::span(events).first(event_count)) {
        const int signo = static_cast<int>(event.ident) % signal_limit;
        if (signo == pending_trigger || sigismember(&set, signo) != 1 ||
            find_pending_signal(make_single_set(signo)) != 0) {
            continue;
        }
        if (!is_ignored(signo)) {
            find_missing_signal(triggers, signo, static_cast<int>(event.ident) / signal_limit);
        } else if (count < output.size()) {
            output[count] = {};
            output[count++].si_signo = signo;
        } else {
            triggers.trigger(signo);
        }
    }
    std::ignore = triggers.apply();
    return count;
}

Result<> trigger_if_pending(KeventBatch &batch, const sigset_t &set) {
    if (find_pending_signal(set) != 0) {
        batch.trigger(pending_trigger);
    }
    return batch.apply();
}

} // namespace

bool has_signal_source() {
    return true;
}

int open_signal_source(const sigset_t &set) {
    const int source_fd = open_kqueue();
    if (source_fd < 0) {
        return -1;
    }
    KeventBatch batch(source_fd);
    for (int signo = 1; signo < signal_limit; ++signo) {
        if (sigismember(&set, signo) == 1) {
            batch.add(signo, EVFILT_SIGNAL);
        }
    }
    const Result<> result = batch.apply().and_then([&] { return trigger_if_pending(batch, set); });
    if (!result) {
        close(source_fd);
        return fail_with(result.error(), -1);
    }
    return source_fd;
}

// The other functions ignore the announcement of a signal that is not in their `set`.
void restrict_signal_source(int /*source_fd*/, const sigset_t & /*set*/) {}

size_t take_signals(int source_fd, const sigset_t &set, std::span<siginfo_t> output) {
    // The events are fetched first, so that a signal that arrives meanwhile leaves the fd readable.
    size_t count = read_announcements(source_fd, set, output);
    while (count < output.size() && take_pending_signal(set, output[count]) != 0) {
        ++count;
    }
    KeventBatch batch(source_fd);
    std::ignore = trigger_if_pending(batch, set);
    return count;
}

void drain_signal_source(int source_fd, const sigset_t &set) {
    read_announcements(source_fd, set, {});
}

} // namespace php_poll::system
