"""The bundled fonts and their measurements, in thousandths of an em."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz
from fontTools.agl import toUnicode
from fontTools.pens.svgPathPen import SVGPathPen

FOLDER = Path(str(files("baitap") / "fonts"))
EM = 1000
_TEXT = "STIXTwoText-Regular"
_BOLD = "STIXTwoText-Bold"
_MATH = "STIXTwoMath-Regular"

# Family names of our own, so that an installed STIX of another version is never picked.
_FACES = [
    ("Baitap Text", _TEXT, "normal", 400),
    ("Baitap Text", "STIXTwoText-Italic", "italic", 400),
    ("Baitap Text", _BOLD, "normal", 700),
    ("Baitap Text", "STIXTwoText-BoldItalic", "italic", 700),
    ("Baitap Math", _MATH, "normal", 400),
    ("Baitap Code", "JetBrainsMono-Regular", "normal", 400),
]

JOINER = "\N{WORD JOINER}"
_SPACES = {
    1000: "\N{EM SPACE}" + JOINER,
    500: "\N{EN SPACE}" + JOINER,
    334: "\N{THREE-PER-EM SPACE}" + JOINER,
    297: "\N{PUNCTUATION SPACE}" + JOINER,
    235: "\N{NO-BREAK SPACE}",
    167: "\N{SIX-PER-EM SPACE}" + JOINER,
    125: "\N{NARROW NO-BREAK SPACE}",
    63: "\N{HAIR SPACE}" + JOINER,
}
UNSEEN_GAP = 40


class Glyph(NamedTuple):
    """A glyph of the math font. A script or large form is a `variant` of its `character`."""

    number: int
    character: str
    variant: bool
    advance: int
    bottom: int
    top: int


def font_faces() -> str:
    """The stylesheet that loads the fonts."""
    return "".join(
        f'@font-face {{ font-family: "{family}"; font-style: {style}; font-weight: {weight};'
        f' src: url("{FOLDER.as_uri()}/{name}.ttf") }}'
        for family, name, style, weight in _FACES
    )


@cache
def glyph(number: int) -> Glyph:
    """The glyph at this position in the math font."""
    font = _font(_MATH)
    base, _, suffix = font.get_glyph_name(number).partition(".")
    character = _math_characters().get(font.get_glyph_from_name(base)) or toUnicode(base)
    _, top, _, descent = font.get_glyph_extents(number)
    advance = font.get_glyph_h_advance(number)
    return Glyph(number, character, bool(suffix), advance, top + descent, top)


@cache
def outline(number: int) -> str:
    """A glyph of the math font as an SVG path, with y rising."""
    _font(_MATH).draw_glyph_with_pen(number, pen := SVGPathPen(None))
    return str(pen.getCommands())


def text_width(text: str, bold: bool = False) -> int:
    """The width of running text, without kerning."""
    return sum(_advance(character, _BOLD if bold else _TEXT) for character in text)


@cache
def _advance(character: str, face: str) -> int:
    if character == JOINER:
        return 0
    for font in map(_font, (face, _MATH)):
        if number := font.get_nominal_glyph(ord(character)):
            return int(font.get_glyph_h_advance(number))
    return EM


def spaces(gap: float) -> str:
    """Space characters that fill the gap, and where no line breaks."""
    if gap < UNSEEN_GAP:
        return ""
    width = min(_SPACES, key=lambda width: abs(width - gap))
    return _SPACES[width] + spaces(gap - width)


@cache
def _math_characters() -> dict[int, str]:
    """The character of each glyph; the lowest code point where several share a glyph."""
    font = _font(_MATH)
    codes = sorted(font.face.unicodes, reverse=True)
    return {font.get_nominal_glyph(code): chr(code) for code in codes}


@cache
def _font(name: str) -> Any:
    return uharfbuzz.Font(uharfbuzz.Face((FOLDER / f"{name}.ttf").read_bytes()))
