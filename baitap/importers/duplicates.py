"""The questions that an import has twice, and those that the course has already."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from baitap.course import Course, Question
from baitap.errors import BaitapError
from baitap.importers.fingerprints import (
    Fingerprint,
    fingerprint,
    fingerprint_in,
    source_fingerprint,
)
from baitap.importers.markup import LOST
from baitap.importers.record import ImportedQuestion
from baitap.importers.report import ImportReport
from baitap.importers.writing import Filing, QuestionText, write_question
from baitap.messages import tr
from baitap.pipeline.staging import digest
from baitap.text.files import read_text


@dataclass(eq=False)
class Candidate:
    """A source's question on its way into the course."""

    question: ImportedQuestion
    filing: Filing
    source_name: str
    print: Fingerprint  # of the file that it would be
    source_print: str
    twin: "Candidate | None" = None  # another of this import, which is taken in its place
    id: str = ""  # of its file, or of the course's question that it repeats
    repeats_draft: bool = False
    written: QuestionText | None = None
    path: Path = Path()  # from the course's top

    @classmethod
    def of(cls, question: ImportedQuestion, filing: Filing, source_name: str) -> "Candidate":
        text = write_question(question, "trial", filing)
        # Two questions that have lost a drawing each may have differed in just that.
        salt = (
            str([(part.section, part.number) for part in question.parts])
            if LOST in text.body
            else ""
        )
        found = fingerprint(text.body, lambda name: text.pictures.get(name, b""), salt)
        return cls(question, filing, source_name, found, source_fingerprint(question, salt))

    def held_in(self, holdings: Mapping[str, "Holding"]) -> "Holding | None":
        """The course's question that asks the same now, or did when it was imported."""
        found = filter(None, map(holdings.get, (self.print.asked, self.source_print)))
        return min(found, key=lambda holding: holding.is_draft, default=None)

    @property
    def place(self) -> str:
        return f"{self.source_name}, {self.question.place}"

    @property
    def has_key(self) -> bool:
        return not any(part.key_doubt for part in self.question.parts)


@dataclass(frozen=True)
class Holding:
    """A question of the course."""

    id: str
    path: Path
    key: str | None = None  # its fingerprint
    is_draft: bool = False
    is_as_imported: bool = False


def fold_twins(candidates: Sequence[Candidate]) -> None:
    """Of the same question several times, take one with a key. Two keys leave it with none."""
    groups: dict[str, list[Candidate]] = {}
    for candidate in candidates:
        groups.setdefault(candidate.print.asked, []).append(candidate)
    for group in groups.values():
        taken = min(group, key=lambda c: (not c.has_key, bool(c.question.doubts)))
        for other in (candidate for candidate in group if candidate is not taken):
            other.twin = taken
            if other.has_key and other.print.key != taken.print.key:
                doubt = tr("it stands again with another key, in {place}", place=other.place)
                taken.question.parts[0].key_doubt = doubt


def holdings_of(course: Course, reports: Iterable[ImportReport]) -> dict[str, Holding]:
    """By the fingerprint of what each asks now, and of what it asked when it was imported."""
    digests = {entry.digest for report in reports for entry in report.questions}
    questions = {**course.shelved, **course.questions}
    holdings = {}
    for file in course.files.values():
        if file.id not in questions:  # a file with a fault still tells where it came from
            with suppress(BaitapError):
                sources = (
                    ln for ln in read_text(file.path).split("\n") if ln.startswith("source:")
                )
                holdings[fingerprint_in(next(sources, "")) or ""] = Holding(file.id, file.path)
    for question in sorted(questions.values(), key=lambda q: q.metadata.draft is None):
        is_draft = question.metadata.draft is not None
        is_as_imported = is_draft and digest(question.path) in digests
        for translation in question.translations.values():
            now = fingerprint(translation.body, partial(_picture, question))
            holding = Holding(question.id, question.path, now.key, is_draft, is_as_imported)
            holdings[now.asked] = holding
            if then := fingerprint_in(question.metadata.source):
                holdings[then] = replace(holding, key=None)
    return holdings


def _picture(question: Question, name: str) -> bytes:
    with suppress(OSError, ValueError):
        if (path := (question.path.parent / name).resolve()).is_relative_to(question.root):
            return path.read_bytes()
    return name.encode()
