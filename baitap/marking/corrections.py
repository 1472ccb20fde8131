"""corrections.toml: keys that changed after the exam was printed. The record stays as it was."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Self

from pydantic import model_validator

from baitap.errors import BaitapError, Problem
from baitap.messages import tr
from baitap.text.files import FileModel, read_text, read_toml

CorrectionKind = Literal["key", "accept", "void"]

_FLAG = re.compile(r"(?:(?P<version>[^:=]+):)?(?P<question>[^:=]+)(?:=(?P<value>.+))?")


class Correction(FileModel):
    version: str | None = None  # the paper on which `question` and the letters are read
    question: str  # a printed number, or an id from the analysis
    key: str | None = None
    accept: str | None = None
    void: bool = False
    this_version_only: bool = False

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if sum(map(bool, (self.key, self.accept, self.void))) != 1:
            raise ValueError(tr("Give one of key, accept and void."))
        return self

    @classmethod
    def of_flag(cls, kind: CorrectionKind, flag: str, this_version_only: bool = False) -> Self:
        """From 101:7=C, or from 101:7 to void a question."""
        given = _FLAG.fullmatch(flag.strip())
        if not given or (kind == "void") != (given["value"] is None):
            example = "101:7" if kind == "void" else "101:7=C"
            cause = tr("--{flag} cannot be '{given}'.", flag=kind, given=flag)
            fix = tr("Name a version and a question on it, as in {example}.", example=example)
            raise BaitapError.of_usage(Problem(cause, fix=fix))
        place = given.groupdict() | {kind: given["value"] or True}
        del place["value"]
        return cls.model_validate(place | {"this_version_only": this_version_only})

    def as_toml(self) -> str:
        fields = self.model_dump(exclude_defaults=True).items()
        lines = (f"{name} = {json.dumps(value, ensure_ascii=False)}\n" for name, value in fields)
        return "[[correction]]\n" + "".join(lines)


class _CorrectionsFile(FileModel):
    correction: tuple[Correction, ...] = ()


def read_corrections(path: Path) -> list[Correction]:
    return list(read_toml(path, _CorrectionsFile).correction) if path.exists() else []


def line_of_correction(path: Path, index: int) -> int | None:
    lines = read_text(path).split("\n")
    starts = [number for number, line in enumerate(lines, 1) if line.lstrip().startswith("[[")]
    return starts[index] if index < len(starts) else None


def with_corrections(path: Path, added: Sequence[Correction]) -> bytes:
    """The file as the lecturer left it, and these after it."""
    remark = tr("Corrections apply in order. To undo one, delete its lines and grade again.")
    before = path.read_bytes().rstrip() if path.exists() else f"# {remark}".encode()
    return before + b"\n" + "".join(f"\n{one.as_toml()}" for one in added).encode()
