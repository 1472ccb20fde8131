"""Mend the shapes that the pinned version of mathra places wrongly."""

from .shapes import Mark, Rule, Shape

_AXIS = 258
_COLUMN_RULE = 40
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


def _raised(shape: Shape, shift: float) -> Shape:
    if isinstance(shape, Rule):
        return shape._replace(y=shape.y + shift, top=shape.top + shift)
    return shape._replace(y=shape.y + shift)
