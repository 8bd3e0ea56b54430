"""Puts results, and the machine that gave them, into a Markdown page."""

import os
import platform
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

import chart
import text
from model import php86_config
from results import Result

BEGIN, END = "<!-- results -->", "<!-- end of results -->"


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True).strip()


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    kernel = ".".join(platform.release().split(".")[:2])
    return (f"{model[1] if model else 'Unnamed processor'} ({platform.machine()}), "
            f"{os.cpu_count()} cores, Linux {kernel}")


def peers() -> str:
    libev = output("sh", "-c", "echo EV_VERSION_MAJOR EV_VERSION_MINOR | cc -E -P -include ev.h -")
    versions = ["libev " + ".".join(libev.split()[-2:])]
    versions += [f"{name} {output('pkg-config', '--modversion', name)}"
                 for name in ("libevent", "libuv")]
    if config := php86_config():
        versions.append(f"PHP {output(config, '--version')}")
    return ", ".join(versions)


def has_place_for_results(page: Path) -> bool:
    return page.is_file() and END in page.read_text().partition(BEGIN)[2]


def publish(results: Sequence[Result], page: Path) -> None:
    picture = page.with_suffix(".svg")
    picture.write_text(chart.svg(results))
    before, _, rest = page.read_text().partition(BEGIN)
    page.write_text(f"{before}{BEGIN}\n{machine()}. {peers()}.\n\n"
                    f"![Each row's ratio to its best peer]({picture.name})\n\n"
                    f"{text.markdown(results)}{END}{rest.partition(END)[2]}")
