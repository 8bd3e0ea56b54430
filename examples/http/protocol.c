#include "protocol.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>
#include <unistd.h>

enum { MAX_RESPONSE_SIZE = 256, MAX_PRIME_LIMIT = 10000000 };

int http_listen(int port) {
    const int on = 1;
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (fd < 0) {
        return -1;
    }
    /* Clients inherit TCP_NODELAY. */
    if (setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0 ||
        bind(fd, (struct sockaddr *)&address, size) != 0 || listen(fd, SOMAXCONN) != 0 ||
        getsockname(fd, (struct sockaddr *)&address, &size) != 0) {
        close(fd);
        return -1;
    }
    printf("listening on http://127.0.0.1:%d/\n", ntohs(address.sin_port));
    fflush(stdout);
    return fd;
}

int http_accept(int listener) {
    return accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
}

void http_init(struct http_connection *connection, int fd) {
    memset(connection, 0, offsetof(struct http_connection, output));
    connection->fd = fd;
}

/* The response must be shorter than MAX_RESPONSE_SIZE. */
static void append_response(struct http_connection *connection, const char *status,
                            const char *body) {
    char *end = connection->output + connection->output_size;
    end = stpcpy(stpcpy(end, "HTTP/1.1 "), status);
    end = stpcpy(end, connection->is_closing ? "\r\nConnection: close" : "");
    end = stpcpy(end, "\r\nContent-Type: text/plain\r\nContent-Length: ");
    end += sprintf(end, "%zu\r\n\r\n", strlen(body));
    connection->output_size = (size_t)(stpcpy(end, body) - connection->output);
}

/* Ends the connection, because the start of the next request is unknown. */
static void reject_request(struct http_connection *connection, const char *status) {
    connection->is_closing = true;
    append_response(connection, status, "");
}

static const char *find_header_value(const char *headers, const char *name) {
    const size_t length = strlen(name);
    for (const char *line = headers; (line = strchr(line, '\n')) != NULL;) {
        line++;
        if (strncasecmp(line, name, length) == 0 && line[length] == ':') {
            return line + length + 1 + strspn(line + length + 1, " \t");
        }
    }
    return NULL;
}

static bool has_body(const char *headers) {
    const char *length = find_header_value(headers, "Content-Length");
    return (length && strncmp(length, "0\r", 2) != 0) ||
           find_header_value(headers, "Transfer-Encoding");
}

static bool has_connection_close(const char *headers) {
    const char *value = find_header_value(headers, "Connection");
    return value && strncasecmp(value, "close", 5) == 0;
}

static bool parse_limit(const char *path, unsigned *limit) {
    static const char prefix[] = "/primes/";
    if (strncmp(path, prefix, strlen(prefix)) != 0) {
        return false;
    }
    const char *digits = path + strlen(prefix);
    const unsigned long number = strtoul(digits, NULL, 10);
    *limit = (unsigned)number;
    return *digits && !digits[strspn(digits, "0123456789")] && number <= MAX_PRIME_LIMIT;
}

static void route_request(struct http_connection *connection, const char *path) {
    if (strcmp(path, "/") == 0) {
        append_response(connection, "200 OK", "Hello, world\n");
    } else if (parse_limit(path, &connection->limit)) {
        connection->is_counting = true;
    } else {
        append_response(connection, "404 Not Found", "");
    }
}

/* `request` is a string: the request line and the headers. */
static void process_request(struct http_connection *connection, char *request) {
    char *path = request + strcspn(request, " \r");
    char *version = *path == ' ' ? path + 1 + strcspn(path + 1, " \r") : path;
    if (strncmp(version, " HTTP/1.", 8) != 0 || version == path) {
        reject_request(connection, "400 Bad Request");
    } else if (strncmp(request, "GET ", 4) != 0 || has_body(version)) {
        reject_request(connection, "501 Not Implemented");
    } else {
        connection->is_closing = version[8] == '0' || has_connection_close(version);
        *version = '\0';
        route_request(connection, path + 1);
    }
}

static bool has_output_capacity(const struct http_connection *connection) {
    return connection->output_size + MAX_RESPONSE_SIZE <= sizeof connection->output;
}

static void erase_prefix(char *buffer, size_t *size, size_t count) {
    *size -= count;
    memmove(buffer, buffer + count, *size);
}

static void process_buffered_requests(struct http_connection *connection) {
    while (!connection->is_closing && !connection->is_counting && has_output_capacity(connection)) {
        char *end = memmem(connection->input, connection->input_size, "\r\n\r\n", 4);
        if (!end) {
            if (connection->input_size == sizeof connection->input) {
                reject_request(connection, "431 Request Header Fields Too Large");
            }
            return;
        }
        end[2] = '\0';
        process_request(connection, connection->input);
        erase_prefix(connection->input, &connection->input_size,
                     (size_t)(end + 4 - connection->input));
    }
}

static enum http_step get_step_after_error(enum http_step retry_step) {
    return errno == EAGAIN || errno == EINTR ? retry_step : HTTP_CLOSE;
}

/* Reading pauses until `output` is sent, so a client that does not read uses bounded memory. */
enum http_step http_write(struct http_connection *connection) {
    for (process_buffered_requests(connection); connection->output_size > 0;
         process_buffered_requests(connection)) {
        ssize_t sent =
            send(connection->fd, connection->output, connection->output_size, MSG_NOSIGNAL);
        if (sent < 0) {
            return get_step_after_error(HTTP_WRITE);
        }
        erase_prefix(connection->output, &connection->output_size, (size_t)sent);
    }
    if (connection->is_counting) {
        return HTTP_COUNT;
    }
    if (connection->is_closing) {
        /* close() with unread input resets the connection, which can discard responses in transit.
         * So input is read and discarded until the client closes. */
        shutdown(connection->fd, SHUT_WR);
        connection->input_size = 0;
    }
    return HTTP_READ;
}

enum http_step http_read(struct http_connection *connection) {
    ssize_t size = recv(connection->fd, connection->input + connection->input_size,
                        sizeof connection->input - connection->input_size, 0);
    if (size <= 0) {
        return size == 0 ? HTTP_CLOSE : get_step_after_error(HTTP_READ);
    }
    connection->input_size += (size_t)size;
    return http_write(connection);
}

enum http_step http_send_count(struct http_connection *connection, unsigned prime_count) {
    char body[16];
    snprintf(body, sizeof body, "%u\n", prime_count);
    connection->is_counting = false;
    append_response(connection, "200 OK", body);
    return http_write(connection);
}
