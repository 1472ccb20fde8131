"""The five places where baitap reaches into WeasyPrint, whose version is therefore pinned.

Without each, printing the built-in final in four versions takes this much longer (least CPU time
of three rounds of `python -m benchmarks.printing`):

    font subsetting          × 4.0, on a system that lacks HarfBuzz-Subset
    formula images           × 2.0, against the same shapes as SVG; see `drawing`
    shared styles            × 1.14
    user-agent stylesheet    × 1.13
    line cache               × 1.04

The versions of an exam share all their styles and many of their lines, so each is worked out
once in a process. A style is known by its `id`, which stays its own while a result holds it.
Tests compare the pages with and without the patches.
"""

from collections.abc import Hashable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import uharfbuzz
from weasyprint import HTML
from weasyprint.css import StyleFor
from weasyprint.layout import inline
from weasyprint.pdf.fonts import Font
from weasyprint.text import line_break

_MOST_RESULTS = 3000
_UNUSED_TABLES = [int.from_bytes(tag) for tag in (b"GDEF", b"GPOS", b"GSUB", b"MATH")]

_results: dict[Hashable, Any] = {}
_compute_style = StyleFor.set_computed_styles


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


def _split_first_line(text: str, style: Any, context: Any, *limits: Any, **flags: Any) -> Any:
    key = text, id(style), limits, *flags.items()
    return _results.get(key) or _remember(
        key, line_break.split_first_line(text, style, context, *limits, **flags)
    )


def _subset(font: Any, glyphs: dict[int, str], _hinting: bool) -> None:
    """Most systems lack HarfBuzz-Subset, and WeasyPrint's fallback is slow and stamps the time."""
    request = uharfbuzz.SubsetInput()
    request.glyph_set.update(glyphs)
    request.drop_table_tag_set.update(_UNUSED_TABLES)
    request.flags = uharfbuzz.SubsetFlags.RETAIN_GIDS | uharfbuzz.SubsetFlags.NO_HINTING
    face = uharfbuzz.Face(font.file_content, font.index)
    font.file_content = uharfbuzz.subset(face, request).blob.data


PATCHES: dict[str, tuple[object, str, object]] = {  # owner, attribute, replacement
    "shared styles": (StyleFor, "set_computed_styles", _share_style),
    "line cache": (inline, "split_first_line", _split_first_line),
    "font subsetting": (Font, "subset", _subset),
    "user-agent stylesheet": (HTML, "_ua_stylesheets", lambda _html, _forms=False: []),
}


@contextmanager
def patched() -> Iterator[None]:
    with ExitStack() as stack:
        for owner, name, replacement in PATCHES.values():
            stack.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, replacement)
        yield
