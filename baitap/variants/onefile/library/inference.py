"""Regression and tests. Each gives named results, such as fit.slope. A p-value is two-sided."""

import math
from fractions import Fraction

import numpy as np

from baitap.messages import tr
from baitap.variants.onefile.arithmetic import require_equal_lengths
from baitap.variants.onefile.library.distributions import chi2_cdf, f_cdf, t_cdf
from baitap.variants.onefile.library.parameters import (
    Elements,
    Flag,
    Ratio,
    Sample,
    elements,
    rational,
)
from baitap.variants.onefile.library.summaries import mean as mean_of
from baitap.variants.onefile.library.summaries import variance
from baitap.variants.onefile.library.table import offered
from baitap.variants.onefile.values import MAX_MATRIX_SIDE, Value, out_of_range, require_at_most


def _two_sided(t: float, df: float) -> float:
    return 2 * t_cdf(abs(t), df, upper=True)


@offered(decimal=True)
def regression(*, x: Elements, y: Sample) -> dict[str, Value]:
    """Least squares with an intercept, on one list x or on a list of several."""
    is_multiple = bool(x) and isinstance(x[0], tuple)
    columns = [[rational(e) for e in elements(c)] for c in (x if is_multiple else [x])]
    require_equal_lengths(y, *columns)
    require_at_most(len(columns), MAX_MATRIX_SIDE)
    design = np.array([[Fraction(1)] * len(y), *columns], dtype=object)
    inverse = _inverse(design @ design.T)
    coefficients = inverse @ (design @ y)
    fitted = coefficients @ design
    residuals, df = y - fitted, len(y) - len(design)
    unexplained, total = residuals @ residuals, variance(y) * (len(y) - 1)
    results = {"intercept": coefficients[0], "fitted": [*fitted], "residuals": [*residuals]}
    results |= {"df": df} | ({"r_squared": 1 - unexplained / total} if total else {})
    of_slopes = {"slope": [*coefficients[1:]]}
    if df > 0 and unexplained:  # a perfect fit has no tests
        errors = [math.sqrt(entry * unexplained / df) for entry in inverse.diagonal()[1:]]
        ts = [float(slope) / se for slope, se in zip(coefficients[1:], errors, strict=True)]
        of_slopes |= {"se": errors, "t": ts, "p": [_two_sided(t, df) for t in ts]}
        results["residual_sd"] = math.sqrt(unexplained / df)
        results["f"] = (total - unexplained) / len(columns) / (unexplained / df)
    return results | {name: v if is_multiple else v[0] for name, v in of_slopes.items()}


def _inverse(square: Value) -> Value:
    """Exact, of a positive definite matrix; sympy would take longer to load than this to run."""
    size = len(square)
    rows = np.hstack([square, np.identity(size, dtype=int).astype(object)])
    for n in range(size):
        if not rows[n, n]:
            raise out_of_range(tr("x is constant, or follows from the other lists"))
        pivot = rows[n] / rows[n, n]
        rows = rows - np.outer(rows[:, n], pivot)
        rows[n] = pivot
    return rows[:, size:]


@offered(decimal=True)
def t_test(
    x: Sample,
    y: Sample = (),
    *,
    mean: Ratio = Fraction(0),
    pooled: Flag = False,
) -> dict[str, Value]:
    """Of one mean, or of the difference of two: by Welch, unless the variance is pooled."""
    samples = [x, y] if y else [x]
    df = Fraction(sum(len(sample) - 1 for sample in samples))
    shares = [variance(sample) / len(sample) for sample in samples]
    if pooled:
        common = sum(variance(sample) * (len(sample) - 1) for sample in samples) / df
        shares = [common / len(sample) for sample in samples]
    elif y:
        df = (shares[0] + shares[1]) ** 2 / (
            shares[0] ** 2 / (len(x) - 1) + shares[1] ** 2 / (len(y) - 1)
        )
    error = math.sqrt(sum(shares))
    t = float(mean_of(x) - (mean_of(y) if y else 0) - mean) / error
    return {"t": t, "df": df, "se": error, "p": _two_sided(t, float(df))}


@offered(decimal=True)
def anova(*groups: Sample) -> dict[str, Value]:
    everything = [value for group in groups for value in group]
    within = sum((variance(g, population=True) * len(g) for g in groups), Fraction(0))
    between = variance(everything) * (len(everything) - 1) - within
    df1, df2 = len(groups) - 1, len(everything) - len(groups)
    f = (between / df1) / (within / df2)
    p = f_cdf(float(f), df1, df2, upper=True)
    return {"f": f, "df1": df1, "df2": df2, "p": p, "between": between, "within": within}


@offered(decimal=True)
def chi2_test(rows: Elements) -> dict[str, Value]:
    """Of independence in a table of counts, with no continuity correction."""
    require_equal_lengths(*map(elements, rows))
    counts = np.array([[rational(e) for e in elements(row)] for row in rows], dtype=object)
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    chi2 = ((counts - expected) ** 2 / expected).sum()
    df = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    p = chi2_cdf(float(chi2), df, upper=True)
    return {"chi2": chi2, "df": df, "p": p, "expected": expected.tolist()}
