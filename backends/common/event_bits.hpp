#pragma once

#include "lib/base/types.hpp"

namespace php_poll {

/// Translates between Events and a kernel's poll-like bits. 0 stands for a bit that it lacks.
template <uint32_t read, uint32_t write, uint32_t error, uint32_t hup, uint32_t rdhup, uint32_t pri>
struct EventBits {
    static constexpr uint32_t to_kernel(Events events) {
        return map_bit(events, PHP_POLL_READ, read) | map_bit(events, PHP_POLL_WRITE, write) |
               map_bit(events, PHP_POLL_RDHUP, rdhup) | map_bit(events, PHP_POLL_PRI, pri);
    }

    static constexpr Events from_kernel(uint32_t bits) {
        if (bits == read) [[likely]] {
            return PHP_POLL_READ;
        }
        return map_bit(bits, read, PHP_POLL_READ) | map_bit(bits, write, PHP_POLL_WRITE) |
               map_bit(bits, error, PHP_POLL_ERROR) | map_bit(bits, hup, PHP_POLL_HUP) |
               map_bit(bits, rdhup, PHP_POLL_RDHUP) | map_bit(bits, pri, PHP_POLL_PRI);
    }

private:
    static constexpr uint32_t map_bit(uint32_t bits, uint32_t from, uint32_t to) {
        return (bits & from) != 0 ? to : 0;
    }
};

} // namespace php_poll
