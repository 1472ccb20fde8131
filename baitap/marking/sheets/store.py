"""An exam's scanned pages and the lecturer's decisions about them, under teacher/marking/.

scans/ID.json     what was read on a page
scans/ID.jpg      the page, straightened
decisions.json    {ID: {"file": …, "page": …, "fields": {"choices.7": "B"}, "ignored": false}}
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from baitap.errors import BaitapError, Problem
from baitap.exam.sheet import Sheet
from baitap.marking.sheets.reading import PageReading
from baitap.messages import tr


class Decision(BaseModel):
    model_config = ConfigDict(extra="forbid")

    file: str = ""  # with `page`, for a person who reads the file
    page: int = 1
    fields: dict[str, str] = {}
    ignored: bool = False


_Stored = TypeVar("_Stored")
_DECISIONS = TypeAdapter(dict[str, Decision])
_READING = TypeAdapter(PageReading)


class ScanStore:
    def __init__(self, marking: Path) -> None:
        self.scans = marking / "scans"
        self.decisions_file = marking / "decisions.json"

    def add(
        self,
        files: Sequence[Path],
        sheet: Sheet,
        jobs: int | None = None,
        forms: Sequence[Path] = (),
    ) -> Iterator[PageReading]:
        """Read and keep these scans. Yields every page, also one that was seen before."""
        from baitap.marking.sheets.batch import read_files
        from baitap.marking.sheets.forms import forms_for

        self.scans.mkdir(parents=True, exist_ok=True)
        for reading in read_files(files, forms_for(sheet, forms), jobs, self.scans):
            _replace(self.scans / f"{reading.id}.json", _READING.dump_json(reading))
            yield reading

    def readings(self) -> list[PageReading]:
        """Every page as the machine read it, by file and page."""
        found = (_load(path, _READING) for path in self.scans.glob("*.json"))
        return sorted(found, key=lambda reading: (reading.file, reading.page, reading.id))

    def pages(self) -> list[PageReading]:
        """The pages that count, as the lecturer has settled them."""
        decisions = self.decisions()
        paired = ((page, decisions.get(page.id, Decision())) for page in self.readings())
        return [settled(page, decision) for page, decision in paired if not decision.ignored]

    def image(self, page_id: str) -> Path:
        return self.scans / f"{page_id}.jpg"

    def decisions(self) -> dict[str, Decision]:
        return _load(self.decisions_file, _DECISIONS) if self.decisions_file.exists() else {}

    def decide(
        self, page: PageReading, fields: Mapping[str, str | None], ignored: bool | None = None
    ) -> None:
        """Saved at once. A field that is None goes back to what the machine read."""
        with FileLock(self.scans / "decisions.lock"):
            decisions = self.decisions()
            decision = decisions.setdefault(page.id, Decision(file=page.file, page=page.page))
            merged = {**decision.fields, **fields}
            decision.fields = {name: value for name, value in merged.items() if value is not None}
            decision.ignored = decision.ignored if ignored is None else ignored
            _replace(self.decisions_file, _DECISIONS.dump_json(decisions, indent=2))


def settled(page: PageReading, decision: Decision) -> PageReading:
    doubts = tuple(doubt for doubt in page.doubts if doubt.field not in decision.fields)
    return replace(page, fields={**page.fields, **decision.fields}, doubts=doubts)


def _load(path: Path, adapter: TypeAdapter[_Stored]) -> _Stored:
    try:
        return adapter.validate_json(path.read_text("utf-8-sig"))
    except (ValidationError, UnicodeError):
        fix = tr("Undo the last edit of this file, or restore it from a copy.")
        raise BaitapError(Problem(tr("This file is damaged."), path, fix=fix)) from None


def _replace(path: Path, data: bytes) -> None:
    """A crash leaves the old file or the new one, never half of either."""
    draft = path.with_suffix(".part")
    draft.write_bytes(data)
    draft.replace(path)
