"""The bundled fonts and their measurements, in thousandths of an em."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

FOLDER = Path(__file__).parent.parent / "fonts"
EM = 1000
_TEXT = "STIXTwoText-Regular"
_MATH = "STIXTwoMath-Regular"

# Family names of our own, so that an installed STIX of another version is never picked.
_FACES = [
    ("Baitap Text", _TEXT, "normal", 400),
    ("Baitap Text", "STIXTwoText-Italic", "italic", 400),
    ("Baitap Text", "STIXTwoText-Bold", "normal", 700),
    ("Baitap Text", "STIXTwoText-BoldItalic", "italic", 700),
    ("Baitap Math", _MATH, "normal", 400),
    ("Baitap Code", "JetBrainsMono-Regular", "normal", 400),
]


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
    from fontTools.agl import toUnicode

    font = _font(_MATH)
    name = font.getGlyphName(number)
    base, _, suffix = name.partition(".")
    outline = font["glyf"][name]
    bottom, top = (outline.yMin, outline.yMax) if outline.numberOfContours else (0, 0)
    character = _math_characters().get(base) or toUnicode(base)
    return Glyph(number, character, bool(suffix), font["hmtx"][name][0], bottom, top)


@cache
def advance(character: str) -> int:
    """How far a character of running text moves the pen."""
    if character == "\N{WORD JOINER}":
        return 0
    for font in map(_font, (_TEXT, _MATH)):
        if name := font.getBestCmap().get(ord(character)):
            return int(font["hmtx"][name][0])
    return EM


@cache
def _math_characters() -> dict[str, str]:
    """The character of each glyph name; the lowest code point where several share a glyph."""
    entries = sorted(_font(_MATH).getBestCmap().items(), reverse=True)
    return {name: chr(code) for code, name in entries}


@cache
def _font(name: str) -> Any:
    from fontTools.ttLib import TTFont

    return TTFont(FOLDER / f"{name}.ttf")
