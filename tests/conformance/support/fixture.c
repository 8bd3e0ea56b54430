/* What a test owns, and the proof afterwards that the library kept nothing. */
#include "internal.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct Owned {
    void *resource;
    void (*end)(void *resource);
    struct Owned *earlier;
} Owned;

const Variant *variant;
int forks_deep;

static php_poll_backend_type backend;

/* They end in this order, so no context or handle outlives its descriptor or its state. */
static Owned *objects, *descriptors, *memory;

static void *push(Owned **stack, void *resource, void (*end)(void *resource)) {
    Owned *owned = malloc(sizeof *owned);
    assert_non_null(owned);
    *owned = (Owned){resource, end, *stack};
    *stack = owned;
    return resource;
}

static Owned take(Owned **link, const void *resource) {
    while (*link != NULL && (*link)->resource != resource) {
        link = &(*link)->earlier;
    }
    if (*link == NULL) {
        fail_msg("The test does not own %p", resource);
        abort();
    }
    const Owned owned = **link;
    free(*link);
    *link = owned.earlier;
    return owned;
}

static void end_all(Owned **stack) {
    while (*stack != NULL) {
        const Owned owned = take(stack, (*stack)->resource);
        owned.end(owned.resource);
    }
}

void *own(void *resource, void (*end)(void *resource)) {
    assert_non_null(resource);
    return push(&objects, resource, end);
}

void disown(void *resource) {
    take(&objects, resource);
}

void dispose(void *resource) {
    take(&objects, resource).end(resource);
}

void *allocate_test_memory(size_t size) {
    void *block = calloc(1, size);
    assert_non_null(block);
    return push(&memory, block, free);
}

static void end_fd(void *fd) {
    close_socket((int)(intptr_t)fd);
}

int own_fd(int fd) {
    assert_true(fd >= 0);
    push(&descriptors, (void *)(intptr_t)fd, end_fd);
    return fd;
}

void close_fd(int fd) {
    if (variant->before_close != NULL) {
        variant->before_close(fd);
    }
    end_fd(take(&descriptors, (void *)(intptr_t)fd).resource);
}

typedef struct Thread {
    pthread_t id;
    uint64_t delay;
    void (*run)(void *arg);
    void *arg;
} Thread;

static void *run_thread(void *self) {
    const Thread *thread = self;
    pause_for(thread->delay);
    thread->run(thread->arg);
    return NULL;
}

static void join_thread(void *thread) {
    pthread_join(((Thread *)thread)->id, NULL);
}

static void *start_thread_after(uint64_t delay, void (*run)(void *arg), void *arg) {
    Thread *thread = allocate_test_memory(sizeof *thread);
    *thread = (Thread){.delay = delay, .run = run, .arg = arg};
    expect_ok(pthread_create(&thread->id, NULL, run_thread, thread));
    return own(thread, join_thread);
}

void *start_thread(void (*run)(void *arg), void *arg) {
    return start_thread_after(0, run, arg);
}

void *run_delayed_in_thread(void (*run)(void *arg), void *arg) {
    return start_thread_after(5 * MILLISECOND, run, arg);
}

php_poll_backend_type backend_under_test(void) {
    return backend;
}

static void end_context(void *ctx) {
    php_poll_destroy(ctx);
}

php_poll_ctx *own_context(php_poll_ctx *ctx) {
    return own(ctx, end_context);
}

php_poll_ctx *make_uninitialised_context(void) {
    return own_context(php_poll_create(backend, 0));
}

php_poll_ctx *make_context(void) {
    php_poll_ctx *ctx = make_uninitialised_context();
    expect_ok(php_poll_init(ctx));
    return ctx;
}

int watch(php_poll_ctx *ctx, int fd, uint32_t events, void *data) {
    return variant->add ? variant->add(ctx, fd, events, data) : php_poll_add(ctx, fd, events, data);
}

int rewatch(php_poll_ctx *ctx, int fd, uint32_t events, void *data) {
    return variant->modify ? variant->modify(ctx, fd, events, data)
                           : php_poll_modify(ctx, fd, events, data);
}

int unwatch(php_poll_ctx *ctx, int fd) {
    return variant->remove ? variant->remove(ctx, fd) : php_poll_remove(ctx, fd);
}

Pair watch_pair(php_poll_ctx *ctx, uint32_t events, void *data) {
    const Pair pair = make_pair();
    expect_ok(watch(ctx, pair.watched, events, data));
    return pair;
}

Pair watch_readable_pair(php_poll_ctx *ctx, uint32_t events, void *data) {
    const Pair pair = watch_pair(ctx, events, data);
    make_readable(pair);
    return pair;
}

void require(bool condition, const char *what) {
    if (condition) {
        return;
    }
    print_message("Skipped for lack of %s\n", what);
    if (forks_deep != 0) {
        exit(EXIT_SKIPPED);
    }
    skip();
}

void clean_up(void) {
    end_all(&objects);
    end_all(&descriptors);
    end_all(&memory);
}

bool can_run(php_poll_backend_type type, const Variant *wanted) {
    backend = type;
    const bool can = php_poll_is_backend_available(type) &&
                     (wanted->prepare == NULL || wanted->prepare(make_context()));
    clean_up();
    return can;
}

void run_in_fixture(const Test *test, php_poll_backend_type type, const Variant *chosen) {
    backend = type;
    variant = chosen;
    const long blocks_before = blocks_in_use();
    const int descriptors_before = open_descriptor_count();
    const uint64_t signals_before = signal_state();

    php_poll_ctx *ctx = test->variants != ONCE ? make_context() : NULL;
    assert_true(variant->prepare == NULL || variant->prepare(ctx));
    test->body(ctx);
    clean_up();

    const long blocks = blocks_in_use() - blocks_before;
    const int fds = open_descriptor_count() - descriptors_before;
    const bool signals_changed = signal_state() != signals_before;
    if (blocks != 0 || fds != 0 || signals_changed) {
        fail_msg("Left behind: %ld blocks, %d descriptors, %s signal set-up", blocks, fds,
                 signals_changed ? "a changed" : "the same");
    }
}
