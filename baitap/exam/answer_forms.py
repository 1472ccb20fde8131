"""How each kind of answer is given in an exam: bubbled on the sheet, ticked, or written."""

from fractions import Fraction
from typing import Literal, assert_never

from baitap.answers.choice import ChoiceAnswer
from baitap.answers.kinds import Answer
from baitap.answers.number import NumberAnswer
from baitap.answers.open import OpenAnswer
from baitap.items.model import Part
from baitap.text.numbers import exact

AnswerForm = Literal["choice", "cluster", "number", "arranged", "typed", "open"]


def form_of(answer: Answer) -> AnswerForm:
    match answer:
        case ChoiceAnswer():
            return "choice"
        case NumberAnswer():
            return "number"
        case OpenAnswer():
            return "open"
        case _:
            assert_never(answer)


def option_count(answer: Answer) -> int:
    """How many options or statements there are to choose among."""
    return len(answer.options) if isinstance(answer, ChoiceAnswer) else 0


def cluster_scoring(answer: Answer) -> tuple[Fraction, ...]:
    """The share of the mark for one right statement, for two, and so on."""
    return ()


def is_ticked(part: Part) -> bool:
    """It is answered by picking from what is printed, with no work to show."""
    return all(form_of(answer) in {"choice", "cluster", "arranged"} for answer in part.answers)


def bubbled_key(answer: NumberAnswer, columns: int) -> str | None:
    """The key as it is bubbled, such as -1,5, if it fits the columns."""
    rounded = answer.precision.round(answer.key.value)
    text = f"{rounded:f}".replace(".", ",")
    return text if len(text) <= columns and answer.key.accepts(exact(rounded)) else None
