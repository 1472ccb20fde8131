"""Where a long formula may be broken."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from .fonts import EM
from .shapes import Mark, PlacedFormula, Shape

_RELATIONS = frozenset("=≈≠<>≤≥≪≫≡∼≃∝⇒⇔⟹⟺→⟶")
_OPERATIONS = frozenset("+−±×⋅·∪∩⊕⊗⊙")
_SEPARATORS = frozenset(",;")
_NESTING = {"Ps": 1, "Pe": -1}
_THIN_SPACE, _OPERATOR_SPACE, _QUAD = 160, 200, 0.9 * EM
_SHORTEST_SHARE = 0.35


class _Break(NamedTuple):
    """A gap that nothing crosses, from `end` to `start`."""

    penalty: int
    end: float
    start: float


def split(formula: PlacedFormula, limit: float, operator_leads: bool) -> Iterator[PlacedFormula]:
    """Cut a formula into pieces no wider than `limit`, as far as it has places to break.

    The operator at a break starts the next piece if `operator_leads`, and else ends its own.
    """
    left = formula.left
    breaks = list(_breaks(formula, operator_leads)) if formula.width > limit else []
    while breaks and formula.right - left > limit:
        fitting = [place for place in breaks if place.end - left <= limit]
        full = [place for place in fitting if place.end - left >= limit * _SHORTEST_SHARE]
        choices = full or fitting[-1:] or breaks[:1]
        chosen = min(reversed(choices), key=lambda place: place.penalty)
        yield _between(formula, left, chosen.end)
        left = chosen.start
        breaks = [place for place in breaks if place.start > left]
    yield formula if left == formula.left else _between(formula, left, formula.right)


def _breaks(formula: PlacedFormula, operator_leads: bool) -> Iterator[_Break]:
    first, *rest = sorted(formula.shapes, key=lambda shape: shape.x)
    previous, reach, nesting = first, first.right, 0
    for shape in rest:
        if isinstance(previous, Mark) and previous.glyph.character:
            nesting += _NESTING.get(unicodedata.category(previous.glyph.character), 0)
        operator = _character(shape if operator_leads else previous)
        penalty = _penalty(shape.x - reach, operator, _character(previous))
        if penalty is not None:
            yield _Break(penalty + 3 * max(nesting, 0), reach, shape.x)
        previous, reach = shape, max(reach, shape.right)


def _penalty(gap: float, operator: str, previous: str) -> int | None:
    if gap >= _QUAD:
        return 0
    if gap >= _OPERATOR_SPACE and operator in _RELATIONS:
        return 1
    if gap >= _THIN_SPACE and previous in _SEPARATORS:
        return 2
    # A sign, as in "= −1", stays with the relation before it and the number after it.
    if gap >= _OPERATOR_SPACE and operator in _OPERATIONS and previous not in _RELATIONS:
        return 3
    return None


def _character(shape: Shape) -> str:
    """The character, if the shape stands on the formula's main line."""
    on_line = isinstance(shape, Mark) and shape.y == 0 and shape.scale == 1
    return shape.glyph.character if isinstance(shape, Mark) and on_line else ""


def _between(formula: PlacedFormula, left: float, right: float) -> PlacedFormula:
    return PlacedFormula(tuple(s for s in formula.shapes if left <= s.x < right), left, right)
