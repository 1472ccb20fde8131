"""Zigzags on [0, 1], whose equal pieces run from 0 to 1 and back. Two pieces make the tent."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, prod


def relu_terms(pieces: int) -> list[tuple[int, Fraction]]:
    """The coefficient c and the knot t of each term c * ReLU(x - t)."""
    turns = [((-1) ** j * 2 * pieces, Fraction(j, pieces)) for j in range(1, pieces)]
    return [(pieces, Fraction(0)), *turns]


def line(pieces: int, index: int) -> tuple[int, int]:
    """The slope and the intercept of a piece, counted from 0."""
    return (-pieces, index + 1) if index % 2 else (pieces, -index)


def value_and_slope(pieces: int, x: Fraction) -> tuple[Fraction, int]:
    slope, intercept = line(pieces, floor(pieces * x))
    return slope * x + intercept, slope


def corners(pieces: int) -> list[tuple[Fraction, int]]:
    return [(Fraction(j, pieces), j % 2) for j in range(pieces + 1)]


def break_points(layers: Sequence[int]) -> int:
    """Inside (0, 1), of the composition of zigzags with these numbers of pieces."""
    return prod(layers) - 1
