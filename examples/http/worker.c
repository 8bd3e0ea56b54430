#include "worker.h"

static unsigned count_primes(unsigned limit) {
    unsigned count = 0;
    for (unsigned number = 2; number <= limit; number++) {
        unsigned divisor = 2;
        while (divisor * divisor <= number && number % divisor != 0) {
            divisor++;
        }
        count += divisor * divisor > number;
    }
    return count;
}

static void push_job(struct worker *worker, struct jobs *queue, struct job *job) {
    pthread_mutex_lock(&worker->lock);
    STAILQ_INSERT_TAIL(queue, job, link);
    pthread_mutex_unlock(&worker->lock);
}

static struct job *pop_job(struct worker *worker, struct jobs *queue, bool should_block) {
    pthread_mutex_lock(&worker->lock);
    while (should_block && STAILQ_EMPTY(queue) && !worker->is_stopping) {
        pthread_cond_wait(&worker->changed, &worker->lock);
    }
    struct job *job = STAILQ_FIRST(queue);
    if (job) {
        STAILQ_REMOVE_HEAD(queue, link);
    }
    pthread_mutex_unlock(&worker->lock);
    return job;
}

static void *run_jobs(void *argument) {
    struct worker *worker = argument;
    for (struct job *job; (job = pop_job(worker, &worker->waiting, true)) != NULL;) {
        job->prime_count = count_primes(job->limit);
        push_job(worker, &worker->done, job);
        php_poll_notify(worker->notify);
    }
    return NULL;
}

/* Clears the handle before it reads the queue: a job that ends in between sets the handle again. */
static void on_notify(struct source *source, uint32_t revents) {
    (void)revents;
    struct worker *worker = (struct worker *)source;
    php_poll_notify_clear(worker->notify);
    for (struct job *job; (job = pop_job(worker, &worker->done, false)) != NULL;) {
        job->on_done(job->owner);
    }
}

bool worker_start(struct worker *worker, php_poll_ctx *ctx) {
    *worker = (struct worker){.source = {on_notify},
                              .notify = php_poll_notify_handle_create(),
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .changed = PTHREAD_COND_INITIALIZER};
    STAILQ_INIT(&worker->waiting);
    STAILQ_INIT(&worker->done);
    return worker->notify &&
           php_poll_handle_add(ctx, worker->notify, PHP_POLL_NOTIFY, worker) == 0 &&
           (errno = pthread_create(&worker->thread, NULL, run_jobs, worker)) == 0;
}

void worker_submit(struct worker *worker, struct job *job) {
    push_job(worker, &worker->waiting, job);
    pthread_cond_signal(&worker->changed);
}

void worker_join(struct worker *worker) {
    pthread_mutex_lock(&worker->lock);
    worker->is_stopping = true;
    pthread_mutex_unlock(&worker->lock);
    pthread_cond_signal(&worker->changed);
    pthread_join(worker->thread, NULL);
    php_poll_handle_release(worker->notify);
}
