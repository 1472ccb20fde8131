"""A figure as language-free data: two optional axes and some marks in data coordinates.

    from baitap.figures import Axis, Figure, Line, Note

    Figure(
        [
            Line(train_points, label="train"),
            Line(validation_points, label="validation", marker="dot"),
            Note(40, best, ("lowest", best), side="above"),
        ],
        x=Axis("epoch"),
        y=Axis("error", low=0),
    )

Coordinates are ints, Fractions or finite floats. Sizes, colours, ticks and the legend are
automatic, and the picture grows so that no text is cut off.

Whatever is written in a figure is a `Text`, which is one of:

- a `str`: a label KEY, such as "epoch". The question supplies its words in each language;
- a number, printed in the reader's notation (round it first: `round(value, 2)`);
- a `Name`, printed as it is in every language: `Name("P1")`;
- a tuple of those, joined by spaces: `(Name("$ρ$ ="), radius)`, `("layer", 10)`.

In a label's words and in a `Name`, `$…$` sets letters in italics and understands `_` and `^`,
as in `$d_k$` or `$2^{k+1}$`. It is not TeX: write ρ and √, not their commands.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Literal

Number = int | Fraction | float
Point = tuple[Number, Number]
Dash = Literal["solid", "dashed", "dotted", "dash-dot", "none"]
Marker = Literal["dot", "ring", "square"]
Side = Literal["centre", "above", "below", "left", "right"]


@dataclass(frozen=True)
class Name:
    """Text that is the same in every language, such as "P1" or "$q$"."""

    text: str


Text = str | Name | Number | tuple[str | Name | Number, ...]


@dataclass(frozen=True)
class Axis:
    """One axis, with its title.

    - `low`, `high`: the range to show at least. It always grows to hold every mark and tick.
    - `log`: a logarithmic scale, for positive values only.
    - `ticks`: where to write numbers; `()` for nowhere. By default they are round numbers, and
      whole ones if every coordinate on this axis is an `int`. Crowded ticks are thinned out.
    - `names`: texts for the positions 0, 1, 2…, in place of ticks, as under a bar chart.
    - `reverse`: values grow leftwards or downwards, as y does in an image.
    """

    label: Text | None = None
    low: Number | None = None
    high: Number | None = None
    _: KW_ONLY
    log: bool = False
    ticks: Sequence[Number] | None = None
    names: Sequence[Text] = ()
    reverse: bool = False


@dataclass(frozen=True)
class Line:
    """A line through `points`, in their order. About 50 points make a smooth curve.

    - `label`: its entry in the legend. Each label gets a colour and a dash of its own, so the
      lines differ in greyscale too. A line without a label is black and solid.
    - `dash`: overrides the dash. "none" leaves only the markers or the shade.
    - `marker`: drawn at every point.
    - `steps`: a staircase. With "before", a point's y holds on the way to its x (interpolated
      precision); with "after", from its x onwards (a distribution function).
    - `shade`: tints the area between the line and y = 0.
    """

    points: Sequence[Point]
    label: Text | None = None
    _: KW_ONLY
    dash: Dash | None = None
    marker: Marker | None = None
    steps: Literal["before", "after"] | None = None
    shade: bool = False
    bold: bool = False


@dataclass(frozen=True)
class Box:
    """A rectangle between two opposite corners, with `label` as a tag at its freest corner.

    `shade` tints it; with `dash="none"` it is only a tinted region, such as an intersection.
    """

    x1: Number
    y1: Number
    x2: Number
    y2: Number
    label: Text | None = None
    _: KW_ONLY
    dash: Dash = "solid"
    shade: bool = False
    bold: bool = False


@dataclass(frozen=True)
class Bars:
    """Bars from y = 0 to each of `heights`, at x = 0, 1, 2… Name them with `Axis(names=…)`.

    Several `Bars` stand side by side, each with its `label` in the legend. `numbered` writes
    each height above its bar.
    """

    heights: Sequence[Number]
    label: Text | None = None
    _: KW_ONLY
    numbered: bool = False


@dataclass(frozen=True)
class Note:
    """A text at a point, or on one `side` of it; it changes side to keep clear of other things.

    A note at the "centre" stays there and hides the lines behind it. So a tree is `Line`s from
    centre to centre, `framed` notes as nodes, and plain notes half way along the edges.
    """

    x: Number
    y: Number
    text: Text
    _: KW_ONLY
    side: Side = "centre"
    bold: bool = False
    framed: bool = False


Mark = Line | Box | Bars | Note


@dataclass(frozen=True)
class Figure:
    """Marks on a plot about 300 px wide. Text is 13 px high.

    - `x`, `y`: an axis that is left out is not drawn, and spans the marks; y grows upwards.
    - `height`: of the plot, in px. Allow about 24 px for each row of notes.
    - `equal_aspect`: a unit is as long on y as on x; the plot shrinks one way to fit.
    """

    marks: Sequence[Mark]
    x: Axis | None = None
    y: Axis | None = None
    _: KW_ONLY
    height: int = 180
    equal_aspect: bool = False
