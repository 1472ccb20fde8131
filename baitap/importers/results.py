"""What an import did."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from baitap.importers.record import Omission


@dataclass(frozen=True)
class ImportedFile:
    id: str
    path: Path
    place: str  # in the source
    doubts: Sequence[str]  # why it is a draft
    notes: Sequence[str]
    lacks_key: bool


@dataclass(frozen=True)
class RepeatedQuestion:
    place: str
    same_as: str  # an id
    notes: Sequence[str]


@dataclass(frozen=True)
class SourceEntry:
    """One of the questions that the source counts, and where the course has it."""

    id: str
    is_draft: bool
    is_duplicate: bool
    part: int | None  # from 1, if it shares a passage with others

    @property
    def status(self) -> str:
        return "draft" if self.is_draft else "imported"


@dataclass(frozen=True)
class SourceResult:
    path: Path
    files: Sequence[ImportedFile]
    duplicates: Sequence[RepeatedQuestion]
    left_out: Sequence[Omission]
    entries: Sequence[SourceEntry]  # in the source's order


@dataclass(frozen=True)
class ImportResult:
    root: Path
    sources: Sequence[SourceResult]
