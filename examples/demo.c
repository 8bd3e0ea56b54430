/* One loop that handles each kind of event. Each event causes the next, and the last ends the loop:
 * timer, socket, another thread, signal, child. */
#include <php_poll.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MS = 100, TICKS = 3, NS_PER_MS = 1000000 };

struct demo {
    php_poll_ctx *ctx;
    php_poll_timer *tick_timer;
    int tick_count;
    int sockets[2];
    pthread_t thread;
    pid_t child;
    bool is_finished;
};

static void require_success(bool succeeded, const char *action) {
    if (!succeeded) {
        perror(action);
        exit(EXIT_FAILURE);
    }
}

/* The context keeps the handle alive, and returns it as the event's data. */
static php_poll_handle *watch_handle(struct demo *demo, php_poll_handle *handle, uint32_t event) {
    require_success(handle && php_poll_handle_add(demo->ctx, handle, event, handle) == 0,
                    "watch a handle");
    php_poll_handle_release(handle);
    return handle;
}

static void on_tick(struct demo *demo) {
    printf("timer    tick %d of %d\n", ++demo->tick_count, TICKS);
    if (demo->tick_count == TICKS) {
        php_poll_timer_remove(demo->ctx, demo->tick_timer);
        require_success(write(demo->sockets[1], "hello", 5) == 5, "write");
    }
}

static void *notify_loop(void *notify) {
    php_poll_notify(notify);
    return NULL;
}

static void on_readable(struct demo *demo, int fd) {
    char text[16];
    ssize_t size = read(fd, text, sizeof text);
    require_success(size > 0, "read");
    printf("socket   received \"%.*s\"\n", (int)size, text);

    php_poll_handle *notify = watch_handle(demo, php_poll_notify_handle_create(), PHP_POLL_NOTIFY);
    errno = pthread_create(&demo->thread, NULL, notify_loop, notify);
    require_success(errno == 0, "start a thread");
}

static void on_notify(struct demo *demo, php_poll_handle *notify) {
    php_poll_notify_clear(notify);
    pthread_join(demo->thread, NULL);
    printf("notify   woken by another thread\n");

    const int signals[] = {SIGUSR1};
    watch_handle(demo, php_poll_signal_handle_create(signals, 1), PHP_POLL_SIGNAL);
    demo->child = fork();
    require_success(demo->child >= 0, "fork");
    if (demo->child == 0) {
        kill(getppid(), SIGUSR1);
        _exit(7);
    }
}

static void on_signal(struct demo *demo, php_poll_handle *signals) {
    php_poll_signal_info info;
    while (php_poll_signal_handle_take(signals, &info) == SIGUSR1) {
        printf("signal   SIGUSR1 from %s\n",
               info.pid == demo->child ? "our child" : "another process");
        if (info.pid == demo->child) {
            watch_handle(demo, php_poll_process_handle_create(demo->child, 0), PHP_POLL_PROCESS);
        }
    }
}

static void on_child_exit(struct demo *demo, php_poll_handle *process) {
    int status = 0;
    require_success(php_poll_process_handle_status(process, &status), "read the child's status");
    printf("process  the child exited with %d\n", WEXITSTATUS(status));
    demo->is_finished = true;
}

static void dispatch_event(struct demo *demo, const php_poll_event *event) {
    switch (event->revents) {
    case PHP_POLL_TIMER:
        on_tick(demo);
        break;
    case PHP_POLL_NOTIFY:
        on_notify(demo, event->data);
        break;
    case PHP_POLL_SIGNAL:
        on_signal(demo, event->data);
        break;
    case PHP_POLL_PROCESS:
        on_child_exit(demo, event->data);
        break;
    default:
        on_readable(demo, event->fd);
    }
}

int main(void) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    struct demo demo = {.ctx = php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, 0)};
    require_success(demo.ctx, "create a context");
    printf("libphp_poll %s on %s\n", php_poll_version(), php_poll_backend_name(demo.ctx));

    const uint64_t period = (uint64_t)TICK_MS * NS_PER_MS;
    demo.tick_timer = php_poll_timer_add(demo.ctx, php_poll_now() + period, period, NULL);
    require_success(demo.tick_timer, "add a timer");
    require_success(socketpair(AF_UNIX, SOCK_STREAM, 0, demo.sockets) == 0, "create sockets");
    require_success(php_poll_set_events(demo.ctx, demo.sockets[0], PHP_POLL_READ, NULL) == 0,
                    "watch a socket");

    while (!demo.is_finished) {
        php_poll_event event;
        if (php_poll_next_event(demo.ctx, &event, NULL) == 1) {
            dispatch_event(&demo, &event);
        } else {
            require_success(php_poll_get_error(demo.ctx) == PHP_POLL_ERR_INTERRUPTED, "wait");
        }
    }
    php_poll_destroy(demo.ctx);
}
