// The per-request state of contexts and watchers.
#pragma once

#include "php/src/poll/watcher.hpp"

namespace io_poll {

struct PollState {
    /// The Event cases by bit index, borrowed from the enum. Each is null until its first use.
    zend_object *event_cases[event_case_count] = {};

    /// Inactive watchers that their context no longer needs; the list holds their references.
    IntrusiveList<Watcher> watchers_to_release;

    /// The active watchers whose handle has a has_buffered_data hook, by object handle; or null.
    HashTable *buffer_hook_watchers = nullptr;
};

inline constinit TSRM_TLS PollState poll_state;

/// Call it after the request, when PHP has freed all objects.
inline void reset_poll_state() {
    poll_state = {};
}

} // namespace io_poll
