#include "backends/common/kevent_batch.hpp"

#include "backends/config.hpp"
#include "backends/os/posix/cancellation.hpp"
#include "lib/platform/sources.hpp"

#include <bit>
#include <fcntl.h>
#include <utility>

namespace php_poll::system {
namespace {

#ifdef NOTE_USECONDS
constexpr unsigned timer_fflags = NOTE_USECONDS;
constexpr Duration timer_unit = 1000;
#else
constexpr unsigned timer_fflags = 0;
constexpr Duration timer_unit = millisecond;
#endif

// A receipt keeps neither `flags` nor `data` of its change, so `udata` identifies a removal.
constinit char removal_marker = 0;

[[gnu::noinline]] Result<size_t> call_kevent(int queue_fd, std::span<const Kevent> changes,
                                             std::span<Kevent> events, Duration timeout) {
    using Count = unsigned short; // converts to both int and NetBSD's size_t
    const timespec kernel_timeout = to_timespec(timeout);
    const auto call = [&] {
        return check_count(kevent(queue_fd, changes.data(), static_cast<Count>(changes.size()),
                                  events.data(), static_cast<Count>(events.size()),
                                  timeout == forever ? nullptr : &kernel_timeout));
    };
#ifdef PHP_POLL_USE_OPENBSD_POLL
    return timeout != 0 ? call_cancellable(call) : call();
#else
    return call();
#endif
}

} // namespace

int open_kqueue() {
#if defined(KQUEUE_CLOEXEC)
    return kqueuex(KQUEUE_CLOEXEC);
#elif defined(__NetBSD__)
    return kqueue1(O_CLOEXEC);
#elif defined(PHP_POLL_USE_DARWIN_POLL)
    return kqueue(); // always close-on-exec
#else
    return close_on_exec(kqueue()); // no race: a forked child does not inherit a kqueue
#endif
}

bool is_kqueue(int fd) {
    const ErrnoGuard errno_guard;
    return call_kevent(fd, {}, {}, 0).has_value();
}

Kevent &KeventBatch::append(int64_t ident, Filter filter, unsigned flags) {
    if (change_count_ == capacity) {
        overflow_result_ = apply();
    }
    Kevent &change = changes_[change_count_++] = {};
    change.ident = static_cast<uintptr_t>(ident);
    change.filter = filter;
    change.flags = static_cast<decltype(change.flags)>(flags);
    return change;
}

void KeventBatch::add(int64_t ident, Filter filter, unsigned flags, unsigned fflags, int64_t data) {
    Kevent &change = append(ident, filter, EV_ADD | flags);
    change.fflags = fflags;
    change.data = static_cast<decltype(change.data)>(data);
}

void KeventBatch::add_exit_filter(int pid, int user_data) {
    Kevent &change = append(pid, EVFILT_PROC, EV_ADD);
    change.fflags = NOTE_EXIT;
    change.udata = std::bit_cast<decltype(change.udata)>(intptr_t{user_data});
}

void KeventBatch::enable(int64_t ident, Filter filter, unsigned fflags) {
    append(ident, filter, EV_ENABLE).fflags = fflags;
}

void KeventBatch::remove(int64_t ident, Filter filter) {
    append(ident, filter, EV_DELETE).udata = &removal_marker;
}

void KeventBatch::trigger(int64_t ident, Duration delay) {
#ifdef EVFILT_USER
    if (delay == 0) { // a timer of 0 may not fire until the next clock tick
        add(ident, EVFILT_USER, EV_ONESHOT);
        enable(ident, EVFILT_USER, NOTE_TRIGGER);
        return;
    }
#endif
    const Duration unit_count = std::min<Duration>(delay / timer_unit + 1, INT_MAX);
    add(ident, EVFILT_TIMER, EV_ONESHOT, timer_fflags, static_cast<int64_t>(unit_count));
}

void KeventBatch::cancel_trigger(int64_t ident) {
#ifdef EVFILT_USER
    remove(ident, EVFILT_USER);
#endif
    remove(ident, EVFILT_TIMER);
}

Result<> KeventBatch::apply() {
    Result<> result = std::exchange(overflow_result_, {});
    const std::span<Kevent> changes(changes_.data(), std::exchange(change_count_, 0));
    if (changes.empty()) {
        return result;
    }
    for (Kevent &change : changes) {
        change.flags |= EV_RECEIPT;
    }
    const Result<size_t> receipt_count = call_kevent(queue_fd_, changes, changes, 0);
    PHP_POLL_TRY(receipt_count);
    for (const Kevent &receipt : changes.first(*receipt_count)) {
        if (result && receipt.data != 0 && receipt.udata != &removal_marker) {
            result = fail_with_errno(static_cast<int>(receipt.data));
        }
    }
    return result;
}

Result<size_t> KeventBatch::fetch(std::span<Kevent> events, Duration timeout) {
    if (change_count_ > events.size()) {
        std::ignore = apply(); // an error that does not fit in `events` would abort the batch
    }
    overflow_result_ = {};
    const std::span<Kevent> changes(changes_.data(), std::exchange(change_count_, 0));
    const Result<size_t> count = call_kevent(queue_fd_, changes, events, timeout);
    if (count.value_or(0) == 0 || changes.empty()) {
        return count;
    }
    // If a change fails, kevent() returns the errors at once and in place of the events.
    const auto is_error = [](const Kevent &event) { return (event.flags & EV_ERROR) != 0; };
    const size_t event_count =
        *count - std::ranges::remove_if(events.first(*count), is_error).size();
    return event_count != 0 ? event_count : call_kevent(queue_fd_, {}, events, timeout);
}

} // namespace php_poll::system
