"""Paint formulas as glyphs of the math font, which is many times faster than WeasyPrint's SVG.

This uses WeasyPrint's private interfaces; a test compares the pixels with mathra's own picture.
"""

from functools import lru_cache
from typing import Any

from weasyprint.text.line_break import Layout

from .fonts import EM
from .mathematics import CACHE_SIZE, SCHEME, formula_at
from .shapes import Mark, Rule


class Images(dict[str, Any]):
    """WeasyPrint's image cache, in which every formula is already present."""

    def __contains__(self, url: object) -> bool:
        return str(url).startswith(SCHEME) or super().__contains__(url)

    def __missing__(self, url: str) -> "_FormulaImage":
        return _image(url)


class _FormulaImage:
    def __init__(self, url: str) -> None:
        formula, depth = formula_at(url)
        self._formula = formula
        self._width, self._height = max(formula.width, 1), formula.height + depth
        marks = [shape for shape in formula.shapes if isinstance(shape, Mark)]
        self._widths = {mark.glyph.number: mark.glyph.advance for mark in marks}
        self._characters = {mark.glyph.number: mark.glyph.character for mark in marks}
        self._text = " ".join(
            f"{scale} 0 0 {scale} {x:.0f} {y:.0f} Tm <{glyph.number:04x}> Tj"
            for glyph, x, y, scale in marks
        )
        self._rules = " ".join(
            f"{rule.x:.0f} {rule.y:.0f} {rule.right - rule.x:.0f} {rule.top - rule.y:.0f} re f"
            for rule in formula.shapes
            if isinstance(rule, Rule)
        )

    def get_intrinsic_size(self, _resolution: float, font_size: float) -> tuple[float, ...]:
        scale = font_size / EM
        return self._width * scale, self._height * scale, self._width / self._height

    def draw(self, stream: Any, width: float, _height: float, style: Any) -> None:
        font = _math_font(stream, style)
        font.widths.update(self._widths)
        font.to_unicode.update(self._characters)
        scale = width / self._width
        x, y = -self._formula.left * scale, self._formula.height * scale
        stream.set_color(style["color"])
        stream.stream.append(
            f"{scale:.6f} 0 0 {-scale:.6f} {x:.3f} {y:.3f} cm"
            f" BT /{font.hash} {EM} Tf {self._text} ET {self._rules}"
        )


_image = lru_cache(CACHE_SIZE)(_FormulaImage)


def _math_font(stream: Any, style: Any) -> Any:
    """The document's embedded copy of the font in `style`, which base.css sets for formulas."""
    for font in stream._fonts.values():
        if font.family == style["font_family"][0] and (font.style, font.weight) == (0, 400):
            return font
    layout = Layout(style)
    layout.set_text("x")
    line, _ = layout.get_first_line()
    return stream.add_font(line.runs.data.item.analysis.font)[0]
