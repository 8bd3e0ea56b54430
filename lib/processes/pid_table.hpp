// An intrusive hash table keyed by pid. Insertion cannot fail, and several items may share a pid.
#pragma once

#include "lib/base/memory.hpp"
#include "lib/base/result.hpp"

#include <algorithm>
#include <span>
#include <sys/types.h>
#include <utility>

namespace php_poll {

/// The base class of the items.
struct PidNode {
    pid_t pid = 0;
    PidNode *next_in_bucket = nullptr;
};

/// A table with few items uses one inline bucket. A fixed array would cost each new child a
/// copy-on-write page fault, since fork() write-protects the parent's pages.
template <typename T>
class PidTable : NonCopyable {
public:
    size_t size() const { return size_; }

    void insert(T &item) {
        if (++size_ > max_load * buckets_.size()) {
            grow();
        }
        link(item);
    }

    void remove(const T &item) {
        remove_if(item.pid, [&](const T &other) { return &other == &item; });
    }

    /// Calls `predicate` once for each item with this `pid`, and removes those that it accepts.
    void remove_if(pid_t pid, auto predicate) {
        for (PidNode **link = &get_bucket(pid); *link != nullptr;) {
            if ((*link)->pid == pid && predicate(static_cast<T &>(**link))) {
                *link = (*link)->next_in_bucket;
                --size_;
            } else {
                link = &(*link)->next_in_bucket;
            }
        }
        if (size_ == 0) {
            free_buckets(std::exchange(buckets_, {&inline_bucket_, 1}));
        }
    }

    /// Returns null if no item has this `pid`.
    T *find(pid_t pid) {
        PidNode *item = get_bucket(pid);
        while (item != nullptr && item->pid != pid) {
            item = item->next_in_bucket;
        }
        return static_cast<T *>(item);
    }

private:
    static constexpr size_t max_load = 4;
    static constexpr size_t growth_factor = 8;

    PidNode *&get_bucket(pid_t pid) { return buckets_[static_cast<size_t>(pid) % buckets_.size()]; }

    void link(PidNode &item) { item.next_in_bucket = std::exchange(get_bucket(item.pid), &item); }

    /// If memory is exhausted, the table keeps its buckets and their chains get longer.
    void grow() {
        const ErrnoGuard errno_guard;
        const size_t bucket_count = growth_factor * buckets_.size();
        auto **const new_buckets =
            static_cast<PidNode **>(allocate(bucket_count * sizeof(PidNode *)));
        if (new_buckets == nullptr) {
            return;
        }
        const std::span<PidNode *> old_buckets =
            std::exchange(buckets_, {new_buckets, bucket_count});
        std::ranges::fill(buckets_, nullptr);
        for (PidNode *&bucket : old_buckets) {
            while (bucket != nullptr) {
                link(*std::exchange(bucket, bucket->next_in_bucket));
            }
        }
        free_buckets(old_buckets);
    }

    void free_buckets(std::span<PidNode *> buckets) {
        if (buckets.data() != &inline_bucket_) {
            deallocate(static_cast<void *>(buckets.data()));
        }
    }

    PidNode *inline_bucket_ = nullptr;
    std::span<PidNode *> buckets_{&inline_bucket_, 1};
    size_t size_ = 0;
};

} // namespace php_poll
