"""The multiple-choice questions as a bank: their number, their form, and guessing at them."""

import json
import re
from collections import Counter
from statistics import fmean

import pytest

from baitap import Number
from baitap.course import Purpose
from baitap.items.render import render
from tests.support import built_in, fresh, run

CHOICES = [question for question in built_in().questions.values() if not question.metadata.number]
PARAMETRIC = [question.id for question in CHOICES if question.is_template]
POOLED = [question.id for question in CHOICES if not question.is_template]
SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−,", "-0123456789-.")
NUMBER = re.compile(r"(-?[\d.]+)(?:×10(-?\d+))?(?:%|[^\W\d]*)")
ABSOLUTES = {
    "en": r"\b(always|never|all|every|any|only|no|not)\b",
    "vi": r"\b(luôn|mọi|tất cả|toàn bộ|chỉ|không)\b",
}

COUNTS = {"en": ["one", "two", "three"], "vi": ["một", "hai", "ba"]}
DECIMALS = {"en": "to {} decimal place", "vi": "đến {} chữ số thập phân"}
DIGITS = {"en": "to {} significant digit", "vi": "đến {} chữ số có nghĩa"}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    out = tmp_path_factory.mktemp("choices")
    only = ",".join(question.id for question in CHOICES)
    run("build", "--format=json", "--variants=50", "--jobs=1", "--only", only, "--out", out)
    return out


@pytest.fixture(scope="module", params=["vi", "en"])
def code(request):
    return request.param


@pytest.fixture(scope="module")
def bank(out, code):
    return json.loads((out / "json" / code / "bank.json").read_text("utf-8"))["questions"]


def options_of(variant):
    [answer] = variant["answers"]
    return answer["options"]


def value_of(option):
    match = NUMBER.fullmatch("".join(option["text"].translate(SUPERSCRIPTS).split()))
    return match and float(f"{match[1]}e{match[2] or 0}")


def score(questions, rule):
    """A rule rates each option and picks among the best. Every question weighs the same."""

    def earned(options):
        ratings = rule(options)
        best = (o for o, rating in zip(options, ratings, strict=True) if rating == max(ratings))
        return fmean(option["correct"] for option in best)

    return fmean(fmean(earned(options_of(v)) for v in q["variants"]) for q in questions)


def longest(options):
    return [len(option["text"]) for option in options]


def shortest(options):
    return [-length for length in longest(options)]


def position(index):
    return lambda options: [place == index for place in range(len(options))]


def rank(index):
    def rule(options):
        values = list(map(value_of, options))
        return [value == sorted(values)[index] for value in values]

    return rule


def numeric(bank):
    return [q for q in bank if all(value_of(o) is not None for o in options_of(q["variants"][0]))]


def static(bank):
    return [question for question in bank if question["id"] not in PARAMETRIC]


def numbers_of(name):
    answers = (answer for v in fresh(name, 50) for answer in v.solution.answers.values())
    return [answer for answer in answers if isinstance(answer, Number)]


def assert_near_chance(earned):
    """Far below chance is a tell too: it says which option to rule out."""
    assert 0.15 <= earned <= 0.35


def test_each_chapter_has_its_questions(bank):
    assert {question["kind"] for question in bank} == {"choice"}
    by_chapter = Counter(question["chapter"] for question in bank)
    assert [by_chapter[n] for n in range(1, 13)] == [2, 5, 5, 5, 5, 5, 9, 4, 6, 5, 2, 6]
    assert len(bank) == 59
    assert len(PARAMETRIC) >= 27


def test_four_options_one_key_and_feedback_on_the_rest(bank):
    for variant in (variant for question in bank for variant in question["variants"]):
        options = options_of(variant)
        assert len({option["text"] for option in options}) == len(options) == 4, variant["id"]
        assert sum(option["correct"] for option in options) == 1, variant["id"]
        assert len({o["feedback"] for o in options if not o["correct"]} - {""}) == 3, variant["id"]
        explanation, _ = variant["solution"].rsplit("\n\n", 1)
        assert len(explanation) > 100, variant["id"]


@pytest.mark.parametrize("rule", [longest, shortest])
def test_length_does_not_tell(bank, rule):
    assert_near_chance(score(bank, rule))
    assert_near_chance(score(static(bank), rule))


@pytest.mark.parametrize("index", range(4))
def test_position_does_not_tell(bank, index):
    assert_near_chance(score(bank, position(index)))


@pytest.mark.parametrize("index", range(4))
def test_rank_does_not_tell(bank, index):
    assert len(numeric(bank)) >= 24
    assert_near_chance(score(numeric(bank), rank(index)))


@pytest.mark.parametrize("name", PARAMETRIC)
def test_a_rounded_key_has_its_precision_in_the_stem_and_is_no_tie(bank, code, name):
    [stem] = [q["variants"][0]["statement"].lower() for q in bank if q["id"] == name]
    for number in numbers_of(name):
        precision, key = number.precision, number.key.value
        if precision.round(key) != key:
            phrase = (DIGITS if precision.digits else DECIMALS)[code]
            assert phrase.format(COUNTS[code][(precision.digits or precision.decimals) - 1]) in stem
            assert 2 * (key % precision.step(key)) != precision.step(key)


def test_the_key_takes_every_rank_in_every_numeric_question(bank):
    for question in numeric(bank):
        assert all(score([question], rank(index)) for index in range(4)), question["id"]


def test_avoiding_absolute_words_does_not_tell(bank, code):
    def mildest(options):
        return [not re.search(ABSOLUTES[code], option["text"].lower()) for option in options]

    assert_near_chance(score(static(bank), mildest))


def shown_options(name, code, purpose):
    """For each variant that the purpose can draw, with the solution."""
    question, language = built_in().question(name), built_in().info.languages[code]
    for variant in fresh(name, 50, purpose):
        [part] = render(question, variant, language).parts
        options = [
            {"text": o.text.markdown(), "correct": o.correct} for o in part.answers[0].options
        ]
        yield {"answers": [{"options": options}], "solution": part.steps[0].text.markdown()}


@pytest.fixture(scope="module")
def exam_pools(code):
    return [
        {"id": name, "variants": list(shown_options(name, code, Purpose.EXAM))} for name in POOLED
    ]


def test_practice_shows_no_statement_that_an_exam_offers(exam_pools, code):
    for question in exam_pools:
        public = str(list(shown_options(question["id"], code, Purpose.PRACTICE))).lower()
        offered = [option for variant in question["variants"] for option in options_of(variant)]
        assert len({option["text"] for option in offered if option["correct"]}) == 2
        assert not [o["text"] for o in offered if repr(o["text"])[1:-1].lower() in public]


@pytest.mark.parametrize("rule", [longest, shortest])
def test_length_does_not_tell_in_exams(exam_pools, rule):
    assert_near_chance(score(exam_pools, rule))
    assert [q["id"] for q in exam_pools if score([q], rule) == 1] == []


@pytest.mark.parametrize("name", PARAMETRIC)
def test_each_purpose_has_variants_of_its_own(name):
    assert len({v.digest for purpose in Purpose for v in fresh(name, 50, purpose)}) == 150
