#pragma once

#include "lib/base/memory.hpp"

#include <cstdlib>
#include <map>
#include <numeric>

/// The library's allocator for as long as it lives: it keeps count, and can run out.
class Heap {
public:
    Heap() {
        current = this;
        const php_poll_allocator allocator{allocate, release};
        php_poll::set_allocator(&allocator);
    }

    ~Heap() { php_poll::set_allocator(nullptr); }

    size_t bytes() const {
        return std::accumulate(blocks_.begin(), blocks_.end(), size_t{0},
                               [](size_t sum, const auto &block) { return sum + block.second; });
    }

    size_t allocations = 0;
    bool exhausted = false;

private:
    static void *allocate(size_t size) {
        if (current->exhausted) {
            return nullptr;
        }
        void *block = std::malloc(size);
        current->blocks_[block] = size;
        ++current->allocations;
        return block;
    }

    static void release(void *block) {
        current->blocks_.erase(block);
        std::free(block);
    }

    static inline Heap *current;
    std::map<void *, size_t> blocks_;
};
