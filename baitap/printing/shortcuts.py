"""Patches that spare WeasyPrint repeated work. Tests compare the pages with and without them."""

import zlib
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import uharfbuzz
from weasyprint.css.properties import INITIAL_VALUES
from weasyprint.layout import inline, preferred
from weasyprint.pdf.fonts import Font, pydyf
from weasyprint.text import line_break

_REMEMBERED_LINES = 2048
_TEXT_PREFIXES = ("font", "hyphen", "lang", "letter", "tab_size", "white_space", "word")
_TEXT_PROPERTIES = (
    *(name for name in INITIAL_VALUES if name.startswith(_TEXT_PREFIXES)),
    "direction",
    "line_height",
    "overflow_wrap",
    "text_decoration_line",
)
_UNUSED_TABLES = [int.from_bytes(tag) for tag in (b"GDEF", b"GPOS", b"GSUB", b"MATH")]


class _TextStyle(str):
    """A style that equals any other, of any document, in which text is set the same way."""

    style: Any


def _text_style(style: Any, include_size: bool = True) -> _TextStyle:
    known: dict[str, _TextStyle] = vars(style)
    if "text_style" not in known:
        key = _TextStyle((id(style.font_config), *(style[name] for name in _TEXT_PROPERTIES)))
        key.style, known["text_style"] = style, key
    return known["text_style"]


def _split_first_line(text: str, style: Any, _context: Any, *limits: Any, **flags: Any) -> Any:
    """Versions of an exam share most of their lines, so each is broken and shaped only once."""
    return _first_line(text, _text_style(style), *limits, **flags)


@lru_cache(_REMEMBERED_LINES)
def _first_line(text: str, key: _TextStyle, *limits: Any, **flags: Any) -> Any:
    # The context only holds dictionaries for automatic hyphenation, which is off.
    result = line_break.split_first_line(text, key.style, None, *limits, **flags)
    result[0].__class__ = _LastingLayout
    return result


class _LastingLayout(line_break.Layout):  # type: ignore[misc]
    """A line that keeps its glyphs once it has been drawn."""

    def reactivate(self, style: Any) -> None:
        if not hasattr(self, "layout"):
            super().reactivate(style)

    def deactivate(self) -> None:
        pass


def _subset(font: Any, glyphs: dict[int, str], _hinting: bool) -> None:
    """Most systems lack HarfBuzz-Subset, and WeasyPrint's fallback is slow and stamps the time."""
    request = uharfbuzz.SubsetInput()
    request.glyph_set.update(glyphs)
    request.drop_table_tag_set.update(_UNUSED_TABLES)
    request.flags = uharfbuzz.SubsetFlags.RETAIN_GIDS | uharfbuzz.SubsetFlags.NO_HINTING
    face = uharfbuzz.Face(font.file_content, font.index)
    font.file_content = uharfbuzz.subset(face, request).blob.data


PATCHES: list[tuple[object, str, object]] = [
    (line_break, "_font_style_cache_key", _text_style),
    (inline, "split_first_line", _split_first_line),
    (preferred, "split_first_line", _split_first_line),
    (Font, "subset", _subset),
    # Level 9 takes four times as long, for files that are a few percent smaller.
    (pydyf, "zlib", SimpleNamespace(compressobj=lambda level: zlib.compressobj(5))),
]
