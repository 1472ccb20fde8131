"""The Moodle file, read as Moodle reads it."""

import re
from base64 import b64decode

import pytest

from baitap.text.language import load_language
from tests.exporters.moodle.moodle_model import gaps, questions
from tests.exporters.shared.lms.own_course import AWKWARD, CODE, NUMBERS
from tests.exporters.shared.lms.student import typed, words

# The percentages up to tenths that Moodle's importer takes, with either sign.
GRADES = {0, 100, 50, 33.33333, 25, 20, 16.66667, 14.28571, 12.5, 11.11111, 10}
MISTAKES = {code: load_language(code).say("term.mistakes") for code in ("vi", "en")}
EMOTICONS = ("(n)", "(y)", "(h)", ":-)", ":)", ":(", "( )", "8-)", "B-)")


def html_fields(out, language):
    for question in questions(out, language, ("cloze", "multichoice", "essay")).values():
        yield from (field for field in question.iter() if field.get("format") == "html")


@pytest.mark.parametrize("language", ["vi", "en"])
def test_right_values_earn_the_mark_and_mistakes_their_feedback(exercises, language):
    out, items = exercises
    exported = questions(out, language)
    assert exported.keys() == items(language).keys()
    for variant_id, item in items(language).items():
        answers = [answer for answer in item.answers if answer.type != "open"]
        solution = exported[variant_id].findtext("generalfeedback/text")
        for answer, gap in zip(answers, gaps(exported[variant_id]), strict=True):
            if answer.type == "choice":
                marked = [alternative.fraction > 0 for alternative in gap.alternatives]
                assert marked == [option.correct for option in answer.options]
                continue
            assert gap.grade(typed(answer.key.value, gap.beside)).fraction == 1, variant_id
            assert re.fullmatch(r"-?\d{1,13}:[\d.]+", gap.alternatives[0].text)
            for mistake in answer.mistakes:
                entry = typed(mistake.band.value, gap.beside)
                assert gap.grade(entry).fraction == 0, (variant_id, mistake.id)
                assert gap.grade(entry).feedback or MISTAKES[language] in solution, mistake.id


@pytest.mark.parametrize("name", NUMBERS)
@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_static_number_is_typed_as_a_whole_number(own, name, language):
    (gap,), (*_, right, wrong) = gaps(questions(own[0], language)[name]), NUMBERS[name]
    assert gap.grade(right).fraction == 1
    assert gap.grade(wrong)[::2] == (0, "A usual slip.")
    assert gap.grade("7")[::2] == (0, "")


def test_scale_unit_and_format_stand_beside_the_box(own):
    english, french = (gaps(questions(own[0], code)["margin"])[0] for code in ("en", "fr"))
    assert (
        words(english.beside)
        .replace("\u00a0", " ")
        .startswith(" × 10⁻¹ kg (round to 1 decimal place; type a whole number: 12 means 1.2 kg)")
    )
    assert "un entier : 12 signifie 1,2" in french.beside


def test_the_right_value_counts_without_its_scale_too(own):
    for name, entry in {"decimal": "0.167", "huge": "7.771e22", "negative": "-0.5"}.items():
        assert gaps(questions(own[0])[name])[0].grade(entry).fraction == 1


def test_a_count_too_long_for_a_double_is_compared_as_text(own):
    (gap,) = gaps(questions(own[0])["long-count"])
    assert gap.grade("123 456 789 012 345 678").fraction == 1
    assert gap.grade("123456789012345677").fraction == 0


def test_gaps_have_the_parts_weights_and_never_a_drop_down(own):
    found = [(gap.weight, gap.kind) for gap in gaps(questions(own[0])["awkward-parts"])]
    kinds = ["MULTICHOICE_VS", "NUMERICAL", "MULTIRESPONSE_S", "MULTICHOICE_V"]
    assert found == list(zip([1, 3, 1, 1], kinds, strict=True))


def test_ticking_every_option_earns_nothing(own):
    exported = questions(own[0])
    fractions = [float(a.get("fraction")) for a in exported["multiple"].iter("answer")]
    assert sorted(fractions) == [-100, 33.33333, 33.33333, 33.33333]
    assert exported["multiple"].findtext("single") == "false"
    (eleven_of_thirteen,) = gaps(exported["many"])
    assert sorted(a.fraction for a in eleven_of_thirteen.alternatives) == [-0.5] * 2 + [1] * 11


def test_every_grade_is_on_moodles_list(own):
    answers = [answer for q in questions(own[0]).values() for answer in q.iter("answer")]
    assert {abs(float(answer.get("fraction"))) for answer in answers} <= GRADES


def test_a_pinned_option_keeps_its_place(own):
    exported = questions(own[0])
    shuffled = {name: exported[name].findtext("shuffleanswers") for name in exported}
    assert [shuffled[name] for name in ("pinned", "true-false")] == ["false", "false"]
    assert shuffled["multiple"] == "true"
    assert exported["pinned"].findall("answer")[-1].findtext("text") == "None of these"


def test_text_stays_text(own):
    choice, cloze = (questions(own[0])[name] for name in ("awkward-choice", "awkward-parts"))
    for question in (choice, cloze):
        statement = words(question.findtext("questiontext/text"))
        assert all(text in statement for text in (*AWKWARD, CODE))
    expected = {(text, f"Why: {text}") for text in AWKWARD}
    options = [(a.findtext("text"), a.findtext("feedback/text")) for a in choice.iter("answer")]
    assert {tuple(map(words, pair)) for pair in options} == expected
    assert {tuple(map(words, a[1:])) for a in gaps(cloze)[0].alternatives} == expected


def test_nothing_trips_a_filter(own, exercises):
    for field in (*html_fields(own[0], "en"), *html_fields(exercises[0], "vi")):
        html = field.findtext("text")
        assert not re.search(r"\{#\d|<script|<svg|data:", html)
        html = re.sub(r"\{\d+:[A-Z_]+:.*?(?<!\\)\}", "", html)
        formulas = re.findall(r"\\[(\[].*?\\[)\]]", html)
        assert all(tex.count("{") == tex.count("}") and "<" not in tex for tex in formulas)
        exposed = re.sub(r'\\[(\[].*?\\[)\]]|<span class="nolink">.*?</span>', "", html)
        assert not [trap for trap in (*EMOTICONS, "{", "}") if trap in exposed]


def test_feedback_in_a_gap_has_no_tex(own):
    feedback = gaps(questions(own[0])["awkward-parts"])[1].grade("4.5").feedback
    assert "You took 9/2, not 9<sup>1/2</sup>" in feedback


def test_each_field_carries_the_files_that_it_shows(own, exercises):
    shown = 0
    for field in (*html_fields(own[0], "en"), *html_fields(exercises[0], "en")):
        names = set(re.findall('src="@@PLUGINFILE@@/([^"]+)"', field.findtext("text")))
        assert names == {file.get("name") for file in field.findall("file")}
        assert all(b64decode(file.text)[:4] in {b"\x89PNG", b"<svg"} for file in field.iter("file"))
        shown += len(names)
    assert shown
    options = [a for gap in gaps(questions(own[0])["awkward-parts"]) for a in gap.alternatives]
    assert not any("<img" in option.text + option.feedback for option in options)


def test_an_essay_stands_alone_with_its_rubric_for_the_grader(own):
    essay = questions(own[0], kinds=["essay"])["awkward-parts"]
    statement, solution, grader = (
        words(essay.findtext(f"{field}/text"))
        for field in ("questiontext", "generalfeedback", "graderinfo")
    )
    assert all(text in statement for text in (AWKWARD[0], "Already known", "Why is the root"))
    assert "(2) Names the convention." in grader
    assert "By definition." in solution
    assert "convention" not in statement + solution
    assert essay.findtext("defaultgrade") == "3"


def test_a_cloze_has_hint_tags_and_solution(own):
    cloze = questions(own[0])["awkward-parts"]
    assert "Think of" in cloze.findtext("hint/text")
    assert r"\(3^2 = 9\)" in cloze.findtext("generalfeedback/text")
    assert {"awkward-parts", "basic"} <= {tag.findtext("text") for tag in cloze.iter("tag")}
