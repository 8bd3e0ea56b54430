#include "outer_loop.h"

#include <stdlib.h>
#include <uv.h>

struct outer_loop {
    uv_loop_t uv;
    uv_poll_t inner;
    uv_timer_t limit;
    bool woken;
};

static void on_readable(uv_poll_t *inner, int status, int events) {
    struct outer_loop *loop = inner->loop->data;
    loop->woken = status == 0 && events == UV_READABLE;
    uv_stop(&loop->uv);
}

static void on_limit(uv_timer_t *limit) {
    uv_stop(limit->loop);
}

struct outer_loop *outer_loop_create(int fd) {
    struct outer_loop *loop = calloc(1, sizeof *loop);
    if (!loop || uv_loop_init(&loop->uv) || uv_timer_init(&loop->uv, &loop->limit) ||
        uv_poll_init(&loop->uv, &loop->inner, fd) ||
        uv_poll_start(&loop->inner, UV_READABLE, on_readable)) {
        abort();
    }
    loop->uv.data = loop;
    return loop;
}

void outer_loop_destroy(struct outer_loop *loop) {
    uv_close((uv_handle_t *)&loop->inner, NULL);
    uv_close((uv_handle_t *)&loop->limit, NULL);
    uv_run(&loop->uv, UV_RUN_DEFAULT);
    uv_loop_close(&loop->uv);
    free(loop);
}

bool outer_loop_wakes_within(struct outer_loop *loop, unsigned milliseconds) {
    loop->woken = false;
    uv_update_time(&loop->uv);
    uv_timer_start(&loop->limit, on_limit, milliseconds, 0);
    uv_run(&loop->uv, UV_RUN_DEFAULT);
    return loop->woken;
}
