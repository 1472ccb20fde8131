"""Attention weights, their entropy, and how both respond to the width of a head."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from baitap import Rng
from baitap.figures import Axis, Figure, Line

Array = NDArray[np.float64]
Regime = Literal["saturated", "stable", "near_uniform"]

STABLE_EXPONENT = Fraction(1, 2)
WIDTHS = (4, 16, 64, 256, 1024)
N_QUERIES = 400


def softmax(scores: ArrayLike) -> Array:
    rows = np.asarray(scores, dtype=float)
    return _shares(np.exp(rows - rows.max(axis=-1, keepdims=True)))


def relu_weights(scores: ArrayLike, power: int) -> Array:
    """Each row needs a positive score."""
    return _shares(np.maximum(np.asarray(scores, dtype=float), 0) ** power)


def entropy(weights: Array) -> Array:
    """Of each row, in nats."""
    terms = weights * np.log(np.where(weights > 0, weights, 1))
    return np.asarray(-terms.sum(axis=-1))


def regime(exponent: Fraction) -> Regime:
    """Where softmax ends up as d_k grows, if scores are divided by d_k ** exponent."""
    if exponent == STABLE_EXPONENT:
        return "stable"
    return "saturated" if exponent < STABLE_EXPONENT else "near_uniform"


@lru_cache(maxsize=1024)
def simulated_entropies(
    n_keys: int, exponent: Fraction, *, term_variance: Fraction = Fraction(1), relu_power: int = 0
) -> tuple[float, ...]:
    """The mean entropy at each of WIDTHS: of softmax, or of a power of ReLU if one is given."""
    means = []
    for width in WIDTHS:
        scores = _dot_products(width, n_keys) * (float(term_variance) ** 0.5 / width**exponent)
        if relu_power:
            weights = relu_weights(scores[scores.max(axis=-1) > 0], relu_power)
        else:
            weights = softmax(scores)
        means.append(round(float(entropy(weights).mean()), 3))
    return tuple(means)


def entropy_figure(curves: Mapping[str, Sequence[float]]) -> Figure:
    lines = [
        Line(list(zip(WIDTHS, curve, strict=True)), label, marker="dot")
        for label, curve in curves.items()
    ]
    return Figure(lines, x=Axis("width", log=True, ticks=WIDTHS), y=Axis("entropy", low=0))


@lru_cache(maxsize=64)
def _dot_products(width: int, n_keys: int) -> Array:
    """A row for each standard normal query, against standard normal keys of its own.

    Given the query q, its scores are independent and normal with variance |q|², which is
    chi-squared. Drawing them so is exact, and `width` times cheaper than drawing the vectors.
    """
    rng = Rng("attention", width, n_keys).numpy
    lengths = np.sqrt(rng.chisquare(width, (N_QUERIES, 1)))
    return lengths * rng.standard_normal((N_QUERIES, n_keys))


def _shares(amounts: Array) -> Array:
    return np.asarray(amounts / amounts.sum(axis=-1, keepdims=True))
