/* HTTP/1.1 on non-blocking sockets. Independent of the poller: each call returns the next step.
 *
 *   GET /          a greeting
 *   GET /primes/N  the number of primes up to N, which is too slow to count in the loop
 */
#ifndef PROTOCOL_H
#define PROTOCOL_H

#include <stdbool.h>
#include <stddef.h>

enum http_step {
    HTTP_READ,  /* call http_read() when the socket is readable */
    HTTP_WRITE, /* call http_write() when it is writable */
    HTTP_COUNT, /* count the primes up to `limit`, then call http_send_count() */
    HTTP_CLOSE,
};

struct http_connection {
    int fd;
    bool is_closing; /* once set, the pending responses are sent and later requests are discarded */
    bool is_counting;
    unsigned limit;
    size_t input_size;
    size_t output_size;
    char output[1024];
    char input[4096];
};

/* Listens on loopback, on a free port if `port` is 0, and prints the address. Returns -1 on
 * failure. */
int http_listen(int port);

/* Returns a new client's socket, or -1 with errno. */
int http_accept(int listener);

void http_init(struct http_connection *connection, int fd);
enum http_step http_read(struct http_connection *connection);
enum http_step http_write(struct http_connection *connection);
enum http_step http_send_count(struct http_connection *connection, unsigned prime_count);

#endif
