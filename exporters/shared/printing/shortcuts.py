"""Patches that spare WeasyPrint repeated work. Tests compare the pages with and without them.

The versions of an exam share all their styles and many of their lines, so each is worked out
once in a process. A style is known by its `id`, which stays its own while a result holds it.
"""

import zlib
from collections.abc import Hashable
from types import SimpleNamespace
from typing import Any

import uharfbuzz
from weasyprint.css import StyleFor
from weasyprint.draw import text as text_drawing
from weasyprint.layout import inline, percent, preferred
from weasyprint.pdf.fonts import Font, pydyf
from weasyprint.text import line_break

from .glyph_runs import draw_line
from .loading import Patch

_MOST_RESULTS = 3000
_UNUSED_TABLES = [int.from_bytes(tag) for tag in (b"GDEF", b"GPOS", b"GSUB", b"MATH")]

_results: dict[Hashable, Any] = {}
_compute_style, _reactivate = StyleFor.set_computed_styles, line_break.Layout.reactivate


def _remember(key: Hashable, result: Any) -> Any:
    if len(_results) >= _MOST_RESULTS:
        _results.clear()
    _results[key] = result
    return result


def _share_style(styles: Any, element: Any, *args: Any, **kwargs: Any) -> None:
    """A style computes its values when they are asked for, so an old one knows them already."""
    _compute_style(styles, element, *args, **kwargs)
    computed, place = styles.get_computed_styles(), (element, kwargs.get("pseudo_type"))
    style = computed[place]
    origin = style.font_config if style.is_root_element else style.parent_style
    key = id(origin), style.pseudo_type, *map(_hashable, style.cascaded.items())
    computed[place] = _results[key] if key in _results else _remember(key, style)


def _hashable(declaration: tuple[str, tuple[object, object]]) -> Hashable:
    try:
        hash(declaration)
    except TypeError:
        name, (value, _weight) = declaration
        return name, id(value)
    return declaration


def _resolve_percentages(box: Any, container: Any) -> None:
    size = container.width, container.height
    if (used := _results.get(key := ("sizes", id(box.style), size))) is None:
        blank = SimpleNamespace(style=box.style)
        percent.resolve_percentages(blank, size)
        used = _remember(key, vars(blank))
    vars(box).update(used)


def _strut(style: Any) -> Any:
    key = "strut", id(style)
    return (_results.get(key) or _remember(key, (line_break.strut(style), style)))[0]


def _split_first_line(text: str, style: Any, context: Any, *limits: Any, **flags: Any) -> Any:
    key = text, id(style), limits, *flags.items()
    return _results.get(key) or _remember(
        key, line_break.split_first_line(text, style, context, *limits, **flags)
    )


def _keep_glyphs(layout: Any, style: Any) -> None:
    """A line is drawn with the glyphs by which it was measured, unless it has been stretched."""
    if layout.justification_spacing:
        _reactivate(layout, style)


def _subset(font: Any, glyphs: dict[int, str], _hinting: bool) -> None:
    """Most systems lack HarfBuzz-Subset, and WeasyPrint's fallback is slow and stamps the time."""
    request = uharfbuzz.SubsetInput()
    request.glyph_set.update(glyphs)
    request.drop_table_tag_set.update(_UNUSED_TABLES)
    request.flags = uharfbuzz.SubsetFlags.RETAIN_GIDS | uharfbuzz.SubsetFlags.NO_HINTING
    face = uharfbuzz.Face(font.file_content, font.index)
    font.file_content = uharfbuzz.subset(face, request).blob.data


PATCHES: list[Patch] = [
    (StyleFor, "set_computed_styles", _share_style),
    (inline, "resolve_percentages", _resolve_percentages),
    (inline, "strut", _strut),
    (inline, "split_first_line", _split_first_line),
    (preferred, "split_first_line", _split_first_line),
    (line_break.Layout, "deactivate", lambda _layout: None),
    (line_break.Layout, "reactivate", _keep_glyphs),
    (text_drawing, "draw_first_line", draw_line),
    (Font, "subset", _subset),
    # Level 9 takes four times as long, for files that are a few percent smaller.
    (pydyf, "zlib", SimpleNamespace(compressobj=lambda level: zlib.compressobj(5))),
]
