"""A version's keys, small enough to hold for every version at once."""

from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, assert_never

from baitap.answers.base import letter
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.cluster import ClusterAnswer
from baitap.answers.formula_answer import FormulaAnswer
from baitap.answers.grid import GridAnswer
from baitap.answers.matching import MatchingAnswer
from baitap.answers.number import NumberAnswer
from baitap.answers.open import OpenAnswer
from baitap.answers.ordering import OrderingAnswer
from baitap.answers.words import WordsAnswer
from baitap.exam.answer_forms import bubbled_key
from baitap.exam.model import Version
from baitap.exam.numbering import PaperEntry, entries
from baitap.text.rich_text import Text, literal

from .edition import Edition

VOID = "*"


class AnswerKey(NamedTuple):
    """Of one answer. An open one has no text."""

    label: str
    part_label: str
    number: int
    section: int
    source: str
    variant_id: str
    points: Fraction
    penalty: Fraction
    on_sheet: bool
    short: str = ""  # plain: the letters, or the number as it is bubbled
    text: Text = Text()  # as a table prints it
    is_plain_choice: bool = False  # exactly its letters earn the mark, and nothing else any
    option_ids: tuple[str, ...] = ()  # in the printed order
    scoring: tuple[Fraction, ...] = ()  # the points of a cluster, by its right statements
    value: Decimal | None = None
    tolerance: Fraction | None = None
    unit: str = ""


class VersionKey(NamedTuple):
    code: str
    every: list[AnswerKey]

    @property
    def on_sheet(self) -> list[AnswerKey]:
        return [key for key in self.every if key.on_sheet]

    @property
    def written(self) -> list[AnswerKey]:
        return [key for key in self.every if not key.on_sheet]


def version_key(edition: Edition, version: Version, voided: Collection[str] = ()) -> VersionKey:
    """`voided` names the sources whose answers no longer count."""
    keys = [
        _short(_bare(entry), VOID) if entry.source in voided else _key(edition, entry)
        for entry in entries(edition.exam, version, edition.code)
    ]
    return VersionKey(version.code, keys)


def _bare(entry: PaperEntry) -> AnswerKey:
    place = entry.label, entry.part_label, entry.number, entry.section
    return AnswerKey(
        *place, entry.source, entry.variant_id, entry.points, entry.penalty, entry.on_sheet
    )


def _short(key: AnswerKey, short: str) -> AnswerKey:
    return key._replace(short=short, text=Text(literal(short)))


def _key(edition: Edition, entry: PaperEntry) -> AnswerKey:
    key, answer, language = _bare(entry), entry.answer, edition.language
    match answer:
        case ChoiceAnswer():
            right = [letter(n).upper() for n, o in enumerate(answer.options) if o.correct]
            has_credit = any(option.credit for option in answer.options)
            return _short(key, ("" if answer.multiple else "/").join(right))._replace(
                is_plain_choice=(answer.multiple or len(right) == 1) and not has_credit,
                option_ids=tuple(option.id for option in answer.options),
            )
        case ClusterAnswer():
            return _short(key, answer.short_key(language))._replace(
                option_ids=tuple(statement.id for statement in answer.statements),
                scoring=tuple(share * entry.points for share in answer.scoring),
            )
        case MatchingAnswer() | OrderingAnswer():
            tiles = answer.targets if isinstance(answer, MatchingAnswer) else answer.tiles
            ids = tuple(tile.id for tile in tiles)
            return _short(key, answer.short_key(language))._replace(option_ids=ids)
        case FormulaAnswer() | GridAnswer() | WordsAnswer():
            return key._replace(short=answer.short_key(language), text=answer.key_text(language))
        case NumberAnswer():
            value = answer.precision.round(answer.key.value)
            short = bubbled_key(answer, entry.slot.columns) or f"{value:f}".replace(".", ",")
            return key._replace(
                short=short.replace(",", language.notation.decimal_sign),
                text=answer.key_text(language),
                value=value,
                tolerance=answer.key.tolerance,
                unit=answer.unit,
            )
        case OpenAnswer():
            return key
        case _:
            assert_never(answer)
