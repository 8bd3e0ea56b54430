// The events of one Context::wait(). Its memory follows the number of ready watchers, not the
// number of registered ones, and is freed with the object.
#pragma once

#include "php/src/poll/watcher_set.hpp"

#include <span>

namespace io_poll {

class ReadyEvents {
public:
    /// `capacity_hint` belongs to the context, and carries recent result sizes between waits.
    ReadyEvents(const WatcherSet &watchers, size_t &capacity_hint)
        : watchers_(watchers), capacity_hint_(capacity_hint) {}
    ReadyEvents(const ReadyEvents &) = delete;
    ReadyEvents &operator=(const ReadyEvents &) = delete;
    ~ReadyEvents();

    /// Collects the events of all ready watchers, or of `max_events` of them. Returns the result
    /// of the first php_poll_wait(). Call it again only if that was not positive.
    int collect(const timespec *timeout, int max_events);

    /// Stores each watcher's triggered events, and makes `result` the list of the watchers.
    void make_watcher_list(zval *result) const;

private:
    static constexpr size_t inline_capacity = 128;

    size_t get_max_capacity() const;
    int append_events(size_t capacity, const timespec *timeout);
    [[gnu::noinline]] void collect_remaining(size_t capacity);
    void merge_duplicates();
    std::span<php_poll_event> get_events() const { return {events_, count_}; }

    const WatcherSet &watchers_;
    size_t &capacity_hint_;
    php_poll_event *events_ = inline_events_;
    size_t count_ = 0;
    php_poll_event inline_events_[inline_capacity];
};

} // namespace io_poll
