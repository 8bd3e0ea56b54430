"""curl_load.py TRANSFERS CLIENT SERVER...: one sample of a libcurl client, on loopback.

Prints the client's CPU time for each transfer in microseconds, start-up included.
"""

import resource
import subprocess
import sys

from http_server import start_server


def get_children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure_client(transfer_count: int, client: str, server_command: list[str]) -> None:
    with start_server(server_command) as server:
        start_seconds = get_children_cpu_seconds()
        # The empty environment has no proxy settings.
        output = subprocess.check_output([client, *[server.get_url()] * transfer_count], env={})
        seconds = get_children_cpu_seconds() - start_seconds
    if (response_count := output.count(b"\n")) != transfer_count:
        sys.exit(f"Expected {transfer_count} responses, got {response_count}")
    print(f"time {seconds * 1e6 / transfer_count:.1f}")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    measure_client(int(sys.argv[1]), sys.argv[2], sys.argv[3:])
