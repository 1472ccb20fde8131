"""Random values. All rest on uniform doubles, and so stay the same across numpy's releases."""

import math
from fractions import Fraction
from statistics import NormalDist

from baitap.messages import tr
from baitap.variants.onefile.library.distributions import poisson_quantile
from baitap.variants.onefile.library.elementary import round_
from baitap.variants.onefile.library.parameters import (
    Anything,
    Approximate,
    Count,
    Elements,
    Positive,
    Probability,
    Ratio,
    Sample,
    Whole,
    one_or_many,
)
from baitap.variants.onefile.library.table import offered
from baitap.variants.onefile.values import Value, out_of_range, require_at_most
from baitap.variants.rng import Rng

MAX_CHOICES = 10**15  # a double tells no more apart


def _steps(low: Value, high: Value, step: Value) -> int:
    if step <= 0 or high < low:
        raise out_of_range(tr("the range is empty: write the lower end first, and a step above 0"))
    require_at_most((high - low) // step, MAX_CHOICES)
    return int((high - low) // step)


@offered(random=True)
def integer(rng: Rng, low: Whole, high: Whole, step: Whole = 1) -> int:
    return low + step * rng.integer(0, _steps(low, high, step))


@offered(random=True)
def nonzero(rng: Rng, low: Whole, high: Whole) -> int:
    if not low <= 0 <= high:
        return integer(rng, low, high)
    drawn = integer(rng, low, high - 1)
    return drawn + 1 if drawn >= 0 else drawn


@offered(random=True, decimal=True)
def decimal(rng: Rng, low: Ratio, high: Ratio, step: Ratio) -> Fraction:
    return low + step * rng.integer(0, _steps(low, high, step))


@offered(random=True)
def pick(rng: Rng, *choices: Anything, weights: Sample = ()) -> Value:
    if weights and (min(weights) < 0 or not sum(weights)):
        raise ValueError
    return rng.pick(one_or_many(choices), weights or None)


@offered(random=True)
def sample(rng: Rng, choices: Elements, count: Count) -> list[Value]:
    if count > len(choices):
        raise out_of_range(tr("cannot take {count} of {size}", count=count, size=len(choices)))
    return rng.sample(choices, count)


@offered(random=True)
def shuffled(rng: Rng, values: Elements) -> list[Value]:
    return rng.shuffled(values)


@offered(random=True)
def chance(rng: Rng, p: Probability) -> bool:
    return rng.chance(p)


def _uniform(rng: Rng) -> float:
    return rng.numpy.random() or 0.5


@offered(random=True, decimal=True)
def normal(rng: Rng, mean: Approximate, sd: Positive, *, decimals: Whole = 1) -> Fraction:
    if sd * 10**decimals < 1:
        raise out_of_range(tr("rounding would hide the spread: give more decimals=…"))
    return round_(Fraction(NormalDist(mean, sd).inv_cdf(_uniform(rng))), decimals)


@offered(random=True, decimal=True)
def exponential(rng: Rng, *, mean: Positive, decimals: Whole = 1) -> Fraction:
    return round_(Fraction(-mean * math.log(_uniform(rng))), decimals)


@offered(random=True)
def binomial(rng: Rng, n: Count, p: Probability) -> int:
    return int((rng.numpy.random(n) < float(p)).sum())


@offered(random=True)
def poisson(rng: Rng, rate: Positive) -> int:
    return poisson_quantile(_uniform(rng), rate)
