"""Collects shapes and texts in px, and finds free places among them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from baitap.figures.drawing import INK, WHITE, Anchor, Dot, Drawing, Lettering, Pixel, Style
from baitap.figures.model import Dash, Marker

_DASHES = {"solid": (), "dashed": (6, 3), "dotted": (1.5, 2.5), "dash-dot": (8, 3, 2, 3)}
_SHADE_OPACITY = 0.16
_PADDING = 5
_BASELINE = 4.3  # below the middle of a line of text


class PaintLayer(IntEnum):
    """From the back to the front."""

    SHADE = 0
    GRID = 1
    BARS = 2
    AXES = 3
    LINES = 4
    MARKERS = 5
    HOLES = 6
    BACKING = 7


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Rect":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @classmethod
    def between(cls, a: Pixel, b: Pixel) -> "Rect":
        return cls(min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1]))

    @property
    def outline(self) -> list[Pixel]:
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]

    def overlaps(self, other: "Rect") -> bool:
        return (
            self.left < other.right
            and other.left < self.right
            and self.top < other.bottom
            and other.top < self.bottom
        )


class Canvas:
    def __init__(self, width: float, height: float) -> None:
        self.plot = Rect(0, 0, width, height)
        self._paths: dict[tuple[PaintLayer, Style], list[Sequence[Pixel]]] = defaultdict(list)
        self._texts: dict[Lettering, list[tuple[Pixel, str]]] = defaultdict(list)
        self._taken: list[Rect] = []
        self._segments: list[tuple[Pixel, Pixel]] = []

    @property
    def bounds(self) -> Rect:
        lefts, tops, rights, bottoms = zip(self.plot, *self._taken, strict=True)
        return Rect(min(lefts), min(tops), max(rights), max(bottoms))

    def stroke(
        self,
        layer: PaintLayer,
        points: Sequence[Pixel],
        colour: str,
        width: float,
        dash: Dash = "solid",
    ) -> None:
        if dash == "none":
            return
        self._paths[layer, Style(stroke=colour, width=width, dashes=_DASHES[dash])].append(points)
        if layer >= PaintLayer.AXES:
            self._segments.extend(pairwise(points))

    def fill(
        self,
        layer: PaintLayer,
        points: Sequence[Pixel],
        colour: str,
        edge: str = "",
        width: float = 1,
    ) -> None:
        opacity = _SHADE_OPACITY if layer == PaintLayer.SHADE else 1
        self._paths[layer, Style(colour, edge, width, opacity=opacity)].append(points)

    def markers(self, points: Sequence[Pixel], marker: Marker, colour: str) -> None:
        dot: Dot = "square" if marker == "square" else "round"
        outer = Style(stroke=colour, width=7.5 if marker == "ring" else 6, dot=dot)
        self._paths[PaintLayer.MARKERS, outer].append(points)
        if marker == "ring":
            self._paths[PaintLayer.HOLES, Style(stroke=WHITE, width=4.5, dot="round")].append(
                points
            )

    def write(
        self,
        words: str,
        place: Rect,
        anchor: Anchor = "middle",
        colour: str = INK,
        bold: bool = False,
    ) -> None:
        """One line of text in `place`. `anchor` says which part stays put in a narrower font."""
        x = {"start": place.left, "end": place.right}.get(anchor, (place.left + place.right) / 2)
        y = (place.top + place.bottom) / 2 + _BASELINE
        self._texts[Lettering(colour, anchor, bold)].append(((x, y), words))
        self._taken.append(place)

    def reserve(self, place: Rect) -> None:
        self._taken.append(place)

    def freest(self, places: Iterable[Rect]) -> Rect:
        """The first place that is clear of texts and lines, or else the least crowded."""
        costs = {}
        for place in places:
            costs[place] = 100 * sum(map(place.overlaps, self._taken)) + self._crossings(place)
            if not costs[place]:
                break
        return min(costs, key=costs.__getitem__)

    def _crossings(self, place: Rect) -> int:
        left, top, right, bottom = place.left + 1, place.top + 1, place.right - 1, place.bottom - 1
        x, y = (left + right) / 2, (top + bottom) / 2
        return sum(
            # The place reaches further from its centre, across the segment, than the segment is.
            abs((x - x1) * (y2 - y1) - (y - y1) * (x2 - x1))
            <= (x - left) * abs(y2 - y1) + (y - top) * abs(x2 - x1)
            for (x1, y1), (x2, y2) in self._segments
            if (x1 > left or x2 > left)
            and (x1 < right or x2 < right)
            and (y1 > top or y2 > top)
            and (y1 < bottom or y2 < bottom)
        )

    def drawing(self) -> Drawing:
        bounds = self.bounds
        left, top = math.floor(bounds.left) - _PADDING, math.floor(bounds.top) - _PADDING
        width = math.ceil(bounds.right) + _PADDING - left
        height = math.ceil(bounds.bottom) + _PADDING - top
        layered = sorted(self._paths.items(), key=lambda paths: paths[0][0])
        shapes = [(style, paths) for (_, style), paths in layered]
        return Drawing((left, top), (width, height), shapes, dict(self._texts))
