#include "lib/signals/signal_queue.hpp"

namespace php_poll {

void SignalQueue::push(const php_poll_signal_info &info) {
    ++counts_[info.signo];
    if (record_count_ < max_records) {
        records_[record_count_++] = info;
    }
}

size_t SignalQueue::take(const SignalSet &signals, std::span<php_poll_signal_info> output) {
    size_t taken_count = 0;
    const auto take_delivery = [&](const php_poll_signal_info &info) {
        --counts_[info.signo];
        output[taken_count++] = info;
    };
    size_t kept_count = 0;
    for (const php_poll_signal_info &info : std::span(records_).first(record_count_)) {
        if (taken_count < output.size() && signals.contains(info.signo)) {
            take_delivery(info);
        } else {
            records_[kept_count++] = info;
        }
    }
    record_count_ = kept_count;
    for (const int signo : signals) {
        while (taken_count < output.size() && contains(signo)) {
            take_delivery({signo, 0, 0, 0, 0, 0});
        }
    }
    return taken_count;
}

void SignalQueue::clear() {
    record_count_ = 0;
    for (std::atomic<uint32_t> &count : counts_.values) {
        count = 0;
    }
}

php_poll_signal_info to_signal_info(const siginfo_t &info) {
    php_poll_signal_info result{info.si_signo, info.si_code, info.si_pid, info.si_uid, 0, 0};
    if (system::has_signal_value(info.si_code)) {
        result.value = reinterpret_cast<intptr_t>(info.si_value.sival_ptr);
    } else if (info.si_signo == SIGCHLD) {
        result.status = info.si_status;
    }
    return result;
}

} // namespace php_poll
