"""Draws the axes: grid, ticks and titles."""

import math
from itertools import pairwise

from baitap.figures.canvas import Canvas, PaintLayer, Rect
from baitap.figures.model import Axis
from baitap.figures.scale import Scale
from baitap.figures.text import LINE_HEIGHT, Wording, width, wrap

_GRID = "#e2e2e2"
_AXIS = "#555"
_TICK = 4
_GAP = 7
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_PLAIN_EXPONENTS = range(-3, 5)


def draw_x_axis(canvas: Canvas, axis: Axis, scale: Scale, say: Wording) -> None:
    plot = canvas.plot
    canvas.stroke(PaintLayer.AXES, [(0, plot.bottom), (plot.right, plot.bottom)], _AXIS, 1)
    places = [scale.share(tick) * plot.right for tick in scale.ticks]
    texts = _tick_texts(axis, scale, say)
    if axis.names:
        _write_names(canvas, places, texts)
    else:
        for index in _uncrowded(places, [width(words) + 4 for words in texts]):
            x = places[index]
            canvas.stroke(PaintLayer.GRID, [(x, 0), (x, plot.bottom)], _GRID, 1)
            canvas.stroke(PaintLayer.AXES, [(x, plot.bottom), (x, plot.bottom + _TICK)], _AXIS, 1)
            _write_centred(canvas, [texts[index]], x, plot.bottom + _TICK + 1)
    if axis.label is not None:
        lines = wrap(say(axis.label), max(plot.right, 200))
        _write_centred(canvas, lines, plot.right / 2, canvas.bounds.bottom + 2)


def draw_y_axis(canvas: Canvas, axis: Axis, scale: Scale, say: Wording) -> None:
    plot = canvas.plot
    canvas.stroke(PaintLayer.AXES, [(0, 0), (0, plot.bottom)], _AXIS, 1)
    places = [(1 - scale.share(tick)) * plot.bottom for tick in scale.ticks]
    texts = _tick_texts(axis, scale, say)
    for index in _uncrowded(places, [LINE_HEIGHT - 2] * len(places)):
        y, words = places[index], texts[index]
        canvas.stroke(PaintLayer.GRID, [(0, y), (plot.right, y)], _GRID, 1)
        canvas.stroke(PaintLayer.AXES, [(-_TICK, y), (0, y)], _AXIS, 1)
        canvas.write(words, Rect(-_GAP - width(words), y - 7, -_GAP, y + 7), "end")


def draw_y_title(canvas: Canvas, title: str) -> None:
    """Level and above the axis: it reads easily and leaves a phone's width to the plot."""
    left, top, right, _ = canvas.bounds
    for line in reversed(wrap(title, max(right - left, 200))):
        top -= LINE_HEIGHT
        canvas.write(line, Rect(left, top - 3, left + width(line), top - 3 + LINE_HEIGHT), "start")


def _tick_texts(axis: Axis, scale: Scale, say: Wording) -> list[str]:
    if axis.names:
        return [say(name) for name in axis.names]
    if axis.log and axis.ticks is None:
        exponents = [
            round(math.log10(above) - math.log10(below))
            for above, below in (tick.as_integer_ratio() for tick in scale.ticks)
        ]
        if any(exponent not in _PLAIN_EXPONENTS for exponent in exponents):
            return ["10" + str(n).translate(_SUPERSCRIPTS) if n else "1" for n in exponents]
    return [say(tick) for tick in scale.ticks]


def _uncrowded(places: list[float], sizes: list[float]) -> range:
    """Every tick, or every second, third…, so that their texts keep apart."""
    for stride in range(1, len(places)):
        kept = range(0, len(places), stride)
        if all(abs(places[b] - places[a]) >= (sizes[a] + sizes[b]) / 2 for a, b in pairwise(kept)):
            return kept
    return range(len(places))[:1]


def _write_names(canvas: Canvas, places: list[float], names: list[str]) -> None:
    """No name may be left out, so crowded ones wrap, and then take turns in several rows."""
    room = min((abs(b - a) for a, b in pairwise(places)), default=canvas.plot.right)
    wrapped = [wrap(name, room - 4) for name in names]
    widest = max((width(line) for lines in wrapped for line in lines), default=0)
    rows = math.ceil((widest + 2) / room)
    row_height = LINE_HEIGHT * max(map(len, wrapped))
    for index, (x, lines) in enumerate(zip(places, wrapped, strict=True)):
        _write_centred(canvas, lines, x, canvas.plot.bottom + 3 + index % rows * row_height)


def _write_centred(canvas: Canvas, lines: list[str], x: float, top: float) -> None:
    for row, line in enumerate(lines):
        y = top + (row + 0.5) * LINE_HEIGHT
        canvas.write(line, Rect.around(x, y, width(line), LINE_HEIGHT))
