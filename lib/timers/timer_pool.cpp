#include "lib/timers/timer_pool.hpp"

#include "lib/platform/system.hpp"

#include <new>

namespace php_poll {
namespace {

/// The first touch of a page costs more than everything else that its timers do. So a large queue
/// has blocks that are large enough to prefault.
constexpr size_t max_block_slab_count = 20;

/// Grows slowly enough that a queue never exceeds 56 bytes per timer by more than 32 KiB.
constexpr size_t get_block_slab_count(size_t first_slab_index) {
    return first_slab_index == 0 ? 1 : std::min(5 + first_slab_index / 4, max_block_slab_count);
}

/// Returns a block without a constructed slab, or null if memory is exhausted.
TimerBlock *allocate_block(size_t first_slab_index, size_t slab_count) {
    const size_t size = slab_count * slab_size;
    auto *memory = static_cast<char *>(allocate(sizeof(TimerBlock) + slab_size + size));
    if (memory == nullptr) {
        return nullptr;
    }
    char *padding = memory + sizeof(TimerBlock);
    // std::align() would need libc++'s runtime.
    auto *slabs =
        reinterpret_cast<TimerSlab *>(padding + -reinterpret_cast<uintptr_t>(padding) % slab_size);
    if (slab_count == max_block_slab_count) {
        system::prefault(slabs, size);
    }
    return new (memory) TimerBlock{{}, nullptr, 0, first_slab_index, {slabs, 0}};
}

} // namespace

TimerPool::~TimerPool() {
    for (size_t index = 0; index < blocks_.size(); index += get_block_slab_count(index)) {
        deallocate(blocks_[index]);
    }
}

TimerSlab *TimerPool::find_slab(size_t slab_index) {
    const TimerBlock *block = blocks_[slab_index];
    if (block == nullptr) {
        return nullptr;
    }
    const size_t offset = slab_index - block->first_slab_index;
    return offset < block->slabs.size() ? &block->slabs[offset] : nullptr;
}

TimerBlock *TimerPool::return_timer(Timer &timer) {
    TimerBlock &block = *TimerSlab::from(timer).header.block;
    timer.next_free = std::exchange(block.first_free, &timer);
    if (timer.next_free == nullptr) {
        partial_blocks_.push_back(block);
    }
    // The only partial block stays, or a count that oscillates would allocate each time.
    const bool is_surplus =
        --block.used_count == 0 && &partial_blocks_.front() != &partial_blocks_.back();
    return is_surplus ? &block : nullptr;
}

bool TimerPool::add_slab(uint32_t queue_id) {
    if (incomplete_block_ == nullptr && !add_block()) {
        return false;
    }
    TimerBlock &block = *incomplete_block_;
    const auto slab_index = static_cast<uint32_t>(block.first_slab_index + block.slabs.size());
    block.slabs = {block.slabs.data(), block.slabs.size() + 1};
    block.first_free =
        (new (&block.slabs.back()) TimerSlab({&block, slab_index, queue_id}))->timers;
    partial_blocks_.push_back(block);
    if (block.slabs.size() == get_block_slab_count(block.first_slab_index)) {
        incomplete_block_ = nullptr;
    }
    return true;
}

size_t TimerPool::get_next_slab_index_limit() const {
    return blocks_.size() +
           (incomplete_block_ == nullptr ? get_block_slab_count(blocks_.size()) : 0);
}

bool TimerPool::add_block() {
    while (first_free_index_ < blocks_.size() && blocks_[first_free_index_] != nullptr) {
        ++first_free_index_;
    }
    const size_t slab_count = get_block_slab_count(first_free_index_);
    const size_t end_index = first_free_index_ + slab_count;
    if (end_index > UINT32_MAX / timers_per_slab || !blocks_.grow_to(end_index, nullptr)) {
        return false;
    }
    incomplete_block_ = allocate_block(first_free_index_, slab_count);
    std::fill_n(&blocks_[first_free_index_], slab_count, incomplete_block_);
    return incomplete_block_ != nullptr;
}

void TimerPool::free_block(TimerBlock &block) {
    std::fill_n(&blocks_[block.first_slab_index], get_block_slab_count(block.first_slab_index),
                nullptr);
    first_free_index_ = std::min(first_free_index_, block.first_slab_index);
    if (incomplete_block_ == &block) {
        incomplete_block_ = nullptr;
    }
    IntrusiveList<TimerBlock>::remove(block);
    deallocate(&block);
}

} // namespace php_poll
