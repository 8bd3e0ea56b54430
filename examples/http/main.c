/* A keep-alive HTTP server on loopback: http-server PORT IDLE-MS [COMMAND...]
 *
 * It closes clients that are idle for IDLE-MS, and keeps COMMAND running as its child. On SIGTERM
 * or SIGINT it sends its pending responses, terminates the child and exits.
 */
#include "protocol.h"
#include "server.h"

#include <stdio.h>

int main(int argc, char **argv) {
    const long port = argc >= 3 ? parse_number(argv[1], MAX_PORT) : -1;
    const long idle_ms = argc >= 3 ? parse_number(argv[2], MAX_IDLE_MS) : -1;
    if (port < 0 || idle_ms < 1) {
        fputs("usage: http-server PORT IDLE-MS [COMMAND...]\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    return run_server(http_listen((int)port), idle_ms, argv + 3);
}
