#include "additions.h"

#include <string.h>

static void end_handle(void *handle) {
    php_poll_handle_release(handle);
}

php_poll_handle *own_handle(php_poll_handle *handle) {
    return own(handle, end_handle);
}

php_poll_handle *watch_handle(php_poll_ctx *ctx, php_poll_handle *handle, uint32_t events,
                              void *data) {
    expect_ok(php_poll_handle_add(ctx, own_handle(handle), events, data));
    return handle;
}

php_poll_handle *watch_fd_handle(php_poll_ctx *ctx, int fd, uint32_t events, void *data) {
    return watch_handle(ctx, php_poll_fd_handle_create(fd), events, data);
}

php_poll_handle *watch_notify(php_poll_ctx *ctx, void *data) {
    return watch_handle(ctx, php_poll_notify_handle_create(), PHP_POLL_NOTIFY, data);
}

void require_signal_handles(void) {
    require(php_poll_backend_supports_signal_handles(backend_under_test()), "signal handles");
}

void require_process_handles(void) {
    require(php_poll_backend_supports_process_handles(backend_under_test()), "process handles");
}

php_poll_handle *make_signal_handle(int signo) {
    require_signal_handles();
    return own_handle(php_poll_signal_handle_create(&signo, 1));
}

php_poll_handle *make_process_handle(int pid, uint32_t flags) {
    require_process_handles();
    return own_handle(php_poll_process_handle_create(pid, flags));
}

php_poll_handle *watch_signal(php_poll_ctx *ctx, int signo, void *data) {
    php_poll_handle *handle = make_signal_handle(signo);
    expect_ok(php_poll_handle_add(ctx, handle, PHP_POLL_SIGNAL, data));
    return handle;
}

php_poll_handle *watch_process(php_poll_ctx *ctx, int pid, uint32_t flags, void *data) {
    php_poll_handle *handle = make_process_handle(pid, flags);
    expect_ok(php_poll_handle_add(ctx, handle, PHP_POLL_PROCESS, data));
    return handle;
}

php_poll_signal_info take_signal(php_poll_handle *handle, int signo) {
    php_poll_signal_info info;
    assert_int_equal(php_poll_signal_handle_take(handle, &info), signo);
    return info;
}

int exit_code_in(php_poll_handle *handle) {
    int status = -1;
    assert_true(php_poll_process_handle_status(handle, &status));
    assert_int_equal(status & 0xff, 0);
    return status >> 8;
}

int descriptor_of(php_poll_ctx *ctx) {
    const int fd = php_poll_get_fd(ctx);
    require(fd >= 0 || php_poll_get_error(ctx) != PHP_POLL_ERR_NOSUPPORT, "a context descriptor");
    assert_true(fd >= 0);
    return fd;
}

php_poll_timer *add_timer(php_poll_ctx *ctx, uint64_t deadline, void *data) {
    php_poll_timer *timer = php_poll_timer_add(ctx, deadline, 0, data);
    assert_non_null(timer);
    return timer;
}

void raise_notify(void *handle) {
    php_poll_notify(handle);
}

static int custom_fd(void *state) {
    return ((Custom *)state)->fd;
}

static bool custom_is_valid(void *state) {
    return !((Custom *)state)->invalid;
}

static bool custom_fired(void *state) {
    Custom *custom = state;
    ++custom->fired;
    drain(custom->fd);
    if (custom->on_fired != NULL) {
        custom->on_fired(custom);
    }
    return !custom->declines;
}

static void custom_cleanup(void *state) {
    Custom *custom = state;
    ++custom->cleanups;
    if (custom->on_cleanup != NULL) {
        custom->on_cleanup(custom);
    }
}

Custom *make_custom(int fd, uint32_t event, uint32_t flags) {
    const php_poll_custom_ops ops = {event,           flags,        custom_fd,
                                     custom_is_valid, custom_fired, custom_cleanup};
    Custom *custom = allocate_test_memory(sizeof *custom);
    custom->fd = fd;
    custom->handle = own_handle(php_poll_custom_handle_create(&ops, custom));
    return custom;
}

void note_watcher(php_poll_handle *handle, void *data, void *arg) {
    Notices *notices = arg;
    strncat(notices->text, data, sizeof notices->text - strlen(notices->text) - 1);
    notices->last_handle = handle;
}

Notices *collect_notices(php_poll_ctx *ctx) {
    Notices *notices = allocate_test_memory(sizeof *notices);
    php_poll_on_watcher_removed(ctx, note_watcher, notices);
    return notices;
}
