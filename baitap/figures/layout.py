"""Lays a `Figure` out as a `Drawing`."""

from collections.abc import Callable, Mapping, Sequence

from baitap.figures import axes, marks
from baitap.figures.canvas import Canvas, Rect
from baitap.figures.drawing import Drawing
from baitap.figures.model import Bars, Box, Figure, Line, Mark, Note, Number, Text
from baitap.figures.scale import fit_scale
from baitap.figures.text import LINE_HEIGHT, Wording, width, wrap

_PLOT_WIDTH = 300
_SAMPLE_WIDTH = 24


def lay_out(figure: Figure, labels: Mapping[str, str], number: Callable[[Number], str]) -> Drawing:
    """The figure in one language: `labels` has the words for its keys, `number` prints numbers.

    Raises `KeyError(key)` for a key without words, and `ValueError` for a coordinate that its
    axis cannot show.
    """
    plot = _empty_plot(figure, Wording(labels, number))
    if figure.y:
        axes.draw_y_axis(plot.canvas, figure.y, plot.y, plot.say)
    if figure.x:
        axes.draw_x_axis(plot.canvas, figure.x, plot.x, plot.say)
    legend = _draw_series(plot, figure.marks)
    _draw_boxes(plot, [mark for mark in figure.marks if isinstance(mark, Box)])
    notes = [mark for mark in figure.marks if isinstance(mark, Note)]
    for note in sorted(notes, key=lambda note: note.side != "centre"):  # those that can move, last
        marks.draw_note(plot, note)
    if figure.y and figure.y.label is not None:
        axes.draw_y_title(plot.canvas, plot.say(figure.y.label))
    _draw_legend(plot.canvas, legend)
    return plot.canvas.drawing()


def _empty_plot(figure: Figure, say: Wording) -> marks.Plot:
    xs, ys = _coordinates(figure)
    x, y = fit_scale(figure.x, xs), fit_scale(figure.y, ys)
    wide, high = float(_PLOT_WIDTH), float(figure.height)
    if figure.equal_aspect:
        unit = min(wide / x.span, high / y.span)
        wide, high = unit * x.span, unit * y.span
    return marks.Plot(Canvas(wide, high), x, y, say)


def _coordinates(figure: Figure) -> tuple[list[Number], list[Number]]:
    """What the x axis and the y axis must hold."""
    xs: list[Number] = []
    ys: list[Number] = []
    zero = [] if figure.y and figure.y.log else [0]
    for mark in figure.marks:
        match mark:
            case Line():
                xs += [x for x, _ in mark.points]
                ys += [y for _, y in mark.points]
                ys += zero if mark.shade else []
            case Box():
                xs += [mark.x1, mark.x2]
                ys += [mark.y1, mark.y2]
            case Bars():
                xs += [-0.5, len(mark.heights) - 0.5]
                ys += [*mark.heights, *zero]
            case Note():
                xs.append(mark.x)
                ys.append(mark.y)
    return xs, ys


def _draw_series(plot: marks.Plot, drawn: Sequence[Mark]) -> list[tuple[str, Line | Bars, int]]:
    """Draw bars and lines, and return the legend: words, mark and number of each series."""
    groups = [mark for mark in drawn if isinstance(mark, Bars)]
    if groups:
        marks.draw_bars(plot, groups)
    legend: list[tuple[str, Line | Bars, int]] = [
        (plot.say(bars.label), bars, series)
        for series, bars in enumerate(groups)
        if bars.label is not None
    ]
    series_of: dict[Text | None, int] = {}
    for line in (mark for mark in drawn if isinstance(mark, Line)):
        if line.label is not None and line.label not in series_of:
            series_of[line.label] = len(groups) + len(series_of)
            legend.append((plot.say(line.label), line, series_of[line.label]))
        marks.draw_line(plot, line, series_of.get(line.label))
    return legend


def _draw_boxes(plot: marks.Plot, boxes: Sequence[Box]) -> None:
    tagged = [(box, plot.say(box.label)) for box in boxes if box.label is not None]
    for box in boxes:
        if box.label is None:
            marks.draw_box(plot, box, None)
    for series, (box, _) in enumerate(tagged):
        marks.draw_box(plot, box, series)
    for series, (box, words) in enumerate(tagged):
        marks.draw_tag(plot, box, words, series)


def _draw_legend(canvas: Canvas, entries: Sequence[tuple[str, Line | Bars, int]]) -> None:
    """In rows under the figure, where it can hide no data."""
    left, _, right, top = canvas.bounds
    left = max(left, 0)
    right = max(right, left + 240)
    x, top = left, top + 5
    for words, mark, series in entries:
        indent = _SAMPLE_WIDTH + 5
        if x > left and x + indent + width(words) > right:
            x, top = left, canvas.bounds.bottom + 1
        sample = Rect(x, top, x + _SAMPLE_WIDTH, top + LINE_HEIGHT)
        marks.draw_sample(canvas, mark, series, sample)
        canvas.reserve(sample)
        for row, line in enumerate(wrap(words, right - left - indent)):
            y = top + row * LINE_HEIGHT
            place = Rect(x + indent, y, x + indent + width(line), y + LINE_HEIGHT)
            canvas.write(line, place, "start")
        x += indent + width(words) + 10
