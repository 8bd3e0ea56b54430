"""compare_system_calls.py STOCK-DIRECTORY OUR-DIRECTORY: counts the calls of two redis-servers.

System calls stand for CPU time, which varies too much on a busy machine.
"""

import os
import resource
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

TIMEOUT = 120
REQUEST_COUNT = 10_000
BATCH_SIZE = 50
IDLE_CLIENT_COUNT = 5_000
DISCONNECT_COUNT = 500
NULL_REPLY = b"$-1\r\n"
TOLERANCE = 1.01  # For Redis's periodic work, and the occasional non-blocking poll of an idle loop.


def connect(port):
    return socket.create_connection(("127.0.0.1", port), TIMEOUT)


def run_command(client, command):
    client.sendall(command + b"\r\n")
    return client.recv(65536)


@contextmanager
def start_server(directory, expected_backend):
    with socket.create_server(("127.0.0.1", 0)) as free_socket:
        port = free_socket.getsockname()[1]
    with tempfile.TemporaryDirectory() as data_directory, subprocess.Popen(
        [f"{directory}/redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "",
         "--dir", data_directory, "--hz", "1", "--dynamic-hz", "no"], stdout=subprocess.PIPE,
    ) as server:
        try:
            assert any(b"Ready to accept connections" in line for line in server.stdout)
            with connect(port) as client:
                assert b"multiplexing_api:" + expected_backend in run_command(client, b"INFO server")
            yield server.pid, port
        finally:
            server.terminate()


def count_system_calls(thread_id, workload):
    """perf counts while cat runs, and cat's echo shows that counting has begun."""
    command = ["perf", "stat", "-x,", "-e", "raw_syscalls:sys_enter", "-t", str(thread_id), "cat"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as perf:
        print(file=perf.stdin, flush=True)
        perf.stdout.readline()
        workload()
        return int(perf.communicate()[1].split(",")[0])


def wait_for_state(pid, expected_state):
    deadline = time.monotonic() + TIMEOUT
    while Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != expected_state:
        assert time.monotonic() < deadline
        time.sleep(0.0001)


def measure_idle_requests(pid, port):
    """Each request finds the server asleep."""
    def send_requests():
        for _ in range(REQUEST_COUNT):
            wait_for_state(pid, "S")
            assert run_command(client, b"GET key") == NULL_REPLY

    with connect(port) as client:
        return count_system_calls(pid, send_requests) / REQUEST_COUNT


def measure_batched_requests(pid, port):
    """The server is stopped while a batch arrives, so that the number of waits is fixed."""
    def send_batches():
        for _ in range(REQUEST_COUNT // BATCH_SIZE):
            wait_for_state(pid, "S")
            os.kill(pid, signal.SIGSTOP)
            try:
                wait_for_state(pid, "T")
                for client in clients:
                    client.sendall(b"GET key\r\n")
            finally:
                os.kill(pid, signal.SIGCONT)
            assert all(client.recv(64) == NULL_REPLY for client in clients)

    with ExitStack() as cleanup:
        clients = [cleanup.enter_context(connect(port)) for _ in range(BATCH_SIZE)]
        return count_system_calls(pid, send_batches) / REQUEST_COUNT


def measure_disconnects(pid, port):
    """The saving child shares each socket, so a stale registration would make the loop rebuild."""
    with ExitStack() as cleanup:
        control, *clients = [cleanup.enter_context(connect(port)) for _ in range(IDLE_CLIENT_COUNT)]
        for client in clients:
            assert run_command(client, b"PING") == b"+PONG\r\n"
        for command in b"SET key value", b"CONFIG SET rdb-key-save-delay 1000000000", b"BGSAVE":
            assert run_command(control, command).startswith(b"+")

        def disconnect_clients():
            for client in clients[:DISCONNECT_COUNT]:
                client.close()
                wait_for_state(pid, "S")
                assert run_command(control, b"PING") == b"+PONG\r\n"

        call_count = count_system_calls(pid, disconnect_clients)
        assert b"rdb_bgsave_in_progress:1" in run_command(control, b"INFO persistence")
        return call_count / DISCONNECT_COUNT


def measure_server(directory, expected_backend):
    with start_server(directory, expected_backend) as (pid, port):
        return {
            "request, one at a time": measure_idle_requests(pid, port),
            f"request, {BATCH_SIZE} at a time": measure_batched_requests(pid, port),
            "disconnect during BGSAVE": measure_disconnects(pid, port),
        }


max_fd_count = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
resource.setrlimit(resource.RLIMIT_NOFILE, (max_fd_count, max_fd_count))
stock, ours = measure_server(sys.argv[1], b"epoll"), measure_server(sys.argv[2], b"php_poll")
for name in stock:
    print(f"System calls per {name}: {ours[name]:.3f}, and {stock[name]:.3f} on epoll")
sys.exit(any(ours[name] > stock[name] * TOLERANCE for name in stock))
