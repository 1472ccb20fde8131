"""Each version as the things that earn a mark: rows of the sheet, and written parts."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from baitap.exam.model import Exam, Slot, Version
from baitap.exam.numbering import PaperEntry, entries


@dataclass(frozen=True, slots=True)
class PaperQuestion:
    label: str  # as printed: 7, II.3 or 21b
    source: str  # the same in every version
    entries: tuple[PaperEntry, ...]  # several only in a written part
    points: Fraction
    is_void: bool

    @property
    def slot(self) -> Slot:
        return self.entries[0].slot

    @property
    def on_sheet(self) -> bool:
        return self.entries[0].on_sheet


Papers = Mapping[str, Sequence[PaperQuestion]]  # by code, each in its printed order


def papers_of(
    exam: Exam, versions: Iterable[Version], language: str, voided: Collection[str] = ()
) -> Papers:
    return {v.code: _questions(entries(exam, v, language), voided) for v in versions}


def entries_of(paper: Iterable[PaperQuestion]) -> dict[str, PaperEntry]:
    return {entry.label: entry for question in paper for entry in question.entries}


def part_label(entry: PaperEntry) -> str:
    """21b, of 21b.2."""
    return entry.label.rpartition(".")[0] if len(entry.part.answers) > 1 else entry.label


def plain_label(typed: str) -> str:
    """A question's number as people type it: 'Câu 7.', 'Q7', 'ii 3' and '21 b)' are all read."""
    label = unicodedata.normalize("NFKC", typed).casefold()
    label = re.sub(r"^(câu|cau|question|q|c)[ _.]*(?=\d|[ivx]+\W)", "", label)
    label = re.sub(r"^([ivx]+)[ _.-]*(?=\d)", r"\1.", label)
    return re.sub(r"[ )]|[.:]$|(?<=\d)\.0$", "", label)


def _questions(printed: Iterable[PaperEntry], voided: Collection[str]) -> list[PaperQuestion]:
    questions = []
    for label, group in groupby(printed, part_label):
        first, *others = group
        together = (first, *others)
        source = f"{first.source.rpartition('/')[0]}/{first.part.id}" if others else first.source
        points = sum((entry.points for entry in together), Fraction(0))
        is_void = all(entry.source in voided for entry in together)
        questions.append(PaperQuestion(label, source, together, points, is_void))
    return questions
