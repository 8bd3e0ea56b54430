"""Runs the samples of one round in alternating time slices, so that host noise affects all alike.

If SLICES_VARIABLE is set, a sample may end its slice: it prints an empty line, and then reads a
line from stdin. A sample that never does so runs to completion in its first slice.
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from collections.abc import Generator
from contextlib import ExitStack, closing, suppress

SLICES_VARIABLE = "PHP_POLL_BENCH_SLICES"
TIMEOUT_SECONDS = 120


class SampleFailed(Exception):
    pass


def end_slice() -> None:
    """For a sample: blocks until its next slice."""
    if SLICES_VARIABLE in os.environ:
        print(flush=True)
        if not sys.stdin.readline():
            sys.exit("The round was cancelled")


def finish_slice(process: subprocess.Popen[str], output_lines: list[str], timeout: float) -> bool:
    """Appends to `output_lines` until `process` ends its slice, or exits; returns False if it exits.

    Kills `process` after `timeout` seconds.
    """
    assert process.stdout is not None
    watchdog = threading.Timer(timeout, process.kill)
    watchdog.start()
    try:
        for line in process.stdout:
            if line == "\n":
                return True
            output_lines.append(line)
        process.wait()
        return False
    finally:
        watchdog.cancel()


def run_slices(command: list[str], output_lines: list[str]) -> Generator[bool, None, None]:
    """Runs `command`, appends to `output_lines`, and yields True at the end of each slice."""
    with (tempfile.TemporaryFile("w+") as error_file,
          subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=error_file,
                           text=True, env={**os.environ, SLICES_VARIABLE: "1"}) as process):
        assert process.stdin is not None
        remaining_seconds: float = TIMEOUT_SECONDS  # counts only this sample's slices
        while True:
            start_time = time.monotonic()
            is_paused = finish_slice(process, output_lines, remaining_seconds)
            remaining_seconds -= time.monotonic() - start_time
            if not is_paused:
                break
            if sys.platform == "linux":  # each virtual CPU has its own noise
                os.sched_setaffinity(process.pid, {max(os.sched_getaffinity(0))})
            yield True
            with suppress(BrokenPipeError):  # the exit status has the reason
                os.write(process.stdin.fileno(), b"\n")
        status, has_timed_out = process.returncode, remaining_seconds <= 0
        error_file.seek(0)
        if (errors := error_file.read()) or status != 0:
            reason = f"timeout after {TIMEOUT_SECONDS} s" if has_timed_out else f"status {status}"
            raise SampleFailed(f"{' '.join(command)}: {reason}: {errors.strip()}")


def run_round(commands: dict[str, list[str]]) -> dict[str, list[str]]:
    """Returns the output lines of each of `commands`.

    Only one command runs at a time, but its child processes keep running unless it stops them.
    """
    outputs: dict[str, list[str]] = {name: [] for name in commands}
    with ExitStack() as stack:  # after a failure, ends the samples that await a slice
        samples = deque(stack.enter_context(closing(run_slices(command, outputs[name])))
                        for name, command in commands.items())
        while samples:
            sample = samples.popleft()
            if next(sample, False):
                samples.append(sample)
    return outputs
