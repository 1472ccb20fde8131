"""The incomplete gamma and beta functions behind the distributions, and their inversion.

mpmath has them, but a quantile takes it a tenth of a second, and each variant may need one.
Each function gives both tails, so that a tiny p-value keeps its digits.
"""

import math
from collections.abc import Callable, Iterator
from itertools import count, islice

Tails = tuple[float, float]  # P(X ≤ x) and P(X > x)

_TINY = 1e-300
_MOST_TERMS = 100_000


def gamma_tails(shape: float, x: float) -> Tails:
    if x <= 0 or math.isinf(x):
        return (1.0, 0.0) if x > 0 else (0.0, 1.0)
    scale = math.exp(shape * math.log(x) - x - math.lgamma(shape))
    if x > shape + 1:
        terms = ((-n * (n - shape), x + 2 * n + 1 - shape) for n in count(1))
        upper = scale / _continued_fraction(x + 1 - shape, terms)
        return 1 - upper, upper
    total = term = 1 / shape
    for n in range(1, _MOST_TERMS):
        term *= x / (shape + n)
        total += term
        if term < total * 1e-17:
            return scale * total, 1 - scale * total
    raise OverflowError


def beta_tails(a: float, b: float, odds: float) -> Tails:
    """At x = odds / (1 + odds), which keeps both x and 1 - x precise."""
    if odds <= 0 or math.isinf(odds):
        return (1.0, 0.0) if odds > 0 else (0.0, 1.0)
    x, rest = odds / (1 + odds), 1 / (1 + odds)
    logarithm = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
    scale = math.exp(logarithm + a * math.log(x) + b * math.log(rest))
    if x < (a + 1) / (a + b + 2):
        lower = scale / a / _continued_fraction(1, _beta_terms(a, b, x))
        return lower, 1 - lower
    upper = scale / b / _continued_fraction(1, _beta_terms(b, a, rest))
    return 1 - upper, upper


def _beta_terms(a: float, b: float, x: float) -> Iterator[tuple[float, float]]:
    for m in count():
        yield -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)), 1
        yield (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2)), 1


def _continued_fraction(first: float, terms: Iterator[tuple[float, float]]) -> float:
    """first + a1/(b1 + a2/(b2 + …)), by Lentz's method."""
    value, upper, lower = first, first, 0.0
    for a, b in islice(terms, _MOST_TERMS):
        lower = 1 / (b + a * lower or _TINY)
        upper = b + a / upper or _TINY
        value *= upper * lower
        if abs(upper * lower - 1) < 1e-15:
            return value
    raise OverflowError


def positive_quantile(tails: Callable[[float], Tails], p: float) -> float:
    """The x > 0 with P(X ≤ x) = p, by bisection of its logarithm."""
    low, high = -300.0, 300.0
    for _ in range(62):
        middle = (low + high) / 2
        lower, upper = tails(math.exp(middle))
        if lower < p if p < 0.5 else upper > 1 - p:
            low = middle
        else:
            high = middle
    return math.exp(low)
