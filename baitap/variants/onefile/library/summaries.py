"""Summaries of a sample. They are exact, except where they take a square root."""

import math
import statistics
from fractions import Fraction

from baitap.messages import tr
from baitap.variants.onefile.arithmetic import require_equal_lengths
from baitap.variants.onefile.library.parameters import Flag, Probability, Sample
from baitap.variants.onefile.library.table import offered
from baitap.variants.onefile.values import out_of_range


@offered(decimal=True)
def mean(values: Sample) -> Fraction:
    return statistics.mean(values)


@offered(decimal=True)
def median(values: Sample) -> Fraction:
    return statistics.median(values)


@offered()
def mode(values: Sample) -> Fraction:
    if len(commonest := modes(values)) > 1:
        raise out_of_range(tr("the sample has several modes; modes(…) lists them"))
    return commonest[0]


@offered()
def modes(values: Sample) -> list[Fraction]:
    return sorted(statistics.multimode(values))


@offered(decimal=True)
def variance(values: Sample, *, population: Flag = False) -> Fraction:
    return covariance(values, values, population=population)


@offered(decimal=True)
def sd(values: Sample, *, population: Flag = False) -> float:
    return math.sqrt(variance(values, population=population))


@offered(decimal=True)
def covariance(x: Sample, y: Sample, *, population: Flag = False) -> Fraction:
    require_equal_lengths(x, y)
    products = sum(a * b for a, b in zip(x, y, strict=True)) - len(x) * mean(x) * mean(y)
    return products / (len(x) if population else len(x) - 1)


@offered(decimal=True)
def correlation(x: Sample, y: Sample) -> float:
    return float(covariance(x, y)) / math.sqrt(variance(x) * variance(y))


@offered(decimal=True)
def quantile(values: Sample, p: Probability) -> Fraction | float:
    """Interpolated, as by R's quantile and Excel's PERCENTILE.INC."""
    ordered, place = sorted(values), p * (len(values) - 1)
    low, high = ordered[math.floor(place)], ordered[math.ceil(place)]
    result: Fraction | float = low + (place % 1) * (high - low)
    return result


@offered(decimal=True)
def quartiles(values: Sample) -> list[Fraction]:
    """As at school: the medians of the halves, which leave out a middle value."""
    ordered, half = sorted(values), len(values) // 2
    return [median(ordered[:half]), median(ordered), median(ordered[-half:])]
