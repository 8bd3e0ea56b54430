#include "lib/context/handle_operations.hpp"
#include "lib/platform/sources.hpp"
#include "lib/signals/signal_handle.hpp"
#include "lib/signals/signal_registry.hpp"
#include "lib/signals/signal_table.hpp"
#include "lib/signals/spawn_guard.hpp"

using namespace php_poll;

namespace {

/// Returns null unless `handle` is a signal handle.
SignalHandle *to_signal_handle(php_poll_handle *handle) {
    const bool is_signal_handle = handle != nullptr && handle->kind == Handle::Kind::signal;
    return is_signal_handle ? static_cast<SignalHandle *>(handle) : nullptr;
}

} // namespace

php_poll_handle *php_poll_signal_handle_create(const int *signals, size_t count) {
    const Result<SignalHandle *> handle =
        SignalHandle::create({signals, signals != nullptr ? count : 0});
    return handle ? *handle : fail_with(handle.error(), nullptr);
}

[[gnu::flatten]] int php_poll_signal_handle_take(php_poll_handle *handle,
                                                 php_poll_signal_info *info) {
    SignalHandle *signal_handle = to_signal_handle(handle);
    if (signal_handle == nullptr) {
        return 0;
    }
    const php_poll_signal_info delivery = signal_handle->take_delivery();
    if (info != nullptr && delivery.signo != 0) {
        *info = delivery;
    }
    return delivery.signo;
}

void php_poll_signal_handle_close(php_poll_handle *handle) {
    if (SignalHandle *signal_handle = to_signal_handle(handle)) {
        handle->retain(); // the watchers may hold the only references
        invalidate_handle(*handle);
        signal_handle->close();
        handle->release();
    }
}

void php_poll_signal_release_inherited(int signo) {
    if (signal_table::is_subscribed(signo)) {
        signal_registry::release_inherited(signo);
    }
}

void php_poll_signal_on_release(bool (*callback)(int signo)) {
    signal_registry::set_release_callback(callback);
}

void php_poll_signal_prepare_exec() {
    spawn_guard::prepare_exec();
}

void php_poll_signal_launch_begin() {
    const ErrnoGuard errno_guard;
    spawn_guard::begin_spawn();
}

void php_poll_signal_launch_end() {
    const ErrnoGuard errno_guard;
    spawn_guard::end_spawn();
}

void php_poll_signal_child_mask(sigset_t *mask) {
    if (mask != nullptr) {
        *mask = spawn_guard::get_child_mask().to_native();
    }
}

void php_poll_signal_reclaim() {
    signal_registry::reclaim();
}

void php_poll_signal_keep_blocked(int signo, bool keep) {
    signal_registry::keep_blocked(signo, keep);
}

int php_poll_sigaction(int signo, const struct sigaction *action,
                       struct sigaction *previous_action) {
    const system::ProcessLock lock;
    return signal_table::exchange_action(signo, action, previous_action);
}

bool php_poll_signal_is_watched(int signo) {
    return signal_table::is_subscribed(signo);
}

bool php_poll_has_signal_source() {
    return system::has_signal_source();
}

int php_poll_signal_source_open(const sigset_t *set) {
    return set != nullptr ? system::move_above_stdio(system::open_signal_source(*set))
                          : fail_with(EINVAL, -1);
}

int php_poll_signal_source_take(int fd, const sigset_t *set, siginfo_t *info) {
    if (set == nullptr) {
        return fail_with(EINVAL, 0);
    }
    siginfo_t discarded;
    siginfo_t &output = info != nullptr ? *info : discarded;
    if (fd < 0) {
        return system::take_pending_signal(*set, output);
    }
    return system::take_signals(fd, *set, {&output, 1}) != 0 ? output.si_signo : 0;
}

int php_poll_signal_take_pending(const sigset_t *set, siginfo_t *info) {
    return php_poll_signal_source_take(-1, set, info);
}
