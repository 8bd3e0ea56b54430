// The state of an Io\Poll\TimerHandle. It is only a schedule: each watcher has its own timer.
#pragma once

#include "php/src/zend/native_object.hpp"

namespace io_poll {

struct TimerHandle : NativeObject<TimerHandle> {
    enum class Mode : uint8_t { unconstructed, one_shot, periodic };

    uint64_t timeout_ns = 0;
    Mode mode = Mode::unconstructed;

    /// Returns the first deadline of a timer that starts now.
    uint64_t get_deadline() const { return php_poll_now() + timeout_ns; }
    uint64_t get_period() const { return mode == Mode::periodic ? timeout_ns : 0; }
};

} // namespace io_poll
