"""Whole numbers beside a power of ten, over many sizes and roundings."""

import random
from fractions import Fraction

import pytest

from baitap import Number
from baitap.answers.number import Mistake, NumberAnswer
from baitap.exporters.shared.lms.boxes import box_for
from baitap.exporters.shared.lms.lms_html import LmsRenderer
from baitap.exporters.shared.lms.page import LmsPage
from baitap.items.model import Item
from baitap.text.language import load_language
from baitap.text.rich_text import Text
from tests.exporters.shared.lms.student import typed


class Renderer(LmsRenderer):
    def picture(self, picture, alt):
        raise AssertionError("a number has no picture")


def answer_of(number):
    mistakes = tuple(Mistake(name, band, Text()) for name, band in number.mistakes.items())
    return NumberAnswer("x", Text(), "", number.key, number.precision, mistakes)


def beside(answer):
    page = LmsPage(
        Item("q", "q", "en", "", Text(), (), {}, {}), "", Renderer(), load_language("en")
    )
    return page.entry_line(answer, "|").partition("|")[2]


def random_answers(count):
    rng = random.Random(6)
    for _ in range(count):
        is_relative = rng.random() < 0.5
        size = Fraction(10) ** (rng.randint(-30, 30) if is_relative else rng.randint(0, 6))
        value = rng.choice([1, -1]) * Fraction(rng.randint(10**6, 10**7), 10**6) * size
        rounding = {"digits": rng.randint(2, 5)} if is_relative else {"decimals": rng.randint(0, 4)}
        factors = (2, -1, 10, Fraction(1, 1000), Fraction(1024, 1000), Fraction(1003, 1000))
        mistakes = {str(factor): value * factor for factor in factors}
        relative = rng.choice([0, 0, 0.002, 0.01])
        yield answer_of(Number(value, **rounding, relative=relative, mistakes=mistakes))


def test_the_key_is_accepted_and_no_mistake_is():
    for answer in random_answers(1500):
        box, line = box_for(answer), beside(answer)
        right = [*box.right(), *filter(None, [box.unscaled()])]
        assert int(typed(answer.key.value, line)) == box.key
        assert right[0].centre == box.key
        assert not any(span.holds(0) for span in right)
        for mistake in answer.mistakes:
            entry = int(typed(mistake.band.value, line))
            assert not any(span.holds(entry) for span in right), answer


def test_a_mistake_gets_its_feedback_or_is_listed_under_the_key():
    listed = 0
    for answer in random_answers(500):
        box, line = box_for(answer), beside(answer)
        listed += len(box.unrecognised())
        for mistake in set(answer.mistakes) - set(box.unrecognised()):
            entry = int(typed(mistake.band.value, line))
            assert any(span.holds(entry) for span, named in box.wrong() if named == mistake)
    assert 0 < listed < 500


def test_exactly_the_whole_numbers_within_tolerance_are_accepted():
    for answer in random_answers(500):
        box = box_for(answer)
        unit, span = Fraction(10) ** box.power, box.right()[-1]
        low, _, high = map(int, span.decimals())
        for entry in (*range(low - 2, low + 3), *range(high - 2, high + 3)):
            assert span.holds(entry) == answer.key.accepts(entry * unit), answer


@pytest.mark.parametrize(
    ("value", "key", "power"),
    [(13.69, 137, -1), (-0.02, -200, -4), (9.996, 1000, -2), (36012, 36000, 0), (4.29e23, 429, 21)],
)
def test_the_key_is_short_and_has_a_power_only_where_that_helps(value, key, power):
    box = box_for(answer_of(Number(value, digits=3)))
    assert (box.key, box.power) == (key, power)


def test_a_mistake_that_would_round_onto_the_key_gets_one_more_digit():
    answer = answer_of(Number(0.5, decimals=1, tolerance=0.01, mistakes={"near": 0.53}))
    assert "× 10⁻² (round to 2 decimal places" in " ".join(beside(answer).split()).replace(
        "<em>", ""
    )


def test_a_value_without_its_scale_is_refused_where_a_mistake_gives_it():
    number = Number(25, decimals=2, mistakes={"proportion": 0.25})
    assert box_for(answer_of(number)).unscaled() is None


def test_a_mistake_beyond_any_double_is_passed_over():
    tiny = Fraction(3, 10**250)
    box = box_for(answer_of(Number(tiny, digits=2, mistakes={"inverse": 1 / tiny, "x": 2 * tiny})))
    assert [(span.centre, mistake.id) for span, mistake in box.wrong()] == [(60, "x")]
