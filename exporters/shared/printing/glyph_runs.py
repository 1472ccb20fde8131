"""Draw an ordinary line of text from the glyphs by which WeasyPrint measured it.

WeasyPrint would shape the line again, and test each glyph for colour, bitmaps and offsets.
It still draws whatever needs that: text in other fonts, or with marks placed on their own.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from weasyprint.draw.text import draw_first_line
from weasyprint.text.ffi import FROM_UNITS, ffi, pango

from .fonts import EM, FAMILIES

_EMPTY = pango.PANGO_GLYPH_EMPTY  # missing characters have higher numbers
_FIELDS = 5  # integers in a PangoGlyphInfo: number, advance, x and y offsets, flags


class _Run(NamedTuple):
    pango_font: Any
    operand: str
    widths: dict[int, int]
    characters: dict[int, str]


def draw_line(stream: Any, box: Any, overflow: str, ellipsis: Any, matrix: Any) -> Any:
    layout = box.pango_layout
    if not hasattr(layout, "runs"):
        layout.runs = list(_runs(stream, layout)) if box.text.strip() else [None]
    if not all(layout.runs) or (overflow, ellipsis) != ("clip", "none"):
        return draw_first_line(stream, box, overflow, ellipsis, matrix)
    stream.set_text_matrix(*matrix.values)
    for run in layout.runs:
        font, size = stream.add_font(run.pango_font)
        font.widths.update(run.widths)
        font.to_unicode = run.characters | font.to_unicode
        stream.set_font_size(font.hash, size)
        stream.show_text(run.operand)
    return []  # emojis


def _runs(stream: Any, layout: Any) -> Iterator[_Run | None]:
    link, text = layout.get_first_line()[0].runs, layout.text.encode()
    while link:
        item = link.data.item
        yield _run(stream, item, link.data.glyphs, text[item.offset : item.offset + item.length])
        link = link.next


def _run(stream: Any, item: Any, glyphs: Any, text: bytes) -> _Run | None:
    pango_font = item.analysis.font
    font, size = stream.add_font(pango_font)
    fields = ffi.unpack(ffi.cast("int *", glyphs.glyphs), glyphs.num_glyphs * _FIELDS)
    numbers, advances, x_offsets, y_offsets = (fields[n::_FIELDS] for n in range(4))
    is_unusual = any(x_offsets) or any(y_offsets) or max(numbers) > _EMPTY
    if is_unusual or font.family not in FAMILIES or item.analysis.level % 2:  # right to left
        return None
    starts = ffi.unpack(glyphs.log_clusters, glyphs.num_glyphs)
    scale, operand, widths, characters = EM * FROM_UNITS / size, "", {}, {}
    for number, advance, start, end in zip(
        numbers, advances, starts, [*starts[1:], len(text)], strict=True
    ):
        if number != _EMPTY:
            operand += f"{number:04x}"
            if number not in widths:
                widths[number] = font.widths.get(number) or _width(pango_font, number, scale)
                characters[number] = text[start:end].decode()
        if kerning := int(widths.get(number, 0) - advance * scale):
            operand += f">{kerning}<"
    return _Run(pango_font, f"<{operand}>", widths, characters)


def _width(pango_font: Any, number: int, scale: float) -> int:
    extents = ffi.new("PangoRectangle *")
    pango.pango_font_get_glyph_extents(pango_font, number, ffi.NULL, extents)
    return round(int(extents.width) * scale)
