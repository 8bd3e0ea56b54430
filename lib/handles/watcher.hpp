#pragma once

#include "lib/base/intrusive_list.hpp"
#include "lib/base/memory.hpp"

namespace php_poll {

using Context = php_poll_ctx;
using Handle = php_poll_handle;
struct Registration;

// Tags of the lists that can contain a watcher.
struct InHandle;           // the handle's watchers
struct InContext;          // WatcherSet's list while active, RemovalQueue's once invalidated
struct InUserSpaceSources; // the watchers that each wait checks without the kernel

enum class WatcherState : uint8_t {
    unused,
    armed,
    disarmed,    // one-shot and reported
    finished,    // a process watcher that has reported; it has no registration
    invalidated, // in the context's RemovalQueue
};

/// The members that adding, reporting and removing touch, adjacent for the cache.
struct WatcherData {
    Context *context = nullptr;
    Handle *handle = nullptr;
    Registration *registration = nullptr; // null between a fork and the context's recovery
    void *data = nullptr;
    uint64_t last_wait_id = 0; // the latest wait that reported the watcher,
    uint32_t result_index = 0; // and the index of its entry in that result
    Events events = 0;
    bool reports_user_fd = false; // the handle has neither an event nor an fd of its own
    WatcherState state = WatcherState::unused;
    bool is_user_space_source = false;
    int fd = -1;           // as registered
    int secondary_fd = -1; // registered and armed together with `fd`

    bool is_active() const {
        return state >= WatcherState::armed && state <= WatcherState::finished;
    }
};

/// One handle in one context.
struct Watcher : Allocated,
                 WatcherData,
                 ListNode<InHandle>,
                 ListNode<InContext>,
                 ListNode<InUserSpaceSources> {};

} // namespace php_poll
