/* State that the parts of the server share. */
#ifndef LOOP_H
#define LOOP_H

#include <php_poll.h>

#define MILLISECONDS ((uint64_t)1000000)

struct loop {
    php_poll_ctx *ctx;
    uint64_t idle_timeout; /* also the time limit of a graceful stop */
    bool is_stopping;
};

/* The data of each watcher and timer points to a source, the first member of its owner. */
struct source {
    void (*on_event)(struct source *source, uint32_t revents);
};

#endif
