"""Collects shapes and texts in px, and writes them as a compact SVG that holds them all."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from baitap.figures import text
from baitap.figures.model import Dash, Marker

Pixel = tuple[float, float]
INK = "#222"
WHITE = "#fff"
_FONTS = "'STIX Two Text','STIX Two Math','Times New Roman',serif"
_DASHES = {"dashed": "6 3", "dotted": "1.5 2.5", "dash-dot": "8 3 2 3"}
_PADDING = 5
_BASELINE = 4.3  # below the middle of a line of text


class Layer(IntEnum):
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
    """Shapes of one style share a path: WeasyPrint's time goes by the number of elements."""

    def __init__(self, width: float, height: float) -> None:
        self.plot = Rect(0, 0, width, height)
        self._paths: dict[tuple[Layer, str], list[str]] = defaultdict(list)
        self._texts: dict[str, list[str]] = defaultdict(list)
        self._taken: list[Rect] = []
        self._segments: list[tuple[Pixel, Pixel]] = []

    @property
    def bounds(self) -> Rect:
        lefts, tops, rights, bottoms = zip(self.plot, *self._taken, strict=True)
        return Rect(min(lefts), min(tops), max(rights), max(bottoms))

    def stroke(
        self, layer: Layer, points: Sequence[Pixel], colour: str, width: float, dash: Dash = "solid"
    ) -> None:
        if dash == "none":
            return
        style = f'stroke="{colour}" stroke-width="{width}"'
        if dash != "solid":
            style += f' stroke-dasharray="{_DASHES[dash]}"'
        self._paths[layer, style].append(_path(points))
        if layer >= Layer.AXES:
            self._segments.extend(pairwise(points))

    def fill(
        self, layer: Layer, points: Sequence[Pixel], colour: str, edge: str = "", width: float = 1
    ) -> None:
        style = f'fill="{colour}"' + (f' stroke="{edge}" stroke-width="{width}"' if edge else "")
        if layer == Layer.SHADE:
            style += ' fill-opacity=".16"'
        self._paths[layer, style].append(_path(points))

    def markers(self, points: Sequence[Pixel], marker: Marker, colour: str) -> None:
        """Each marker is the cap of a very short stroke, which takes a dozen bytes."""
        dots = "".join(f"M{_px(x)} {_px(y)}h.01" for x, y in points)
        cap = "square" if marker == "square" else "round"
        strokes = [(Layer.MARKERS, colour, 7.5 if marker == "ring" else 6)]
        if marker == "ring":
            strokes.append((Layer.HOLES, WHITE, 4.5))
        for layer, paint, width in strokes:
            style = f'stroke="{paint}" stroke-width="{width}" stroke-linecap="{cap}"'
            self._paths[layer, style].append(dots)

    def write(
        self, words: str, place: Rect, anchor: str = "middle", colour: str = INK, bold: bool = False
    ) -> None:
        """One line of text in `place`. `anchor` says which part stays put in a narrower font."""
        x = {"start": place.left, "end": place.right}.get(anchor, (place.left + place.right) / 2)
        y = (place.top + place.bottom) / 2 + _BASELINE
        style = f'fill="{colour}" text-anchor="{anchor}"' + (' font-weight="bold"' if bold else "")
        self._texts[style].append(f'<text x="{_px(x)}" y="{_px(y)}">{text.markup(words)}</text>')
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

    def svg(self) -> str:
        bounds = self.bounds
        left, top = math.floor(bounds.left) - _PADDING, math.floor(bounds.top) - _PADDING
        width = math.ceil(bounds.right) + _PADDING - left
        height = math.ceil(bounds.bottom) + _PADDING - top
        paths = sorted(self._paths.items(), key=lambda path: path[0][0])
        return "".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"',
                f' viewBox="0 0 {width} {height}">',
                f'<rect width="{width}" height="{height}" fill="{WHITE}"/>',
                f'<g transform="translate({-left} {-top})" fill="none" stroke-linejoin="round"',
                f' font-family="{_FONTS}" font-size="{text.FONT_SIZE}">',
                *(f'<path {style} d="{"".join(pieces)}"/>' for (_, style), pieces in paths),
                *(f"<g {style}>{''.join(lines)}</g>" for style, lines in self._texts.items()),
                "</g></svg>",
            ]
        )


def _px(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _path(points: Sequence[Pixel]) -> str:
    if not points:
        return ""
    pieces = [f"M{_px(points[0][0])} {_px(points[0][1])}"]
    for (x0, y0), (x, y) in pairwise(points):
        if y == y0:
            pieces.append(f"H{_px(x)}")
        else:
            pieces.append(f"V{_px(y)}" if x == x0 else f"L{_px(x)} {_px(y)}")
    return "".join(pieces)
