"""http_server.py SERVER PREFORK-SERVER: the example HTTP servers, as clients and operators see them."""

import os
import re
import resource
import signal
import socket
import subprocess
import sys
import threading
import time
import unittest

SERVER = sys.argv.pop(1)
PREFORK_SERVER = sys.argv.pop(1)
PATIENCE = 60
HELLO = (200, b"Hello, world\n")


def get(path="/", headers=""):
    return f"GET {path} HTTP/1.1\r\nHost: test\r\n{headers}\r\n".encode()


class Client:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.stream = self.socket.makefile("rb")
        self.send = self.socket.sendall

    def response(self):
        status = int(self.stream.readline().split()[1])
        headers = dict(line.split(b": ") for line in iter(self.stream.readline, b"\r\n"))
        return status, self.stream.read(int(headers[b"Content-Length"]))

    def ask(self, request):
        self.send(request)
        return self.response()

    def is_closed_by_server(self):
        return self.stream.read() == b""

    def close(self):
        self.stream.close()
        self.socket.close()


class ServerTest(unittest.TestCase):
    def start(self, idle_ms=3_600_000, child=()):
        self.server = subprocess.Popen([SERVER, "0", str(idle_ms), *child], stdout=subprocess.PIPE,
                                       text=True)
        self.addCleanup(self.stop)
        self.port = int(self.expect(r"listening on http://127\.0\.0\.1:(\d+)/")[1])

    def stop(self):
        with self.server:
            self.server.terminate()
            try:
                self.assertEqual(self.server.wait(PATIENCE), 0)
            finally:
                self.server.kill()

    def expect(self, pattern):
        for line in self.server.stdout:
            if match := re.match(pattern, line):
                return match
        self.fail(f"the server ended without printing {pattern}")

    def connect(self):
        client = Client(self.port)
        self.addCleanup(client.close)
        return client

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def descriptors(self):
        return len(os.listdir(f"/proc/{self.server.pid}/fd"))

    def is_asleep(self):
        with open(f"/proc/{self.server.pid}/stat") as stat:
            return stat.read().rpartition(")")[2].split()[0] == "S"


class Requests(ServerTest):
    def setUp(self):
        self.start()
        self.client = self.connect()

    def test_keeps_a_connection_alive(self):
        self.assertEqual(self.client.ask(get()), HELLO)
        for path in "/other", "/primes/", "/primes/-1", "/primes/1x", "/primes/99999999999":
            self.assertEqual(self.client.ask(get(path)), (404, b""))
        self.assertEqual(self.client.ask(get(headers="Content-Length: 0\r\n")), HELLO)

    def test_joins_a_request_that_comes_byte_by_byte(self):
        other = self.connect()
        for byte in get():
            self.client.send(bytes([byte]))
            self.assertEqual(other.ask(get()), HELLO)  # So the server has had a turn.
        self.assertEqual(self.client.response(), HELLO)

    def test_answers_a_pipeline_in_order_around_the_worker(self):
        self.client.send((get("/primes/1000") + get() + get("/primes/100")) * 100)
        self.client.socket.shutdown(socket.SHUT_WR)
        self.assertEqual([self.client.response() for _ in range(300)],
                         [(200, b"168\n"), HELLO, (200, b"25\n")] * 100)
        self.assertTrue(self.client.is_closed_by_server())

    def test_goes_on_after_short_writes(self):
        count = 150_000  # The answers are more than the kernel buffers.
        self.client.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        sender = threading.Thread(target=self.client.send, args=[get() * count])
        sender.start()
        self.until(self.waits_to_write)
        self.assertEqual(self.connect().ask(get()), HELLO)
        self.assertEqual({self.client.response() for _ in range(count)}, {HELLO})
        sender.join()

    def waits_to_write(self):
        """Whether the server sleeps although its end of our connection has input."""
        ends = f":{self.port:04X} 0100007F:{self.client.socket.getsockname()[1]:04X}"
        with open("/proc/net/tcp") as table:
            line = next((line for line in table if ends in line), None)
        if line is None:
            return False  # A read of the table can skip a line while other sockets come and go.
        return all(int(queue, 16) for queue in line.split()[4].split(":")) and self.is_asleep()

    def test_closes_after_a_last_or_unusable_request(self):
        for request, status in ((get(headers="connection:Close\r\n") + get(), 200),
                                (b"GET / HTTP/1.0\r\n\r\n", 200),
                                (b"\r\n\r\n", 400),
                                (b"GET HTTP/1.1\r\n\r\n", 400),
                                (b"GET /\0 HTTP/1.1\r\n\r\n", 400),
                                (b"PUT / HTTP/1.1\r\n\r\n", 501),
                                (get(headers="Content-Length: 4\r\n") + b"body", 501),
                                (get(headers="Transfer-Encoding: chunked\r\n"), 501),
                                (get(headers=f"Long: {'x' * 20_000}\r\n"), 431)):
            with self.subTest(request[:40]):
                client = self.connect()
                self.assertEqual(client.ask(request)[0], status)
                self.assertTrue(client.is_closed_by_server())

    def test_frees_a_client_that_leaves_while_the_worker_counts(self):
        self.assertEqual(self.client.ask(get()), HELLO)
        with_client = self.descriptors()
        self.client.send(get("/primes/500000"))
        self.client.close()
        self.until(lambda: self.descriptors() < with_client)
        self.assertEqual(self.connect().ask(get("/primes/10")), (200, b"4\n"))

    def test_sleeps_without_descriptors_and_then_serves_those_who_waited(self):
        self.assertEqual(self.client.ask(get()), HELLO)
        limit = self.descriptors() + 2
        resource.prlimit(self.server.pid, resource.RLIMIT_NOFILE, (limit, limit))
        crowd = [self.connect() for _ in range(8)]
        self.until(lambda: self.descriptors() >= limit and self.is_asleep())
        self.assertEqual(self.client.ask(get()), HELLO)
        for client in crowd:
            self.assertEqual(client.ask(get()), HELLO)
            client.close()

    def test_gives_the_answer_that_it_owes_before_it_stops(self):
        idle = self.connect()
        self.assertEqual(idle.ask(get()), HELLO)
        self.assertEqual(self.client.ask(get() + get("/primes/2000000")), HELLO)
        self.server.terminate()
        self.assertTrue(idle.is_closed_by_server())
        self.assertEqual(self.client.response(), (200, b"148933\n"))
        self.assertEqual(self.server.wait(PATIENCE), 0)

    def test_does_not_reset_a_pipelining_client_when_it_stops(self):
        self.assertEqual(self.client.ask(get()), HELLO)
        # The server pauses at the first request, with most of the pipeline unread.
        self.client.send(get() + get("/primes/2000000") + get() * 1000)
        self.assertEqual(self.client.response(), HELLO)
        self.server.terminate()
        self.expect("stopping")
        self.assertEqual(self.client.response(), (200, b"148933\n"))
        self.expect_complete_responses_and_eof()

    def test_sends_its_buffered_responses_when_it_stops(self):
        self.client.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        sender = threading.Thread(target=self.client.send, args=[get() * 150_000])
        sender.start()
        self.until(self.waits_to_write)
        self.server.terminate()
        self.expect("stopping")
        self.expect_complete_responses_and_eof(sender)

    def expect_complete_responses_and_eof(self, sender=None):
        while self.client.stream.peek():
            self.assertEqual(self.client.response(), HELLO)
        if sender:
            sender.join()
        self.assertEqual(self.server.wait(PATIENCE), 0)
        self.assertEqual(self.client.socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR), 0)


class Prefork(ServerTest):
    def setUp(self):
        self.server = subprocess.Popen([PREFORK_SERVER, "0", "3"], stdout=subprocess.PIPE, text=True)
        self.addCleanup(self.stop)
        self.port = int(self.expect(r"listening on http://127\.0\.0\.1:(\d+)/")[1])

    def read_pids(self, event, count):
        return {int(self.expect(rf"worker (\d+) {event}")[1]) for _ in range(count)}

    def test_replaces_workers_that_die(self):
        pids = self.read_pids("started", 3)
        for pid in pids:
            os.kill(pid, signal.SIGKILL)
        self.assertFalse(self.read_pids("started", 3) & pids)
        self.assertEqual(self.connect().ask(get("/primes/10")), (200, b"4\n"))

    def test_stops_its_workers_gracefully(self):
        pids = self.read_pids("started", 3)
        client = self.connect()
        self.assertEqual(client.ask(get() + get("/primes/2000000")), HELLO)
        self.server.terminate()
        self.assertEqual(client.response(), (200, b"148933\n"))
        self.assertEqual(self.read_pids("exited", 3), pids)
        self.assertEqual(self.server.wait(PATIENCE), 0)

    def test_stops_a_worker_that_was_just_forked(self):
        pids = self.read_pids("started", 1)
        self.server.terminate()
        self.assertEqual(self.server.wait(PATIENCE), 0)
        self.assertRaises(ProcessLookupError, os.kill, pids.pop(), 0)


class IdleTimeouts(ServerTest):
    def test_closes_a_silent_client_but_not_early(self):
        self.start(idle_ms=200)
        started = time.monotonic()
        self.assertTrue(self.connect().is_closed_by_server())
        self.assertGreaterEqual(time.monotonic() - started, 0.2)

    def test_keeps_a_busy_client_past_the_timeout(self):
        self.start(idle_ms=2000)
        client, end = self.connect(), time.monotonic() + 2.5
        self.until(lambda: client.ask(get()) == HELLO and time.monotonic() > end)


class Supervision(ServerTest):
    def test_restarts_a_child_that_exits(self):
        self.start(child=["sh", "-c", "exit 3"])
        pids = {self.expect(r"child (\d+) ended with status 3")[1] for _ in range(2)}
        self.assertEqual(len(pids), 2)

    def test_serves_although_the_child_cannot_start(self):
        self.start(child=["./no-such-program"])
        self.expect("cannot start ./no-such-program: No such file")
        self.assertEqual(self.connect().ask(get()), HELLO)

    def test_passes_a_stop_on_to_the_child(self):
        self.start(child=["sleep", "600"])
        self.expect(r"child \d+ started")
        self.server.send_signal(signal.SIGINT)
        self.expect(rf"child \d+ ended with signal {signal.SIGTERM:d}")
        self.assertEqual(self.server.wait(PATIENCE), 0)

    def test_kills_a_child_that_will_not_stop(self):
        self.start(idle_ms=100, child=["sh", "-c", "trap '' TERM; echo deaf; exec sleep 600"])
        self.expect("deaf")
        self.server.terminate()
        self.expect(rf"child \d+ ended with signal {signal.SIGKILL:d}")
        self.assertEqual(self.server.wait(PATIENCE), 0)


class CommandLine(unittest.TestCase):
    def test_refuses_bad_arguments(self):
        for arguments in [], ["0"], ["x", "1"], ["65536", "1"], ["0", "0"], ["0", "1s"]:
            run = subprocess.run([SERVER, *arguments], capture_output=True, timeout=PATIENCE)
            self.assertEqual((run.returncode, run.stderr[:6]), (2, b"usage:"))

    def test_says_that_the_port_is_taken(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            run = subprocess.run([SERVER, str(taken.getsockname()[1]), "1"], capture_output=True,
                                 timeout=PATIENCE)
        self.assertEqual((run.returncode, run.stderr),
                         (1, b"cannot start: Address already in use\n"))


unittest.main()
