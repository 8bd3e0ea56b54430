// The contract between the core and a kernel interface.
//
// A backend only translates. The core validates every argument against BackendCapabilities, knows
// which fds are registered, and handles duplicate adds, timers, one-shot state, fork, and waits
// that end early.
#pragma once

#include "lib/base/memory.hpp"
#include "lib/platform/system.hpp"

#include <span>

namespace php_poll {

/// The arguments of one add or modify.
struct Interest {
    int fd;
    Events events;
    uint32_t generation = 0;      // 0 unless BackendCapabilities::has_stale_registrations
    bool is_fd_validated = false; // a backend of this type has accepted the same file under `fd`
};

/// Builds an entry of Backend::wait(). `generation` is stored in the `events` member, so that the
/// core can complete the entry in place, in the caller's array.
constexpr php_poll_event make_backend_event(int fd, uint32_t generation, Events revents) {
    return {fd, generation, revents, nullptr};
}

constexpr uint32_t get_generation(const php_poll_event &backend_event) {
    return backend_event.events;
}

class Backend : public Allocated {
public:
    virtual ~Backend() = default;

    /// Creates an empty kernel queue that replaces any earlier one. Called at initialisation, after
    /// a fork, and for a rebuild.
    virtual Result<> open() = 0;

    /// Fails with INVALID if `interest.fd` is not open, and NOSUPPORT if its file type cannot be
    /// watched. With stale registrations, fails with EXISTS if the kernel has this fd and file.
    virtual Result<> add(const Interest &interest) = 0;

    /// Also re-arms the fd and checks its readiness again. Fails with INVALID if the fd was closed.
    /// If the fd refers to another file now, either watches that file or fails with NOTFOUND.
    virtual Result<> modify(const Interest &interest) = 0;

    /// A hint that the added `fd` is the process source of `pid`, until `fd` is removed.
    virtual void watch_exit(int /*fd*/, int /*pid*/) {}

    /// No later wait may report `fd`. A failure means that a stale registration may remain.
    virtual Result<> remove(int fd) = 0;

    /// Returns false if the backend can detect that `fd` no longer refers to the added file.
    virtual Result<bool> is_registered(int fd) = 0;

    /// Writes one make_backend_event() to `events` for each ready fd, and returns the count.
    /// `revents` holds only requested events, ERROR and HUP. Ready fds that do not fit must come
    /// first in the next call. If `guard` is not null, its signals are unblocked while sleeping.
    /// An entry with fd -1 is the backend's own, and does not repeat.
    virtual Result<size_t> wait(std::span<php_poll_event> events, Duration timeout,
                                const system::SignalBlockGuard *guard) = 0;

    /// With stale registrations: runs the handlers of the signals that `guard` has kept pending,
    /// and fails with INTERRUPTED if there was one.
    virtual Result<> deliver_signals(const system::SignalBlockGuard & /*guard*/) { return {}; }

    /// Returns an fd that is readable while wait() has an event or the wakeup timer has expired.
    /// The fd is the same on every call, also after open(), until a fork.
    virtual Result<int> get_pollable_fd() { return fail(PHP_POLL_ERR_NOSUPPORT); }

    /// Sets the wakeup timer to `deadline`, which may be in the past or `never`. Called after every
    /// wait of an embedded context, usually with an unchanged `deadline`.
    virtual Result<> arm_wakeup(Instant /*deadline*/) { return fail(PHP_POLL_ERR_NOSUPPORT); }
};

struct BackendCapabilities {
    php_poll_backend_type type;

    /// Returns null if memory is exhausted. Opens no fd.
    Backend *(*create)(uint32_t context_flags);

    bool has_edge_triggering = false;
    bool has_priority = false;

    /// Accepts signal and process handles, if the system has their sources.
    bool has_sources = false;

    /// The kernel can disarm an fd when it reports it. Otherwise the backend never receives
    /// ONESHOT, and the core removes the fd before the next wait.
    bool has_one_shot = false;

    /// A registration outlives close() while a duplicate of the fd is open, and can then no longer
    /// be removed. The backend must return the generation of each event's registration.
    bool has_stale_registrations = false;
};

/// Returns null if this system lacks `type`. AUTO selects the best backend.
const BackendCapabilities *find_backend(php_poll_backend_type type);

} // namespace php_poll
