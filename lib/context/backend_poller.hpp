// Polls the backend for one wait, and translates its events into entries of the result.
#pragma once

#include "lib/context/lifecycle.hpp"
#include "lib/context/unread_events.hpp"
#include "lib/context/watcher_set.hpp"

namespace php_poll {

class BackendPoller : NonCopyable {
public:
    /// With `reads_ahead`, events that do not fit in `buffer` are fetched into `unread_events`.
    BackendPoller(Lifecycle &lifecycle, WatcherSet &watchers, UnreadEvents &unread_events,
                  EventBuffer buffer, bool reads_ahead)
        : lifecycle_(lifecycle), watchers_(watchers), unread_events_(unread_events),
          buffer_(buffer), reads_ahead_(reads_ahead) {}

    EventBuffer &get_buffer() { return buffer_; }

    /// Translates unread events until `buffer` is full. Returns true if it added any.
    bool translate_unread_events();

    /// Makes the one system call that may block. Runs no user code. During a gradual rebuild it
    /// makes a step in place of blocking, and needs a `guard` unless `timeout` is 0.
    Result<std::span<php_poll_event>> fetch_events(Duration timeout,
                                                   const system::SignalBlockGuard *guard);

    /// Translates the result of fetch_events(). If unexpected events took capacity, polls again.
    Result<> process_events(std::span<php_poll_event> backend_events);

    /// Whether the context must recover, from a fork or by a full rebuild, before it polls again.
    bool needs_recovery() {
        return !lifecycle_.is_ready() || get_table().get_stale_tracker().is_rebuild_requested();
    }

private:
    RegistrationTable &get_table() { return watchers_.registrations; }
    Result<std::span<php_poll_event>> poll_backend(Duration timeout,
                                                   const system::SignalBlockGuard *guard);
    [[gnu::noinline]] void handle_stale_events();
    [[gnu::noinline]] void report_closed_fd();
    [[gnu::noinline]] Result<> poll_remaining_capacity();
    void translate_events(std::span<php_poll_event> backend_events);
    void store_unread_events(std::span<php_poll_event> backend_events);
    bool translate_event(const php_poll_event &backend_event, Registration &registration);
    bool translate_raw_fd_event(const php_poll_event &backend_event, Registration &registration);
    [[gnu::noinline]] void merge_repeated_event(const php_poll_event &backend_event,
                                                const Registration &registration);
    [[gnu::noinline]] void read_handle_events(Watcher &watcher, Events revents);
    [[gnu::noinline]] void read_process_events(Watcher &watcher, Events revents);
    [[gnu::noinline, gnu::flatten]] void
    handle_unexpected_event(const php_poll_event &backend_event);
    void mark_result(std::span<const php_poll_event> entries, bool is_in_result);

    Lifecycle &lifecycle_;
    WatcherSet &watchers_;
    UnreadEvents &unread_events_;
    EventBuffer buffer_;
    const bool reads_ahead_;
    bool is_reading_ahead_ = false;     // the latest fetch went into `unread_events_`
    bool was_fetch_full_ = false;       // the latest fetch filled its array
    bool had_unexpected_event_ = false; // in the latest fetch
    Result<> change_result_; // a failure is reported if the poll that followed it has no event
    StaleEventCounter stale_events_; // since the latest process_events() began
};

} // namespace php_poll
