"""clients.py TEST ARGUMENT...: starts loopback servers, and runs a client program against them."""

import os
import shutil
import signal
import socket
import socketserver
import struct
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path

BACKENDS = ["epoll", "poll"]
TIMEOUT = 120
LOOPBACK = "127.0.0.1"
# Without proxies and PG* variables, which could redirect a client.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")}
cleanup = ExitStack()


def run_client(program, backend, **settings):
    print(f"Backend: {backend}", flush=True)
    environment = ENVIRONMENT | {name: str(value) for name, value in settings.items()}
    subprocess.run([program], env=environment | {"BACKEND": backend}, check=True, timeout=TIMEOUT)


def start_process(command, stop_signal=signal.SIGTERM, **options):
    process = cleanup.enter_context(subprocess.Popen(command, text=True, **options))
    cleanup.callback(process.send_signal, stop_signal)
    return process


def start_thread(server):
    server.daemon_threads = True
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server.server_address[1]


def bind_refusing_port():
    bound_socket = cleanup.enter_context(socket.socket())
    bound_socket.bind((LOOPBACK, 0))
    return bound_socket.getsockname()[1]


def start_http_server(program):
    return start_process([program, "0", "600000"], stdout=subprocess.PIPE).stdout.readline().split()[-1]


class TcpServer(socketserver.ThreadingTCPServer):
    request_queue_size = socket.SOMAXCONN

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # A cancelled transfer resets.
            super().handle_error(request, client_address)


class TruncatingHandler(socketserver.StreamRequestHandler):
    def handle(self):
        while self.rfile.readline().strip():
            pass
        self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\npart")


def test_curl(program, http_server):
    unresponsive = cleanup.enter_context(socket.create_server((LOOPBACK, 0), backlog=1000))
    ports = {
        "REFUSING_URL": bind_refusing_port(),
        "TRUNCATING_URL": start_thread(TcpServer((LOOPBACK, 0), TruncatingHandler)),
        "UNRESPONSIVE_URL": unresponsive.getsockname()[1],
    }
    urls = {name: f"http://{LOOPBACK}:{port}/" for name, port in ports.items()}
    for backend in BACKENDS:
        run_client(program, backend, HTTP_URL=start_http_server(http_server), **urls)


def test_curl_example(program, libev_program, http_server):
    url = start_http_server(http_server)
    urls = [url, f"http://{LOOPBACK}:{bind_refusing_port()}/", url + "primes/100"] * 20
    for client in program, libev_program:
        result = subprocess.run([client, *urls], env=ENVIRONMENT, capture_output=True, text=True,
                                timeout=TIMEOUT, check=False)
        assert sorted(result.stdout.splitlines()) == ["25"] * 20 + ["Hello, world"] * 20, result
        assert result.returncode == 1 and result.stderr.count("connect to server\n") == 20, result
    directory = Path(__file__).parent
    line_count, libev_line_count = (len((directory / name).read_text().splitlines())
                                    for name in ("../../examples/curl.c", "curl_on_libev.c"))
    print(f"{line_count} lines; {libev_line_count} on libev")
    assert line_count <= libev_line_count


def build_dns_reply(query, is_tcp, seen_questions):
    """For the name LABEL.N.test, returns the address 127.0.0.N, a failure, or None for no reply."""
    question = query[12:query.index(b"\0", 12) + 5]
    label = question[1:1 + question[0]].lower()
    remainder = question[1 + question[0]:]
    is_first_try = question not in seen_questions
    seen_questions.add(question)
    if label == b"drop" or (label == b"retry" and is_first_try):
        return None
    flags, record = 0x8180, b""
    if label == b"missing":
        flags |= 3  # NXDOMAIN
    elif label == b"tcp" and not is_tcp:
        flags |= 0x200  # truncated
    else:
        record = struct.pack("!HHHIH4B", 0xC00C, 1, 1, 0, 4, 127, 0, 0, int(remainder[1:1 + remainder[0]]))
    return query[:2] + struct.pack("!5H", flags, 1, bool(record), 0, 0) + question + record


def start_dns_server():
    seen_questions = set()

    class TcpHandler(socketserver.StreamRequestHandler):
        def handle(self):
            while prefix := self.rfile.read(2):
                query = self.rfile.read(int.from_bytes(prefix))
                if reply := build_dns_reply(query, True, seen_questions):
                    self.wfile.write(len(reply).to_bytes(2) + reply)

    class UdpHandler(socketserver.BaseRequestHandler):
        def handle(self):
            if reply := build_dns_reply(self.request[0], False, seen_questions):
                self.request[1].sendto(reply, self.client_address)

    port = start_thread(TcpServer((LOOPBACK, 0), TcpHandler))
    return start_thread(socketserver.UDPServer((LOOPBACK, port), UdpHandler))


def test_cares(program):
    for backend in BACKENDS:
        run_client(program, backend, DNS_SERVER=f"{LOOPBACK}:{start_dns_server()}")


def run_initdb(initdb, directory, user):
    subprocess.run([initdb, "--no-sync", "--auth=trust", "--username=test", "--no-locale", directory],
                   user=user, cwd="/", stdout=subprocess.DEVNULL, check=True)


def start_postgres(postgres, directory, user, *options):
    with socket.create_server((LOOPBACK, 0)) as free_socket:
        port = free_socket.getsockname()[1]
    command = [postgres, "-D", directory, "-h", LOOPBACK, "-p", str(port), "-k", "", "-F", *options]
    server = start_process(command, signal.SIGINT, user=user, cwd="/", stderr=subprocess.PIPE)
    log = ""
    while "ready to accept connections" not in log:
        line = server.stderr.readline()
        assert line, log
        log += line
    return server, port


def test_libpq(program, initdb):
    user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL does not run as root.
    directory = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
    if user:
        shutil.chown(directory, user)
    run_initdb(initdb, directory / "writable", user)
    subprocess.run(["cp", "-a", directory / "writable", directory / "read-only"], check=True)
    postgres = Path(initdb).with_name("postgres")
    _, writable_port = start_postgres(postgres, directory / "writable", user)
    for backend in BACKENDS:
        server, port = start_postgres(postgres, directory / "read-only", user,
                                      "--default_transaction_read_only=on")
        run_client(program, backend, WRITABLE_PORT=writable_port, REFUSING_PORT=bind_refusing_port(),
                   READ_ONLY_PORT=port, READ_ONLY_PID=server.pid)
        assert server.wait(TIMEOUT) == 0


with cleanup:
    globals()[f"test_{sys.argv[1]}"](*sys.argv[2:])
