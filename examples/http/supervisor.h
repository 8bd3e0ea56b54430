/* Keeps one child running, and terminates it with the server. */
#ifndef SUPERVISOR_H
#define SUPERVISOR_H

#include "loop.h"

struct supervisor {
    struct source source;
    struct loop *loop;
    char **command;
    php_poll_timer *timer;    /* the next start or, while stopping, the deadline for SIGKILL */
    php_poll_handle *process; /* NULL while no child runs */
    pid_t pid;
};

/* `command` ends with NULL, and may be empty. */
bool supervisor_start(struct supervisor *supervisor, struct loop *loop, char **command);

/* The child has exited once `process` is NULL. */
void supervisor_stop(struct supervisor *supervisor);

#endif
