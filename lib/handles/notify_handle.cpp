#include "lib/handles/notify_handle.hpp"

namespace php_poll {

void NotifyHandle::write_wakeup_fd() {
    was_fd_written_ = 1;
    waker_.wake();
}

void NotifyHandle::write_wakeup_fd_if_set() {
    if (is_set()) {
        write_wakeup_fd();
    }
}

void NotifyHandle::drain_wakeup_fd() {
    was_fd_written_ = 0;
    waker_.drain();
    write_wakeup_fd_if_set(); // the drain may have consumed the write of a newer set()
}

void NotifyHandle::add_permanent_waiter() {
    add_waiter();
    drain_if_clear();
    write_wakeup_fd_if_set();
}

Result<int> NotifyHandle::get_fd() {
    const system::ProcessLock lock; // after a fork, two threads may open the fd concurrently
    if (waker_.get_fd() < 0) {
        PHP_POLL_TRY(waker_.open());
        write_wakeup_fd_if_set();
    }
    return waker_.get_fd();
}

Events NotifyHandle::read_events(Events /*revents*/) {
    if (is_set()) {
        return PHP_POLL_NOTIFY;
    }
    drain_wakeup_fd();
    return 0;
}

} // namespace php_poll
