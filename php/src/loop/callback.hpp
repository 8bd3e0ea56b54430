// A callback of an event loop, and the table that finds it by identifier.
#pragma once

#include "php/src/loop/user_closure.hpp"
#include "php/src/zend/intrusive_list.hpp"
#include "php/src/zend/zend.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <span>
#include <utility>

namespace io_poll::loop {

enum class CallbackType : uint8_t { defer, delay, repeat, readable, writable, signal };

struct QueueTag;
struct SourceTag;
struct StreamSource;

/// The QueueTag node links a callback that is deferred or ready. The SourceTag node links an
/// enabled callback to its stream or signal.
struct Callback : ListNode<QueueTag>, ListNode<SourceTag>, RequestAllocated {
    const CallbackType type;
    uint8_t argument_count = 0;
    /// `arguments[0]` is an array of the actual arguments.
    bool has_packed_arguments = false;
    bool is_enabled = false;
    bool is_referenced = true;
    /// The callback is cancelled just before its next invocation.
    bool is_one_shot;
    /// This is the base of a PreparedCallback.
    bool is_prepared = false;
    /// The first `argument_count` are defined.
    zval arguments[2];
    zval function;
    zend_long id;
    union {
        StreamSource *stream;
        php_poll_timer *timer; ///< defined while the callback is enabled
        int signal_number;
    };
    uint64_t interval_ns;

    // NOLINTNEXTLINE(*-member-init): the members that depend on `type` are set by Loop.
    Callback(CallbackType callback_type, zval *callable)
        : type(callback_type), is_one_shot(type <= CallbackType::delay) {
        ZVAL_COPY(&function, callable);
    }

    bool is_timer() const { return type == CallbackType::delay || type == CallbackType::repeat; }
    bool has_stream() const {
        return type == CallbackType::readable || type == CallbackType::writable;
    }

    /// Returns the next argument, which the caller must define.
    zval *append_argument() { return &arguments[argument_count++]; }

    void append_argument(const zval *value) {
        zval *argument = append_argument();
        ZVAL_COPY(argument, value);
    }
};

/// A stream callback whose function is a closure of PHP code, and whose only argument is the
/// stream. With this order of the bases, all that a dispatch reads is in two cache lines.
struct PreparedCallback final : PreparedCall, Callback {
    PreparedCallback(CallbackType callback_type, zval *closure, const PreparedCall &call)
        : PreparedCall(call), Callback(callback_type, closure) {
        is_prepared = true;
    }
};

/// Frees the memory of `callback`, but not its PHP values.
inline void free_callback(Callback &callback) {
    if (callback.is_prepared) {
        delete static_cast<PreparedCallback *>(&callback);
    } else {
        delete &callback;
    }
}

using CallbackQueue = IntrusiveList<Callback, QueueTag>;
using SourceCallbacks = IntrusiveList<Callback, SourceTag>;

/// Appends to `queue` those of `callbacks` that are not queued yet.
inline void enqueue_callbacks(SourceCallbacks &callbacks, CallbackQueue &queue) {
    callbacks.for_each([&](Callback &callback) {
        if (!callback.ListNode<QueueTag>::is_linked()) {
            queue.push_back(callback);
        }
    });
}

/// Assigns increasing positive identifiers. It skips those whose slot is in use, so a lookup never
/// probes. At most half of the slots are in use. The table grows by splitting one page at a time
/// (linear hashing), because rehashing a million callbacks would stall the loop for 20 ms.
class CallbackTable {
public:
    Callback *find(zend_long id) const {
        Callback *callback = page_count_ > 0 ? get_slot(id) : nullptr;
        return callback && callback->id == id ? callback : nullptr;
    }

    /// Makes the next insert() free of allocation, and so of fatal errors.
    void reserve() {
        if (2 * size_ >= page_count_ * page_size) [[unlikely]] {
            add_page();
        }
    }

    void insert(Callback &callback) {
        zend_long id = last_id_;
        do {
            id = id == ZEND_LONG_MAX ? 1 : id + 1;
        } while (get_slot(id));
        get_slot(id) = &callback;
        callback.id = last_id_ = id;
        ++size_;
    }

    void erase(const Callback &callback) {
        get_slot(callback.id) = nullptr;
        --size_;
    }

    size_t size() const { return size_; }

    /// Calls `visit(callback)` in no particular order. `visit` may erase, but must not insert.
    void for_each(auto visit) const {
        for (const Page *page : std::span(directory_, page_count_)) {
            for (Callback *callback : *page) {
                if (callback) {
                    visit(*callback);
                }
            }
        }
    }

    /// Frees the slots of an empty table.
    void free_slots() {
        for (Page *page : std::span(directory_, std::exchange(page_count_, 0))) {
            efree(page);
        }
        if (directory_) {
            efree(std::exchange(directory_, nullptr));
        }
        directory_mask_ = 0;
    }

private:
    static constexpr size_t page_size = 128;
    using Page = std::array<Callback *, page_size>;

    size_t get_page_index(zend_ulong id) const { return id / page_size & directory_mask_; }
    Callback *&get_slot(zend_ulong id) const {
        return (*directory_[get_page_index(id)])[id % page_size];
    }

    [[gnu::noinline]] void add_page() {
        if (page_count_ == 0 || page_count_ > directory_mask_) {
            const size_t directory_size = std::max<size_t>(2 * page_count_, 1);
            directory_ =
                static_cast<Page **>(safe_erealloc(directory_, directory_size, sizeof(Page *), 0));
            std::copy_n(directory_, page_count_, directory_ + page_count_);
            directory_mask_ = directory_size - 1;
        }
        auto *page = static_cast<Page *>(ecalloc(1, sizeof(Page)));
        if (page_count_ > 0) {
            for (Callback *&callback : *directory_[page_count_]) {
                if (callback && get_page_index(callback->id) == page_count_) {
                    std::swap(callback, (*page)[callback->id % page_size]);
                }
            }
        }
        directory_[page_count_++] = page;
    }

    /// Each entry from `page_count_` on is an alias of its counterpart in the first half.
    Page **directory_ = nullptr;
    size_t directory_mask_ = 0;
    size_t page_count_ = 0;
    size_t size_ = 0;
    zend_long last_id_ = 0;
};

} // namespace io_poll::loop
