/* The listening socket and its clients, each with an idle timeout. */
#ifndef CLIENTS_H
#define CLIENTS_H

#include "loop.h"
#include "worker.h"

struct clients {
    struct source source;
    struct loop *loop;
    struct worker *worker;
    int listener;
    php_poll_timer *accept_timer; /* starts watching `listener` */
    uint64_t stop_deadline;
    size_t count;
};

bool clients_start(struct clients *clients, struct loop *loop, struct worker *worker, int listener);

/* Closes the listener. Each client gets its pending responses, and then the end of the stream. */
void clients_stop(struct clients *clients);

#endif
