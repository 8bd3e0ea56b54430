// The record of one fd in one context. docs/architecture.md has the table of state transitions.
#pragma once

#include "lib/base/types.hpp"

#include <array>
#include <bit>
#include <cstddef>

namespace php_poll {

/// Identifies the open file behind an fd whose owner promises to invalidate before closing it.
/// Values are never reused.
using FileId = uint64_t;

/// A raw fd, or a handle without that promise: the fd may refer to another file at any time.
inline constexpr FileId unknown_file = 0;

enum class RegistrationState : uint8_t {
    unused,
    pending_removal,       // not watched any more, but still in the kernel
    armed,                 // watched, and in the kernel
    disarmed,              // one-shot and reported; still in the kernel
    disarmed_unregistered, // one-shot and reported; not in the kernel
    pending_add,           // watched; to be added to the next kernel queue
    closed,                // watched, but the fd was closed without being removed
    always_ready,          // watched; a file that the backend cannot watch
};

struct Registration {
    using enum RegistrationState;

    union {
        FileId file_id = unknown_file; // while `pending_removal`
        void *data; // while watched: the user's data, or a Watcher if `is_handle`
    };
    uint32_t generation = 0;   // distinguishes its events from those of stale registrations
    uint8_t events = 0;        // the requested mask
    uint8_t kernel_events = 0; // the mask in the kernel
    RegistrationState state = unused;
    bool is_handle : 1 = false;
    bool is_queued : 1 = false;             // the fd is in the table's list of deferred removals
    bool is_change_queued : 1 = false;      // the fd is in the table's list of deferred changes
    bool needs_kernel_one_shot : 1 = false; // it was reported while disarmed
    bool is_in_result : 1 = false;          // set while one wait polls the backend a second time
    bool has_unread_event : 1 = false;      // its entry in UnreadEvents is still valid
    uint8_t padding : 2 = 0;                // so that get_second_word() has no indeterminate bit

    bool is_watched() const { return state >= armed; }
    bool is_in_kernel() const { return state >= pending_removal && state <= disarmed; }
    bool is_watched_in_kernel() const { return is_watched() && is_in_kernel(); }
    bool is_disarmed() const { return state == disarmed || state == disarmed_unregistered; }

    /// Whether this is armed with `expected_generation`, is not one-shot, changed or in the result,
    /// and has `expected_is_handle`. One masked comparison, because it runs for each event.
    bool is_reportable_in_place(uint32_t expected_generation, bool expected_is_handle) const {
        const Registration mask{.file_id = unknown_file,
                                .generation = UINT32_MAX,
                                .events = PHP_POLL_ONESHOT,
                                .state = RegistrationState{UINT8_MAX},
                                .is_handle = true,
                                .is_change_queued = true,
                                .is_in_result = true};
        const Registration expected{.file_id = unknown_file,
                                    .generation = expected_generation,
                                    .state = armed,
                                    .is_handle = expected_is_handle};
        return (get_second_word() & mask.get_second_word()) == expected.get_second_word();
    }

    /// The members after the union.
    uint64_t get_second_word() const { return std::bit_cast<std::array<uint64_t, 2>>(*this)[1]; }

    /// Records that the kernel no longer has this registration. An armed one takes `armed_state`.
    void mark_unregistered(RegistrationState armed_state = closed) {
        if (is_in_kernel()) {
            state = state == armed      ? armed_state
                    : state == disarmed ? disarmed_unregistered
                                        : unused;
        }
    }

    /// For FdMap: false if the record can be erased.
    explicit operator bool() const { return state != unused || is_queued || is_change_queued; }
};

static_assert(sizeof(Registration) == 16 && offsetof(Registration, generation) == 8);
static_assert((fd_events | modes) <= UINT8_MAX);

} // namespace php_poll
