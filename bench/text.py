"""Results as text: for the terminal, and as a Markdown table."""

from collections.abc import Sequence

from model import OURS, Limit, Target
from results import Ratio, Result


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def spread(ratio: Ratio) -> str:
    extremes = f" ({ratio.low:.2f} to {ratio.high:.2f})" if ratio.low != ratio.high else ""
    return f"{ratio.median:.2f}x {ratio.peer}{extremes}"


def verdict(result: Result, target: Target | Limit) -> str:
    outcome = "met" if result.meets(target) else "MISSED"
    if isinstance(target, Limit):
        return f"at most {target.most:g} {result.row.unit}: {outcome}"
    ratio = result.ratio(target.peer)
    reached = f" at {ratio.median:.2f}x" if ratio.peer != result.ratio().peer else ""
    doubt = ", within the spread" if ratio.low < target.speedup <= ratio.high else ""
    return f"{target.speedup:.3g}x {target.peer or 'the best'}: {outcome}{reached}{doubt}"


def verdicts(result: Result) -> str:
    return "; ".join(verdict(result, target) for target in result.targets())


def peer_values(result: Result) -> str:
    return ", ".join(f"{who} {number(result.value(who))}" for who in result.samples if who != OURS)


def ours(result: Result) -> str:
    return f"{number(result.value(OURS))} {result.row.unit}"


def terminal(result: Result) -> str:
    return (f"{result.row.name:<26}{ours(result):>10}   {spread(result.ratio()):<34} "
            f"{verdicts(result)}\n{'':<39}{peer_values(result)}")


def markdown(results: Sequence[Result]) -> str:
    lines = [["Row", "Workload", "Ours", "Peers", "Against the fastest"], ["---"] * 5]
    lines += [[f"`{result.row.name}`", result.row.what, ours(result), peer_values(result),
               spread(result.ratio())]
              for result in results]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
