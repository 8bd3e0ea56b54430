/* A thread for slow work, which wakes the loop with each result. */
#ifndef WORKER_H
#define WORKER_H

#include "loop.h"

#include <pthread.h>
#include <sys/queue.h>

struct job {
    unsigned limit;
    unsigned prime_count;
    void (*on_done)(void *owner); /* called by the loop */
    void *owner;
    STAILQ_ENTRY(job) link;
};
STAILQ_HEAD(jobs, job);

struct worker {
    struct source source;
    php_poll_handle *notify;
    pthread_t thread;
    pthread_mutex_t lock; /* guards the members below */
    pthread_cond_t changed;
    struct jobs waiting;
    struct jobs done;
    bool is_stopping;
};

bool worker_start(struct worker *worker, php_poll_ctx *ctx);
void worker_submit(struct worker *worker, struct job *job);
void worker_join(struct worker *worker);

#endif
