"""Writes a `Drawing` as a compact SVG."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from itertools import pairwise

from baitap.figures.drawing import WHITE, Drawing, Lettering, Pixel, Style
from baitap.figures.text import FONT_SIZE, SCRIPT_SIZE, runs

_FONTS = "'STIX Two Text','STIX Two Math','Times New Roman',serif"


def to_svg(drawing: Drawing) -> str:
    (left, top), (width, height) = drawing.corner, drawing.size
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"',
            f' viewBox="0 0 {width} {height}">',
            f'<rect width="{width}" height="{height}" fill="{WHITE}"/>',
            f'<g transform="translate({-left} {-top})" fill="none" stroke-linejoin="round"',
            f' font-family="{_FONTS}" font-size="{FONT_SIZE}">',
            *(_shape(style, paths) for style, paths in drawing.shapes),
            *(_texts(lettering, texts) for lettering, texts in drawing.texts.items()),
            "</g></svg>",
        ]
    )


def _shape(style: Style, paths: Sequence[Sequence[Pixel]]) -> str:
    """Paths of one style share an element: WeasyPrint's time goes by the number of elements."""
    attributes = {
        "fill": style.fill,
        "fill-opacity": style.opacity != 1 and style.opacity,
        "stroke": style.stroke,
        "stroke-width": style.stroke and style.width,
        "stroke-dasharray": " ".join(map(str, style.dashes)),
        "stroke-linecap": style.dot,
        "d": "".join(map(_dots if style.dot else _path, paths)),
    }
    written = " ".join(f'{name}="{value}"' for name, value in attributes.items() if value)
    return f"<path {written}/>"


def _dots(points: Sequence[Pixel]) -> str:
    """Each dot is the cap of a very short stroke, which takes a dozen bytes."""
    return "".join(f"M{_px(x)} {_px(y)}h.01" for x, y in points)


def _texts(lettering: Lettering, texts: Sequence[tuple[Pixel, str]]) -> str:
    weight = ' font-weight="bold"' if lettering.bold else ""
    lines = (f'<text x="{_px(x)}" y="{_px(y)}">{_markup(words)}</text>' for (x, y), words in texts)
    style = f'fill="{lettering.colour}" text-anchor="{lettering.anchor}"{weight}'
    return f"<g {style}>{''.join(lines)}</g>"


@lru_cache(maxsize=4096)
def _markup(words: str) -> str:
    """The content of a `<text>` element."""
    pieces, shift = [], 0
    for run in runs(words):
        style = ' font-style="italic"' if run.italic else ""
        style += f' font-size="{SCRIPT_SIZE}"' if run.shift else ""
        style += f' dy="{run.shift - shift}"' if run.shift != shift else ""
        text = escape(run.text, quote=False)
        pieces.append(f"<tspan{style}>{text}</tspan>" if style else text)
        shift = run.shift
    return "".join(pieces)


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
