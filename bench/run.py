"""Runs the benchmarks. Ratios are a peer's value over ours, so above 1 we are ahead."""

import argparse
import importlib
import sys
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

import page
import text
from model import Row
from php.slices import SampleFailed
from results import Result, Sampler

ROUNDS = 5


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("patterns", nargs="*", metavar="ROW",
                        help="a row's name or a pattern such as 'timer*'; default: the headline rows")
    parser.add_argument("--all", action="store_true", help="run every row")
    parser.add_argument("--list", action="store_true", help="print the rows' commands instead")
    parser.add_argument("--rounds", type=int,
                        help=f"samples of each command; default: {ROUNDS}, and more near a target")
    parser.add_argument("--publish", type=Path, metavar="PAGE",
                        help="put the results into this page, such as docs/performance.md, and beside it")
    parser.add_argument("--build", type=Path, default=Path("build/bench"), help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.rounds is not None and arguments.rounds < 1:
        parser.error("--rounds must be positive")
    if arguments.publish and not page.has_place_for_results(arguments.publish):
        parser.error(f"{arguments.publish} needs the lines {page.BEGIN} and {page.END}")
    return arguments


def select_rows(arguments: argparse.Namespace) -> Iterator[Row]:
    patterns = ["*"] if arguments.all else arguments.patterns
    suites = ["rows"]
    # Loading the PHP rows builds the extension, so do it only if they may be wanted.
    if not patterns or any(pattern.startswith(("php", "*")) for pattern in patterns):
        suites.append("php.rows")
    if any(pattern.startswith(("frameworks", "*")) for pattern in patterns):
        suites.append("php.frameworks.rows")
    for suite in suites:
        for row in importlib.import_module(suite).rows(arguments.build.resolve()):
            if any(fnmatch(row.name, pattern) for pattern in patterns) if patterns else row.headline:
                yield row


def measure(rows: list[Row], rounds: int | None) -> Iterator[Result]:
    sampler = Sampler(has_extra_rounds=rounds is None)
    for row in rows:
        try:
            result = sampler.measure(row, rounds or row.rounds or ROUNDS)
        except SampleFailed as error:
            print(f"{row.name}: FAILED: {error}", file=sys.stderr)
            continue
        print(text.terminal(result), flush=True)
        yield result


def main() -> int:
    arguments = parse_arguments()
    rows = list(select_rows(arguments))
    if not rows:
        sys.exit("No such row. scripts/bench --all --list shows them.")
    if arguments.list:
        for row in rows:
            print(f"{row.name}: {row.what}", *map(" ".join, row.commands.values()), sep="\n    ")
        return 0
    results = list(measure(rows, arguments.rounds))
    missed = [result.row.name for result in results if not result.met()]
    print(f"\n{len(results) - len(missed)} of {len(rows)} rows meet their targets.",
          *(["Missed:", *missed] if missed else []))
    if len(results) < len(rows):
        return 1
    if arguments.publish:
        page.publish(results, arguments.publish)
    return 0


if __name__ == "__main__":
    sys.exit(main())
