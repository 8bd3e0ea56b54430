/* libpq's asynchronous API against two PostgreSQL servers, one of them read-only. To try its next
 * host, libpq closes its socket and opens another, usually with the same fd, and tells nobody. */
#include "client_test.h"

#include <libpq-fe.h>
#include <sys/stat.h>

static int watched_fd = -1;
static ino_t watched_inode;
static int reopen_count; /* how often watched_fd referred to a new socket */

static void stop_watching(void) {
    assert_true(watched_fd < 0 || php_poll_set_events(ctx, watched_fd, 0, NULL) == 0);
    watched_fd = -1;
}

static void wait_for_socket(PGconn *connection, uint32_t events) {
    const int fd = PQsocket(connection);
    struct stat file;
    assert_int_equal(fstat(fd, &file), 0);
    if (fd != watched_fd) {
        stop_watching();
    }
    reopen_count += fd == watched_fd && file.st_ino != watched_inode;
    watched_fd = fd;
    watched_inode = file.st_ino;
    assert_int_equal(php_poll_set_events(ctx, fd, events, connection), 0);
    assert_ptr_equal(get_next_event().data, connection);
}

static void finish_connecting(PGconn *connection, PostgresPollingStatusType (*advance)(PGconn *)) {
    reopen_count = 0;
    for (PostgresPollingStatusType status = PGRES_POLLING_WRITING; status != PGRES_POLLING_OK;
         status = advance(connection)) {
        if (status == PGRES_POLLING_FAILED) {
            fail_msg("%s", PQerrorMessage(connection));
        }
        wait_for_socket(connection,
                        status == PGRES_POLLING_READING ? PHP_POLL_READ : PHP_POLL_WRITE);
    }
}

/* The second host is always the writable server. */
static PGconn *open_connection(const char *first_port_setting, const char *session_attributes) {
    char options[256];
    snprintf(options, sizeof options,
             "host=127.0.0.1,127.0.0.1 port=%s,%s target_session_attrs=%s user=test "
             "dbname=postgres sslmode=disable gssencmode=disable",
             get_setting(first_port_setting), get_setting("WRITABLE_PORT"), session_attributes);
    PGconn *connection = PQconnectStart(options);
    finish_connecting(connection, PQconnectPoll);
    return connection;
}

static void close_connection(PGconn *connection) {
    stop_watching();
    PQfinish(connection);
}

static PGresult *get_result(PGconn *connection) {
    while (PQisBusy(connection)) {
        wait_for_socket(connection, PHP_POLL_READ);
        assert_int_equal(PQconsumeInput(connection), 1);
    }
    return PQgetResult(connection);
}

static void expect_server(PGconn *connection, const char *port_setting) {
    assert_int_equal(
        PQsendQuery(connection, "SELECT inet_server_port() FROM generate_series(1, 20000)"), 1);
    PGresult *result = get_result(connection);
    assert_int_equal(PQntuples(result), 20000);
    assert_string_equal(PQgetvalue(result, 19999, 0), get_setting(port_setting));
    PQclear(result);
    assert_null(get_result(connection));
}

static void expect_failover(PGconn *connection) {
    assert_true(reopen_count > 0);
    expect_server(connection, "WRITABLE_PORT");
    close_connection(connection);
}

static void test_skips_a_host_that_refuses(void **) {
    expect_failover(open_connection("REFUSING_PORT", "any"));
}

static void test_skips_a_read_only_host(void **) {
    expect_failover(open_connection("READ_ONLY_PORT", "read-write"));
}

/* Must be the last test, because it stops the read-only server. */
static void test_reconnects_when_its_host_stops(void **) {
    PGconn *connection = open_connection("READ_ONLY_PORT", "any");
    expect_server(connection, "READ_ONLY_PORT");
    const long server_pid = strtol(get_setting("READ_ONLY_PID"), NULL, 10);
    assert_true(server_pid > 1);
    assert_int_equal(kill((pid_t)server_pid, SIGINT), 0);
    while (PQstatus(connection) == CONNECTION_OK) {
        wait_for_socket(connection, PHP_POLL_READ);
        PQconsumeInput(connection);
    }
    assert_int_equal(PQresetStart(connection), 1);
    finish_connecting(connection, PQresetPoll);
    expect_failover(connection);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLIENT_TEST(test_skips_a_host_that_refuses),
        CLIENT_TEST(test_skips_a_read_only_host),
        CLIENT_TEST(test_reconnects_when_its_host_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
