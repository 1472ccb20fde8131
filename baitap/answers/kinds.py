"""The table of the kinds of answer.

A new kind is a module with a subclass of BaseAnswer, and its name below. mypy then names each
exporter whose `match` must handle it.
"""

from collections.abc import Sequence
from typing import cast, get_args

from baitap.answers.base import Asked, BaseAnswer, Dice, Reading
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.cluster import ClusterAnswer
from baitap.answers.formula_answer import FormulaAnswer
from baitap.answers.grid import GridAnswer
from baitap.answers.matching import MatchingAnswer
from baitap.answers.number import NumberAnswer
from baitap.answers.open import OpenAnswer
from baitap.answers.ordering import OrderingAnswer
from baitap.answers.words import WordsAnswer
from baitap.course.tree import fault
from baitap.messages import tr
from baitap.text.language import Language

# A file's entries go to the first kind that knows them. A typed key that none knows is a number.
Answer = (
    ChoiceAnswer
    | ClusterAnswer
    | MatchingAnswer
    | OrderingAnswer
    | OpenAnswer
    | WordsAnswer
    | GridAnswer
    | FormulaAnswer
    | NumberAnswer
)
KINDS: dict[str, type[Answer]] = {kind.type: kind for kind in get_args(Answer)}


def as_listed(answer: BaseAnswer) -> Answer:
    if answer.type not in KINDS:
        raise TypeError(f"{type(answer).__name__} is missing from Answer")
    return cast(Answer, answer)


def read_written(asked: Asked, reading: Reading) -> Answer:
    for kind in KINDS.values():
        if kind.is_written_as(asked.entries, reading):
            return as_listed(kind.read(asked, reading))
    first = asked.entries[0].mark
    odd = next(
        (entry for entry in asked.entries if entry.mark not in {first, ""}), asked.entries[-1]
    )
    fix = tr("Give each answer a `## Part` of its own. Under a key, mark a mistake with [ ].")
    raise fault(odd.line, tr("A part mixes kinds of answer."), fix)


def simpler(answer: Answer, language: Language, dice: Dice) -> Sequence[Answer]:
    return [as_listed(piece) for piece in answer.simpler(language, dice)]
