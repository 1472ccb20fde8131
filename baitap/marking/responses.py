"""What a student gave, from a row of bubbles or a table's cell, as each kind of answer takes it."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from baitap.answers.base import WRONG, Verdict, letter
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.cluster import ClusterAnswer
from baitap.answers.expressions.tokens import UnreadableFormula
from baitap.answers.formula_answer import FormulaAnswer
from baitap.answers.kinds import Answer
from baitap.answers.number import NumberAnswer
from baitap.answers.numerals import read_quantity
from baitap.answers.words import WordsAnswer
from baitap.errors import BaitapError
from baitap.marking.sheets.notation import EMPTY_COLUMN, EMPTY_STATEMENT, SEVERAL
from baitap.messages import tr
from baitap.text.numbers import Notation

_BLANKS = {"", "-", "–", "—", "_"}
_TRUTHS = {"T": "T", "Đ": "T", "Ð": "T", "D": "T", "F": "F", "S": "F", "_": EMPTY_STATEMENT}
_TRUTHS |= {EMPTY_STATEMENT: EMPTY_STATEMENT, SEVERAL: SEVERAL}
_BUBBLED_NUMBER = re.compile(r"-?(\d+,?\d*|,\d+)")
_COMMA, _POINT = Notation(",", " ", ";"), Notation(".", " ", ",")


@dataclass(frozen=True, slots=True)
class GivenResponse:
    text: str = ""  # AC, TF-T or -1,5; empty if the student gave nothing
    value: Any = None  # what `grade` takes; None if it is blank or malformed

    def verdict(self, answer: Answer) -> Verdict:
        return WRONG if self.value is None else answer.grade(self.value)

    def agrees_with(self, other: "GivenResponse") -> bool:
        return self.text == other.text or (self.value is not None and self.value == other.value)


def read_response(answer: Answer, cell: str, is_bubbled: bool = False) -> GivenResponse:
    """Raises BaitapError if the cell cannot be a response to this answer."""
    if cell in _BLANKS and not (is_bubbled and cell == "-"):
        return GivenResponse()
    match answer:
        case ChoiceAnswer():
            return _choice(answer, cell, is_bubbled)
        case ClusterAnswer():
            return _cluster(answer, cell, is_bubbled)
        case NumberAnswer() if is_bubbled:
            return _bubbled_number(cell)
        case NumberAnswer():
            return _typed_number(answer, cell)
        case FormulaAnswer():
            return _formula(answer, cell)
        case WordsAnswer():
            return GivenResponse(cell, cell)
        case _:
            raise BaitapError(tr("This question is marked by hand, in written.xlsx."))


def _capitals(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).upper()


def _choice(answer: ChoiceAnswer, cell: str, is_bubbled: bool) -> GivenResponse:
    ids = {letter(n).upper(): option.id for n, option in enumerate(answer.options)}
    ticked = re.sub(r"[\s,;./+&)]", "", _capitals(cell))
    if ticked == SEVERAL and not answer.multiple:
        return GivenResponse(SEVERAL)
    letters = "".join(sorted(ticked))
    if ticked and {*ticked} <= ids.keys() and len({*ticked}) == len(ticked):
        return GivenResponse(letters, frozenset(map(ids.get, ticked)))
    if is_bubbled:  # the form has more bubbles than the question has options
        return GivenResponse(letters)
    cause = tr("'{cell}' is not among the letters A to {last}.", cell=cell, last=max(ids))
    raise BaitapError(cause)


def _cluster(answer: ClusterAnswer, cell: str, is_bubbled: bool) -> GivenResponse:
    count = len(answer.statements)
    signs = re.sub(r"[\s,;/]", "", _capitals(cell))
    if len(signs) == 2 * count - 1 and {*signs[1::2]} == {"-"}:  # Đ-S-Đ-S
        signs = signs[::2]
    signs = signs[:count] if is_bubbled else signs
    if len(signs) != count or not {*signs} <= _TRUTHS.keys():
        cause = tr(
            "'{cell}' does not have Đ, S or - (T, F or -) for each of {count} statements.",
            cell=cell,
            count=count,
        )
        raise BaitapError(cause)
    text = "".join(_TRUTHS[sign] for sign in signs)
    truths = tuple({"T": True, "F": False}.get(sign) for sign in text)
    return GivenResponse(text, truths) if text.strip(EMPTY_STATEMENT) else GivenResponse()


def _bubbled_number(columns: str) -> GivenResponse:
    text = columns.strip(EMPTY_COLUMN)
    is_number = _BUBBLED_NUMBER.fullmatch(text)
    return GivenResponse(text, Fraction(text.replace(",", ".")) if is_number else None)


def _typed_number(answer: NumberAnswer, cell: str) -> GivenResponse:
    """Either decimal sign is read. 1.234 is refused only where it would be right as 1234."""
    if re.fullmatch(r"[-\d,_*]+", cell) and {*cell} & {EMPTY_COLUMN, SEVERAL}:
        return _bubbled_number(cell)  # as `scan` prints it
    quantity = read_quantity(cell, _COMMA if cell.rfind(",") > cell.rfind(".") else _POINT)
    if quantity.tolerance is not None or quantity.unit not in {"", answer.unit}:
        raise BaitapError(tr("'{cell}' is not a plain number.", cell=cell))
    could_be_grouped = re.fullmatch(r"-?[1-9]\d{0,2}[.,]\d{3}", cell)
    if could_be_grouped and answer.key.accepts(1000 * quantity.value):
        raise BaitapError(tr("'{digits}' is ambiguous: a thousand or a decimal.", digits=cell))
    return GivenResponse(cell, quantity.value)


def _formula(answer: FormulaAnswer, cell: str) -> GivenResponse:
    try:
        answer.read_entry(cell)
    except UnreadableFormula:
        raise BaitapError(tr("'{cell}' cannot be read as a formula.", cell=cell)) from None
    return GivenResponse(cell, cell)
