"""What earlier builds left in an output folder: which files, and which questions in them."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from baitap.pipeline.formats import STUDENTS_FORMATS
from baitap.pipeline.hashes import QuestionHashes

MANIFEST_FILE = ".baitap-manifest.json"

# A question's entry in the quiz's page or in bank.json, as release 0.1 wrote them.
_LISTED_QUESTION = re.compile(r'\{"id": ?("[^"]+"), ?"chapter":')


class _Stored(BaseModel):
    model_config = ConfigDict(defer_build=True)


class HeldQuestion(_Stored):
    hashes: QuestionHashes
    variants: int  # as many as were asked for


class Holdings(_Stored):
    """The questions of one folder, such as html/vi."""

    seed_mark: str  # a hash of the course's id and the seed
    workbook_variants: int
    questions: dict[str, HeldQuestion]


class Manifest(_Stored):
    format_version: Literal[2]
    files: dict[str, str] = Field(default_factory=dict)  # the digest of each, by path
    holdings: dict[str, Holdings] = Field(default_factory=dict)  # format 1 did not note them

    @classmethod
    def read(cls, out: Path) -> Self:
        """Without a readable one, no file there counts as baitap's. Deleted files are left out."""
        manifest = cls(format_version=2)
        with suppress(FileNotFoundError, NotADirectoryError, ValidationError):
            stored = (out / MANIFEST_FILE).read_bytes()
            if b'"format_version"' in stored:
                manifest = cls.model_validate_json(stored)
            else:
                manifest.files = TypeAdapter(dict[str, str]).validate_json(stored)
        manifest.files = {
            name: digest
            for name, digest in manifest.files.items()
            if _stays_inside(name) and (out / name).is_file()
        }
        folders = manifest.folders()
        manifest.holdings = {f: held for f, held in manifest.holdings.items() if f in folders}
        return manifest

    def folders(self) -> list[str]:
        """Each <format>/<language> that has files."""
        paths = (name.split("/") for name in self.files)
        return sorted({"/".join(parts[:2]) for parts in paths if len(parts) > 2})

    def unnoted_ids(self, out: Path) -> set[str]:
        """What students got from a build of format 1, as far as its quiz or JSON tells."""
        folders = (f for f in self.folders() if f not in self.holdings and is_for_students(f))
        paths = (out / folder / name for folder in folders for name in ("index.html", "bank.json"))
        texts = (path.read_text("utf-8", "replace") for path in paths if path.is_file())
        return {json.loads(found) for text in texts for found in _LISTED_QUESTION.findall(text)}


def is_for_students(folder: str) -> bool:
    return folder.partition("/")[0] in STUDENTS_FORMATS


def _stays_inside(name: str) -> bool:
    return not Path(name).anchor and ".." not in Path(name).parts
