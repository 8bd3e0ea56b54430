#include "lib/handles/handle.hpp"

using namespace php_poll;

namespace {

uint64_t allocate_file_id() {
    static constinit std::atomic<uint64_t> last_file_id{0};
    return last_file_id.fetch_add(1, std::memory_order_relaxed) + 1;
}

} // namespace

php_poll_handle::php_poll_handle(Kind handle_kind, Events own_event, int fixed_fd)
    : file_id(handle_kind == Kind::stable_fd ? allocate_file_id() : 0), event(own_event),
      kind(handle_kind), fixed_fd_(fixed_fd) {}

Events Handle::read_events(Events revents) {
    return ((revents & PHP_POLL_READ) != 0 ? event : 0) |
           (revents & (PHP_POLL_ERROR | PHP_POLL_HUP));
}

Watcher *Handle::find_watcher(const Context &context) {
    return call_locked([&] {
        for (Watcher &watcher : other_watchers_) {
            if (watcher.context == &context) {
                return &watcher;
            }
        }
        return find_first_watcher(context);
    });
}

Handle *php_poll::open_or_release(Handle *handle) {
    if (handle == nullptr) {
        return nullptr;
    }
    const Result<int> fd = handle->get_fd();
    if (!fd) {
        handle->release();
        return fail_with(fd.error(), nullptr);
    }
    return handle;
}
