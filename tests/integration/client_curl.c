/* libcurl's multi-socket API. The state of a socket is freed on CURL_POLL_REMOVE, so an event for a
 * removed watcher is a use after free. */
#include "client_test.h"

#include <curl/curl.h>
#include <string.h>

enum { TRANSFER_COUNT = 1000, CONCURRENCY = 50, CANCEL_INTERVAL = 7, MAX_URL_SIZE = 128 };

struct scenario {
    const char *url_setting;
    const char *path;
    CURLcode expected_result;
    const char *expected_body;
};

static const struct scenario scenarios[] = {
    {"HTTP_URL", "", CURLE_OK, "Hello, world\n"},
    {"HTTP_URL", "primes/100", CURLE_OK, "25\n"},
    {"HTTP_URL", "missing", CURLE_HTTP_RETURNED_ERROR, ""},
    {"HTTP_URL", "primes/1000", CURLE_OK, "168\n"},
    {"REFUSING_URL", "", CURLE_COULDNT_CONNECT, ""},
    {"HTTP_URL", "primes/10", CURLE_OK, "4\n"},
    {"TRUNCATING_URL", "", CURLE_PARTIAL_FILE, "part"},
    {"UNRESPONSIVE_URL", "", CURLE_OPERATION_TIMEDOUT, ""},
};
enum { SCENARIO_COUNT = sizeof scenarios / sizeof scenarios[0] };

struct transfer {
    CURL *easy; /* NULL unless the transfer is active */
    const struct scenario *scenario;
    char body[16];
};

struct socket_state {
    curl_socket_t fd;
};

static CURLM *multi;
static php_poll_timer *timer;
static struct transfer transfers[TRANSFER_COUNT];
static int started_count, completed_count, cancelled_count;
static int completed_counts[SCENARIO_COUNT];

static int set_socket_events(CURL *, curl_socket_t fd, int action, void *, void *socket_data) {
    struct socket_state *state = socket_data;
    if (action == CURL_POLL_REMOVE) {
        free(state);
        return php_poll_set_events(ctx, fd, 0, NULL);
    }
    if (!state) {
        state = malloc(sizeof *state);
        state->fd = fd;
        curl_multi_assign(multi, fd, state);
    }
    const uint32_t events =
        (action & CURL_POLL_IN ? PHP_POLL_READ : 0) | (action & CURL_POLL_OUT ? PHP_POLL_WRITE : 0);
    return php_poll_set_events(ctx, fd, events, state);
}

static int set_timeout(CURLM *, long timeout_ms, void *) {
    const uint64_t deadline = php_poll_now() + (uint64_t)timeout_ms * MILLISECONDS;
    return timeout_ms < 0 ? php_poll_timer_stop(ctx, timer)
                          : php_poll_timer_modify(ctx, timer, deadline, 0, NULL);
}

static size_t append_body(char *bytes, size_t, size_t size, void *argument) {
    struct transfer *transfer = argument;
    assert_true(strlen(transfer->body) + size < sizeof transfer->body);
    strncat(transfer->body, bytes, size);
    return size;
}

static void start_transfer(void) {
    const struct scenario *scenario = &scenarios[started_count % SCENARIO_COUNT];
    struct transfer *transfer = &transfers[started_count++];
    *transfer = (struct transfer){.easy = curl_easy_init(), .scenario = scenario};
    char url[MAX_URL_SIZE];
    snprintf(url, sizeof url, "%s%s", get_setting(scenario->url_setting), scenario->path);
    curl_easy_setopt(transfer->easy, CURLOPT_URL, url);
    curl_easy_setopt(transfer->easy, CURLOPT_PROXY, "");
    curl_easy_setopt(transfer->easy, CURLOPT_FAILONERROR, 1L);
    curl_easy_setopt(transfer->easy, CURLOPT_PRIVATE, transfer);
    curl_easy_setopt(transfer->easy, CURLOPT_WRITEFUNCTION, append_body);
    curl_easy_setopt(transfer->easy, CURLOPT_WRITEDATA, transfer);
    if (scenario->expected_result == CURLE_OPERATION_TIMEDOUT) {
        curl_easy_setopt(transfer->easy, CURLOPT_TIMEOUT_MS, 20L);
    }
    assert_int_equal(curl_multi_add_handle(multi, transfer->easy), CURLM_OK);
}

static void remove_transfer(struct transfer *transfer) {
    assert_int_equal(curl_multi_remove_handle(multi, transfer->easy), CURLM_OK);
    curl_easy_cleanup(transfer->easy);
    transfer->easy = NULL;
}

/* The oldest transfer is the most likely to have an unread event. */
static void cancel_oldest_transfer(void) {
    for (int index = 0; index < started_count; index++) {
        if (transfers[index].easy &&
            transfers[index].scenario->expected_result != CURLE_OPERATION_TIMEDOUT) {
            remove_transfer(&transfers[index]);
            cancelled_count++;
            return;
        }
    }
}

static void check_completed_transfers(void) {
    int queued_count = 0;
    for (CURLMsg *message; (message = curl_multi_info_read(multi, &queued_count)) != NULL;) {
        char *private_data = NULL;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &private_data);
        struct transfer *transfer = (struct transfer *)private_data;
        assert_int_equal(message->data.result, transfer->scenario->expected_result);
        assert_string_equal(transfer->body, transfer->scenario->expected_body);
        completed_counts[transfer->scenario - scenarios]++;
        remove_transfer(transfer);
        if (++completed_count % CANCEL_INTERVAL == 0) {
            cancel_oldest_transfer();
        }
    }
}

static void test_transfers_complete_fail_and_are_cancelled(void **) {
    multi = curl_multi_init();
    timer = php_poll_timer_add(ctx, 0, 0, NULL);
    curl_multi_setopt(multi, CURLMOPT_SOCKETFUNCTION, set_socket_events);
    curl_multi_setopt(multi, CURLMOPT_TIMERFUNCTION, set_timeout);
    while (completed_count + cancelled_count < TRANSFER_COUNT) {
        while (started_count < TRANSFER_COUNT &&
               started_count - completed_count - cancelled_count < CONCURRENCY) {
            start_transfer();
        }
        const php_poll_event event = get_next_event();
        const struct socket_state *state = event.data;
        const curl_socket_t fd = state ? state->fd : CURL_SOCKET_TIMEOUT;
        assert_int_equal(fd, event.fd);
        const int flags = (event.revents & PHP_POLL_READ ? CURL_CSELECT_IN : 0) |
                          (event.revents & PHP_POLL_WRITE ? CURL_CSELECT_OUT : 0);
        int running_count = 0;
        assert_int_equal(curl_multi_socket_action(multi, fd, flags, &running_count), CURLM_OK);
        check_completed_transfers();
    }
    curl_multi_cleanup(multi);
    php_poll_timer_remove(ctx, timer);

    print_message("%d completed, %d cancelled\n", completed_count, cancelled_count);
    assert_true(cancelled_count > 0);
    for (int index = 0; index < SCENARIO_COUNT; index++) {
        assert_true(completed_counts[index] > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {CLIENT_TEST(test_transfers_complete_fail_and_are_cancelled)};
    curl_global_init(CURL_GLOBAL_DEFAULT);
    const int failure_count = cmocka_run_group_tests(tests, NULL, NULL);
    curl_global_cleanup();
    return failure_count;
}
