/* The HTTP server in several processes: prefork-server PORT WORKER-COUNT
 *
 * The workers share one listening socket. The master replaces a worker that exits. On SIGTERM or
 * SIGINT it stops the workers and waits for them; a second signal kills it.
 */
#include "protocol.h"
#include "server.h"

#include <php_poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_WORKERS = 1024, IDLE_MS = 30000, RESTART_DELAY_NS = 250000000 };

struct worker_process {
    php_poll_timer *start_timer;
    php_poll_handle *process; /* NULL unless running; the context holds the reference */
    pid_t pid;
};

static php_poll_ctx *ctx;
static php_poll_handle *signals;
static int listener;
static struct worker_process workers[MAX_WORKERS];
static int running_count;

static void signal_workers(void) {
    for (int index = 0; index < MAX_WORKERS && workers[index].start_timer; index++) {
        php_poll_timer_stop(ctx, workers[index].start_timer);
        php_poll_process_handle_kill(workers[index].process, SIGTERM);
    }
}

static void require_success(bool succeeded, const char *action) {
    if (!succeeded) {
        perror(action);
        signal_workers();
        exit(EXIT_FAILURE);
    }
}

static void start_worker(struct worker_process *worker) {
    worker->pid = fork();
    require_success(worker->pid >= 0, "fork");
    if (worker->pid == 0) {
        /* Neither call affects the master. The second delivers a SIGTERM that is pending. */
        php_poll_destroy(ctx);
        php_poll_handle_release(signals);
        exit(run_server(listener, IDLE_MS, (char *[]){NULL}));
    }
    worker->process = php_poll_process_handle_create(worker->pid, 0);
    const bool is_watched =
        worker->process && php_poll_handle_add(ctx, worker->process, PHP_POLL_PROCESS, worker) == 0;
    if (!is_watched) {
        kill(worker->pid, SIGTERM);
    }
    require_success(is_watched, "watch a worker");
    php_poll_handle_release(worker->process);
    running_count++;
    printf("worker %d started\n", (int)worker->pid);
}

static void on_worker_exit(struct worker_process *worker, bool should_restart) {
    printf("worker %d exited\n", (int)worker->pid);
    php_poll_handle_remove(ctx, worker->process);
    worker->process = NULL;
    running_count--;
    if (should_restart) {
        php_poll_timer_modify(ctx, worker->start_timer, php_poll_now() + RESTART_DELAY_NS, 0,
                              worker);
    }
}

int main(int argc, char **argv) {
    const long port = argc == 3 ? parse_number(argv[1], MAX_PORT) : -1;
    const long worker_count = argc == 3 ? parse_number(argv[2], MAX_WORKERS) : -1;
    if (port < 0 || worker_count < 1) {
        fputs("usage: prefork-server PORT WORKER-COUNT\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    require_success((ctx = php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, 0)) &&
                        (signals = php_poll_signal_handle_create((int[]){SIGTERM, SIGINT}, 2)) &&
                        php_poll_handle_add(ctx, signals, PHP_POLL_SIGNAL, NULL) == 0 &&
                        (listener = http_listen((int)port)) >= 0,
                    "cannot start");
    for (int index = 0; index < worker_count; index++) {
        workers[index].start_timer = php_poll_timer_add(ctx, 0, 0, &workers[index]);
        require_success(workers[index].start_timer, "add a timer");
    }

    for (bool is_stopping = false; !is_stopping || running_count > 0;) {
        php_poll_event event;
        if (php_poll_next_event(ctx, &event, NULL) != 1) {
            require_success(php_poll_get_error(ctx) == PHP_POLL_ERR_INTERRUPTED, "wait");
        } else if (event.revents == PHP_POLL_TIMER) {
            start_worker(event.data);
        } else if (event.revents == PHP_POLL_PROCESS) {
            on_worker_exit(event.data, !is_stopping);
        } else {
            is_stopping = true;
            php_poll_signal_handle_close(signals);
            close(listener);
            signal_workers();
        }
    }
    php_poll_destroy(ctx);
    php_poll_handle_release(signals);
}
