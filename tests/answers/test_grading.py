import json
from collections import Counter
from fractions import Fraction

import pytest

from baitap import Number, Rng
from baitap.answers.base import Asked
from baitap.answers.carry import Carry
from baitap.answers.choice import ChoiceAnswer, Option
from baitap.answers.kinds import KINDS, simpler
from baitap.answers.number import NumberAnswer
from baitap.answers.stored import restore_answer, store_answer
from baitap.answers.words import written_forms
from baitap.text.rich_text import Text
from tests.answers.written import CASES, LANGUAGES, answer_of

ENGLISH = LANGUAGES["en"]


def response(answer, entry):
    if answer.type == "number":
        return Fraction(entry) if entry else None
    if answer.type == "cluster":
        return [{"T": True, "F": False}.get(mark) for mark in entry]
    return entry


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["written"].split("\n")[0])
def test_the_table_of_cases_before_and_after_storing(case):
    written = answer_of(case["written"])
    restored = restore_answer(json.loads(json.dumps(store_answer(written))), {})
    assert restored == written
    for entry, share, *mistake in case["responses"]:
        verdict = restored.grade(response(restored, entry))
        assert (verdict.share, verdict.mistake) == (Fraction(share), (*mistake, None)[0]), entry


def test_the_table_has_every_kind():
    assert {answer_of(case["written"]).type for case in CASES} == KINDS.keys()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["written"].split("\n")[0])
def test_a_simpler_kind_is_sound(case):
    pieces = simpler(answer_of(case["written"]), ENGLISH, Rng(1))
    assert {piece.type for piece in pieces} <= {"number", "choice", "text", "open"}
    assert [flaw for piece in pieces for flaw in piece.flaws()] == []
    assert len({piece.id for piece in pieces}) == len(pieces)


@pytest.mark.parametrize(
    ("key", "label", "value"),
    [
        ("$3x^2 + 1$", "Value of your expression at $x = 2$", 13),
        ("$x^3 + C$", "Value of your expression at $x = 3$ minus its value at $x = 2$", 19),
        (r"$\frac{1}{x - 2}$", "Value of your expression at $x = 3$", 1),
        (r"$2\sqrt{2}$", "", Fraction("2.83")),
    ],
)
def test_a_formula_becomes_its_value(key, label, value):
    [number] = answer_of(f"In $x$?\n- [=] {key}").simpler(ENGLISH, Rng(1))
    assert (number.label.markdown(), number.key_as_asked) == (label, value)


def test_a_formula_with_mistakes_becomes_a_choice_and_a_form_is_never_a_value():
    text = "In $x$?\n- [=] $2x$\n- [ ] $x$\n- [ ] $x^2$\n- [ ] $2$"
    [choice] = answer_of(text).simpler(ENGLISH, Rng(1))
    assert {o.text.markdown(): o.correct for o in choice.options} == {
        "$2 x$": True, "$x$": False, "$x^{2}$": False, "$2$": False,
    }  # fmt: skip
    [written] = answer_of("Expand $x(x+1)$.\n- [=] $x^2 + x$ {expanded}").simpler(ENGLISH, Rng(1))
    assert written.type == "open"


def test_a_cluster_as_one_choice_keeps_its_table():
    cluster = answer_of("Judge.\n- [T] a\n- [F] b\n- [Đ] c\n- [S] d")
    assert Counter(cluster.as_patterns(ENGLISH).option_shares()) == {
        1: 1, Fraction(1, 2): 4, Fraction(1, 4): 6, Fraction(1, 10): 4, 0: 1,
    }  # fmt: skip
    assert cluster.short_key(LANGUAGES["vi"]) == "Đ S Đ S"
    own = answer_of("Judge.\n- [T] a\n- [F] b", scoring="0,2; 1")
    assert own.grade([True, True]).share == Fraction(1, 5)


def test_tiles_are_never_shown_solved_and_the_short_key_names_their_letters():
    for seed in range(40):
        steps = answer_of("Order.\n- [order] p\n- [order] q\n- [order] r", seed=seed)
        shown = dict(zip("ABC", (tile.text.source for tile in steps.tiles), strict=True))
        assert list(shown.values()) != list("pqr")
        assert [shown[key] for key in steps.short_key(ENGLISH).split()] == list("pqr")
        pairs = answer_of("Match.\n- [match] p -> 1\n- [match] q -> 2\n- [match] r -> 3", seed=seed)
        shown = dict(zip("ABC", (tile.text.source for tile in pairs.targets), strict=True))
        assert list(shown.values()) != list("123")
        assert all(shown[key[2]] == key[0] for key in pairs.short_key(ENGLISH).split())


def test_both_places_of_a_tone_mark_are_listed():
    assert written_forms(["hòa thuý", "hoàn quý"]) == [
        "hòa thuý",
        "hoàn quý",
        "hoà thuý",
        "hòa thúy",
    ]


@pytest.mark.parametrize(
    "number",
    [Number(1200), Number(2), Number(0), Number(0.93, decimals=2), Number(-4.2e-7, digits=2),
     Number(50, decimals=0, tolerance=8)],
)  # fmt: skip
def test_plausible_numbers_leave_the_keys_rank_uniform(number):
    answer = NumberAnswer("n", Text(), "", number.key, number.precision)
    ranks = Counter()
    for seed in range(400):
        options = answer.as_choice(ENGLISH, Rng(seed), fill=True).options
        assert len({option.text.markdown() for option in options}) == 4
        assert [o.correct for o in options] == [number.key.accepts(o.value) for o in options]
        ranks[sum(option.value < number.key.value for option in options)] += 1
    assert all(70 < ranks[rank] < 130 for rank in range(4))


def test_an_error_carries_into_a_number_and_into_a_choice():
    double = Number(20, decimals=1, follows=Carry("2 * first", ("first",), {}))
    number = double.ask(Asked("second", Text(), (), 0), None)
    assert number.grade(Fraction(14), {"first": Fraction(7)}) == (1, None, True)
    assert number.grade(Fraction(15), {"first": Fraction(7)}).share == 0
    low = Option("low", Text("low"), False, carry=Carry("0 <= first < 8", ("first",), {}))
    choice = ChoiceAnswer("level", Text(), (low, Option("high", Text("high"), True)))
    assert choice.grade(["low"], {"first": Fraction(7)}).is_carried
    assert choice.grade(["low"], {"first": Fraction(8)}) == (0, "low", False)
