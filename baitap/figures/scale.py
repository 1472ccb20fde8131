"""From data coordinates to positions along an axis, and the ticks to show on it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from baitap.figures.model import Axis, Number
from baitap.messages import tr

_MOST_INTERVALS = 7


@dataclass(frozen=True)
class Scale:
    """An axis with its range settled. `start` and `end` are logarithms on a log axis."""

    start: float
    end: float
    log: bool
    ticks: Sequence[Number]

    @property
    def span(self) -> float:
        return abs(self.end - self.start)

    def share(self, value: Number) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        position = _log10(value) if self.log else float(value)
        return (position - self.start) / (self.end - self.start)

    @property
    def base(self) -> float:
        """The share at which bars and shades begin: at zero, or at the low end of a log axis."""
        return float(self.end < self.start) if self.log else self.share(0)


def fit_scale(axis: Axis | None, values: Sequence[Number]) -> Scale:
    """The scale that holds `values`. An end that the axis leaves open is a round number."""
    axis = axis or Axis(ticks=())
    ticks = range(len(axis.names)) if axis.names else axis.ticks
    held = [*values, *(ticks or ()), *(end for end in (axis.low, axis.high) if end is not None)]
    positions = [_log10(value) if axis.log else float(value) for value in held] or [0.0]
    if not all(map(math.isfinite, positions)):
        raise ValueError(tr("a figure's coordinates must be finite"))
    low, high = min(positions), max(positions)
    if math.isclose(low, high):
        margin = max(1, abs(low) / 10)
        low, high = low - margin, high + margin
    if ticks is None:
        whole = axis.log or all(isinstance(value, int) for value in held)
        step = _round_step(high - low, whole)
        first, last = _steps_within(low, high, step)
        if axis.low is None and first * step > low + step / 1e6:
            first -= 1
            low = float(first * step)
        if axis.high is None and last * step < high - step / 1e6:
            last += 1
            high = float(last * step)
        ticks = [_tick(index * step, axis.log) for index in range(first, last + 1)]
    if axis.reverse:
        low, high = high, low
    return Scale(low, high, axis.log, sorted(ticks))


def _log10(value: Number) -> float:
    if value <= 0:
        raise ValueError(tr("a logarithmic axis cannot show {value}", value=value))
    if isinstance(value, Fraction):  # which may be too small or too large for a float
        return math.log10(value.numerator) - math.log10(value.denominator)
    return math.log10(value)


def _round_step(span: float, whole: bool) -> Fraction:
    """The smallest of 1, 2 or 5 times a power of ten that cuts `span` into few enough pieces."""
    least = max(span / _MOST_INTERVALS, int(whole))
    power = Fraction(10) ** math.floor(math.log10(least))
    return power * next(factor for factor in (1, 2, 5, 10) if factor >= least / float(power))


def _steps_within(low: float, high: float, step: Fraction) -> tuple[int, int]:
    slack = 1e-6  # so that the float 0.6 counts as three steps of 1/5
    return math.ceil(low / step - slack), math.floor(high / step + slack)


def _tick(position: Fraction, log: bool) -> Number:
    value = Fraction(10) ** int(position) if log else position
    return value.numerator if value.denominator == 1 else value
