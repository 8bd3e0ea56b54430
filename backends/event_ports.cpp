// Fetching an fd's event dissociates the fd, so it is associated again at the next wait. By then
// the caller has usually drained the fd, and no stale event is queued.
#include "backends/common/port_timer.hpp"
#include "backends/os/posix/ppoll.hpp"
#include "backends/registry.hpp"
#include "lib/base/fd_map.hpp"
#include "lib/platform/sources.hpp"

#include <fcntl.h>
#include <pthread.h>

namespace php_poll {
namespace {

constexpr size_t port_batch_size = 128;

/// Does not block.
Result<size_t> call_port_getn(int port_fd, std::span<port_event_t> events) {
    timespec timeout{};
    unsigned count = 1; // on input, the number of events to wait for
    events[0].portev_source = 0;
    const int result =
        port_getn(port_fd, events.data(), static_cast<unsigned>(events.size()), &count, &timeout);
    // A failed call may deliver events, or may deliver none and leave `count` at 1.
    if (events[0].portev_source != 0) {
        return count;
    }
    return result == 0 || errno == ETIME ? Result<size_t>(0) : fail_with_errno();
}

enum class AssociationState : uint8_t { unused, associated, dissociated, closed };

struct Association {
    Events requested = 0;
    AssociationState state = AssociationState::unused;
};

class EventPorts final : public Backend {
    using enum AssociationState;

public:
    Result<> open() override {
        associations_.clear();
        dissociated_fds_.clear();
        fd_count_ = 0;
        return port_.adopt(system::close_on_exec(port_create()));
    }

    Result<> add(const Interest &interest) override {
        PHP_POLL_TRY(call_port_associate(interest.fd, interest.events));
        // With capacity for every fd in dissociated_fds_, a wait needs no memory.
        if (!dissociated_fds_.reserve(fd_count_ + 1) || !associations_.insert(interest.fd)) {
            std::ignore = dissociate(interest.fd);
            return fail(PHP_POLL_ERR_NOMEM);
        }
        associations_[interest.fd] = {interest.events, associated};
        ++fd_count_;
        flush_if_embedded();
        return {};
    }

    Result<> modify(const Interest &interest) override {
        PHP_POLL_TRY(associate(interest.fd, interest.events));
        flush_if_embedded();
        return {};
    }

    Result<> remove(int fd) override {
        if (associations_[fd].state == associated) {
            std::ignore = dissociate(fd);
        }
        associations_.erase(fd);
        dissociated_fds_.trim(--fd_count_);
        return {};
    }

    /// close() dissociates `fd`. If `fd` is dissociated already, only EBADF shows the close.
    Result<bool> is_registered(int fd) override {
        Association &association = associations_[fd];
        if (association.state != associated) {
            return association.state == dissociated && fcntl(fd, F_GETFD) >= 0;
        }
        if (!dissociate(fd)) {
            association.state = closed;
            return false;
        }
        if (!associate(fd, association.requested)) {
            std::ignore = reassociate(); // drops obsolete entries, so that `fd` fits in the list
            mark_dissociated(fd);
        }
        flush_if_embedded();
        return true;
    }

    Result<size_t> wait(std::span<php_poll_event> events, Duration timeout,
                        const system::SignalBlockGuard *guard) override {
        pthread_testcancel();
        const Result<> reassociated = reassociate(); // after a failure, a sleep would miss fds
        // port_getn() takes no signal mask and is no cancellation point, so ppoll() sleeps.
        if (timeout != 0 && reassociated && !has_queued_events()) {
            PHP_POLL_TRY(system::poll_readable(port_.get(), timeout, guard));
        }
        const Result<size_t> count = fetch_events(events);
        flush_if_embedded();
        return count == 0U && !reassociated ? Failure(reassociated.error()) : count;
    }

    Result<int> get_pollable_fd() override {
        PHP_POLL_TRY(wakeup_timer_.is_open() ? Result<>() : wakeup_timer_.open(port_.get()));
        flush_if_embedded();
        return port_.get();
    }

    Result<> arm_wakeup(Instant deadline) override { return wakeup_timer_.arm(deadline); }

private:
    Result<> call_port_associate(int fd, Events requested) {
        const auto bits = static_cast<int>(PollBits::to_kernel(requested));
        return check_port_call(
            port_associate(port_.get(), PORT_SOURCE_FD, static_cast<uintptr_t>(fd), bits, nullptr));
    }

    Result<> associate(int fd, Events requested) {
        PHP_POLL_TRY(call_port_associate(fd, requested));
        associations_[fd] = {requested, associated};
        return {};
    }

    Result<> dissociate(int fd) {
        return check_port_call(
            port_dissociate(port_.get(), PORT_SOURCE_FD, static_cast<uintptr_t>(fd)));
    }

    void mark_dissociated(int fd) {
        associations_[fd].state = dissociated;
        std::ignore = dissociated_fds_.push_back(fd); // add() has reserved the capacity
    }

    /// An fd that the kernel has no resources for stays in dissociated_fds_.
    Result<> reassociate() {
        Result<> result;
        size_t kept_count = 0;
        for (const int fd : dissociated_fds_) {
            Association *association = associations_.find(fd);
            if (association == nullptr || association->state != dissociated) {
                continue;
            }
            const Result<> fd_result = associate(fd, association->requested);
            if (has_error(fd_result, PHP_POLL_ERR_INVALID)) {
                association->state = closed;
            } else if (!fd_result) {
                result = fd_result;
                dissociated_fds_[kept_count++] = fd;
            }
        }
        dissociated_fds_.truncate(kept_count);
        return result;
    }

    /// An event that port_associate() queues wakes no thread that polls the port, and poll() caches
    /// an idle port's state between calls. So a sleep on the port's fd must be preceded by this
    /// check.
    bool has_queued_events() {
        unsigned count = 0; // port_getn() with a capacity of 0 only counts
        return port_getn(port_.get(), nullptr, 0, &count, nullptr) != 0 || count != 0;
    }

    /// An outer loop sleeps before the next wait(), so it is woken if an fd stays dissociated or
    /// has an event.
    void flush_if_embedded() {
        if (wakeup_timer_.is_open() && (!reassociate() || has_queued_events())) {
            std::ignore = wakeup_timer_.post_now();
        }
    }

    Result<size_t> fetch_events(std::span<php_poll_event> events) {
        std::array<port_event_t, port_batch_size> buffer;
        size_t count = 0;
        for (bool has_more = true; has_more && count < events.size();) {
            const auto batch =
                std::span(buffer).first(std::min(buffer.size(), events.size() - count));
            const Result<size_t> fetched_count = call_port_getn(port_.get(), batch);
            if (!fetched_count) {
                return count != 0 ? count : fetched_count;
            }
            has_more = *fetched_count == batch.size();
            count += confirm_events(batch.first(*fetched_count), events.subspan(count));
        }
        return count;
    }

    /// A port event holds the fd's state when it was queued. One poll() gives the current state of
    /// every fd in `port_events`. Returns the number of entries written to `events`.
    size_t confirm_events(std::span<const port_event_t> port_events,
                          std::span<php_poll_event> events) {
        std::array<pollfd, port_batch_size> buffer;
        size_t entry_count = 0;
        for (const port_event_t &event : port_events) {
            const auto fd = static_cast<int>(event.portev_object);
            if (event.portev_source != PORT_SOURCE_FD) {
                wakeup_timer_.on_event_fetched(event);
            } else if (const Association *association = associations_.find(fd);
                       association != nullptr && association->state == associated) {
                mark_dissociated(fd);
                events[entry_count] = make_backend_event(
                    fd, 0, PollBits::from_kernel(static_cast<uint32_t>(event.portev_events)));
                buffer[entry_count++] = to_pollfd(fd, association->requested);
            }
        }
        const auto entries = std::span(buffer).first(entry_count);
        if (entries.empty() || !system::poll_fds(entries, 0, nullptr)) {
            return entry_count; // an unconfirmed event is at worst spurious
        }
        size_t count = 0;
        for (const pollfd &entry : entries) {
            if (const Events revents = get_revents(entry)) {
                events[count++] = make_backend_event(entry.fd, 0, revents);
            }
        }
        return count;
    }

    system::OwnedFd port_;
    PortTimer wakeup_timer_; // open while the context is embedded
    FdMap<Association> associations_;
    size_t fd_count_ = 0;
    Vector<int> dissociated_fds_;
};

} // namespace

constinit const BackendCapabilities event_port_capabilities{
    .type = PHP_POLL_BACKEND_EVENTPORT,
    .create = [](uint32_t /*context_flags*/) -> Backend * { return new EventPorts; },
    .has_priority = true,
};

} // namespace php_poll
