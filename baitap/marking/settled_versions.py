"""versions.json: the version of a student's paper, as the lecturer has settled it."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from baitap.errors import BaitapError, Problem
from baitap.messages import tr


class SettledVersion(BaseModel):
    read: str  # what the sheet or the row gave at the time
    version: str

    def applies_to(self, read: str) -> bool:
        """Not once the sheet gives a third version: it may be another sheet by then."""
        return read in (self.read, self.version)


SettledVersions = Mapping[str, SettledVersion]  # by id

_FILE = TypeAdapter(dict[str, SettledVersion])


def read_settled(path: Path) -> dict[str, SettledVersion]:
    try:
        return _FILE.validate_json(path.read_text("utf-8-sig")) if path.exists() else {}
    except (ValidationError, UnicodeError):
        fix = tr("Undo the last edit of this file, or restore it from a copy.")
        raise BaitapError(Problem(tr("This file is damaged."), path, fix=fix)) from None


def settled_file(settled: SettledVersions) -> bytes:
    return _FILE.dump_json(dict(settled), indent=2)
