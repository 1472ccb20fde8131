"""Draws the marks: lines, boxes, bars and notes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from baitap.figures.canvas import Canvas, PaintLayer, Rect
from baitap.figures.drawing import INK, WHITE, Anchor, Pixel
from baitap.figures.model import Bars, Box, Dash, Line, Note, Number, Side
from baitap.figures.scale import Scale
from baitap.figures.text import LINE_HEIGHT, Wording, width

# Dark enough for white text, and for a photocopy.
_COLOURS = ("#17559c", "#b3410e", "#1c7048", "#7a3a96", "#7a5c00", "#444")
_DASHES: tuple[Dash, ...] = ("solid", "dashed", "dotted", "dash-dot")
# Far apart in lightness, since bars have no dash to tell them apart in greyscale.
_BAR_COLOURS = ("#17559c", "#f6c9a0", "#5aa883", WHITE, INK)
_BOLD_WIDENING = 1.08
_TAG_MARGIN = 4
_DIRECTIONS: dict[Side, Pixel] = {
    "above": (0, -1),
    "below": (0, 1),
    "right": (1, 0),
    "left": (-1, 0),
}
_FURTHER = ((-1, -1), (1, -1), (1, 1), (-1, 1), (0, -2.4), (0, 2.4))


@dataclass(frozen=True)
class Plot:
    """A canvas with the scales and the language in which to draw on it."""

    canvas: Canvas
    x: Scale
    y: Scale
    say: Wording

    def pixel(self, x: Number, y: Number) -> Pixel:
        plot = self.canvas.plot
        return self.x.share(x) * plot.right, (1 - self.y.share(y)) * plot.bottom

    @property
    def base(self) -> float:
        return (1 - self.y.base) * self.canvas.plot.bottom

    def rect(self, box: Box) -> Rect:
        return Rect.between(self.pixel(box.x1, box.y1), self.pixel(box.x2, box.y2))


def draw_line(plot: Plot, line: Line, series: int | None) -> None:
    points = [plot.pixel(x, y) for x, y in line.points]
    path = points
    if line.steps:
        path = points[:1]
        for (x0, y0), (x1, y1) in pairwise(points):
            path += [(x0, y1) if line.steps == "before" else (x1, y0), (x1, y1)]
    if line.shade and path:
        area = [(path[0][0], plot.base), *path, (path[-1][0], plot.base)]
        plot.canvas.fill(PaintLayer.SHADE, area, _colour(series))
    _stroke_line(plot.canvas, line, series, path, points)


def draw_sample(canvas: Canvas, mark: Line | Bars, series: int, place: Rect) -> None:
    """What stands for a mark in the legend."""
    x, y = (place.left + place.right) / 2, (place.top + place.bottom) / 2
    if isinstance(mark, Bars):
        _fill_bar(canvas, Rect.around(x + 4, y, 14, 10), series)
        return
    if mark.shade:
        canvas.fill(
            PaintLayer.SHADE, Rect(place.left, y, place.right, y + 7).outline, _colour(series)
        )
    _stroke_line(canvas, mark, series, [(place.left, y), (place.right, y)], [(x, y)])


def _stroke_line(
    canvas: Canvas, line: Line, series: int | None, path: list[Pixel], points: list[Pixel]
) -> None:
    dash = line.dash or _DASHES[(series or 0) % len(_DASHES)]
    weight = 2.8 if line.bold else 1.1 if series is None else 1.7
    canvas.stroke(PaintLayer.LINES, path, _colour(series), weight, dash)
    if line.marker:
        canvas.markers(points, line.marker, _colour(series))


def _colour(series: int | None) -> str:
    return INK if series is None else _COLOURS[series % len(_COLOURS)]


def draw_box(plot: Plot, box: Box, series: int | None) -> None:
    outline = plot.rect(box).outline
    if box.shade:
        plot.canvas.fill(PaintLayer.SHADE, outline, _colour(series))
    plot.canvas.stroke(
        PaintLayer.LINES, outline, _colour(series), 2.6 if box.bold else 1.4, box.dash
    )


def draw_tag(plot: Plot, box: Box, words: str, series: int | None) -> None:
    """A tag shares a corner with its box, which says whose it is without the help of colour."""
    left, top, right, bottom = plot.rect(box)
    wide, high = width(words) * _BOLD_WIDENING + 5, LINE_HEIGHT - 1
    # Each place has a margin on its far sides: a tag that touches another box seems to be its tag.
    rows = [(top, 1), (bottom, -1)] if wide <= right - left and high <= bottom - top else []
    places = {}
    for y, down in (*rows, (top, -1), (bottom, 1)):
        for x, across in ((left, 1), (right, -1)):
            tag, with_margin = (
                Rect.between((x, y), (x + across * (wide + margin), y + down * (high + margin)))
                for margin in (0, _TAG_MARGIN)
            )
            places[with_margin] = tag
    place = places[plot.canvas.freest(places)]
    plot.canvas.fill(PaintLayer.BACKING, place.outline, _colour(series))
    plot.canvas.write(words, place, colour=WHITE, bold=True)


def draw_bars(plot: Plot, groups: Sequence[Bars]) -> None:
    thickness = 0.76 / len(groups) * plot.canvas.plot.right / plot.x.span
    for series, bars in enumerate(groups):
        for position, height in enumerate(bars.heights):
            x, y = plot.pixel(position, height)
            x += (series - (len(groups) - 1) / 2) * thickness
            bar = Rect(x - thickness / 2, y, x + thickness / 2, plot.base)
            _fill_bar(plot.canvas, bar, series)
            if bars.numbered:
                words, top = plot.say(height), min(y, plot.base)
                places = (
                    Rect.around(x, top - 9 - 14 * row, width(words), 14)
                    for row in range(2 * len(groups))
                )
                plot.canvas.write(words, plot.canvas.freest(places))


def _fill_bar(canvas: Canvas, bar: Rect, series: int) -> None:
    canvas.fill(PaintLayer.BARS, bar.outline, _BAR_COLOURS[series % len(_BAR_COLOURS)], INK, 0.7)


def draw_note(plot: Plot, note: Note) -> None:
    words = plot.say(note.text)
    x, y = plot.pixel(note.x, note.y)
    wide = width(words) * (_BOLD_WIDENING if note.bold else 1) + (10 if note.framed else 2)
    high = LINE_HEIGHT + (3 if note.framed else -2)
    place = Rect.around(x, y, wide, high)
    if note.side != "centre":
        directions = (_DIRECTIONS[note.side], *_DIRECTIONS.values(), *_FURTHER)
        place = plot.canvas.freest(
            Rect.around(x + dx * (wide / 2 + 5), y + dy * (high / 2 + 4), wide, high)
            for dx, dy in directions
        )
    if note.framed:
        plot.canvas.fill(PaintLayer.BACKING, place.outline, WHITE, INK, 2 if note.bold else 0.8)
    elif note.side == "centre":
        plot.canvas.fill(PaintLayer.BACKING, place.outline, WHITE)
    beside: Anchor = "start" if place.left > x else "end" if place.right < x else "middle"
    plot.canvas.write(words, place, "middle" if note.framed else beside, bold=note.bold)
