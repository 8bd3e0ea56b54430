#include "server.h"
#include "clients.h"
#include "supervisor.h"
#include "worker.h"

#include <stdio.h>
#include <stdlib.h>

struct server {
    struct source source;
    php_poll_handle *signals;
    struct loop loop;
    struct worker worker;
    struct supervisor supervisor;
    struct clients clients;
};

static void on_signal(struct source *source, uint32_t revents) {
    (void)revents;
    struct server *server = (struct server *)source;
    while (php_poll_signal_handle_take(server->signals, NULL) != 0) {
        if (!server->loop.is_stopping) {
            server->loop.is_stopping = true;
            clients_stop(&server->clients);
            supervisor_stop(&server->supervisor);
            puts("stopping");
        }
    }
}

static bool start_server(struct server *server, int listener, char **command) {
    struct loop *loop = &server->loop;
    server->source.on_event = on_signal;
    return (loop->ctx = php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, 0)) != NULL &&
           (server->signals = php_poll_signal_handle_create((int[]){SIGTERM, SIGINT}, 2)) != NULL &&
           php_poll_handle_add(loop->ctx, server->signals, PHP_POLL_SIGNAL, server) == 0 &&
           worker_start(&server->worker, loop->ctx) &&
           supervisor_start(&server->supervisor, loop, command) &&
           clients_start(&server->clients, loop, &server->worker, listener);
}

static bool dispatch_events(struct server *server) {
    php_poll_ctx *ctx = server->loop.ctx;
    while (!server->loop.is_stopping || server->clients.count > 0 || server->supervisor.process) {
        php_poll_event event;
        if (php_poll_next_event(ctx, &event, NULL) == 1) {
            struct source *source = event.data;
            source->on_event(source, event.revents);
        } else if (php_poll_get_error(ctx) != PHP_POLL_ERR_INTERRUPTED) {
            fprintf(stderr, "cannot wait: %s\n", php_poll_error_string(php_poll_get_error(ctx)));
            return false;
        }
    }
    return true;
}

int run_server(int listener, long idle_ms, char **command) {
    static struct server server;
    server.loop.idle_timeout = (uint64_t)idle_ms * MILLISECONDS;
    if (listener < 0 || !start_server(&server, listener, command)) {
        perror("cannot start");
        return EXIT_FAILURE;
    }
    const bool has_succeeded = dispatch_events(&server);
    worker_join(&server.worker);
    php_poll_destroy(server.loop.ctx);
    php_poll_handle_release(server.signals);
    return has_succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

long parse_number(const char *text, long max_value) {
    char *end = NULL;
    const long number = strtol(text, &end, 10);
    return end != text && *end == '\0' && number >= 0 && number <= max_value ? number : -1;
}
