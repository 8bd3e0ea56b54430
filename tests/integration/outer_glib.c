#include "outer_loop.h"

#include <glib-unix.h>

struct outer_loop {
    GMainLoop *glib;
    guint inner;
    bool woken;
};

static gboolean on_readable(gint fd, GIOCondition condition, gpointer data) {
    (void)fd;
    struct outer_loop *loop = data;
    loop->woken = condition == G_IO_IN;
    g_main_loop_quit(loop->glib);
    return G_SOURCE_CONTINUE;
}

static gboolean on_limit(gpointer glib) {
    g_main_loop_quit(glib);
    return G_SOURCE_CONTINUE;
}

struct outer_loop *outer_loop_create(int fd) {
    struct outer_loop *loop = g_new0(struct outer_loop, 1);
    loop->glib = g_main_loop_new(NULL, FALSE);
    loop->inner = g_unix_fd_add(fd, G_IO_IN, on_readable, loop);
    return loop;
}

void outer_loop_destroy(struct outer_loop *loop) {
    g_source_remove(loop->inner);
    g_main_loop_unref(loop->glib);
    g_free(loop);
}

bool outer_loop_wakes_within(struct outer_loop *loop, unsigned milliseconds) {
    loop->woken = false;
    const guint limit = g_timeout_add(milliseconds, on_limit, loop->glib);
    g_main_loop_run(loop->glib);
    g_source_remove(limit);
    return loop->woken;
}
