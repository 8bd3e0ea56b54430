#pragma once

#include "lib/base/types.hpp"

namespace php_poll {

void set_allocator(const php_poll_allocator *allocator);

/// Returns null with `errno` ENOMEM if memory is exhausted.
void *allocate(size_t size);

/// Ignores a null `block`, and preserves `errno`.
[[gnu::noinline]] void deallocate(void *block);

/// The base of heap objects: `new` calls allocate(), and returns null on failure.
struct Allocated : NonCopyable {
    static void *operator new(size_t size) noexcept { return allocate(size); }
    static void operator delete(void *block) { deallocate(block); }
};

} // namespace php_poll
