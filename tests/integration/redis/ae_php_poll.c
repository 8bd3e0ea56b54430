/* A backend for ae, Redis's event loop. scripts/checks/redis compiles it in place of ae_epoll.c,
 * which ae.c includes after Redis's own headers. */
#include <php_poll.h>

typedef struct aeApiState {
    php_poll_ctx *ctx;
    php_poll_event events[1024]; /* further events come in the next waits */
} aeApiState;

static int aeApiCreate(aeEventLoop *loop) {
    php_poll_ctx *ctx = php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, 0);
    if (!ctx) {
        return -1;
    }
    aeApiState *state = zmalloc(sizeof *state);
    state->ctx = ctx;
    loop->apidata = state;
    return 0;
}

static int aeApiResize(aeEventLoop *loop, int size) {
    AE_NOTUSED(loop);
    AE_NOTUSED(size);
    return 0;
}

static void aeApiFree(aeEventLoop *loop) {
    aeApiState *state = loop->apidata;
    php_poll_destroy(state->ctx);
    zfree(state);
}

static int set_mask(aeEventLoop *loop, int fd, int mask) {
    const aeApiState *state = loop->apidata;
    const uint32_t events =
        (mask & AE_READABLE ? PHP_POLL_READ : 0) | (mask & AE_WRITABLE ? PHP_POLL_WRITE : 0);
    if (php_poll_set_events(state->ctx, fd, events, NULL) != 0) {
        errno = php_poll_get_errno(state->ctx);
        return -1;
    }
    return 0;
}

static int aeApiAddEvent(aeEventLoop *loop, int fd, int mask) {
    return set_mask(loop, fd, loop->events[fd].mask | mask);
}

static void aeApiDelEvent(aeEventLoop *loop, int fd, int mask) {
    set_mask(loop, fd, loop->events[fd].mask & ~mask);
}

/* ae takes a batch, and checks each entry against the current mask of its fd. */
static int aeApiPoll(aeEventLoop *loop, struct timeval *timeout) {
    aeApiState *state = loop->apidata;
    const int capacity = (int)(sizeof state->events / sizeof state->events[0]);
    const int count = php_poll_wait(
        state->ctx, state->events, loop->nevents < capacity ? loop->nevents : capacity,
        timeout ? &(struct timespec){timeout->tv_sec, timeout->tv_usec * 1000} : NULL);
    if (count < 0 && php_poll_get_error(state->ctx) != PHP_POLL_ERR_INTERRUPTED) {
        panic("php_poll_wait: %s", php_poll_error_string(php_poll_get_error(state->ctx)));
    }
    for (int index = 0; index < count; index++) {
        const uint32_t revents = state->events[index].revents;
        const uint32_t failures = PHP_POLL_ERROR | PHP_POLL_HUP;
        loop->fired[index].fd = state->events[index].fd;
        loop->fired[index].mask = (revents & (PHP_POLL_READ | failures) ? AE_READABLE : 0) |
                                  (revents & (PHP_POLL_WRITE | failures) ? AE_WRITABLE : 0);
    }
    return count < 0 ? 0 : count;
}

static char *aeApiName(void) {
    return "php_poll";
}
