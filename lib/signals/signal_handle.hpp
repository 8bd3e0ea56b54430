#pragma once

#include "lib/handles/handle.hpp"
#include "lib/signals/delivery_log.hpp"
#include "lib/signals/subscription.hpp"

#include <span>

namespace php_poll {

class SignalHandle final : public Handle {
public:
    static Result<SignalHandle *> create(std::span<const int> signals);

    ~SignalHandle() override { close(); }

    /// Unsubscribes from the signals. The handle must have no active watcher.
    void close();

    php_poll_signal_info take_delivery() { return log_.pop(); }

    Result<int> get_fd() override;
    int get_secondary_fd() const override { return subscription_.waker.get_fd(); }
    Events read_events(Events revents) override;
    void prepare_wait() override;

private:
    SignalHandle() : Handle(Kind::signal, PHP_POLL_SIGNAL) {}

    // Each moves deliveries to `log_`, and returns their count.
    size_t read_caught();
    size_t read_pending();

    Subscription subscription_;
    DeliveryLog log_;
};

} // namespace php_poll
