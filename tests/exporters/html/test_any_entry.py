"""Whatever is typed is read or refused, and never read as what it is not.

BAITAP_FUZZ_ROUNDS=500 runs each property with that many seeds.
"""

import json
import os
import random
import re
import unicodedata
from contextlib import suppress
from fractions import Fraction

import pytest

from baitap.answers.expressions.tokens import UnreadableFormula
from tests.answers.written import answer_of
from tests.exporters.html.test_same_verdicts import graded, record

pytestmark = pytest.mark.parametrize("seed", range(int(os.environ.get("BAITAP_FUZZ_ROUNDS", "1"))))

ODD = [*"²³⁻₂①⒈½٣１𝟐'’\u00a0\u200b\u202e\t\n\\_$€kđ😀", "constructor", "9" * 60]
NUMBER_BITS = [*"0123456789" * 3, *"..,,  -−+/eEx×*·^()%=", "000", "10", "10^", "×10^", "**"]
FORMULA_BITS = [
    *"xxxxyC0122399+-−*/^^(())[]{}|!_.,  eπ√",
    *["sin", "cos", "tan", "ln", "log", "log_2", "exp", "sqrt", "abs", "asin", "\\frac", "\\left("],
]
VALUES = """({ readNumber }, [entries, answer]) => entries.map((text) =>
  readNumber({ text }, answer).map(({ value }) => `${value.top}/${value.bottom}`))"""
TREES = """({ readEntry }, [entries, answer]) => JSON.stringify(entries.map((text) => {
  const tree = readEntry(text, answer);
  return tree instanceof Error ? null : tree;
}))"""
ECHO = """(module, [entries, answer]) => {
  const typing = (module.numberTyping ?? module.formulaTyping)(answer);
  for (const text of entries) typing.echo(typing.entry(text), null);
}"""


def jumbles(dice, bits, count):
    def jumble():
        length = dice.choice([1, 2, 3, 4, 5, 6, 8, 12, 150])
        return "".join(dice.choice(ODD if dice.random() < 0.05 else bits) for _ in range(length))

    return [jumble()[:400] for _ in range(count)]


def meanings(text):
    """What school arithmetic makes of the text, with either sign as the decimal one."""
    text = re.sub("[⁻²³]+", r"^\g<0>", text).replace("½", " 1/2")
    if re.search("[₂①⒈]", text):
        return
    text = unicodedata.normalize("NFKC", text).replace("−", "-").lower()
    text = re.sub("[\\s'’\u200b\u202e]", "", text).removeprefix("=")
    scale = Fraction(1, 100) if text.endswith("%") else 1
    text = re.sub(r"\.(?=10\^)|[x×·]", "*", text.removesuffix("%").replace("**", "^"))
    for point, group in (".,", ",."):
        source = text.replace(group, "").replace(point, ".").replace("^", "**")
        source = re.sub(r"e\(([-+]?\d+)\)", r"e\1", source)
        source = re.sub(r"[\d.]+(e[-+]?\d+)?", r"Fraction('\g<0>')", source)
        with suppress(SyntaxError, NameError, ValueError, ZeroDivisionError):
            yield eval(source) * scale


def test_a_number_is_refused_or_read_as_what_it_says(student, seed):
    entries = jumbles(random.Random(seed), NUMBER_BITS, 3000)
    asked = [entries, record(answer_of("How many?\n- [=] 7"))]
    found = student.open().call("grading/reading.js", VALUES, asked)
    read = {entry: values for entry, values in zip(entries, found, strict=True) if values}
    assert len(read) > 300
    assert [e for e, values in read.items() if set(map(Fraction, values)) - set(meanings(e))] == []
    student.call("fields/number-typing.js", ECHO, [list(read), asked[1]])


def test_a_formula_is_read_and_graded_as_python_does(student, seed):
    dice, answer = random.Random(seed), answer_of("In $x$ and $y$?\n- [=] $x + y + C$")
    entries = jumbles(dice, FORMULA_BITS, 1500)

    def tree(entry):
        with suppress(UnreadableFormula):
            return json.loads(json.dumps(answer.read_entry(entry)))

    found = json.loads(student.open().call("grading/formula.js", TREES, [entries, record(answer)]))
    assert [e for e, read in zip(entries, found, strict=True) if read != tree(e)] == []
    readable = [entry for entry, read in zip(entries, found, strict=True) if read]
    assert len(readable) > 50
    student.call("fields/formula-typing.js", ECHO, [readable, record(answer)])

    sums = [f"x + y + ({entry})" for entry in readable[:100]]  # right if it is constant
    shares = [share for share, _ in graded(student, [(record(answer), {"text": s}) for s in sums])]
    assert [
        s for s, share in zip(sums, shares, strict=True) if share != answer.grade(s).share
    ] == []
