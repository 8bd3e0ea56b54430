"""The C rows: which workload runs on which libraries, at what size, and against what target."""

import os
import resource
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from http_sample import create_sample_command
from http_server import PORT_PLACEHOLDER
from model import (FLOOR, OUR_BATCH_CALL, OURS, POLL_FLOOR, Limit, Row, Target, php86_config,
                   skipped, within)

PHP_SRC, LIBEV, LIBEVENT, LIBUV = "php-src", "libev", "libevent", "libuv"
LOOPS = (LIBEV, LIBEVENT, LIBUV)
EVERYONE = (FLOOR, PHP_SRC, *LOOPS)
Commands = dict[str, list[str]]


class Programs:
    def __init__(self, build: Path) -> None:
        names = {OURS: "php_poll", FLOOR: "epoll", POLL_FLOOR: "poll"}
        names |= {name: name for name in LOOPS}
        self.prefixes = {who: [f"{build}/bench/bench-{name}"] for who, name in names.items()}
        if php_src := on_php_src(self.prefixes[OURS]):
            self.prefixes[PHP_SRC] = php_src
        else:
            skipped("php-src, for want of a PHP 8.6 embed library")

    def __call__(self, peers: Sequence[str], *arguments: object) -> Commands:
        present = (who for who in (OURS, *peers) if who in self.prefixes)
        return {who: [*self.prefixes[who], *map(str, arguments)] for who in present}


def on_php_src(program: list[str]) -> list[str] | None:
    """Our own program, with PHP's embed library supplying the php_poll functions."""
    if (config := php86_config()) is None:
        return None
    prefix = subprocess.check_output([config, "--prefix"], text=True).strip()
    if not (library := Path(prefix, "lib/libphp.so")).exists():
        return None
    # A PHP that was unpacked with its own C library comes with that library's loader.
    loader = config.with_name("run")
    preload = [str(loader), "--preload", str(library)] if loader.exists() else [
        "env", f"LD_PRELOAD={library}"]
    command = [*preload, *program]
    traced = os.environ | {"LD_DEBUG": "bindings", "LD_BIND_NOW": "1"}
    bindings = subprocess.run(command, env=traced, capture_output=True, text=True).stderr
    if not any(f"{program[0]} [0] to {library}" in line and "`php_poll_wait'" in line
               for line in bindings.splitlines()):
        raise SystemExit(f"{library} does not take the place of our library")
    return command


def headline(run: Programs) -> Iterator[Row]:
    def row(name: str, what: str, commands: Commands, *targets: Target) -> Row:
        return Row(name, what, commands, targets, headline=True)

    by_number = run(EVERYONE, "await-number", 10_000, 100, 100_000)
    yield row("dispatch", "10,000 sockets watched, 100 always ready; per event",
              run(EVERYONE, "dispatch", 10_000, 100, 1_000_000), within(5, FLOOR))
    yield row("chain", "100 bytes passed round 1,000 socket pairs; per hop",
              run(EVERYONE, "chain", 1000, 100, 50_000), within(3, FLOOR))
    yield row("await-number", "each event removes its watcher and adds it again",
              by_number, Target(3, PHP_SRC))
    yield row("await-handle", "the same, where the file is known to be unchanged",
              by_number | run([LIBEV], "await-handle", 10_000, 100, 1_000_000),
              Target(15, PHP_SRC), Target(1.15, LIBEV))
    yield row("timer-rearm", "push one of 100,000 idle timeouts back",
              run(LOOPS, "timer-rearm", 100_000, 2_000_000), Target(3))
    yield row("timer-churn", "cancel one of 100,000 timers and add another",
              run(LOOPS, "timer-churn", 100_000, 2_000_000), Target(3))
    yield row("timer-fire", "add 1,000,000 timers at random deadlines, and collect them",
              run(LOOPS, "timer-fire", 1_000_000), Target(4))
    yield row("turn", "one wait, one ready descriptor, 100,000 armed timers",
              run(LOOPS, "turn", 100_000, 300_000), Target(1.15))
    yield row("notify", "notify, wait and clear on one thread, 100 idle sockets",
              run([FLOOR], "idle-poll", 100, 200_000) | run(LOOPS, "notify", 200_000),
              within(5, FLOOR))
    yield row("notify-thread", "notify from another thread as fast as it can; per call",
              run(LOOPS, "notify-thread", 3_000_000), Target(2, LIBEV))
    for name, peers, count, most in (("descriptor", (PHP_SRC, *LOOPS), 10_000, 32),
                                     ("timer", LOOPS, 100_000, 56)):
        yield Row(f"{name}-memory", f"heap and watcher structure for each of {count:,}",
                  run(peers, f"{name}-memory", count), (Limit(most),), headline=True,
                  metric="memory", unit="B", rounds=1)
    yield Row("handle-memory", "descriptor-memory, with a handle for each fd",
              run(LOOPS, "descriptor-memory", 10_000) | run([], "handle-memory", 10_000),
              (Limit(32),), metric="memory", unit="B", rounds=1)


def sizes(run: Programs) -> Iterator[Row]:
    most = min(resource.getrlimit(resource.RLIMIT_NOFILE)[1], 1 << 20) - 100
    for name, watched in (("1", 1), ("10", 10), ("1k", 1000), ("limit", most)):
        ready = min(watched, 100)
        yield Row(f"dispatch-{name}", f"{watched:,} watched, {ready} ready; per event",
                  run(EVERYONE, "dispatch", watched, ready, min(200_000 * ready, 600_000)),
                  (within(5), within(5, FLOOR)))
    for name, count in (("1", 1), ("1k", 1000), ("10m", 10_000_000)):
        # libevent and libuv need gigabytes and most of a minute for ten million.
        peers, rounds = ([LIBEV], 1) if count > 1_000_000 else (LOOPS, None)
        for operation in ("rearm", "churn"):
            yield Row(f"timer-{operation}-{name}", f"timer-{operation} among {count:,}",
                      run(peers, f"timer-{operation}", count, 1_000_000), rounds=rounds)
        if count > 1:
            yield Row(f"timer-fire-{name}", f"timer-fire with {count:,}",
                      run(peers, "timer-fire", count), (Target(2),), rounds=rounds)
    yield Row("timer-fire-1", "add one timer that is due, and collect it",
              run(LOOPS, "timer-fire-due", 1, 200_000))
    yield Row("create", "create and destroy a context", run(EVERYONE, "create", 10_000))


def timer_shapes(run: Programs) -> Iterator[Row]:
    for shape, what in (("equal", "with one deadline"),
                        ("ascending", "in deadline order"),
                        ("descending", "in reverse deadline order"),
                        ("rounded", "at random whole milliseconds"),
                        ("wide", "from a microsecond to days"),
                        ("periodic", "that are periodic"),
                        ("pulled", "that are pulled earlier"),
                        ("pushed", "that are pushed back four times")):
        commands = run(LOOPS, f"timers-{shape}", 100_000)
        yield Row(f"timers-{shape}", f"100,000 timers {what}; per timer", commands, (Target(2),))
        yield Row(f"timers-{shape}-slowest", "the slowest single wait", commands,
                  metric="slowest", unit="µs")
    for name, suffix in (("", ""), ("-next-event", ", through php_poll_next_event()")):
        commands = run(LOOPS, f"timers-random{name}", 1_000_000)
        yield Row(f"timers-1m{name}", f"1,000,000 timers at random deadlines{suffix}; per timer",
                  commands, (Target(2),), rounds=3)
        yield Row(f"timers-1m{name}-slowest", "the slowest wait; for ours, 256 events", commands,
                  metric="slowest", unit="µs", rounds=3)
    yield Row("timers-1m-postponed-slowest", "the longest gap between a ready fd's events, while "
              "the earlier deadlines of 1,000,000 postponed timers pass",
              run([LIBEV], "timers-postponed", 1_000_000), (Limit(1000),),
              metric="slowest", unit="µs", rounds=3)
    for count in (1, 100):
        yield Row(f"timers-{count}-next-event",
                  f"add {count} that are due, take them with php_poll_next_event(); per timer",
                  run(LOOPS, "timer-fire-due-next-event", count, 200_000 // count), (Target(2),))
    yield Row("timer-lateness", "median distance from the deadline, sleeping 0.1 to 2 ms",
              run(LOOPS, "timer-lateness", 100), metric="error", unit="µs", rounds=3)


def descriptors(run: Programs) -> Iterator[Row]:
    by_number = run(EVERYONE, "connections", 5000, 6)
    yield Row("connections", "add, one event, remove, close", by_number)
    yield Row("connections-handle", "the same through a handle",
              by_number | run([], "connections-handle", 5000, 6))
    yield Row("connections-invalidate", "the same, with an invalidation in place of the removal",
              by_number | run([FLOOR], "connections-invalidate", 5000, 6))
    yield Row("connections-forked", "by number, while a forked child holds duplicates",
              run(EVERYONE, "connections-forked", 5000, 4))
    yield Row("blocking-wait", "one event for each wait, and every wait blocks",
              run(EVERYONE, "blocking-wait", 2000))
    yield Row("blocking-wait-timer", "the same, while a timer is armed",
              run(LOOPS, "blocking-wait-timer", 2000))
    yield Row("switch", "each event switches between read and write interest",
              run(EVERYONE, "switch", 1000, 100, 100_000))
    by_number = run(EVERYONE, "one-shot", 1000, 100, 100_000)
    yield Row("switch-handle", "the same, where the file is known to be unchanged",
              run(EVERYONE, "switch", 1000, 100, 100_000)
              | run([LIBEV], "switch-handle", 1000, 100, 100_000))
    yield Row("toggle-handle", "each event switches to write interest and back",
              run(LOOPS, "toggle-handle", 1000, 100, 200_000))
    yield Row("one-shot", "each event re-arms its one-shot watcher, by number", by_number)
    yield Row("one-shot-handle", "the same, where the file is known to be unchanged",
              by_number | run([LIBEV], "one-shot-handle", 1000, 100, 500_000))
    yield Row("chain-edge", "chain, edge-triggered",
              run((FLOOR, PHP_SRC, LIBEVENT), "chain-edge", 1000, 100, 40_000))
    by_number = run(EVERYONE, "chain-await", 1000, 100, 30_000)
    yield Row("chain-await", "chain, where a socket is watched only while a byte is on its way",
              by_number)
    yield Row("chain-await-handle", "the same, where the file is known to be unchanged",
              by_number | run([LIBEV], "chain-await-handle", 1000, 100, 30_000))
    yield Row("await-alternate", "each event removes its watcher, which stays ready, and adds another",
              run(EVERYONE, "await-alternate", 200, 50_000))
    on_poll = (POLL_FLOOR, PHP_SRC, LIBEV, LIBEVENT)
    yield Row("poll-dispatch-10", "on poll(2): 10 watched, 1 ready; per event",
              run(on_poll, "poll-dispatch", 10, 1, 100_000))
    yield Row("poll-dispatch", "on poll(2): 1,000 watched, 100 ready; per event",
              run(on_poll, "poll-dispatch", 1000, 100, 200_000))
    by_number = run(on_poll, "poll-await", 1000, 100, 100_000)
    yield Row("poll-await", "the same, and each event removes and adds its watcher", by_number)
    yield Row("poll-await-handle", "the same, where the file is known to be unchanged",
              by_number | run([POLL_FLOOR, LIBEV], "poll-await-handle", 1000, 100, 100_000))
    yield Row("poll-switch-handle", "the same, but each event switches its watcher's interest",
              run((POLL_FLOOR, LIBEV, LIBEVENT), "poll-switch-handle", 1000, 100, 100_000))
    for name, holder in (("forked", "a forked child"), ("duplicated", "a duplicate")):
        yield Row(f"close-{name}-slowest", f"19,000 watched; the slowest wait while 50 fds are "
                  f"removed and closed one at a time, whose files {holder} keeps open",
                  run(LOOPS, f"close-{name}", 19_000, 50), (Limit(1000),),
                  metric="slowest", unit="µs", rounds=3)
    yield Row("close-stale-slowest", "19,000 watched; the slowest idle wait after 50 removed and "
              "closed fds become ready through duplicates",
              run(LOOPS, "close-stale", 19_000, 50), (Limit(1000),),
              metric="slowest", unit="µs", rounds=3)
    yield Row("invalidate", "close a descriptor that 100 contexts watch; per context",
              run((FLOOR, *LOOPS), "invalidate", 100, 200))


def client_calls(run: Programs) -> Iterator[Row]:
    for name, watched in (("1", 1), ("100", 100), ("19k", 19_000)):
        ready = min(watched, 100)
        size = f"{watched:,} watched, {ready} ready; per event"
        batched = run(LOOPS, "dispatch", watched, ready, min(100_000 * ready, 1_000_000))
        next_event = (batched | {OUR_BATCH_CALL: batched[OURS]}
                      | run([], "dispatch-next-event", *batched[OURS][-3:]))
        set_events = run((FLOOR, *LOOPS), "switch-set-events", watched, ready, 50_000)
        for call, workload, commands, target in (
                ("next_event", "dispatch", next_event, within(10, OUR_BATCH_CALL)),
                ("set_events", "switch", set_events, within(5))):
            row_name = f"{call.replace('_', '-')}-{name}"
            yield Row(row_name, f"{workload} through php_poll_{call}(); {size}", commands, (target,))
            if watched > 100:
                yield Row(f"{row_name}-slowest", "the slowest single wait", commands,
                          metric="slowest", unit="µs")


def get_example_server_command(build: Path) -> list[str]:
    return [f"{build}/examples/http-server", PORT_PLACEHOLDER, "60000"]


def curl(build: Path) -> Iterator[Row]:
    clients = {OURS: f"{build}/examples/curl-client", LIBEV: f"{build}/bench/curl-on-libev"}
    for name, count in (("1", 1), ("100", 100), ("19k", 19_000)):
        yield Row(f"curl-{name}", f"the curl example, {count:,} at once; "
                  "client time per transfer, start-up included",
                  {who: [sys.executable, "bench/curl_load.py", str(count), client,
                         *get_example_server_command(build)]
                   for who, client in clients.items()},
                  unit="µs", rounds=1 if count > 100 else None)  # libcurl takes 20 s for 19,000


def other_sources(run: Programs) -> Iterator[Row]:
    yield Row("signal", "send a signal and wait for it", run(LOOPS, "signal", 30_000))
    yield Row("child-exit", "watch and reap a child, 100 at a time",
              run((FLOOR, LIBEV), "child-exit", 100, 5))
    yield Row("child-exit-1", "the same, one at a time",
              run((FLOOR, LIBEV), "child-exit", 1, 300), (within(10, FLOOR),))
    yield Row("wake-latency", "from notify to the handler of a sleeping thread; median",
              run(LOOPS, "wake-latency", 500), metric="latency")


def http(run: Programs, build: Path) -> Iterator[Row]:
    servers = run((FLOOR, *LOOPS), "http-server", PORT_PLACEHOLDER, 60_000)
    servers[OURS] = get_example_server_command(build)
    for name, connections in (("100", 100), ("10k", 10_000)):
        yield Row(f"http-{name}", f"the example server under wrk, {connections:,} connections; "
                  "server time per request",
                  {who: create_sample_command(connections, 0, server)
                   for who, server in servers.items()}, (within(5, FLOOR),))


def rows(build: Path) -> Iterator[Row]:
    run = Programs(build)
    for group in (headline, sizes, timer_shapes, descriptors, client_calls, other_sources):
        yield from group(run)
    yield from http(run, build)
    yield from curl(build)
