"""The normal, t, χ², F, binomial and Poisson distributions.

`_cdf` is P(X ≤ x), or with `upper=true` P(X > x). `_quantile` is the least x with P(X ≤ x) ≥ p.
"""

import math
from bisect import bisect_left
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from statistics import NormalDist

from baitap.messages import tr
from baitap.variants.onefile.library.parameters import (
    Approximate,
    Count,
    Flag,
    Positive,
    Probability,
    Whole,
)
from baitap.variants.onefile.library.special import (
    Tails,
    beta_tails,
    gamma_tails,
    positive_quantile,
)
from baitap.variants.onefile.library.table import offered
from baitap.variants.onefile.values import Value, wrong_kind

_MOST_EXACT_TRIALS = 100  # with more, exact fractions grow to thousands of digits


def _inner(p: Value) -> float:
    if not 0 < p < 1:
        raise wrong_kind(p, tr("a probability strictly between 0 and 1"))
    return float(p)


@offered(decimal=True)
def normal_pdf(x: Approximate, mean: Approximate = 0, sd: Positive = 1) -> float:
    return NormalDist(mean, sd).pdf(x)


@offered(decimal=True)
def normal_cdf(
    x: Approximate, mean: Approximate = 0, sd: Positive = 1, *, upper: Flag = False
) -> float:
    return math.erfc((x - mean if upper else mean - x) / (sd * math.sqrt(2))) / 2


@offered(decimal=True)
def normal_quantile(p: Probability, mean: Approximate = 0, sd: Positive = 1) -> float:
    return NormalDist(mean, sd).inv_cdf(_inner(p))


def _t_tails(x: float, df: float) -> Tails:
    beyond = beta_tails(0.5, df / 2, x * x / df)[1] / 2
    return (1 - beyond, beyond) if x > 0 else (beyond, 1 - beyond)


@offered(decimal=True)
def t_cdf(x: Approximate, df: Positive, *, upper: Flag = False) -> float:
    return _t_tails(x, df)[upper]


@offered(decimal=True)
@lru_cache(maxsize=1024)
def t_quantile(p: Probability, df: Positive) -> float:
    if _inner(p) == 0.5:
        return 0.0
    size = positive_quantile(lambda x: _t_tails(x, df), float(max(p, 1 - p)))
    return size if p > 0.5 else -size


@offered(decimal=True)
def chi2_cdf(x: Approximate, df: Positive, *, upper: Flag = False) -> float:
    return gamma_tails(df / 2, x / 2)[upper]


@offered(decimal=True)
@lru_cache(maxsize=1024)
def chi2_quantile(p: Probability, df: Positive) -> float:
    return positive_quantile(lambda x: gamma_tails(df / 2, x / 2), _inner(p))


@offered(decimal=True)
def f_cdf(x: Approximate, df1: Positive, df2: Positive, *, upper: Flag = False) -> float:
    return beta_tails(df1 / 2, df2 / 2, df1 * x / df2)[upper]


@offered(decimal=True)
@lru_cache(maxsize=1024)
def f_quantile(p: Probability, df1: Positive, df2: Positive) -> float:
    return positive_quantile(lambda x: beta_tails(df1 / 2, df2 / 2, df1 * x / df2), _inner(p))


@offered()
def binomial_pmf(k: Whole, n: Count, p: Probability) -> Value:
    if not 0 <= k <= n:
        return 0
    if n <= _MOST_EXACT_TRIALS or p in {0, 1}:
        return math.comb(n, k) * p**k * (1 - p) ** (n - k)
    ways = math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
    return math.exp(ways + k * math.log(p) + (n - k) * math.log1p(-p))


@offered()
def binomial_cdf(k: Whole, n: Count, p: Probability, *, upper: Flag = False) -> Value:
    outcomes = range(max(k + 1, 0), n + 1) if upper else range(min(k, n) + 1)
    return sum((binomial_pmf(outcome, n, p) for outcome in outcomes), Fraction(0))


@offered()
def binomial_quantile(probability: Probability, n: Count, p: Probability) -> int:
    totals = accumulate(binomial_pmf(k, n, p) for k in range(n))
    return next((k for k, total in enumerate(totals) if total >= probability), n)


@offered(decimal=True)
def poisson_pmf(k: Whole, rate: Positive) -> float:
    return math.exp(k * math.log(rate) - rate - math.lgamma(k + 1)) if k >= 0 else 0.0


@offered(decimal=True)
def poisson_cdf(k: Whole, rate: Positive, *, upper: Flag = False) -> float:
    return gamma_tails(k + 1, rate)[not upper] if k >= 0 else float(upper)


@offered()
def poisson_quantile(p: Probability, rate: Positive) -> int:
    outcomes = range(int(rate + 10 * math.sqrt(rate)) + 40)
    return bisect_left(outcomes, _inner(p), key=lambda k: poisson_cdf(k, rate))
