"""Usage: http_sample.py BUSY-COUNT IDLE-COUNT COMMAND...

Takes one sample of an HTTP server, and prints its CPU time per request. Fails unless the server
has all connections open at once. COMMAND has %PORT% in place of the port.
"""

import os
import signal
import sys
import time
from contextlib import ExitStack
from subprocess import Popen

from http_server import (
    TIMEOUT_SECONDS,
    Server,
    read_request_count,
    start_server,
    wait_until,
)
from php.slices import end_slice

SLICE_COUNT = 40
SLICE_SECONDS = 0.02


def run_slice(server: Server, wrk: Popen[str]) -> None:
    """During the slices of other samples `wrk` is stopped, and keeps its connections."""
    time.sleep(SLICE_SECONDS)
    wrk.send_signal(signal.SIGSTOP)
    wait_until(server.is_sleeping, "the server has answered all requests", 0.001)
    end_slice()
    wrk.send_signal(signal.SIGCONT)


def run_load(server: Server, connection_count: int) -> int:
    """Returns the number of requests."""
    cpus = os.sched_getaffinity(0)
    for pid in server.get_worker_pids():
        os.sched_setaffinity(pid, {max(cpus)})
    os.sched_setaffinity(0, {min(cpus)})  # wrk inherits it
    with server.start_wrk(connection_count, TIMEOUT_SECONDS) as wrk:
        try:
            while server.get_fd_count() <= connection_count:
                if wrk.poll() is not None:
                    sys.exit(f"The server never had {connection_count} connections")
                run_slice(server, wrk)
            for _ in range(SLICE_COUNT):
                run_slice(server, wrk)
            # Right after SIGCONT, SIGINT can go to wrk's worker thread and not end the main one.
            time.sleep(SLICE_SECONDS)
            wrk.send_signal(signal.SIGINT)
            while wrk.poll() is None:  # for up to 100 ms
                run_slice(server, wrk)
            return read_request_count(wrk)
        finally:
            wrk.kill()


def create_sample_command(busy_count: int, idle_count: int, server_command: list[str]) -> list[str]:
    return [sys.executable, __file__, str(busy_count), str(idle_count), *server_command]


def take_sample(busy_count: int, idle_count: int, command: list[str]) -> None:
    with start_server(command) as server, ExitStack() as idle_connections:
        for _ in range(idle_count):
            idle_connections.enter_context(server.open_connection())
        start_time = server.get_cpu_nanoseconds()
        request_count = run_load(server, busy_count)
        print(f"time {(server.get_cpu_nanoseconds() - start_time) / request_count:.0f}")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    take_sample(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
