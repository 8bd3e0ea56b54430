#pragma once

#include "lib/base/vector.hpp"
#include "lib/signals/signal_set.hpp"

namespace php_poll {

/// The deliveries that waits have read for one handle, oldest first. Beyond `max_records`, or if
/// memory is exhausted, deliveries are only counted.
class DeliveryLog {
public:
    static constexpr size_t max_records = 65'536;

    [[nodiscard]] bool reserve(size_t record_count) { return records_.reserve(record_count); }

    void push(const php_poll_signal_info &info) {
        clear_after_fork();
        if (overflow_total_ != 0 || records_.size() - head_ == max_records ||
            !records_.push_back(info)) {
            ++overflow_counts_[info.signo];
            ++overflow_total_;
        }
    }

    /// Returns a record whose `signo` is 0 if the log is empty.
    php_poll_signal_info pop() {
        clear_after_fork();
        php_poll_signal_info info{};
        if (head_ < records_.size()) {
            info = records_[head_++];
            if (head_ * 2 >= records_.size()) {
                std::copy(records_.begin() + head_, records_.end(), records_.begin());
                records_.truncate(records_.size() - std::exchange(head_, 0));
                records_.trim(0);
            }
        } else if (overflow_total_ != 0) {
            while (overflow_counts_[info.signo] == 0) {
                ++info.signo;
            }
            --overflow_counts_[info.signo];
            --overflow_total_;
        }
        return info;
    }

private:
    void clear_after_fork() {
        if (std::exchange(fork_generation_, system::fork_generation) != system::fork_generation) {
            records_.clear();
            overflow_counts_ = {};
            overflow_total_ = head_ = 0;
        }
    }

    Vector<php_poll_signal_info> records_;
    size_t head_ = 0;                     // the index of the oldest record
    SignalMap<uint64_t> overflow_counts_; // all newer than `records_`
    uint64_t overflow_total_ = 0;
    uint32_t fork_generation_ = system::fork_generation;
};

} // namespace php_poll
