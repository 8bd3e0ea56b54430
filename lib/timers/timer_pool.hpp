// The storage of one queue's timers. A timer never moves. Slabs are allocated and freed in blocks.
#pragma once

#include "lib/base/intrusive_list.hpp"
#include "lib/base/vector.hpp"
#include "lib/timers/timer_slab.hpp"

#include <span>

namespace php_poll {

/// The header of one allocation, which continues with padding and the slabs.
struct TimerBlock : ListNode<TimerBlock> {
    Timer *first_free = nullptr;
    size_t used_count = 0;
    size_t first_slab_index = 0;
    std::span<TimerSlab> slabs; // those constructed so far; the pages of the others stay untouched
};

class TimerPool : NonCopyable {
public:
    ~TimerPool();

    /// One more than the highest index that a slab can have in the blocks so far.
    size_t get_slab_index_limit() const { return blocks_.size(); }

    /// Returns null if the slab at `slab_index` was freed, or is not constructed yet.
    TimerSlab *find_slab(size_t slab_index);

    /// Returns a disarmed timer, or null if add_slab() must be called first.
    Timer *try_take_timer() {
        if (partial_blocks_.empty()) [[unlikely]] {
            return nullptr;
        }
        TimerBlock &block = partial_blocks_.front();
        Timer *timer = std::exchange(block.first_free, block.first_free->next_free);
        ++block.used_count;
        if (block.first_free == nullptr) [[unlikely]] {
            IntrusiveList<TimerBlock>::remove(block);
        }
        return timer;
    }

    /// Frees a disarmed timer. Returns its block if free_block() should be called, or null.
    TimerBlock *return_timer(Timer &timer);

    /// Returns what get_slab_index_limit() is at most after the next add_slab().
    size_t get_next_slab_index_limit() const;

    /// No timer may be free. Returns false if memory is exhausted.
    bool add_slab(uint32_t queue_id);
    void free_block(TimerBlock &block);

private:
    bool add_block();

    Vector<TimerBlock *> blocks_; // by slab index
    IntrusiveList<TimerBlock> partial_blocks_;
    TimerBlock *incomplete_block_ = nullptr; // the only one that has slabs to construct
    size_t first_free_index_ = 0;            // blocks_ has no null below this index
};

} // namespace php_poll
