#include "lib/signals/signal_handle.hpp"

#include "lib/signals/signal_queue.hpp"
#include "lib/signals/signal_registry.hpp"
#include "lib/signals/signal_table.hpp"

namespace php_poll {
namespace {

bool is_watchable(int signo) {
    // The first two cannot be blocked, and blocking the others is undefined if a fault raises them.
    constexpr int unblockable[] = {SIGKILL, SIGSTOP, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    sigset_t probe; // sigaddset() fails for a signal that the C library reserves
    return signo > 0 && signo < system::signal_limit &&
           std::ranges::count(unblockable, signo) == 0 && sigemptyset(&probe) == 0 &&
           sigaddset(&probe, signo) == 0;
}

} // namespace

Result<SignalHandle *> SignalHandle::create(std::span<const int> signals) {
    if (signals.empty() || !std::ranges::all_of(signals, is_watchable)) {
        return fail_with_errno(EINVAL);
    }
    SignalSet signal_set;
    for (const int signo : signals) {
        signal_set.set(signo);
    }
    auto *handle = new SignalHandle;
    if (handle == nullptr) {
        return fail_with_errno(ENOMEM);
    }
    const Result<> result = handle->log_.reserve(signals.size())
                                ? signal_registry::subscribe(handle->subscription_, signal_set)
                                : fail_with_errno(ENOMEM);
    if (!result) {
        handle->release();
        return Failure(result.error());
    }
    return handle;
}

void SignalHandle::close() {
    signal_registry::unsubscribe(subscription_);
}

Result<int> SignalHandle::get_fd() {
    PHP_POLL_TRY(signal_registry::reopen(subscription_));
    return subscription_.source.get();
}

void SignalHandle::prepare_wait() {
    if (system::find_pending_signal(subscription_.native_signals) != 0) {
        signal_table::set_woken(subscription_, true);
    }
}

[[gnu::flatten]] Events SignalHandle::read_events(Events /*revents*/) {
    if (system::can_block_taking_signal) {
        system::drain_signal_source(subscription_.source.get(), subscription_.native_signals);
        signal_table::catch_pending(subscription_.signals);
    }
    // Caught deliveries are older than pending ones.
    size_t count = subscription_.is_woken ? read_caught() : 0;
    if (!system::can_block_taking_signal) {
        count += read_pending();
    }
    return count != 0 ? PHP_POLL_SIGNAL : 0;
}

[[gnu::noinline]] size_t SignalHandle::read_caught() {
    if (subscription_.is_inherited()) {
        signal_registry::adopt(subscription_);
    }
    signal_table::set_woken(subscription_, false);
    std::array<php_poll_signal_info, system::signal_batch_size> batch;
    size_t total_count = 0;
    size_t count = 0;
    do {
        count = signal_table::take_caught(subscription_.signals, batch);
        for (const php_poll_signal_info &info : std::span(batch).first(count)) {
            log_.push(info);
        }
        total_count += count;
    } while (count == batch.size() && total_count < DeliveryLog::max_records);
    if (count == batch.size()) {
        signal_table::set_woken(subscription_, true);
    }
    return total_count;
}

size_t SignalHandle::read_pending() {
    std::array<siginfo_t, system::signal_batch_size> batch;
    size_t total_count = 0;
    size_t count = 0;
    // The limit ends the wait during a flood; the remainder keeps the source readable.
    do {
        count =
            system::take_signals(subscription_.source.get(), subscription_.native_signals, batch);
        for (const siginfo_t &info : std::span(batch).first(count)) {
            log_.push(to_signal_info(info));
        }
        total_count += count;
    } while (count == batch.size() && total_count < DeliveryLog::max_records);
    return total_count;
}

} // namespace php_poll
