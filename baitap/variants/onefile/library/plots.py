"""Plots, as data for `baitap.figures`. The text places one, and words its labels, by `figure`."""

from fractions import Fraction
from itertools import groupby

from baitap.figures import Axis, Bars, Figure, Line, Name
from baitap.messages import tr
from baitap.variants.onefile.arithmetic import require_equal_lengths
from baitap.variants.onefile.faults import FormulaFault
from baitap.variants.onefile.library.calculus import substituted
from baitap.variants.onefile.library.parameters import (
    Elements,
    Flag,
    Ratio,
    Sample,
    Symbolic,
    Unknown,
)
from baitap.variants.onefile.library.summaries import covariance, mean, variance
from baitap.variants.onefile.library.table import offered
from baitap.variants.onefile.values import Value, is_number, out_of_range, wrong_kind

_SEGMENTS = 60


@offered()
def graph(f: Symbolic, x: Unknown, low: Ratio, high: Ratio) -> Figure:
    places = (float(low + (high - low) * Fraction(n, _SEGMENTS)) for n in range(_SEGMENTS + 1))
    points = [(place, _height(f, x.name, place)) for place in places]
    stretches = [
        [(place, height) for place, height in stretch if height is not None]
        for is_defined, stretch in groupby(points, lambda point: point[1] is not None)
        if is_defined
    ]
    if not stretches:
        raise out_of_range(tr("the formula has no value in this range"))
    return Figure([Line(points) for points in stretches], Axis(Name(f"${x}$")), Axis())


def _height(f: Value, name: str, place: float) -> float | None:
    try:
        height = substituted(f, {name: place})
    except (FormulaFault, ArithmeticError):
        return None
    if not is_number(height):
        raise wrong_kind(height, tr("a number"))
    return float(height)


@offered()
def scatter(x: Sample, y: Sample, *, line: Flag = False) -> Figure:
    """With the least-squares line, if asked."""
    require_equal_lengths(x, y)
    marks = [Line(list(zip(x, y, strict=True)), dash="none", marker="dot")]
    if line:
        slope = covariance(x, y) / variance(x)
        marks.append(Line([(end, mean(y) + slope * (end - mean(x))) for end in (min(x), max(x))]))
    return Figure(marks, Axis("x"), Axis("y"))


@offered()
def bar_chart(names: Elements, heights: Sample) -> Figure:
    require_equal_lengths(names, heights)
    shown = [Name(name) if isinstance(name, str) else name for name in names]
    return Figure([Bars(heights, numbered=True)], Axis("x", names=shown), Axis("y"))
