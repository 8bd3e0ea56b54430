/* Downloads URLs concurrently to stdout, with libcurl's multi-socket API: curl-client URL... */
#include <curl/curl.h>
#include <php_poll.h>
#include <stdlib.h>

static php_poll_ctx *ctx;
static php_poll_timer *timer;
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

static int set_socket_events(CURL *, curl_socket_t fd, int action, void *, void *) {
    const uint32_t events =
        (action & CURL_POLL_IN ? PHP_POLL_READ : 0) | (action & CURL_POLL_OUT ? PHP_POLL_WRITE : 0);
    return php_poll_set_events(ctx, fd, events, NULL);
}

static int set_timeout(CURLM *, long timeout_ms, void *) {
    const uint64_t deadline = php_poll_now() + (uint64_t)timeout_ms * 1000000;
    return timeout_ms < 0 ? php_poll_timer_stop(ctx, timer)
                          : php_poll_timer_modify(ctx, timer, deadline, 0, NULL);
}

int main(int argc, char **argv) {
    ctx = php_poll_ctx_create(PHP_POLL_BACKEND_AUTO, 0);
    timer = php_poll_timer_add(ctx, 0, 0, NULL);
    multi = curl_multi_init();
    if (!timer || !multi) {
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
    for (php_poll_event event; transfer_count > 0;) {
        if (php_poll_next_event(ctx, &event, NULL) == 1) {
            /* A timer has fd -1, which is CURL_SOCKET_TIMEOUT. With no flags, libcurl checks fd. */
            perform_action(event.fd, (event.revents & PHP_POLL_READ ? CURL_CSELECT_IN : 0) |
                                         (event.revents & PHP_POLL_WRITE ? CURL_CSELECT_OUT : 0));
        } else if (php_poll_get_error(ctx) != PHP_POLL_ERR_INTERRUPTED) {
            return EXIT_FAILURE;
        }
    }
    curl_multi_cleanup(multi);
    php_poll_destroy(ctx);
    return exit_status;
}
