"""Takes a row's samples, and judges them."""

import statistics
import time
from dataclasses import dataclass

from model import FLOOR, OUR_BATCH_CALL, OURS, POLL_FLOOR, Limit, Row, Target
from php.slices import run_round

Metrics = dict[str, float]

MAX_ROUND_COUNT = 30
MAX_EXTRA_SECONDS = 8


@dataclass(frozen=True)
class Ratio:
    """A peer's value over ours, round by round. Above 1, we are ahead."""

    peer: str
    median: float
    low: float
    high: float


@dataclass(frozen=True)
class Result:
    row: Row
    samples: dict[str, list[float]]

    def value(self, who: str) -> float:
        return statistics.median(self.samples[who])

    def ratio(self, peer: str | None = None) -> Ratio:
        """Against `peer`, or else the best library. Bare calls are a floor, not a library."""
        if peer is None:  # Only samples of one round are comparable, so ratios decide.
            libraries = self.samples.keys() - {OURS, OUR_BATCH_CALL, FLOOR, POLL_FLOOR}
            return min(map(self.ratio, libraries), key=lambda ratio: ratio.median)
        ratios = [theirs / ours for theirs, ours in zip(self.samples[peer], self.samples[OURS])]
        return Ratio(peer, statistics.median(ratios), min(ratios), max(ratios))

    def targets(self) -> list[Target | Limit]:
        """The row's targets, less those against a peer that is absent."""
        return [target for target in self.row.targets
                if isinstance(target, Limit) or target.peer in (None, *self.samples)]

    def meets(self, target: Target | Limit) -> bool:
        if isinstance(target, Limit):
            return self.value(OURS) <= target.most
        return self.ratio(target.peer).median >= target.speedup

    def get_undecided_peers(self) -> list[str]:
        """The peers of the targets that some rounds meet and others miss."""
        ratios = [(target.speedup, self.ratio(target.peer)) for target in self.targets()
                  if isinstance(target, Target)]
        return [ratio.peer for speedup, ratio in ratios if ratio.low < speedup <= ratio.high]

    def met(self) -> bool:
        return all(map(self.meets, self.targets()))


class Sampler:
    """Rows that have the same commands, and differ in their metric, share one set of runs."""

    def __init__(self, has_extra_rounds: bool) -> None:
        self.has_extra_rounds = has_extra_rounds
        self.commands: dict[str, list[str]] = {}
        self.runs: dict[str, list[Metrics]] = {}

    def measure(self, row: Row, rounds: int) -> Result:
        if row.commands != self.commands:
            self.runs = interleave(row.commands, rounds)
            self.commands = row.commands
            if self.has_extra_rounds:
                self.add_rounds(row)
        return self.get_result(row)

    def add_rounds(self, row: Row) -> None:
        """Takes more samples of an undecided row, whether or not they come to meet its target."""
        peers = self.get_result(row).get_undecided_peers()
        commands = {who: row.commands[who] for who in (*peers, OURS)}
        deadline = time.monotonic() + MAX_EXTRA_SECONDS
        while peers and len(self.runs[OURS]) < MAX_ROUND_COUNT and time.monotonic() < deadline:
            for who, runs in interleave(commands, len(commands)).items():
                self.runs[who] += runs

    def get_result(self, row: Row) -> Result:
        return Result(row, {who: [run[row.metric] for run in runs]
                            for who, runs in self.runs.items()})


def interleave(commands: dict[str, list[str]], rounds: int) -> dict[str, list[Metrics]]:
    """Every round runs each command once, and starts one further along than the last."""
    runs: dict[str, list[Metrics]] = {who: [] for who in commands}
    order = list(commands)
    for _ in range(rounds):
        for who, lines in run_round({who: commands[who] for who in order}).items():
            runs[who].append({metric: float(value) for metric, value in map(str.split, lines)})
        order.append(order.pop(0))
    return runs
