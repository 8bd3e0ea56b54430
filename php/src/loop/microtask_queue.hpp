// A FIFO queue of calls, stored inline with their arguments.
#pragma once

#include "php/src/loop/call.hpp"

#include <algorithm>
#include <utility>

namespace io_poll::loop {

enum class MicrotaskType : uint8_t {
    call,
    call_packed, ///< the one argument is an array of the actual arguments
    resume_fiber,
    throw_into_fiber,
};

/// The receiver owns `target`, a closure or a fiber, and `arguments`.
struct Microtask {
    MicrotaskType type;
    zend_object *target;
    /// Valid until the next push().
    std::span<zval> arguments;
};

/// Each entry is a zval for the target, whose extra field holds the type and the argument count,
/// followed by the arguments.
class MicrotaskQueue {
public:
    bool empty() const { return head_ == tail_; }

    /// Adds references to `target` and `arguments`.
    void push(MicrotaskType type, zend_object *target, std::span<const zval> arguments) {
        if (capacity_ - tail_ <= arguments.size()) [[unlikely]] {
            reserve(arguments.size() + 1);
        }
        zval *slot = &slots_[tail_];
        tail_ += arguments.size() + 1;
        ZVAL_OBJ_COPY(slot, target);
        Z_EXTRA_P(slot) = arguments.size() << type_bits | std::to_underlying(type);
        for (const zval &argument : arguments) {
            ++slot;
            ZVAL_COPY(slot, &argument);
        }
    }

    /// The queue must not be empty.
    Microtask pop() {
        zval *slot = &slots_[head_];
        const size_t argument_count = Z_EXTRA_P(slot) >> type_bits;
        head_ += argument_count + 1;
        if (empty()) {
            head_ = tail_ = 0;
        }
        return {static_cast<MicrotaskType>(Z_EXTRA_P(slot) % (1U << type_bits)),
                Z_OBJ_P(slot),
                {slot + 1, argument_count}};
    }

    void trace(zend_get_gc_buffer *buffer) {
        for (size_t index = head_; index < tail_; ++index) {
            zend_get_gc_buffer_add_zval(buffer, &slots_[index]);
        }
    }

    void dispose() {
        while (!empty()) {
            zval_ptr_dtor(&slots_[head_++]);
        }
        if (slots_) {
            efree(slots_);
        }
    }

private:
    static constexpr int type_bits = 2;

    /// Leaves at least half of the capacity free, so that moving the entries is amortized O(1).
    [[gnu::noinline]] void reserve(size_t slot_count) {
        const size_t required_capacity = 2 * (tail_ - head_ + slot_count);
        if (capacity_ < required_capacity) {
            const size_t capacity = std::max<size_t>(required_capacity, 64);
            slots_ = static_cast<zval *>(safe_erealloc(slots_, capacity, sizeof(zval), 0));
            capacity_ = capacity;
        }
        memmove(slots_, slots_ + head_, (tail_ - head_) * sizeof(zval));
        tail_ -= std::exchange(head_, 0);
    }

    zval *slots_ = nullptr;
    size_t head_ = 0;
    size_t tail_ = 0;
    size_t capacity_ = 0;
};

} // namespace io_poll::loop
