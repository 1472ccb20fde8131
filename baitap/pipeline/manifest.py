"""What earlier builds left in an output folder: which files, and which questions in them."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from baitap.course import Question
from baitap.pipeline.private import short_hash

MANIFEST_FILE = ".baitap-manifest.json"

_FRONT_MATTER = re.compile(rb"\A\W*?---.*?\n---+", re.DOTALL)


class _Stored(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Fingerprint(_Stored):
    """Of a question as it was built."""

    source: str  # changes with its file or its generator's
    wording: str  # stays when the file is renamed or its front matter changes

    @classmethod
    def of(cls, question: Question) -> Self:
        text, code = question.path.read_bytes(), b""
        module = (question.metadata.generator or "").rpartition(".")[0].replace(".", "/")
        if module and (path := question.root / "generators" / f"{module}.py").is_file():
            code = path.read_bytes()
        wording = b" ".join(_FRONT_MATTER.sub(b"", text).split())
        return cls(source=short_hash(text + code), wording=short_hash(wording))


class HeldQuestion(_Stored):
    fingerprint: Fingerprint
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


def _stays_inside(name: str) -> bool:
    return not Path(name).anchor and ".." not in Path(name).parts
