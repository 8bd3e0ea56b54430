/* The event loop of one server process. */
#ifndef SERVER_H
#define SERVER_H

enum { MAX_PORT = 65535, MAX_IDLE_MS = 86400000 };

/* Serves `listener` and keeps `command` running, until SIGTERM or SIGINT. `command` ends with NULL,
 * and may be empty. Returns the exit status. */
int run_server(int listener, long idle_ms, char **command);

/* Returns -1 unless `text` is a number from 0 to `max_value`. */
long parse_number(const char *text, long max_value);

#endif
