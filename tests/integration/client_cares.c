/* c-ares against the DNS stub in clients.py, whose reply depends on the first label of a name. */
#include "client_test.h"

#define CARES_NO_DEPRECATED
#include <ares.h>
#include <netdb.h>

enum { QUERY_COUNT = 120 };

struct query {
    int index;
    int expected_status;
};

static ares_channel channel;
static struct query queries[QUERY_COUNT];
static int pending_count, timeout_count;

static void set_socket_events(void *, ares_socket_t fd, int is_reading, int is_writing) {
    const uint32_t events = (is_reading ? PHP_POLL_READ : 0) | (is_writing ? PHP_POLL_WRITE : 0);
    assert_int_equal(php_poll_set_events(ctx, fd, events, NULL), 0);
}

/* Reads no system configuration, and has the stub as its only server. */
static void open_channel(int try_count) {
    struct ares_options options = {.flags = ARES_FLAG_NOSEARCH | ARES_FLAG_NOALIASES,
                                   .timeout = 100,
                                   .tries = try_count,
                                   .lookups = "b",
                                   .sock_state_cb = set_socket_events,
                                   .resolvconf_path = "/dev/null"};
    const int mask = ARES_OPT_FLAGS | ARES_OPT_TIMEOUTMS | ARES_OPT_TRIES | ARES_OPT_LOOKUPS |
                     ARES_OPT_SOCK_STATE_CB | ARES_OPT_RESOLVCONF;
    assert_int_equal(ares_init_options(&channel, &options, mask), ARES_SUCCESS);
    assert_int_equal(ares_set_servers_ports_csv(channel, get_setting("DNS_SERVER")), ARES_SUCCESS);
    timeout_count = 0;
}

static void check_result(void *argument, int status, int query_timeouts, struct hostent *host) {
    const struct query *query = argument;
    assert_int_equal(status, query->expected_status);
    if (status == ARES_SUCCESS) {
        const uint8_t expected_address[] = {127, 0, 0, (uint8_t)query->index};
        assert_memory_equal(host->h_addr_list[0], expected_address, sizeof expected_address);
    }
    timeout_count += query_timeouts;
    pending_count--;
}

static void start_query(int index, const char *label, int expected_status) {
    char name[64];
    snprintf(name, sizeof name, "%s.%d.test", label, index);
    queries[index] = (struct query){index, expected_status};
    pending_count++;
    ares_gethostbyname(channel, name, AF_INET, check_result, &queries[index]);
}

static void process_events_until(int remaining_count) {
    php_poll_timer *timer = php_poll_timer_add(ctx, 0, 0, NULL);
    while (pending_count > remaining_count) {
        struct timeval timeout;
        assert_non_null(ares_timeout(channel, NULL, &timeout));
        const uint64_t delay = ((uint64_t)timeout.tv_sec * 1000000 + timeout.tv_usec) * 1000;
        php_poll_timer_modify(ctx, timer, php_poll_now() + delay, 0, NULL);
        const php_poll_event event = get_next_event();
        const uint32_t read_events = PHP_POLL_READ | PHP_POLL_ERROR | PHP_POLL_HUP;
        ares_process_fd(channel, event.revents & read_events ? event.fd : ARES_SOCKET_BAD,
                        event.revents & PHP_POLL_WRITE ? event.fd : ARES_SOCKET_BAD);
    }
    php_poll_timer_remove(ctx, timer);
}

static void test_resolves_over_udp_and_tcp_with_retries(void **) {
    open_channel(10);
    for (int index = 0; index < QUERY_COUNT; index += 4) {
        start_query(index, "udp", ARES_SUCCESS);
        start_query(index + 1, "tcp", ARES_SUCCESS);
        start_query(index + 2, "retry", ARES_SUCCESS);
        start_query(index + 3, "missing", ARES_ENOTFOUND);
    }
    process_events_until(0);
    assert_true(timeout_count >= QUERY_COUNT / 4);
    ares_destroy(channel);
}

static void test_times_out(void **) {
    open_channel(2);
    start_query(0, "drop", ARES_ETIMEOUT);
    process_events_until(0);
    ares_destroy(channel);
}

static void test_cancels_a_query_in_progress(void **) {
    open_channel(10);
    start_query(0, "drop", ARES_ECANCELLED);
    start_query(1, "tcp", ARES_SUCCESS);
    process_events_until(1);
    ares_cancel(channel);
    assert_int_equal(pending_count, 0);
    ares_destroy(channel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLIENT_TEST(test_resolves_over_udp_and_tcp_with_retries),
        CLIENT_TEST(test_times_out),
        CLIENT_TEST(test_cancels_a_query_in_progress),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
