#include "lib/context/removal_queue.hpp"

#include <utility>

namespace php_poll {

void RemovalQueue::push(Watcher &watcher) {
    on_invalidated.call_if_set(watcher);
    (is_queue_enabled || on_removed.function != nullptr ? queued_ : discarded_).push_back(watcher);
}

void RemovalQueue::release_discarded() {
    while (!discarded_.empty()) {
        Watcher &watcher = discarded_.pop_front();
        release_watcher(*watcher.handle, watcher);
    }
}

void *RemovalQueue::release_oldest(const WatcherCallback &callback) {
    Watcher &watcher = queued_.pop_front();
    void *const data = watcher.data;
    callback.call_if_set(watcher);
    release_watcher(*watcher.handle, watcher);
    return data;
}

std::optional<void *> RemovalQueue::take() {
    return empty() ? std::nullopt : std::optional(release_oldest({}));
}

void RemovalQueue::clear() {
    while (take()) {
    }
    release_discarded();
}

RemovalQueue::DispatchResult RemovalQueue::dispatch_callbacks() {
    ++callback_depth_;
    while (needs_dispatch() && !is_aborted_ && !is_destroy_requested_) {
        release_oldest(on_removed);
    }
    --callback_depth_;
    if (is_destroy_requested_) {
        return DispatchResult::destroy_requested;
    }
    return std::exchange(is_aborted_, false) ? DispatchResult::aborted : DispatchResult::finished;
}

} // namespace php_poll
