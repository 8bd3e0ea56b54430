/* A host may define these two on a type of its own. It gets its own, and we never call them. */
#define php_poll_notify unused_notify
#define php_poll_handle_invalidate unused_invalidate
#include <php_poll.h>
#undef php_poll_notify
#undef php_poll_handle_invalidate

static int calls;

void php_poll_notify(const int *amount) {
    calls += *amount;
}

void php_poll_handle_invalidate(const int *amount) {
    calls += *amount;
}

int main(void) {
    const int one = 1;
    php_poll_event event;
    php_poll_ctx *ctx = php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, 0);
    php_poll_handle *handle = php_poll_notify_handle_create();
    php_poll_handle_add(ctx, handle, PHP_POLL_NOTIFY, NULL);
    php_poll_notify_raise(handle);
    const bool raised = php_poll_get_timeout(ctx) == 0 && php_poll_wait(ctx, &event, 1, NULL) == 1;
    php_poll_handle_retire(handle);
    const bool retired = !php_poll_handle_is_valid(handle);
    php_poll_handle_release(handle);
    php_poll_destroy(ctx);
    php_poll_notify(&one);
    php_poll_handle_invalidate(&one);
    return raised && retired && calls == 2 ? 0 : 1;
}
