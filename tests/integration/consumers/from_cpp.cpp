// The header from C++: wakes a loop from a thread. scripts/checks/packaging adds a reference to
// every function.
#include <php_poll.h>

#include <memory>
#include <thread>

int main() {
    const std::unique_ptr<php_poll_ctx, void (*)(php_poll_ctx *)> ctx(
        php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, 0), php_poll_destroy);
    const std::unique_ptr<php_poll_handle, void (*)(php_poll_handle *)> notify(
        php_poll_notify_handle_create(), php_poll_handle_release);
    if (php_poll_handle_add(ctx.get(), notify.get(), PHP_POLL_NOTIFY, nullptr) != 0) {
        return 1;
    }
    std::thread notifier(php_poll_notify, notify.get());
    php_poll_event event{};
    const int count = php_poll_wait(ctx.get(), &event, 1, nullptr);
    notifier.join();
    return count == 1 && event.revents == PHP_POLL_NOTIFY ? 0 : 1;
}
