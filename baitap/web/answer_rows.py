"""What the preview lists under an answer: all that is offered or foreseen, with its feedback."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, assert_never

from baitap.answers.base import NO_CREDIT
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
from baitap.text.language import Language
from baitap.text.rich_text import Text, literal

_RIGHT, _WRONG = "✓", "✗"


class AnswerRow(NamedTuple):
    label: str
    text: Text
    feedback: Text = Text()
    is_right: bool = False
    credit: Fraction = NO_CREDIT  # what a wrong one earns


def answer_rows(answer: Answer, language: Language) -> Iterator[AnswerRow]:
    offered = answer.offered(language)
    match answer:
        case ChoiceAnswer():
            for (label, text), option in zip(offered, answer.options, strict=True):
                yield AnswerRow(label, text, option.feedback, option.correct, option.credit)
        case ClusterAnswer():
            for (label, text), statement in zip(offered, answer.statements, strict=True):
                yield AnswerRow(label, text, statement.feedback, statement.is_true)
        case MatchingAnswer():
            feedback = [pair.feedback for pair in answer.pairs] + [Text()] * len(answer.targets)
            yield from (
                AnswerRow(*row, words) for row, words in zip(offered, feedback, strict=True)
            )
        case OrderingAnswer() | GridAnswer():
            yield from (AnswerRow(*row) for row in offered)
        case OpenAnswer():
            yield from (AnswerRow(f"({point.weight})", point.text) for point in answer.rubric)
        case WordsAnswer():
            for spelling in answer.spellings[1:]:
                yield AnswerRow(_RIGHT, Text(literal(spelling)), is_right=True)
            for words in answer.mistakes:
                text = Text(literal("; ".join(words.spellings)))
                yield AnswerRow(_WRONG, text, words.feedback, credit=words.credit)
        case FormulaAnswer():
            for formula in answer.mistakes:
                text = answer.text_of(formula.tree, language)
                yield AnswerRow(_WRONG, text, formula.feedback, credit=formula.credit)
        case NumberAnswer():
            tolerance = language.notation.number(answer.key.tolerance).text
            yield AnswerRow("±", Text(literal(tolerance)))
            for mistake in answer.mistakes:
                text = answer.quantity(mistake.band.value, language)
                yield AnswerRow(_WRONG, text, mistake.feedback, credit=mistake.credit)
        case _:
            assert_never(answer)
