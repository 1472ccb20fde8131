"""How each kind of answer is given in an exam: bubbled on the sheet, ticked, or written."""

from fractions import Fraction
from typing import Literal, assert_never

from baitap.answers.choice import ChoiceAnswer
from baitap.answers.cluster import ClusterAnswer
from baitap.answers.formula_answer import FormulaAnswer
from baitap.answers.grid import GridAnswer
from baitap.answers.kinds import Answer
from baitap.answers.matching import MatchingAnswer
from baitap.answers.number import NumberAnswer
from baitap.answers.open import OpenAnswer
from baitap.answers.ordering import OrderingAnswer
from baitap.answers.words import WordsAnswer
from baitap.items.model import Part
from baitap.text.numbers import exact

AnswerForm = Literal["choice", "cluster", "number", "arranged", "typed", "open"]


def form_of(answer: Answer) -> AnswerForm:
    match answer:
        case ChoiceAnswer():
            return "choice"
        case ClusterAnswer():
            return "cluster"
        case MatchingAnswer() | OrderingAnswer():
            return "arranged"
        case NumberAnswer():
            return "number"
        case FormulaAnswer() | GridAnswer() | WordsAnswer():
            return "typed"
        case OpenAnswer():
            return "open"
        case _:
            assert_never(answer)


def option_count(answer: Answer) -> int:
    """How many options or statements a row of the answer sheet needs."""
    if isinstance(answer, ClusterAnswer):
        return len(answer.statements)
    return len(answer.options) if isinstance(answer, ChoiceAnswer) else 0


def cluster_scoring(answer: Answer) -> tuple[Fraction, ...]:
    """The share of the mark for one right statement, for two, and so on."""
    return answer.scoring if isinstance(answer, ClusterAnswer) else ()


def is_ticked(part: Part) -> bool:
    """It is answered by picking from what is printed, with no work to show."""
    return all(form_of(answer) in {"choice", "cluster", "arranged"} for answer in part.answers)


def bubbled_key(answer: NumberAnswer, columns: int) -> str | None:
    """The key as it is bubbled, such as -1,5, if it fits the columns."""
    rounded = answer.precision.round(answer.key.value)
    text = f"{rounded:f}".replace(".", ",")
    return text if len(text) <= columns and answer.key.accepts(exact(rounded)) else None
