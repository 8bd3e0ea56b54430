"""The framework rows: Revolt, ReactPHP and Workerman on the native loop and on their other loops.

PHP_POLL_FRAMEWORKS names a Composer autoloader with amphp/http-server, react/http and Workerman;
without it, only Revolt runs, from Debian's package. PHP_POLL_EV names ext-ev, built for PHP 8.2.
"""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from http_sample import create_sample_command
from http_server import HOST, PORT_PLACEHOLDER
from model import OURS, Row, Target, skipped

DIRECTORY = Path(__file__).resolve().parent
DESCRIPTIONS = {
    "dispatch": "100 of 1,000 sockets ready, with an empty callback",
    "cancel": "cancel one of 10,000 timers and add another",
    "fire": "10,000 timers of 0 to 10 ms, each of which adds a new one",
    "defer": "a deferred callback defers the next",
    "suspend": "a fiber enables a callback, suspends, disables it, reads and writes",
}
FRAMEWORK_NAMES = {"revolt": "Revolt", "amp": "Amp", "react": "ReactPHP", "workerman": "Workerman"}
SPEEDUPS = {
    "revolt": {"dispatch": 2.5, "cancel": 3.0, "fire": 3.5, "defer": 3.0, "suspend": 1.15},
    "react": {"dispatch": 2.0, "cancel": 2.0, "fire": 2.0},
    "workerman": {"dispatch": 2.0, "cancel": 2.0, "fire": 2.0},
}

Interpreters = dict[str, list[str]]


def build_interpreters() -> Interpreters:
    """Returns the command for each loop. A framework selects its loop by the loaded extension."""
    php, extension, revolt = subprocess.check_output([DIRECTORY / "build"], text=True).splitlines()
    settings = ["zend_extension=opcache", "opcache.enable_cli=1", "memory_limit=-1",
                "display_errors=stderr", "extension=posix", "extension=ctype",
                f"auto_prepend_file={DIRECTORY}/autoload.php"]
    autoloader = Path(os.environ.get("PHP_POLL_FRAMEWORKS", revolt)).resolve()
    default = ["env", f"PHP_POLL_FRAMEWORKS={autoloader}", php, "-n",
               *(f"-d{setting}" for setting in settings)]
    interpreters = {OURS: [*default, f"-dextension={extension}"], "stream_select": default}
    if ev_extension := os.environ.get("PHP_POLL_EV"):
        interpreters["ext-ev"] = [*default, "-dextension=sockets",
                                  f"-dextension={Path(ev_extension).resolve()}"]
    else:
        skipped("no ext-ev in the framework rows; set PHP_POLL_EV to its ev.so")
    return interpreters


def create_loop_rows(interpreters: Interpreters, framework: str) -> Iterator[Row]:
    for workload, speedup in SPEEDUPS[framework].items():
        yield Row(f"frameworks/{framework}-{workload}",
                  f"{FRAMEWORK_NAMES[framework]}: {DESCRIPTIONS[workload]}",
                  {loop: [*php, f"{DIRECTORY}/{framework}.php", workload]
                   for loop, php in interpreters.items()},
                  targets=(Target(speedup),))


def create_scale_rows(interpreters: Interpreters, framework: str) -> Iterator[Row]:
    # stream_select() fails past fd 1023. A sample with a million timers takes seconds, so only the
    # fastest peer runs: ReactPHP's default loop sorts all timers in each iteration.
    timer_peer = "ext-ev" if framework == "react" else "stream_select"
    for workload, count, size_name, what, loops, rounds in (
        ("streams", 1, "1", "1 socket, which is ready", [*interpreters], 3),
        ("streams", 100, "100", "10 of 100 sockets ready", [*interpreters], 3),
        ("streams", 19_000, "19k", "100 of 19,000 sockets ready", [OURS, "ext-ev"], 3),
        ("timers", 100, "100", "add, cancel and fire among 100 timers", [*interpreters], 3),
        ("timers", 1_000_000, "1m", "the same, growing to 1,000,000", [OURS, timer_peer], 1),
    ):
        commands = {loop: [*php, f"{DIRECTORY}/scale.php", framework, workload, str(count)]
                    for loop, php in interpreters.items() if loop in loops}
        if len(commands) > 1:
            name = f"frameworks/{framework}-{workload}-{size_name}"
            yield Row(name, f"{FRAMEWORK_NAMES[framework]}: {what}", commands, rounds=rounds)
            if count > 100:  # otherwise interrupts decide the maximum
                activity = "replaces a connection" if workload == "streams" else "adds 100 timers"
                yield Row(f"{name}-slowest", f"the slowest iteration, where each {activity}",
                          commands, metric="slowest", unit="µs", rounds=rounds)


def create_http_rows(interpreters: Interpreters, framework: str) -> Iterator[Row]:
    server_arguments = [f"{DIRECTORY}/http_{framework}.php", f"{HOST}:{PORT_PLACEHOLDER}"]
    for name, busy_count, idle_count in (("http", 100, 0), ("http-idle", 4, 900)):
        yield Row(f"frameworks/{framework}-{name}",
                  f"{FRAMEWORK_NAMES[framework]}'s HTTP server under wrk, {busy_count} busy and "
                  f"{idle_count} idle connections; server time per request",
                  {loop: create_sample_command(busy_count, idle_count, [*php, *server_arguments])
                   for loop, php in interpreters.items()},
                  targets=(Target(1.0),))


def rows(_build: Path) -> Iterator[Row]:
    interpreters = build_interpreters()
    yield from create_loop_rows(interpreters, "revolt")
    yield from create_scale_rows(interpreters, "revolt")
    if "PHP_POLL_FRAMEWORKS" not in os.environ:
        skipped("no ReactPHP, Workerman or HTTP rows; set PHP_POLL_FRAMEWORKS to their autoloader")
        return
    for framework in ("react", "workerman"):
        yield from create_loop_rows(interpreters, framework)
        yield from create_scale_rows(interpreters, framework)
    for framework in ("amp", "react", "workerman"):
        yield from create_http_rows(interpreters, framework)
