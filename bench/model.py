"""What a row of the report is. Each suite's rows.py yields them."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

OURS = "ours"
FLOOR = "bare epoll"
POLL_FLOOR = "bare poll"
OUR_BATCH_CALL = "php_poll_wait"


@dataclass(frozen=True)
class Target:
    """The peer's value over ours must reach `speedup`. No peer means the best library."""

    speedup: float
    peer: str | None = None


@dataclass(frozen=True)
class Limit:
    """Our own value must not exceed `most`."""

    most: float


def within(percent: float, peer: str | None = None) -> Target:
    return Target(1 / (1 + percent / 100), peer)


@dataclass(frozen=True)
class Row:
    """Each command takes one sample, and prints lines of "METRIC VALUE". Lower is better."""

    name: str
    what: str
    commands: dict[str, list[str]]
    targets: tuple[Target | Limit, ...] = (within(5),)
    headline: bool = False
    metric: str = "time"
    unit: str = "ns"
    rounds: int | None = None


def skipped(reason: str) -> None:
    print(f"*** SKIPPED: {reason} ***", file=sys.stderr)


def php86_config() -> Path | None:
    """PHP 8.6's php-config, which scripts/bench looks for."""
    config = os.environ.get("PHP86_CONFIG")
    return Path(config) if config else None
