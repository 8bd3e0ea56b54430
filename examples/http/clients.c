#include "clients.h"
#include "protocol.h"

#include <stdlib.h>
#include <unistd.h>

#define ACCEPT_RETRY_DELAY (50 * MILLISECONDS)
/* While stopping: how long a client that has all its responses may send nothing and stay open. */
#define LINGER_TIMEOUT (1000 * MILLISECONDS)

struct client {
    struct source source;
    struct clients *clients;
    php_poll_timer *idle_timer;
    enum http_step step;
    struct job job;
    struct http_connection http;
};

static void close_client(struct client *client) {
    php_poll_ctx *ctx = client->clients->loop->ctx;
    php_poll_timer_remove(ctx, client->idle_timer);
    php_poll_set_events(ctx, client->http.fd, 0, NULL);
    close(client->http.fd);
    client->clients->count--;
    free(client);
}

static uint64_t get_deadline(const struct client *client) {
    const struct clients *clients = client->clients;
    if (!clients->loop->is_stopping) {
        return php_poll_now() + clients->loop->idle_timeout;
    }
    const uint64_t linger_deadline = php_poll_now() + LINGER_TIMEOUT;
    return client->step == HTTP_READ && linger_deadline < clients->stop_deadline
               ? linger_deadline
               : clients->stop_deadline;
}

/* In HTTP_COUNT the worker has the job. The client then has no events, so nothing can free it. */
static void set_step(struct client *client, enum http_step step) {
    static const uint32_t events[] = {
        [HTTP_READ] = PHP_POLL_READ, [HTTP_WRITE] = PHP_POLL_WRITE, [HTTP_COUNT] = 0};
    php_poll_ctx *ctx = client->clients->loop->ctx;
    if (step == HTTP_CLOSE ||
        (step != client->step && php_poll_set_events(ctx, client->http.fd, events[step], client))) {
        close_client(client);
        return;
    }
    client->step = step;
    if (step == HTTP_COUNT) {
        php_poll_timer_stop(ctx, client->idle_timer);
        client->job.limit = client->http.limit;
        worker_submit(client->clients->worker, &client->job);
    } else {
        php_poll_timer_modify(ctx, client->idle_timer, get_deadline(client), 0, client);
    }
}

static void on_job_done(void *owner) {
    struct client *client = owner;
    set_step(client, http_send_count(&client->http, client->job.prime_count));
}

static void on_client_event(struct source *source, uint32_t revents) {
    struct client *client = (struct client *)source;
    if (revents == PHP_POLL_TIMER) {
        close_client(client);
    } else {
        set_step(client, (client->step == HTTP_READ ? http_read : http_write)(&client->http));
    }
}

static void add_client(struct clients *clients, int fd) {
    php_poll_ctx *ctx = clients->loop->ctx;
    struct client *client = malloc(sizeof *client);
    if (!client) {
        close(fd);
        return;
    }
    clients->count++;
    client->source.on_event = on_client_event;
    client->clients = clients;
    client->step = HTTP_READ;
    client->job = (struct job){.on_done = on_job_done, .owner = client};
    http_init(&client->http, fd);
    client->idle_timer = php_poll_timer_add(ctx, get_deadline(client), 0, client);
    if (!client->idle_timer || php_poll_set_events(ctx, fd, PHP_POLL_READ, client) != 0) {
        close_client(client);
    }
}

/* After EMFILE or ENOMEM the listener stays readable. To avoid a busy loop, it is not watched until
 * accept_timer fires, and new connections wait in the kernel's backlog. */
static void on_listener_event(struct source *source, uint32_t revents) {
    struct clients *clients = (struct clients *)source;
    php_poll_ctx *ctx = clients->loop->ctx;
    for (int fd; (fd = http_accept(clients->listener)) >= 0 || errno == ECONNABORTED;) {
        if (fd >= 0) {
            add_client(clients, fd);
        }
    }
    if (errno != EAGAIN || (revents == PHP_POLL_TIMER &&
                            php_poll_set_events(ctx, clients->listener, PHP_POLL_READ, clients))) {
        php_poll_set_events(ctx, clients->listener, 0, NULL);
        php_poll_timer_modify(ctx, clients->accept_timer, php_poll_now() + ACCEPT_RETRY_DELAY, 0,
                              clients);
    }
}

bool clients_start(struct clients *clients, struct loop *loop, struct worker *worker,
                   int listener) {
    *clients = (struct clients){
        .source = {on_listener_event}, .loop = loop, .worker = worker, .listener = listener};
    clients->accept_timer = php_poll_timer_add(loop->ctx, 0, 0, clients);
    return clients->accept_timer != NULL;
}

/* Each client has exactly one timer. */
static void stop_client(const php_poll_watcher_info *info, void *arg) {
    (void)arg;
    const struct source *source = info->data;
    if (info->timer && source->on_event == on_client_event) {
        struct client *client = info->data;
        client->http.is_closing = true;
        if (client->step != HTTP_COUNT) {
            set_step(client, http_write(&client->http));
        }
    }
}

void clients_stop(struct clients *clients) {
    php_poll_ctx *ctx = clients->loop->ctx;
    clients->stop_deadline = php_poll_now() + clients->loop->idle_timeout;
    php_poll_timer_stop(ctx, clients->accept_timer);
    php_poll_set_events(ctx, clients->listener, 0, NULL);
    close(clients->listener);
    php_poll_visit(ctx, stop_client, NULL);
}
