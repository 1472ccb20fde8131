"""A formula as placed glyphs and rules.

Lengths are thousandths of an em; y rises from the baseline.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .fonts import Glyph


class Mark(NamedTuple):
    """A placed glyph."""

    glyph: Glyph
    x: float
    y: float
    scale: float

    @property
    def right(self) -> float:
        return self.x + self.glyph.advance * self.scale

    @property
    def bottom(self) -> float:
        return self.y + self.glyph.bottom * self.scale

    @property
    def top(self) -> float:
        return self.y + self.glyph.top * self.scale


class Rule(NamedTuple):
    """A filled rectangle, such as a fraction's bar."""

    x: float
    y: float
    right: float
    top: float

    @property
    def bottom(self) -> float:
        return self.y


Shape = Mark | Rule


@dataclass(frozen=True, eq=False)
class PlacedFormula:
    """The shapes between `left` and `right`, in reading order."""

    shapes: tuple[Shape, ...]
    left: float
    right: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @cached_property
    def height(self) -> float:
        return max(1, 1, *(shape.top for shape in self.shapes))

    @cached_property
    def depth(self) -> float:
        return -min(0, 0, *(shape.bottom for shape in self.shapes))


class Diagram(NamedTuple):
    """A formula that has more than black glyphs and rules (colour, strokes), as SVG."""

    svg: str
    width: float
    height: float
    depth: float
