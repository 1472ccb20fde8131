"""A figure laid out in one language: shapes and texts in px, for `svg` and `painting`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Pixel = tuple[float, float]
Anchor = Literal["start", "middle", "end"]
Dot = Literal["round", "square"]
INK = "#222"
WHITE = "#fff"


@dataclass(frozen=True, slots=True)
class Style:
    """How paths look. `dashes` are lengths on and off. With `dot`, each point is only a dot."""

    fill: str = ""
    stroke: str = ""
    width: float = 1
    dashes: tuple[float, ...] = ()
    opacity: float = 1
    dot: Dot | None = None


class Lettering(NamedTuple):
    colour: str
    anchor: Anchor
    bold: bool


@dataclass(frozen=True, slots=True)
class Drawing:
    """Shapes go from the back to the front, and texts over them, each at its baseline."""

    corner: tuple[int, int]  # top left
    size: tuple[int, int]
    shapes: Sequence[tuple[Style, Sequence[Sequence[Pixel]]]]
    texts: Mapping[Lettering, Sequence[tuple[Pixel, str]]]
