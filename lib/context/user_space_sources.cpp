#include "lib/context/user_space_sources.hpp"

#include "lib/handles/notify_handle.hpp"

namespace php_poll {
namespace {

constexpr Events always_ready_events = PHP_POLL_READ | PHP_POLL_WRITE;

bool is_file_ready(const Registration *registration) {
    return registration != nullptr && registration->state == Registration::always_ready &&
           (registration->events & always_ready_events) != 0;
}

bool is_source_ready(const Watcher &watcher) {
    if (watcher.state != WatcherState::armed) {
        return false;
    }
    if (const NotifyHandle *notify = NotifyHandle::from(*watcher.handle)) {
        return notify->is_set();
    }
    return (watcher.events & (PHP_POLL_READ | PHP_POLL_ET)) == PHP_POLL_READ &&
           watcher.handle->has_buffered_input();
}

} // namespace

void UserSpaceSources::link(Watcher &watcher) {
    watcher.is_user_space_source = true;
    watchers_.push_back(watcher);
    ++watcher_count_;
}

void UserSpaceSources::unlink(Watcher &watcher) {
    watcher.is_user_space_source = false;
    WatcherList::remove(watcher);
    --watcher_count_;
    polled_notify_count_ -= watcher.handle->kind == Handle::Kind::notify ? 1U : 0U;
}

void UserSpaceSources::add_buffered(Watcher &watcher) {
    if (!watcher.is_user_space_source) {
        link(watcher);
    }
}

void UserSpaceSources::add_notify(Watcher &watcher) {
    if (polls_notify_handles_ && polled_notify_count_ < max_polled_notify_count) {
        ++polled_notify_count_;
        link(watcher);
    } else {
        static_cast<NotifyHandle *>(watcher.handle)->add_permanent_waiter();
    }
}

void UserSpaceSources::remove(Watcher &watcher) {
    if (watcher.is_user_space_source) {
        unlink(watcher);
    } else if (NotifyHandle *notify = NotifyHandle::from(*watcher.handle)) {
        notify->remove_waiter();
    }
}

bool UserSpaceSources::add_always_ready_fd(int fd) {
    return std::ranges::count(always_ready_fds_, fd) != 0 || always_ready_fds_.push_back(fd);
}

void UserSpaceSources::stop_polling_notify_handles() {
    polls_notify_handles_ = false;
    for (auto next = watchers_.begin(); next != watchers_.end();) {
        Watcher &watcher = *next;
        ++next;
        if (watcher.handle->kind == Handle::Kind::notify) {
            unlink(watcher);
            add_notify(watcher);
        }
    }
}

void UserSpaceSources::collect_ready_sources(EventBuffer &buffer, RegistrationTable &table,
                                             size_t max_size) {
    if (always_ready_fds_.empty()) [[likely]] {
        collect_watchers(buffer, table, max_size);
        return;
    }
    const size_t initial_size = buffer.size();
    if (are_files_first_) {
        collect_files(buffer, table, max_size);
    }
    collect_watchers(buffer, table, max_size);
    collect_files(buffer, table, max_size);
    are_files_first_ ^= buffer.size() != initial_size;
}

/// Each visited watcher moves to the back of the list, so the others come first next time.
void UserSpaceSources::collect_watchers(EventBuffer &buffer, RegistrationTable &table,
                                        size_t max_size) {
    for (size_t count = watcher_count_; count != 0 && buffer.size() < max_size; --count) {
        Watcher &watcher = watchers_.front();
        NotifyHandle *notify = NotifyHandle::from(*watcher.handle);
        if (watcher_count_ > 1) {
            watchers_.push_back(watchers_.pop_front());
        }
        if (is_source_ready(watcher)) {
            buffer.add_watcher(table, watcher, notify != nullptr ? PHP_POLL_NOTIFY : PHP_POLL_READ,
                               false);
        } else if (notify != nullptr) {
            notify->drain_if_clear();
        } else {
            unlink(watcher);
        }
    }
}

/// The reported fds move to the back of the list, so each is reported at most once in a wait.
void UserSpaceSources::collect_files(EventBuffer &buffer, RegistrationTable &table,
                                     size_t max_size) {
    if (std::exchange(files_wait_id_, buffer.get_wait_id()) != buffer.get_wait_id()) {
        prune_files(table);
        unreported_file_count_ = always_ready_fds_.size();
    }
    const size_t count = std::min(unreported_file_count_, max_size - buffer.size());
    unreported_file_count_ -= count;
    for (const int fd : std::span(always_ready_fds_.data(), count)) {
        if (!is_file_ready(table.find(fd))) {
            continue; // a handle's code has removed it during this wait
        }
        Registration &registration = *table.find(fd);
        buffer.add_fd(table, fd, registration, registration.events & always_ready_events);
        if ((registration.events & PHP_POLL_ET) != 0) {
            table.disarm_one_shot(fd, registration, false); // its readiness never changes
        }
    }
    std::ranges::rotate(always_ready_fds_, always_ready_fds_.begin() + count);
}

void UserSpaceSources::prune_files(RegistrationTable &table) {
    const auto removed = std::ranges::remove_if(
        always_ready_fds_, [&](int fd) { return !is_file_ready(table.find(fd)); });
    always_ready_fds_.truncate(always_ready_fds_.size() - removed.size());
}

bool UserSpaceSources::has_ready_source(RegistrationTable &table) {
    for (auto next = watchers_.begin(); next != watchers_.end();) {
        Watcher &watcher = *next;
        ++next;
        if (is_source_ready(watcher)) {
            return true;
        }
        if (watcher.handle->kind != Handle::Kind::notify) {
            unlink(watcher);
        }
    }
    prune_files(table);
    return !always_ready_fds_.empty();
}

bool UserSpaceSources::add_waiters() {
    bool is_any_ready = !always_ready_fds_.empty();
    for (const Watcher &watcher : watchers_) {
        if (NotifyHandle *notify = NotifyHandle::from(*watcher.handle)) {
            notify->add_waiter();
        }
        is_any_ready |= is_source_ready(watcher);
    }
    return is_any_ready;
}

void UserSpaceSources::remove_waiters() {
    for (const Watcher &watcher : watchers_) {
        if (NotifyHandle *notify = NotifyHandle::from(*watcher.handle)) {
            notify->remove_waiter();
        }
    }
}

} // namespace php_poll
