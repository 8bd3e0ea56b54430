"""Starts an HTTP server on loopback, and loads it with wrk."""

import os
import re
import resource
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

HOST = "127.0.0.1"
PORT_PLACEHOLDER = "%PORT%"
TIMEOUT_SECONDS = 30


def wait_until(condition: Callable[[], object], description: str, interval: float = 0.01) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"Timeout after {TIMEOUT_SECONDS} s while waiting until {description}")
        time.sleep(interval)


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    def get_url(self) -> str:
        return f"http://{HOST}:{self.port}/"

    def is_serving(self) -> bool:
        """A connection proves nothing: Workerman first tests its port with a temporary listener."""
        try:
            self.open_connection().close()
        except ConnectionError:
            return False
        return True

    def get_worker_pids(self) -> list[int]:
        """Returns the server's children, or its own pid if it has none."""
        children = Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text()
        return [int(pid) for pid in children.split()] or [self.pid]

    def get_cpu_nanoseconds(self) -> int:
        return sum(int(Path(f"/proc/{pid}/schedstat").read_text().split()[0])
                   for pid in self.get_worker_pids())

    def get_fd_count(self) -> int:
        return sum(len(os.listdir(f"/proc/{pid}/fd")) for pid in self.get_worker_pids())

    def is_sleeping(self) -> bool:
        return all("\nState:\tS" in Path(f"/proc/{pid}/status").read_text()
                   for pid in self.get_worker_pids())

    def open_connection(self) -> socket.socket:
        """Returns a connection on which the server has answered one request."""
        client = socket.create_connection((HOST, self.port), TIMEOUT_SECONDS)
        client.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        if not client.recv(4096).startswith(b"HTTP/1.1 200"):
            sys.exit("The server's status code is not 200")
        return client

    def start_wrk(self, connection_count: int, seconds: int, *options: str) -> subprocess.Popen[str]:
        return subprocess.Popen(
            ["wrk", "-t1", f"-c{connection_count}", f"-d{seconds}", f"--timeout={TIMEOUT_SECONDS}",
             *options, self.get_url()], stdout=subprocess.PIPE, text=True)

    def run_wrk(self, connection_count: int, seconds: int, *options: str) -> int:
        return read_request_count(self.start_wrk(connection_count, seconds, *options))


def read_request_count(wrk: subprocess.Popen[str]) -> int:
    """Waits until `wrk` has ended. Fails on any socket or HTTP error."""
    report = wrk.communicate()[0]
    request_count = re.search(r"([1-9]\d*) requests in", report)
    if wrk.returncode != 0 or not request_count or re.search("Socket errors|Non-2xx", report):
        sys.exit(f"wrk reported errors:\n{report}")
    return int(request_count[1])


@contextmanager
def start_server(command: list[str]) -> Iterator[Server]:
    """Runs `command`, with a free port in place of PORT_PLACEHOLDER.

    Fails unless SIGTERM then ends it with status 0.
    """
    fd_limit = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (fd_limit, fd_limit))
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    arguments = [argument.replace(PORT_PLACEHOLDER, str(port)) for argument in command]
    with (tempfile.TemporaryDirectory() as directory,
          subprocess.Popen(arguments, cwd=directory, stdout=subprocess.DEVNULL) as process):
        try:
            server = Server(process.pid, port)
            wait_until(server.is_serving, "the server answers a request")
            yield server
        finally:
            process.terminate()
            try:
                process.wait(TIMEOUT_SECONDS)
            finally:
                process.kill()
    if process.returncode != 0:
        sys.exit(f"The server ended with status {process.returncode}")
