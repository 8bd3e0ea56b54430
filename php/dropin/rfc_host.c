/* SPDX-License-Identifier: BSD-3-Clause */

/* A PHP that has the RFC's additions defines two of our names itself, on zend_object. It must
 * compile and link, get its own functions, and never have them called by the library. */

#include "main/php_poll.h"

static zend_object own_object;
static int own_calls;
static int foreign_calls;

static void count_call(const zend_object *handle) {
    own_calls += handle == &own_object;
    foreign_calls += handle != &own_object;
}

PHPAPI void php_poll_notify(zend_object *handle) {
    count_call(handle);
}

PHPAPI void php_poll_handle_invalidate(zend_object *handle) {
    count_call(handle);
}

static int count_ready(php_poll_ctx *ctx) {
    const struct timespec zero = {0, 0};
    php_poll_event event;
    return php_poll_wait(ctx, &event, 1, &zero);
}

int main(void) {
    php_poll_ctx *ctx = php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, 0);
    php_poll_handle *handle = php_poll_notify_handle_create();
    bool works = php_poll_handle_add(ctx, handle, PHP_POLL_NOTIFY, NULL) == SUCCESS;
    php_poll_notify_raise(handle);
    works = works && count_ready(ctx) == 1;
    php_poll_handle_retire(handle);
    works = works && count_ready(ctx) == 0;
    php_poll_handle_release(handle);
    php_poll_destroy(ctx);

    php_poll_notify(&own_object);
    php_poll_handle_invalidate(&own_object);
    return works && own_calls == 2 && foreign_calls == 0 ? 0 : 1;
}
