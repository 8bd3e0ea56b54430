#include "backends/common/kqueue_polled_fds.hpp"
#include "backends/registry.hpp"
#include "lib/base/fd_map.hpp"

#include <bit>
#include <pthread.h>

namespace php_poll {
namespace {

/// The `ident` of each KeventBatch::trigger(). An fd in PolledFds has one for each direction.
constexpr int64_t wakeup_ident = 0;
constexpr int64_t poll_timer_ident = 1;
constexpr int64_t first_polled_ident = 2;

/// An outer loop sleeps on the kqueue alone, so it is woken at this interval to check PolledFds.
constexpr Duration embedded_poll_interval = 50 * millisecond;

#ifdef PHP_POLL_USE_DARWIN_POLL
constexpr bool can_cancel_kevent = false; // XNU aborts only the calls that are cancellation points
#else
constexpr bool can_cancel_kevent = true;
#endif

struct KqueueWatch : FilterSet {
    bool is_polled = false; // the fd is in PolledFds
    FilterEvents polled;    // what the last poll found that the filters do not report
    int exit_pid = 0;       // from Kqueue::watch_exit()

    uint64_t round = 0; // the last Kqueue::round_ with an event; the members below belong to it
    Events fetched = 0; // the directions whose events were fetched from the main queue
    Events dropped = 0; // the directions whose filters the kernel has deleted
    FilterEvents events;
};

class Kqueue final : public Backend {
public:
    explicit Kqueue(bool merges_directions) noexcept : merges_directions_(merges_directions) {}

    Result<> open() override {
        watches_.clear();
        polled_fds_.clear();
        wakeup_deadline_ = never;
        const Result<> opened = queue_.adopt(system::open_kqueue()).and_then([this] {
            return probe_queue_.adopt(system::open_kqueue());
        });
        if (!opened) {
            queue_.close();
        }
        batch_ = KeventBatch(queue_.get());
        probe_batch_ = KeventBatch(probe_queue_.get());
        return opened;
    }

    [[gnu::noinline]] Result<> add(const Interest &interest) override {
        KqueueWatch new_watch;
        const Result<bool> needs_polling = install_filters(new_watch, interest);
        PHP_POLL_TRY(needs_polling);
        KqueueWatch *watch = watches_.insert(interest.fd);
        if (watch == nullptr) {
            new_watch.remove(batch_, interest.fd, both_directions);
            std::ignore = batch_.apply();
            return fail(PHP_POLL_ERR_NOMEM);
        }
        *watch = new_watch;
        set_polled(interest.fd, *needs_polling);
        return {};
    }

    [[gnu::noinline]] Result<> modify(const Interest &interest) override {
        const Result<bool> needs_polling = install_filters(watches_[interest.fd], interest);
        PHP_POLL_TRY(needs_polling);
        set_polled(interest.fd, *needs_polling);
        return {};
    }

    /// `fd` is a nested kqueue, which the BSDs report to its parent late, from a background task.
    /// So the exit is also watched directly. If that fails, the event is only delayed.
    void watch_exit(int fd, int pid) override {
        batch_.add_exit_filter(pid, fd);
        watches_[fd].exit_pid = batch_.apply() ? pid : 0;
    }

    /// The result of the change does not matter, so it is submitted with the next kevent() call.
    Result<> remove(int fd) override {
        if (watches_[fd].is_polled) {
            polled_fds_.erase(fd);
        }
        const bool is_open = queue_.is_open(); // false in a forked child, until open()
        if (is_open) {
            watches_[fd].remove(batch_, fd, both_directions);
            if (watches_[fd].exit_pid != 0) {
                batch_.remove(watches_[fd].exit_pid, EVFILT_PROC);
            }
        }
        watches_.erase(fd);
        if (is_open && is_embedded_) {
            std::ignore = batch_.apply();
        }
        return {};
    }

    /// close() deletes the filters of `fd`.
    Result<bool> is_registered(int fd) override {
        const Events installed = watches_[fd].get_installed();
        if (installed == 0) {
            return fcntl(fd, F_GETFD) >= 0;
        }
        const Events direction = (installed & PHP_POLL_READ) != 0 ? PHP_POLL_READ : PHP_POLL_WRITE;
        batch_.enable(fd, get_filter(direction), get_fflags(direction));
        const Result<> enabled = batch_.apply();
        const int error = enabled ? 0 : enabled.error().system_errno;
        return error == ENOENT || error == EBADF ? false : enabled.transform([] { return true; });
    }

    [[gnu::noinline]] Result<size_t> wait(std::span<php_poll_event> events, Duration timeout,
                                          const system::SignalBlockGuard *guard) override {
        pthread_testcancel(); // kevent() does not on macOS and OpenBSD
        if (!polled_fds_.is_empty()) [[unlikely]] {
            PHP_POLL_TRY(check_polled_fds());
            PHP_POLL_TRY(polled_fds_.sleep(queue_.get(), std::exchange(timeout, 0), guard));
            PHP_POLL_TRY(check_polled_fds());
        } else if (guard != nullptr || // kevent() takes no signal mask
                   (!can_cancel_kevent && timeout != 0)) {
            std::ignore = batch_.apply();
            PHP_POLL_TRY(system::poll_readable(queue_.get(), std::exchange(timeout, 0), guard));
        }
        for (;; timeout = 0) {
            const Result<size_t> entry_count = fetch_entries(events, timeout);
            if (entry_count.value_or(0) == 0) {
                return entry_count;
            }
            probe_other_directions(events.first(*entry_count));
            const size_t event_count = translate_entries(events.first(*entry_count));
            if (event_count != 0 || is_drained_) {
                flush_if_embedded();
                return event_count;
            }
        }
    }

    Result<int> get_pollable_fd() override {
        is_embedded_ = true;
#ifdef __NetBSD__
        batch_.add(poll_timer_ident, EVFILT_USER); // never triggered; see must_avoid_filters()
#endif
        flush_if_embedded();
        return queue_.get();
    }

    Result<> arm_wakeup(Instant deadline) override {
        if (deadline == wakeup_deadline_) {
            return {};
        }
        batch_.cancel_trigger(wakeup_ident);
        if (deadline != never) {
            batch_.trigger(wakeup_ident, get_time_until(deadline, system::now()));
        }
        const Result<> applied = batch_.apply();
        wakeup_deadline_ = applied ? deadline : never;
        return applied;
    }

private:
    /// NetBSD's terminal filters never set EV_EOF. It also accepts a cycle of kqueues, whose first
    /// event deadlocks the kernel. Only an add between two embedded contexts can close a cycle.
    bool must_avoid_filters([[maybe_unused]] int fd) const {
#ifdef __NetBSD__
        KeventBatch marker_probe(fd);
        marker_probe.enable(poll_timer_ident, EVFILT_USER);
        return isatty(fd) != 0 || (is_embedded_ && marker_probe.apply());
#else
        return false;
#endif
    }

    /// Returns true if the fd belongs in PolledFds, which then has the capacity for it.
    Result<bool> install_filters(KqueueWatch &watch, const Interest &interest) {
        const int fd = interest.fd;
        if (fd == queue_.get()) { // NetBSD and DragonFly would accept it
            return fail(PHP_POLL_ERR_INVALID, EINVAL);
        }
        if (must_avoid_filters(fd)) {
            return arm_polled_fd(watch, interest);
        }
        const bool needs_polling = lacks_eof_events(fd);
        PHP_POLL_TRY(needs_polling ? polled_fds_.reserve() : Result<>());
        const Result<> installed = watch.install(batch_, fd, interest.events);
        const int error = installed ? 0 : installed.error().system_errno;
        if (error != EINVAL && error != ENODEV && error != ENXIO && error != EPERM) {
            return installed.transform([&] { return needs_polling; });
        }
        if (!PolledFds::can_replace_filters(fd)) {
            return fail(system::is_kqueue(fd) ? PHP_POLL_ERR_INVALID : PHP_POLL_ERR_NOSUPPORT,
                        error);
        }
        return arm_polled_fd(watch, interest);
    }

    Result<bool> arm_polled_fd(KqueueWatch &watch, const Interest &interest) {
        PHP_POLL_TRY(polled_fds_.reserve());
        watch.arm_without_filters(batch_, interest.fd, interest.events);
        return true;
    }

    void set_polled(int fd, bool is_polled) {
        KqueueWatch &watch = watches_[fd];
        watch.polled = {};
        if (std::exchange(watch.is_polled, is_polled) != is_polled) {
            is_polled ? polled_fds_.insert(fd) : polled_fds_.erase(fd);
        }
        if (is_polled) {
            flush_if_embedded();
        }
    }

    /// An outer loop sleeps before the next wait(), so the kqueue must be up to date by then.
    void flush_if_embedded() {
        if (is_embedded_) {
            std::ignore = polled_fds_.is_empty() ? batch_.apply() : check_polled_fds();
        }
    }

    /// Triggers an event for each direction that is ready without its filter reporting that, so
    /// that the kqueue orders those events among the others.
    Result<> check_polled_fds() {
        if (is_embedded_) {
            batch_.trigger(poll_timer_ident, embedded_poll_interval);
        }
        const Result<> polled =
            polled_fds_.poll([this](int fd) { return watches_[fd].get_armed(); },
                             [this](const pollfd &entry) { return trigger_polled_events(entry); });
        const Result<> applied = batch_.apply();
        return polled ? applied : polled;
    }

    Result<> trigger_polled_events(const pollfd &entry) {
        KqueueWatch &watch = watches_[entry.fd];
        const Events ended_before = std::exchange(watch.polled, {}).get_ended();
        if (entry.revents == 0 || (entry.revents & POLLNVAL) != 0) {
            return {};
        }
        if (watch.get_installed() != 0) {
            const Result<FilterEvents> probed = probe_filters(probe_batch_, entry);
            PHP_POLL_TRY(probed);
            watch.polled.record(probed->get_ended() & get_revents(entry), true);
            // XNU fires a FIFO's read filter only when write() returns, which a blocking write()
            // that has filled the FIFO does not. EV_ADD evaluates the filter again.
            if ((probed->get_fired() & ~probed->get_ended() & watch.get_installed() &
                 watch.get_requested() & PHP_POLL_READ) != 0) {
                batch_.add(entry.fd, EVFILT_READ);
            }
        } else {
            const bool is_eof = (entry.revents & (POLLHUP | POLLERR)) != 0;
            watch.polled.record(
                is_eof ? both_directions : get_revents(entry) & watch.get_requested(), is_eof);
        }
        const Events unreported = watch.polled.get_fired() & watch.get_armed() &
                                  ~(watch.is_edge_triggered() ? ended_before : 0);
        for (const Events direction : each_direction) {
            if ((unreported & direction) != 0) {
                batch_.trigger(first_polled_ident + int64_t{entry.fd} * 2 +
                               (direction == PHP_POLL_WRITE ? 1 : 0));
            }
        }
        return {};
    }

    /// Starts a round, and lists the fds that have events, each with the directions that its entry
    /// covers in `revents`. Never fetches more events than `entries` can hold, so none is dropped.
    Result<size_t> fetch_entries(std::span<php_poll_event> entries, Duration timeout) {
        ++round_;
        is_drained_ = false;
        size_t count = 0;
        for (std::array<Kevent, 128> buffer; count < entries.size() && !is_drained_; timeout = 0) {
            const size_t capacity = std::min(buffer.size(), entries.size() - count);
            const Result<size_t> fetched_count = batch_.fetch({buffer.data(), capacity}, timeout);
            if (!fetched_count) {
                return count != 0 ? count : fetched_count;
            }
            is_drained_ = *fetched_count < capacity;
            for (Kevent &event : std::span(buffer).first(*fetched_count)) {
                if (event.filter == EVFILT_PROC) [[unlikely]] {
                    refresh_process_source(event);
                    continue;
                }
                const bool is_filter = event.filter == EVFILT_READ || event.filter == EVFILT_WRITE;
                const bool is_fd_event = is_filter || convert_trigger(event);
                if (const Events directions = is_fd_event ? record_event(event) : 0) {
                    entries[count++] =
                        make_backend_event(static_cast<int>(event.ident), 0, directions);
                }
            }
        }
        return count;
    }

    /// Adds the read filter of the source behind `exit_event` again. The kernel then evaluates it
    /// at once, and the next fetch of this round returns its event.
    void refresh_process_source(const Kevent &exit_event) {
        const auto fd = static_cast<int>(std::bit_cast<intptr_t>(exit_event.udata));
        KqueueWatch *watch = watches_.find(fd);
        if (watch == nullptr || watch->exit_pid != static_cast<int>(exit_event.ident)) {
            return;
        }
        watch->exit_pid = 0; // the kernel deletes the filter with its event
        if (watch->round != round_) {
            batch_.add(fd, EVFILT_READ, 0, get_fflags(PHP_POLL_READ));
            is_drained_ = false;
        }
    }

    /// Turns the triggered `event` of a polled fd into its filter's event. Returns false for any
    /// other trigger, and if the fd is no longer ready.
    bool convert_trigger(Kevent &event) {
        if (event.ident == wakeup_ident) {
            wakeup_deadline_ = never;
        }
        if (event.ident < first_polled_ident) {
            return false;
        }
        const uintptr_t index = event.ident - first_polled_ident;
        const Events direction = each_direction[index % 2];
        const KqueueWatch *watch = watches_.find(static_cast<int>(index / 2));
        if (watch == nullptr || (watch->polled.get_fired() & watch->get_armed() & direction) == 0) {
            return false;
        }
        event = {};
        event.ident = index / 2;
        event.filter = get_filter(direction);
        event.flags = (watch->polled.get_ended() & direction) != 0 ? EV_EOF : 0;
        return true;
    }

    /// Returns the directions of the new entry that `event` needs, or 0 if it needs no entry.
    Events record_event(const Kevent &event) {
        const auto fd = static_cast<int>(event.ident);
        const Events direction = get_direction(event);
        KqueueWatch *watch = watches_.find(fd);
        if (watch == nullptr || (watch->get_armed() & direction) == 0) [[unlikely]] {
            batch_.remove(fd, event.filter); // the kevent() call with its removal has failed
            is_drained_ = true;
            return 0;
        }
        if ((watch->get_requested() & direction) == 0 && (event.flags & EV_EOF) == 0) {
            return 0;
        }
        if (std::exchange(watch->round, round_) != round_) {
            watch->fetched = watch->dropped = 0;
            watch->events = {};
        }
        watch->events.record(event);
        watch->dropped |= (event.flags & EV_ONESHOT) != 0 ? direction : 0;
        const Events fetched_before = std::exchange(watch->fetched, watch->fetched | direction);
        if ((fetched_before & direction) != 0) {
            is_drained_ = true; // level-triggered events have started to repeat
            return 0;
        }
        return !merges_directions_ ? direction : fetched_before == 0 ? both_directions : 0;
    }

    /// Returns the direction that was not fetched if its state matters: at EOF, to tell a
    /// half-close from a hang-up, and if its event may be queued behind those that filled the
    /// result.
    Events get_probe_direction(const KqueueWatch &watch) const {
        const bool may_be_queued = merges_directions_ && !is_drained_ &&
                                   watch.get_installed() == both_directions &&
                                   (watch.get_requested() & modes) != PHP_POLL_ET;
        const bool needs_probe = may_be_queued || watch.events.get_ended() != 0;
        return needs_probe ? both_directions & ~watch.fetched : 0;
    }

    /// Probes go to a second kqueue, where their results are not queued behind other events.
    void probe_other_directions(std::span<const php_poll_event> entries) {
        while (!entries.empty()) {
            const auto chunk = entries.first(std::min(entries.size(), KeventBatch::capacity));
            entries = entries.subspan(chunk.size());
            bool has_probes = false;
            for (const php_poll_event &entry : chunk) {
                if (const Events direction = get_probe_direction(watches_[entry.fd])) {
                    probe_batch_.add(entry.fd, get_filter(direction), EV_ONESHOT,
                                     get_fflags(direction));
                    has_probes = true;
                }
            }
            if (has_probes) {
                record_probe_results(chunk);
            }
        }
    }

    void record_probe_results(std::span<const php_poll_event> entries) {
        std::array<Kevent, KeventBatch::capacity> results;
        const size_t result_count = probe_batch_.fetch(results, 0).value_or(0);
        for (const Kevent &result : std::span(results).first(result_count)) {
            if (KqueueWatch *watch = watches_.find(static_cast<int>(result.ident))) {
                watch->events.record(result);
            }
        }
        for (const php_poll_event &entry : entries) {
            const KqueueWatch &watch = watches_[entry.fd];
            if (const Events direction = get_probe_direction(watch) & ~watch.events.get_fired()) {
                probe_batch_.remove(entry.fd, get_filter(direction));
            }
        }
    }

    /// Replaces `entries` with the events to report, and returns their count.
    size_t translate_entries(std::span<php_poll_event> entries) {
        size_t count = 0;
        bool has_requeued = false;
        for (const php_poll_event entry : entries) {
            KqueueWatch &watch = watches_[entry.fd];
            const Events directions = entry.revents;
            const Events requested = watch.get_requested();
            const Events revents =
                watch.events.to_revents(entry.fd, requested & ~(both_directions & ~directions));
            if (revents == 0) {
                continue;
            }
            entries[count++] = make_backend_event(entry.fd, 0, revents);
            if ((requested & PHP_POLL_ONESHOT) != 0) {
                watch.remove(batch_, entry.fd,
                             directions); // EV_ONESHOT would leave the other filter
            } else if (const Events dropped = watch.dropped & directions) [[unlikely]] {
                restore_dropped_filters(entry.fd, dropped);
            } else if (const Events requeued = get_directions_to_requeue(watch) & directions) {
                watch.requeue(batch_, entry.fd, requeued);
                has_requeued = true;
            }
        }
        if (has_requeued) {
            std::ignore = batch_.apply(); // before the caller can close and reuse those fds
        }
        return count;
    }

    /// The kernel deletes a filter after one event with EV_ONESHOT when its object is destroyed: on
    /// FreeBSD when a pipe's reader closes. A level-triggered watcher must go on reporting that.
    void restore_dropped_filters(int fd, Events directions) {
        KqueueWatch &watch = watches_[fd];
        watch.remove(batch_, fd, directions);
        if (!watch.is_edge_triggered()) {
            std::ignore = modify({fd, watch.get_requested()});
        }
    }

    /// For a level-triggered watcher, an EOF filter must report its EOF again, and a direction that
    /// a probe reported while its event was still queued must not be reported early a second time.
    static Events get_directions_to_requeue(const KqueueWatch &watch) {
        const Events eof_filters = watch.events.get_ended() & ~watch.get_requested();
        const Events probed = watch.events.get_fired() & ~watch.fetched;
        return watch.is_edge_triggered() ? 0 : (eof_filters | probed) & watch.get_installed();
    }

    const bool merges_directions_; // false with PHP_POLL_FLAG_RAW_EVENTS
    system::OwnedFd queue_;
    system::OwnedFd probe_queue_;
    KeventBatch batch_;
    KeventBatch probe_batch_;
    FdMap<KqueueWatch> watches_;
    PolledFds polled_fds_;
    uint64_t round_ = 0; // counts the calls of fetch_entries()
    Instant wakeup_deadline_ = never;
    bool is_drained_ = false; // this round has fetched every event in the queue
    bool is_embedded_ = false;
};

} // namespace

constinit const BackendCapabilities kqueue_capabilities{
    .type = PHP_POLL_BACKEND_KQUEUE,
    .create = [](uint32_t context_flags) -> Backend * {
        return new Kqueue((context_flags & PHP_POLL_FLAG_RAW_EVENTS) == 0);
    },
    .has_edge_triggering = true,
    .has_sources = true,
    .has_one_shot = true,
};

} // namespace php_poll
