#include "php/src/poll/watcher_set.hpp"

#include "php/src/poll/engine_handle.hpp"
#include "php/src/poll/request_state.hpp"
#include "php/src/poll/timer_handle.hpp"
#include "php/src/zend/deferred_release.hpp"

#include <utility>

namespace io_poll {
namespace {

bool release_next_watcher() {
    Watcher *watcher = poll_state.watchers_to_release.pop_front();
    if (watcher) {
        OBJ_RELEASE(watcher->get_object());
    }
    return watcher != nullptr;
}

/// Unlike defer_release(), this does not allocate: exceeding memory_limit would longjmp out of the
/// library call that is invalidating `watcher`.
void defer_watcher_release(Watcher &watcher) {
    poll_state.watchers_to_release.push_back(watcher);
    defer_release_from(release_next_watcher);
}

} // namespace

php_poll_error WatcherSet::open(php_poll_backend_type backend) {
    ctx_ = php_poll_create(backend, 0);
    if (php_poll_init(ctx_) != SUCCESS) {
        const php_poll_error error = ctx_ ? php_poll_get_error(ctx_) : PHP_POLL_ERR_NOMEM;
        php_poll_destroy(std::exchange(ctx_, nullptr));
        return error;
    }
    php_poll_on_watcher_retired(ctx_, on_invalidated, this);
    return PHP_POLL_ERR_NONE;
}

void WatcherSet::close() {
    while (Watcher *watcher = watchers_.pop_front()) {
        if (watcher->is_active()) {
            deactivate(*watcher, Watcher::State::removed);
        }
        defer_watcher_release(*watcher);
    }
    php_poll_destroy(std::exchange(ctx_, nullptr));
}

bool WatcherSet::add(Watcher &watcher, const Source &source) {
    if (watcher.is_timer()) {
        const auto &schedule = TimerHandle::from(watcher.handle);
        watcher.timer =
            php_poll_timer_add(ctx_, schedule.get_deadline(), schedule.get_period(), &watcher);
        if (!watcher.timer) {
            return false;
        }
    } else if (php_poll_handle_add(ctx_, source.handle, watcher.watched_events, &watcher) ==
               SUCCESS) {
        watcher.source = source.handle;
    } else {
        return false;
    }
    watcher.state = Watcher::State::active;
    watcher.owner = this;
    retain_object(watcher.get_object());
    watchers_.push_back(watcher);
    ++active_count_;
    if (source.has_buffer_hook) {
        track_engine_buffer(watcher);
    }
    return true;
}

bool WatcherSet::modify(Watcher &watcher, Events events) {
    if (watcher.is_timer()) {
        const auto &schedule = TimerHandle::from(watcher.handle);
        php_poll_timer_modify(ctx_, watcher.timer, schedule.get_deadline(), schedule.get_period(),
                              &watcher);
    } else if (php_poll_handle_modify(ctx_, watcher.source, events, &watcher) != SUCCESS) {
        return false;
    }
    watcher.watched_events = events;
    return true;
}

void WatcherSet::remove(Watcher &watcher) {
    if (watcher.is_timer()) {
        php_poll_timer_remove(ctx_, watcher.timer);
    } else {
        php_poll_handle_remove(ctx_, watcher.source);
    }
    deactivate(watcher, Watcher::State::removed);
    watcher.unlink();
}

void WatcherSet::deactivate(Watcher &watcher, Watcher::State state) {
    watcher.state = state;
    --active_count_;
    if (watcher.has_buffer_hook) {
        untrack_engine_buffer(watcher);
    }
}

void WatcherSet::on_invalidated(php_poll_handle *, void *watcher, void *set) {
    auto &self = *static_cast<WatcherSet *>(set);
    auto &invalidated = *static_cast<Watcher *>(watcher);
    self.deactivate(invalidated, Watcher::State::invalidated);
    if (self.is_queue_enabled_) {
        ++self.queued_count_;
    } else {
        defer_watcher_release(invalidated);
    }
}

void WatcherSet::set_queue_enabled(bool is_enabled) {
    is_queue_enabled_ = is_enabled;
    php_poll_queue_removed_watchers(ctx_, is_enabled);
}

Watcher *WatcherSet::pop_invalidated() {
    void *data;
    if (queued_count_ == 0 || !php_poll_take_removed_watcher(ctx_, &data)) {
        return nullptr;
    }
    --queued_count_;
    auto *watcher = static_cast<Watcher *>(data);
    watcher->unlink();
    return watcher;
}

void WatcherSet::trace(zend_get_gc_buffer *buffer) {
    watchers_.for_each([buffer](Watcher &watcher) { trace_object(buffer, watcher.get_object()); });
}

} // namespace io_poll
