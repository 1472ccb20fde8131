"""The quiz's grader against the cases that hold the Python one."""

import json
from fractions import Fraction

import pytest

from baitap.answers.expressions.reading import read_formula
from baitap.exporters.html.answer_records import AnswerRecorder, digest
from baitap.exporters.html.site_html import SiteRenderer
from tests.answers.formula_pairs import formula_pairs
from tests.answers.written import CASES, LANGUAGES, answer_of

GRADE = """({ Sheet }, json) => JSON.parse(json).map(([answer, entry]) => {
  const verdict = new Sheet({ parts: [{ answers: [answer] }] }, {}).verdict(answer, entry);
  const place = answer.mistakes?.indexOf(verdict.mistake) + 1;
  return [verdict.share, verdict.isWrongForm ? "wrong form" : place ? String(place) : null];
})"""


def record(answer):
    return AnswerRecorder(LANGUAGES["en"], SiteRenderer()).record(answer)


def as_entry(answer, response):
    """What the page's controls would hold."""

    def ids(tiles):
        return {tile.id: digest(tile.identity) for tile in tiles}

    match answer.type:
        case "choice":
            return {ids(answer.options)[option]: "x" for option in response}
        case "cluster":
            picks = zip(ids(answer.statements).values(), response, strict=True)
            return {row: {"T": "true", "F": "false"}[pick] for row, pick in picks if pick != "-"}
        case "matching":
            picks = zip(ids(pair.prompt for pair in answer.pairs).values(), response, strict=True)
            return {row: ids(answer.targets)[pick] for row, pick in picks if pick}
        case "ordering":
            return {ids(answer.tiles)[step]: str(place) for place, step in enumerate(response)}
        case "matrix":
            return {f"{place}.text": text for place, text in enumerate(response)}
        case "open":
            return {str(point): "x" for point in response}
    return {"text": response}


def graded(student, pairs):
    return student.call("grading/sheet.js", GRADE, json.dumps(pairs))


def test_the_table_of_cases(student):
    student.open()
    for case in CASES:
        answer = answer_of(case["written"])
        entries = [(record(answer), as_entry(answer, entry)) for entry, *_ in case["responses"]]
        for verdict, response in zip(graded(student, entries), case["responses"], strict=True):
            _, share, *mistake = response
            if answer.type == "choice":  # the page explains every wrong option that is ticked
                mistake = []
            assert verdict == [pytest.approx(Fraction(share)), (*mistake, None)[0]], response


def test_2000_formula_pairs(student):
    formula, pairs = record(answer_of("In $x$ and $y$?\n- [=] $x + y$")), list(formula_pairs())
    entries = [(formula | {"key": read_formula(key)}, {"text": entry}) for key, entry, _ in pairs]
    verdicts = zip(pairs, graded(student.open(), entries), strict=True)
    assert [pair for pair, (share, _) in verdicts if share != pair[2]] == []
