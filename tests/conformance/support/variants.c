/* The set-ups in which our library is tested. */
#include "additions.h"
#include "internal.h"

/* The one handle of each descriptor that watch() has seen. */
typedef struct Known {
    int fd;
    php_poll_handle *handle;
    struct Known *next;
} Known;

static Known **known;

static bool forget_handles(php_poll_ctx *ctx) {
    (void)ctx;
    known = allocate_test_memory(sizeof(Known *));
    return true;
}

static Known *find_known(int fd) {
    Known *entry = *known;
    while (entry != NULL && entry->fd != fd) {
        entry = entry->next;
    }
    return entry;
}

static php_poll_handle *handle_for(int fd) {
    if (find_known(fd) == NULL) {
        Known *entry = allocate_test_memory(sizeof *entry);
        *entry = (Known){fd,
                         variant->bit == BY_HANDLE ? own_handle(php_poll_fd_handle_create(fd))
                                                   : make_custom(fd, 0, 0)->handle,
                         *known};
        *known = entry;
    }
    return find_known(fd)->handle;
}

static int add_handle(php_poll_ctx *ctx, int fd, uint32_t events, void *data) {
    return php_poll_handle_add(ctx, handle_for(fd), events, data);
}

static int modify_handle(php_poll_ctx *ctx, int fd, uint32_t events, void *data) {
    return php_poll_handle_modify(ctx, handle_for(fd), events, data);
}

static int remove_handle(php_poll_ctx *ctx, int fd) {
    return php_poll_handle_remove(ctx, handle_for(fd));
}

static void invalidate_handle(int fd) {
    Known *entry = find_known(fd);
    if (entry != NULL) {
        php_poll_handle_invalidate(entry->handle);
        entry->fd = -1;
    }
}

static struct Embedding {
    php_poll_ctx *ctx;
    int fd;
    int forks_deep;
} embedding;

static bool embed(php_poll_ctx *ctx) {
    embedding = (struct Embedding){ctx, php_poll_get_fd(ctx), forks_deep};
    return embedding.fd >= 0 || php_poll_get_error(ctx) != PHP_POLL_ERR_NOSUPPORT;
}

/* An outer loop asks once, and again only after a fork. */
static int embedded_fd(php_poll_ctx *ctx) {
    if (ctx != embedding.ctx) {
        return -1;
    }
    assert_true((embedding.forks_deep == forks_deep || embed(ctx)) && embedding.fd >= 0);
    return embedding.fd;
}

static bool crowd(php_poll_ctx *ctx) {
    for (int count = 0; count < 12; ++count) {
        watch_notify(ctx, "crowd");
    }
    return true;
}

static bool only_when_interrupted(bool interrupted, void *arg) {
    (void)arg;
    return interrupted;
}

static bool check_interrupts(php_poll_ctx *ctx) {
    php_poll_set_interrupt_check(ctx, only_when_interrupted, NULL);
    return true;
}

const Variant variants[] = {
    {.bit = PLAIN, .suffix = ""},
    {BY_HANDLE, "+handle", forget_handles, NULL, add_handle, modify_handle, remove_handle,
     invalidate_handle},
    {BY_CUSTOM_HANDLE, "+custom", forget_handles, NULL, add_handle, modify_handle, remove_handle,
     NULL},
    {.bit = EMBEDDED, .suffix = "+embedded", .prepare = embed, .outer_fd = embedded_fd},
    {.bit = MANY_NOTIFY_HANDLES, .suffix = "+crowded", .prepare = crowd},
    {.bit = CHECKED, .suffix = "+checked", .prepare = check_interrupts},
};
const size_t variant_count = COUNT(variants);

void start_implementation(void) {
    use_counting_allocator();
}
