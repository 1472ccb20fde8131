"""A formula as a picture, for a format that cannot typeset it. This needs no Pango."""

from functools import lru_cache
from typing import NamedTuple

from baitap.text.pictures import Picture

from .fonts import EM, outline
from .formula import lay_out
from .shapes import Diagram, Mark, PlacedFormula

_PX_PER_EM = 40  # painted at twice this, which is 480 dpi in 12 pt type
_MARGIN = 40


class FormulaPicture(NamedTuple):
    """A PNG and its size in em. `depth` is the part of its height below the baseline."""

    picture: Picture
    width: float
    height: float
    depth: float


@lru_cache(maxsize=256)
def formula_picture(tex: str, display: bool = False) -> FormulaPicture:
    svg, *size = as_svg(lay_out(tex, display), _PX_PER_EM)
    return FormulaPicture(Picture.of(svg.encode(), "svg").raster(), *size)


def as_svg(formula: PlacedFormula | Diagram, px_per_em: int) -> tuple[str, float, float, float]:
    """The SVG, and its width, height and depth in em."""
    if isinstance(formula, Diagram):
        width, height, depth = formula.width, formula.height + formula.depth, formula.depth
        body = formula.svg[formula.svg.index(">", formula.svg.index("<svg")) + 1 :]
        corner = f"0 {-formula.height}"
    else:
        width, depth = formula.width + 2 * _MARGIN, formula.depth + _MARGIN
        height = formula.height + _MARGIN + depth
        body, corner = f"{_shapes(formula)}</svg>", f"{-_MARGIN} {depth - height}"
    scale = px_per_em / EM
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{corner} {width} {height}"'
        f' width="{width * scale:.1f}" height="{height * scale:.1f}">{body}'
    )
    return svg, width / EM, height / EM, depth / EM


def _shapes(formula: PlacedFormula) -> str:
    elements = (
        f'<path transform="translate({s.x} {s.y}) scale({s.scale})" d="{outline(s.glyph.number)}"/>'
        if isinstance(s, Mark)
        else f'<rect x="{s.x}" y="{s.y}" width="{s.right - s.x}" height="{s.top - s.y}"/>'
        for s in formula.shapes
    )
    return f'<g transform="scale(1 -1)">{"".join(elements)}</g>'
