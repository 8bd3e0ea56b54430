"""Results as an SVG chart: each row's ratio to its best peer, on a logarithmic axis."""

import math
from collections.abc import Iterator, Sequence
from html import escape

from results import Result

WIDTH, LINE, TOP = 860, 18, 52
CENTRE, DOUBLING = 400, 68  # Where a ratio of 1 lies, and how far a factor of two reaches.
TICKS = (0.25, 0.5, 1, 2, 4, 8, 16)
AHEAD, LEVEL, BEHIND = "#1b7fb8", "#8c8c8c", "#d9531e"


def position(ratio: float) -> float:
    return CENTRE + DOUBLING * math.log2(min(max(ratio, TICKS[0] / 1.5), TICKS[-1] * 1.2))


def label(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def axis(bottom: int) -> Iterator[str]:
    yield label(CENTRE, 18, "The best peer's cost over ours, and the range of the rounds. "
                "To the right of 1x, we are ahead.", "middle")
    for tick in TICKS:
        colour = "#222" if tick == 1 else "#e2e2e2"
        yield f'<path d="M{position(tick):.0f} {TOP - 6}V{bottom}" stroke="{colour}"/>'
        yield label(position(tick), TOP - 12, f"{tick:g}x", "middle")


def bar(result: Result, y: int) -> Iterator[str]:
    ratio = result.ratio()
    colour = AHEAD if ratio.median > 1.05 else BEHIND if ratio.median < 1 / 1.05 else LEVEL
    yield label(210, y + 4, result.row.name, "end")
    yield (f'<path d="M{CENTRE} {y}H{position(ratio.median):.1f}" stroke="{colour}" '
           'stroke-width="12"/>')
    yield f'<path d="M{position(ratio.low):.1f} {y}H{position(ratio.high):.1f}" stroke="#222"/>'
    yield label(700, y + 4, f"{ratio.median:.2f}x {ratio.peer}")


def svg(results: Sequence[Result]) -> str:
    bottom = TOP + LINE * len(results)
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 8}" '
             'font-family="sans-serif" font-size="12" fill="#222">',
             '<rect width="100%" height="100%" fill="#fff"/>', *axis(bottom)]
    for index, result in enumerate(results):
        lines += bar(result, TOP + LINE * index + LINE // 2)
    return "\n".join([*lines, "</svg>\n"])
