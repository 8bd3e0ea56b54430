#pragma once

#include "lib/signals/signal_set.hpp"

#include <atomic>
#include <span>

namespace php_poll {

/// Deliveries that the fallback handler has caught, oldest first. It never allocates: when it is
/// full, further deliveries are only counted. Only contains() can be called concurrently.
class SignalQueue {
public:
    bool contains(int signo) { return counts_[signo] != 0; }

    void push(const php_poll_signal_info &info);

    /// Moves deliveries of `signals` to `output`, and returns their count.
    size_t take(const SignalSet &signals, std::span<php_poll_signal_info> output);

    void clear();

private:
    static constexpr size_t max_records = 2048;

    SignalMap<std::atomic<uint32_t>> counts_; // includes the deliveries that have no record
    size_t record_count_ = 0;
    std::array<php_poll_signal_info, max_records> records_{};
};

php_poll_signal_info to_signal_info(const siginfo_t &info);

} // namespace php_poll
