"""Usage: check.py amp|react|workerman PHP-COMMAND...

The framework's HTTP server holds 10,000 connections from wrk without an error and with flat
memory, and stops on SIGTERM. Workerman also replaces its workers on SIGUSR1.
"""

import os
import re
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

BENCH_DIRECTORY = Path(__file__).resolve().parents[4] / "bench"
sys.path.insert(0, str(BENCH_DIRECTORY))
from http_server import HOST, PORT_PLACEHOLDER, start_server, wait_until

CONNECTION_COUNT = 10_000
WORKER_COUNT = 2
WRK_SCRIPT = Path(__file__).with_name("delay_first_request.lua")


def count_fds(server):
    return sum(len(os.listdir(f"/proc/{pid}/fd")) for pid in server.get_worker_pids())


def get_peak_kilobytes(server):
    return sum(int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
               for pid in server.get_worker_pids())


def run_round(server):
    with ThreadPoolExecutor() as executor:
        request_count = executor.submit(server.run_wrk, CONNECTION_COUNT, 6, f"--script={WRK_SCRIPT}")
        wait_until(lambda: count_fds(server) > CONNECTION_COUNT, "all connections are open")
    wait_until(lambda: count_fds(server) < 100, "all connections are closed")
    print(f"{request_count.result()} requests; peak memory {get_peak_kilobytes(server)} kB")
    return get_peak_kilobytes(server)


def check_each_connection(server):
    """wrk does not report a connection that got no response before the end of its run."""
    with ExitStack() as connections:
        for _ in range(CONNECTION_COUNT):
            connections.enter_context(server.open_connection())
        print(f"{CONNECTION_COUNT} connections answered; {count_fds(server)} open file descriptors")


def check_reload(server):
    old_pids = set(server.get_worker_pids())
    os.kill(server.pid, signal.SIGUSR1)
    wait_until(lambda: len(set(server.get_worker_pids()) - old_pids) == WORKER_COUNT,
               "all workers are replaced")
    server.run_wrk(100, 1)


framework, *php = sys.argv[1:]
script = f"{BENCH_DIRECTORY}/php/frameworks/http_{framework}.php"
with start_server([*php, script, f"{HOST}:{PORT_PLACEHOLDER}", str(WORKER_COUNT)]) as server:
    peaks = [run_round(server) for _ in range(4)]
    assert peaks[-1] <= peaks[1] * 1.1, f"peak memory grows: {peaks} kB"
    check_each_connection(server)
    if framework == "workerman":
        check_reload(server)
