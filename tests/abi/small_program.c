/* Strict C99 and C++ alike. The header comes first, so it must bring all that it needs. */
#include <php_poll.h>

int main(void) {
    php_poll_event event;
    php_poll_ctx *ctx = php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, 0);
    php_poll_handle *handle = php_poll_notify_handle_create();
    bool works = php_poll_handle_add(ctx, handle, PHP_POLL_NOTIFY, NULL) == 0;
    php_poll_notify(handle);
    works = works && php_poll_wait(ctx, &event, 1, NULL) == 1;
    php_poll_handle_release(handle);
    php_poll_destroy(ctx);
    return works ? 0 : 1;
}
