#include "lib/base/memory.hpp"

#include "lib/base/result.hpp"

#include <cstdlib>

namespace php_poll {
namespace {

constinit php_poll_allocator custom_allocator{};

} // namespace

void set_allocator(const php_poll_allocator *allocator) {
    custom_allocator = allocator != nullptr ? *allocator : php_poll_allocator{};
}

void *allocate(size_t size) {
    void *block =
        custom_allocator.allocate != nullptr ? custom_allocator.allocate(size) : std::malloc(size);
    return block != nullptr ? block : fail_with(ENOMEM, nullptr);
}

void deallocate(void *block) {
    if (block != nullptr) {
        const ErrnoGuard errno_guard;
        custom_allocator.release != nullptr ? custom_allocator.release(block) : std::free(block);
    }
}

} // namespace php_poll
