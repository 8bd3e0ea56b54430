"""The PHP rows: the extension on PHP 8.6, and PHP 8.6 on the library, against stock PHP 8.6."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from model import OURS, Row, Target, php86_config, skipped, within

STOCK = "PHP 8.6"
SELECT = "stream_select"
# For rows that depend on cache misses, whose cost differs from one process to the next.
CACHE_BOUND_ROUNDS = 15
WORKLOADS = Path("bench/php/workloads")


@dataclass(frozen=True)
class Interpreters:
    """The command that starts each PHP."""

    stock: list[str]
    on_library: list[str]
    with_extension: list[str]


def build_interpreters(build: Path, php_config: Path) -> Interpreters:
    out = (build.parent / "bench-php").resolve()
    subprocess.run(["bench/php/build", php_config, build / "lib", out], check=True)
    stock = [str(out / "php-stock"), "-n"]
    return Interpreters(
        stock=stock,
        on_library=[str(out / "php-on-library"), "-n"],
        with_extension=[*stock, "-d", f"extension={out / 'io_poll.so'}"],
    )


def run(php: list[str], workload: str, *arguments: object) -> list[str]:
    return [*php, str(WORKLOADS / f"{workload}.php"), *map(str, arguments)]


def main_rows(php: Interpreters) -> Iterator[Row]:
    for workload, arguments, what, extension_target, library_target in (
        ("dispatch", (1000, 100), "wait() and getData()", 1.0, 1.0),
        ("await", (), "remove(), then add() with a new handle", 8.6, 2.0),
        ("fibers", (), "a fiber awaits, reads a byte and passes it on", 1.6, 1.2),
    ):
        for name, subject, ours, target in (
            (workload, "the extension", php.with_extension, extension_target),
            (f"dropin-{workload}", "8.6 on the library", php.on_library, library_target),
        ):
            yield Row(
                name=f"php/{name}",
                what=f"{subject}; 100 of 1,000 sockets ready: {what}",
                commands={
                    OURS: run(ours, workload, *arguments),
                    STOCK: run(php.stock, workload, *arguments),
                },
                targets=(Target(target, STOCK),),
                headline=True,
            )


def addition_rows(php: Interpreters) -> Iterator[Row]:
    """PHP 8.6 lacks the additions, so it runs what a loop does in their place."""
    for workload, substitute, what in (
        ("timer_fire", "timer_fire_heap", "add 10,000 timers and collect them; 8.6 uses a heap"),
        ("timer_rearm", "timer_rearm_heap", "push a timeout back; 8.6 only notes the deadline"),
        ("notify", "notify_pipe", "notify, wait and clear; 8.6 writes to a socket pair"),
    ):
        yield Row(
            name=f"php/{workload.replace('_', '-')}",
            what=what,
            commands={OURS: run(php.with_extension, workload), STOCK: run(php.stock, substitute)},
            targets=(Target(1.2),),
            rounds=CACHE_BOUND_ROUNDS if workload.startswith("timer") else None,
        )
    yield Row("php/await-weak", "await on weak handles; 8.6 uses strong ones",
              {OURS: run(php.with_extension, "await", "weak"), STOCK: run(php.stock, "await")})


def usage_rows(php: Interpreters) -> Iterator[Row]:
    for name, script, what in (
        ("switch", ("modify", "switch"), "each event is looked at, and switches interest"),
        ("one-shot", ("modify", "one-shot"), "each event is looked at, and re-arms its watcher"),
        ("blocking-wait", ("blocking_wait",), "a wait() with a timeout that sleeps, and fread()"),
        ("connections", ("connections",), "open, add, one event, remove, close"),
        ("single-use", ("single_use", "Auto"), "a new context for one wait on one stream"),
        ("single-use-poll", ("single_use", "Poll"), "the same on poll(2)"),
    ):
        yield Row(f"php/{name}", what,
                  {OURS: run(php.with_extension, *script), STOCK: run(php.stock, *script)},
                  (Target(1.0, STOCK) if name == "blocking-wait" else within(5),),
                  rounds=CACHE_BOUND_ROUNDS if name == "blocking-wait" else None)


def dispatch_row(php: Interpreters, name: str, watched: int, ready: int) -> Row:
    commands = {
        OURS: run(php.with_extension, "dispatch", watched, ready),
        STOCK: run(php.stock, "dispatch", watched, ready),
    }
    if watched <= 500:  # A stream and its peer take two of select()'s 1,024 descriptors.
        commands[SELECT] = run(php.stock, "dispatch_select", watched, ready)
    return Row(f"php/{name}", f"dispatch with {ready} of {watched:,} streams ready", commands)


def size_rows(php: Interpreters) -> Iterator[Row]:
    for streams in (1, 10, 500):
        yield dispatch_row(php, f"streams-{streams}", streams, max(1, streams // 10))
    for idle in (3, 30, 9000):
        yield dispatch_row(php, f"idle-{idle}", idle + 1, 1)


def overhead_rows(php: Interpreters) -> Iterator[Row]:
    """What the loaded extension costs a script that does not use it."""
    for workload, what in (
        ("fread", "an unbuffered fread() of one byte"),
        ("fclose", "fopen() and fclose()"),
        ("startup", "starting and ending PHP"),
    ):
        yield Row(
            name=f"php/loaded-{workload}",
            what=f"{what}, with the extension loaded but unused",
            commands={
                label: run(command, workload, *command)
                for label, command in ((OURS, php.with_extension), (STOCK, php.stock))
            },
            targets=(within(5, STOCK),),
        )


def rows(build: Path) -> Iterator[Row]:
    php_config = php86_config()
    if php_config is None:
        skipped("no PHP 8.6 for the PHP rows; set PHP86_CONFIG to its php-config")
        return
    php = build_interpreters(build, php_config)
    for group in (main_rows, addition_rows, usage_rows, size_rows, overhead_rows):
        yield from group(php)
