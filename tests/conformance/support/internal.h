/* What the parts of the support layer need of each other. */
#pragma once

#include "suite.h"

/* A null member stands for what PLAIN does. */
typedef struct Variant {
    unsigned bit;
    const char *suffix;
    bool (*prepare)(php_poll_ctx *ctx); /* false if the backend has no such set-up */
    int (*outer_fd)(php_poll_ctx *ctx); /* what an outer loop sleeps on, or -1 */
    int (*add)(php_poll_ctx *ctx, int fd, uint32_t events, void *data);
    int (*modify)(php_poll_ctx *ctx, int fd, uint32_t events, void *data);
    int (*remove)(php_poll_ctx *ctx, int fd);
    void (*before_close)(int fd);
} Variant;

/* The implementation under test: additions.c for ours, php_engine.c for PHP's. */
extern const Variant variants[];
extern const size_t variant_count;
void start_implementation(void);
long blocks_in_use(void);

/* fixture.c */
extern const Variant *variant;
extern int forks_deep;
bool can_run(php_poll_backend_type backend, const Variant *wanted);
void run_in_fixture(const Test *test, php_poll_backend_type backend, const Variant *chosen);
void clean_up(void);
int own_fd(int fd);

/* sockets.c */
void close_socket(int fd);

/* posix.c or windows.c */
void start_system(void);

enum { EXIT_SKIPPED = 77 };
