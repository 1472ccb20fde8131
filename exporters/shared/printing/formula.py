"""Lay out a formula with mathra, and read the shapes from its SVG."""

import re

import mathra

from baitap.errors import BaitapError
from baitap.messages import tr

from .fonts import glyph
from .repairs import enlarge_integrals, join_column_rules, tighten_fractions
from .respelling import has_rows, respell
from .shapes import Diagram, Mark, PlacedFormula, Rule, Shape

_VIEW_BOX = re.compile(r'viewBox="\S+ (\S+) (\S+) (\S+)"')
_BODY = re.compile(r'<g fill="currentColor"[^>]*>(.*)</g>', re.DOTALL)
_SHAPE = re.compile(
    r'<use href="#[\w-]+-g(\d+)" '
    r'(?:x="(\S+)" y="(\S+)"|transform="translate\((\S+) (\S+)\) scale\(([\d.]+)\)")/>'
    r'|<rect x="(\S+)" y="(\S+)" width="(\S+)" height="([\d.]+)"/>'
)
_UNPRINTED = re.compile(r"<(title|metadata|style)\b.*?</\1>|<text [^>]*aria-hidden.*?</text>", re.S)


def lay_out(tex: str, display: bool) -> PlacedFormula | Diagram:
    """Place the glyphs of a formula; raise `BaitapError` if it cannot be printed."""
    try:
        svg = mathra.tex_to_svg(respell(tex), display=display, strict=True)
    except ValueError as error:
        raise BaitapError(
            tr("Cannot print the formula ${tex}$: {reason}", tex=tex, reason=error)
        ) from error
    top, width, height = map(float, _VIEW_BOX.findall(svg)[0])
    [body] = _BODY.findall(svg)
    found = _SHAPE.findall(body)
    if len(found) != body.count("<"):
        return Diagram(_UNPRINTED.sub("", svg), width, -top, top + height)
    shapes = [_shape(*fields) for fields in found]
    shapes = join_column_rules(shapes) if has_rows(tex) else tighten_fractions(shapes)
    return PlacedFormula(tuple(enlarge_integrals(shapes)), 0, width)


def _shape(number: str, x: str, y: str, dx: str, dy: str, scale: str, *box: str) -> Shape:
    if number:
        return Mark(glyph(int(number)), float(x or dx), float(y or dy), float(scale or 1))
    left, bottom, width, height = map(float, box)
    return Rule(left, bottom, left + width, bottom + height)
