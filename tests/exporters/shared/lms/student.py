"""What a student types, worked out from the exact value and the line beside the box alone."""

import re
from fractions import Fraction
from html import unescape
from itertools import islice
from math import floor

from baitap.checks.examination import render_checked
from baitap.course import Purpose
from baitap.exporters.shared.lms.simplifying import without_formulas
from baitap.variants.drawing import draw_variants

_POWER = re.compile("^\\s*×\\s10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]*)")
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_EXACT = re.compile("enter a whole number|điền một số nguyên")
_SCALED = re.compile("means|nghĩa là|signifie")
_DIGITS = re.compile(r"(\d+) (?:significant digit|chữ số có nghĩa)")


def typed(value, beside_the_box):
    line = words(beside_the_box.partition("</em>")[0])
    if _EXACT.search(line) and value.denominator != 1:
        return f"{float(value):.1f}"  # the mistake is to leave it so
    if digits := _DIGITS.search(line):
        size = floor(Fraction(f"{float(abs(value)):e}".partition("e")[2]))
        step = Fraction(10) ** (size + 1 - int(digits[1]))
        value = _nearest(value / step) * step
    power = _SCALED.search(line) and _POWER.search(line)  # a unit may start with a power too
    unit = Fraction(10) ** int(power[1].translate(_SUPERSCRIPTS) or 1) if power else 1
    return str(_nearest(value / unit))


def words(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


def lms_items(course, language, seed, count, question_ids):
    """The items that a build with this seed exports, by variant id."""
    spoken = course.info.languages[language]
    items = (
        without_formulas(render_checked(question, variant, [spoken])[language], spoken, set())
        for question in map(course.question, question_ids)
        for variant in islice(draw_variants(question, seed, Purpose.LMS), count)
    )
    return {item.variant_id: item for item in items}


def _nearest(value):
    return floor(abs(value) + Fraction(1, 2)) * (1 if value > 0 else -1)
