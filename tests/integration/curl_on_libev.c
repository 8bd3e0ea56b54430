/* examples/curl.c on libev, for comparing the two programs' output and length. */
#include <curl/curl.h>
#include <ev.h>
#include <stdlib.h>

static struct ev_loop *loop;
static ev_timer timer;
static CURLM *multi;
static int transfer_count;
static int exit_status;

static void perform_action(curl_socket_t fd, int flags) {
    int count = 0;
    curl_multi_socket_action(multi, fd, flags, &count);
    for (CURLMsg *message; (message = curl_multi_info_read(multi, &count)) != NULL;) {
        CURL *transfer = message->easy_handle;
        if (message->data.result != CURLE_OK) {
            fprintf(stderr, "%s\n", curl_easy_strerror(message->data.result));
            exit_status = EXIT_FAILURE;
        }
        curl_multi_remove_handle(multi, transfer);
        curl_easy_cleanup(transfer);
        transfer_count--;
    }
}

static void on_io(struct ev_loop *, ev_io *watcher, int revents) {
    perform_action(watcher->fd, (revents & EV_READ ? CURL_CSELECT_IN : 0) |
                                    (revents & EV_WRITE ? CURL_CSELECT_OUT : 0));
}

static void on_timer(struct ev_loop *, ev_timer *, int) {
    perform_action(CURL_SOCKET_TIMEOUT, 0);
}

static int set_socket_events(CURL *, curl_socket_t fd, int action, void *, void *socket_data) {
    ev_io *watcher = socket_data ? socket_data : calloc(1, sizeof *watcher);
    if (!watcher) {
        return -1;
    }
    ev_io_stop(loop, watcher);
    if (action == CURL_POLL_REMOVE) {
        free(watcher);
        return 0;
    }
    ev_io_init(watcher, on_io, fd,
               (action & CURL_POLL_IN ? EV_READ : 0) | (action & CURL_POLL_OUT ? EV_WRITE : 0));
    ev_io_start(loop, watcher);
    return curl_multi_assign(multi, fd, watcher);
}

static int set_timeout(CURLM *, long timeout_ms, void *) {
    ev_timer_stop(loop, &timer);
    if (timeout_ms >= 0) {
        ev_timer_init(&timer, on_timer, (double)timeout_ms / 1000, 0);
        ev_timer_start(loop, &timer);
    }
    return 0;
}

int main(int argc, char **argv) {
    loop = ev_loop_new(EVFLAG_AUTO);
    multi = curl_multi_init();
    if (!loop || !multi) {
        return EXIT_FAILURE;
    }
    curl_multi_setopt(multi, CURLMOPT_SOCKETFUNCTION, set_socket_events);
    curl_multi_setopt(multi, CURLMOPT_TIMERFUNCTION, set_timeout);
    for (; transfer_count < argc - 1; transfer_count++) {
        CURL *transfer = curl_easy_init();
        curl_easy_setopt(transfer, CURLOPT_URL, argv[transfer_count + 1]);
        if (curl_multi_add_handle(multi, transfer) != CURLM_OK) {
            return EXIT_FAILURE;
        }
    }
    ev_run(loop, 0);
    curl_multi_cleanup(multi);
    ev_loop_destroy(loop);
    return exit_status;
}
