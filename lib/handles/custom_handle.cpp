#include "lib/handles/custom_handle.hpp"

namespace php_poll {
namespace {

class CustomHandle final : public Handle {
public:
    CustomHandle(const php_poll_custom_ops &ops, void *state)
        : Handle(is_stable(ops) ? Kind::stable_fd : Kind::unstable_fd, ops.event), ops_(ops),
          state_(state) {}

    ~CustomHandle() override {
        if (ops_.cleanup != nullptr) {
            ops_.cleanup(state_);
        }
    }

    bool is_valid() override {
        return !is_invalidated() && (ops_.is_valid == nullptr || ops_.is_valid(state_));
    }

    Result<int> get_fd() override {
        const int fd = ops_.get_fd(state_);
        return fd >= 0 ? Result<int>(fd) : fail(PHP_POLL_ERR_INVALID);
    }

    Events read_events(Events revents) override {
        const Events events = Handle::read_events(revents);
        const bool is_suppressed =
            (events & event) != 0 && ops_.fired != nullptr && !ops_.fired(state_);
        return is_suppressed ? events & ~event : events;
    }

private:
    static bool is_stable(const php_poll_custom_ops &ops) {
        return (ops.flags & PHP_POLL_CUSTOM_STABLE_FD) != 0;
    }

    const php_poll_custom_ops ops_;
    void *const state_;
};

class ExternalNotifyHandle final : public Handle {
public:
    ExternalNotifyHandle(int fd, void (*on_clear)(void *arg), void *arg)
        : Handle(Kind::stable_fd, PHP_POLL_NOTIFY, fd), on_clear_(on_clear), arg_(arg) {}

    void clear() override {
        if (on_clear_ != nullptr && !is_invalidated()) {
            on_clear_(arg_);
        }
    }

private:
    void (*const on_clear_)(void *arg);
    void *const arg_;
};

} // namespace

Handle *create_custom_handle(const php_poll_custom_ops &ops, void *state) {
    return new CustomHandle(ops, state);
}

Handle *create_external_notify_handle(int fd, void (*clear)(void *arg), void *arg) {
    return new ExternalNotifyHandle(fd, clear, arg);
}

} // namespace php_poll
