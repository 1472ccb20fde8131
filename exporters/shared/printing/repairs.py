"""Mend the shapes that the pinned version of mathra places wrongly."""

from .shapes import Mark, Rule, Shape

_AXIS = 258
_COLUMN_RULE = 40
_INTEGRALS, _INTEGRAL_GROWTH = frozenset("∫∬∭∮∯∰"), 1.2
_NUMERATOR_RISE, _DENOMINATOR_DROP, _BAR_CLEARANCE = 410, 350, 100


def join_column_rules(shapes: list[Shape]) -> list[Shape]:
    """An array's vertical rule comes in scattered segments, hanging from the baseline."""
    upright = [s for s in shapes if isinstance(s, Rule) and round(s.right - s.x) == _COLUMN_RULE]
    for first in [rule for rule in upright if rule.top == 0]:
        segments = [rule for rule in upright if rule.x == first.x]
        half = sum(rule.top - rule.y for rule in segments) / 2
        shapes = [shape for shape in shapes if shape not in segments]
        shapes.append(first._replace(y=_AXIS - half, top=_AXIS + half))
    return shapes


def tighten_fractions(shapes: list[Shape]) -> list[Shape]:
    """Draw small fractions as close as TeX does: the font's own gaps push lines of text apart."""
    bars = [s for s in shapes if isinstance(s, Rule) and s.bottom + s.top == 2 * _AXIS]
    for bar in bars:
        spanned = [s for s in shapes if s is not bar and bar.x <= s.x < bar.right]
        above = [s for s in spanned if s.y > _AXIS]
        below = [s for s in spanned if s.y <= _AXIS]
        if not above or not below or any(isinstance(s, Mark) and s.scale == 1 for s in spanned):
            continue
        drop = min(
            min(s.bottom for s in above) - bar.top - _BAR_CLEARANCE,
            above[0].y - _NUMERATOR_RISE,
        )
        rise = min(
            bar.bottom - max(s.top for s in below) - _BAR_CLEARANCE,
            -below[0].y - _DENOMINATOR_DROP,
        )
        shifts = dict.fromkeys(above, -max(drop, 0)) | dict.fromkeys(below, max(rise, 0))
        shapes = [_raised(shape, shifts.get(shape, 0)) for shape in shapes]
    return shapes


def enlarge_integrals(shapes: list[Shape]) -> list[Shape]:
    """In a line of text, the font's sign is no taller than an italic f; TeX's is."""
    return [_enlarged(s) if isinstance(s, Mark) and _is_small_integral(s) else s for s in shapes]


def _is_small_integral(mark: Mark) -> bool:
    return mark.glyph.character in _INTEGRALS and not mark.glyph.variant and mark.scale == 1


def _enlarged(mark: Mark) -> Mark:
    """About the middle of its left side."""
    drop = (_INTEGRAL_GROWTH - 1) * (mark.glyph.bottom + mark.glyph.top) / 2
    return mark._replace(y=mark.y - drop, scale=_INTEGRAL_GROWTH)


def _raised(shape: Shape, shift: float) -> Shape:
    if isinstance(shape, Rule):
        return shape._replace(y=shape.y + shift, top=shape.top + shift)
    return shape._replace(y=shape.y + shift)
