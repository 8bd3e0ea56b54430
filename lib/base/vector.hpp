#pragma once

#include "lib/base/memory.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

namespace php_poll {

/// A dynamic array that returns false on exhausted memory, where std::vector throws. It grows by
/// its capacity divided by `growth_divisor`.
template <typename T, size_t growth_divisor = 1>
class Vector : NonCopyable {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(uint64_t));

public:
    ~Vector() { deallocate(items_); }

    size_t size() const { return size_; }
    size_t capacity() const { return capacity_; }
    bool empty() const { return size_ == 0; }
    T *data() { return items_; }
    T *begin() { return items_; }
    T *end() { return items_ + size_; }
    T &back() { return items_[size_ - 1]; }
    T &operator[](size_t index) { return items_[index]; }
    const T &operator[](size_t index) const { return items_[index]; }

    [[nodiscard]] bool reserve(size_t requested) {
        return requested <= capacity_ ||
               reallocate(
                   std::max({requested, capacity_ + capacity_ / growth_divisor, min_capacity}));
    }

    [[nodiscard]] bool push_back(const T &item) {
        if (!reserve(size_ + 1)) {
            return false;
        }
        items_[size_++] = item;
        return true;
    }

    [[nodiscard]] bool grow_to(size_t size, const T &filler) {
        if (!reserve(size)) {
            return false;
        }
        for (; size_ < size; ++size_) {
            items_[size_] = filler;
        }
        return true;
    }

    void pop_back() { --size_; }
    void truncate(size_t size) { size_ = size; }
    void clear() { size_ = 0; }

    /// Shrinks the capacity if it far exceeds `needed`. A failed reallocation changes nothing.
    void trim(size_t needed) {
        const size_t kept = std::max({needed, size_, min_trimmed_size});
        if (capacity_ > kept * 4) [[unlikely]] {
            reallocate(kept * 2);
        }
    }

    void reset() {
        deallocate(std::exchange(items_, nullptr));
        size_ = capacity_ = 0;
    }

private:
    static constexpr size_t min_capacity = 4;
    static constexpr size_t min_trimmed_size = 64;

    [[gnu::noinline]] bool reallocate(size_t capacity) {
        // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
        auto *items = static_cast<T *>(allocate(capacity * sizeof(T)));
        if (items == nullptr) {
            return false;
        }
        std::copy_n(items_, size_, items);
        deallocate(std::exchange(items_, items));
        capacity_ = capacity;
        return true;
    }

    T *items_ = nullptr;
    size_t size_ = 0;
    size_t capacity_ = 0;
};

} // namespace php_poll
