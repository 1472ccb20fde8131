"""TeX to HTML for print.

Every box costs WeasyPrint time. So a formula on one line is bare text, which joins the text
around it, and any other is a single image, which `drawing` paints with the math font.
"""

import re
import unicodedata
from base64 import b64encode
from functools import lru_cache
from html import escape, unescape
from urllib.parse import quote, unquote

from .breaking import split
from .fonts import EM, JOINER, UNSEEN_GAP, spaces, text_width
from .formula import lay_out
from .respelling import has_rows
from .shapes import Diagram, Mark, PlacedFormula

COLUMN = 38
"""The usual width of a line, in em. What is still too wide for its place shrinks to fit."""

SCHEME = "formula:"
CACHE_SIZE = 4096

_INLINE_PIECE = 11 * EM
_LEADING = 380
_TAG = re.compile(r"<[^>]*>")
_IMAGE = re.compile(rf'<img [^>]*?(?:src="({SCHEME}[^"]*)"|width:([\d.]+)em)')


@lru_cache(CACHE_SIZE)
def typeset(tex: str, display: bool = False) -> str:
    """HTML for a formula: blocks if `display`, else inline content. Long ones are broken."""
    pieces = _pieces(tex, display)
    return ("" if display else " ").join(
        _html(piece, f"{SCHEME}{display:d}/{index}/{quote(tex, safe='')}", display)
        for index, piece in enumerate(pieces)
    )


def printed_width(html: str) -> float:
    """An estimate, in em, of inline HTML set on one line in the regular face."""
    text = text_width(unescape(_TAG.sub("", html)))
    images = sum(
        formula_at(url)[0].width if url else float(width) * EM
        for url, width in _IMAGE.findall(html)
    )
    return (text + images) / EM


def formula_at(url: str) -> tuple[PlacedFormula, float]:
    """The formula that an image's address names, and the depth of the image's box."""
    style, index, tex = url.removeprefix(SCHEME).split("/")
    display = style == "1"
    formula = _pieces(unquote(tex), display)[int(index)]
    assert isinstance(formula, PlacedFormula)
    return formula, _box_depth(formula, display)


@lru_cache(CACHE_SIZE)
def _pieces(tex: str, display: bool) -> tuple[PlacedFormula | Diagram, ...]:
    formula = lay_out(tex, display)
    if isinstance(formula, Diagram) or has_rows(tex) or not formula.shapes:
        return (formula,)
    return tuple(split(formula, COLUMN * EM if display else _INLINE_PIECE, display))


def _html(piece: PlacedFormula | Diagram, url: str, display: bool) -> str:
    kind = "display" if display else "math"
    if isinstance(piece, Diagram):
        url = "data:image/svg+xml;base64," + b64encode(piece.svg.encode()).decode()
        style = f"width:{piece.width / EM:.3f}em;vertical-align:{-piece.depth / EM:.3f}em"
        return f'<img class="{kind}" style="{style}" src="{url}"/>'
    if display:
        return f'<img class="{kind}" src="{url}"/>'
    if (text := _as_text(piece)) is not None:
        return escape(text, quote=False)
    depth = _box_depth(piece, display)
    style = f' style="vertical-align:{-depth / EM:.3f}em"' if depth else ""
    return f'<img class="{kind}"{style} src="{url}"/>'


def _box_depth(formula: PlacedFormula, display: bool) -> float:
    """What fits between two lines just hangs out of its box, which spares a style attribute."""
    return formula.depth if display or formula.depth > _LEADING else 0


def _as_text(formula: PlacedFormula) -> str | None:
    """The formula as characters and spaces that cannot be broken, if it needs no more."""
    text, pen = "", formula.left
    for shape in formula.shapes:
        if not isinstance(shape, Mark) or not _is_plain(shape) or shape.x < pen - UNSEEN_GAP:
            return None
        may_break = text and not text[-1].isalnum() and text[-1] not in "(,.="
        text += (JOINER if may_break else "") + spaces(shape.x - pen) + shape.glyph.character
        pen = shape.right
    return text + spaces(formula.right - pen)


def _is_plain(mark: Mark) -> bool:
    character = mark.glyph.character
    if mark.y or mark.scale != 1 or mark.glyph.variant or not character:
        return False
    return not unicodedata.combining(character)
