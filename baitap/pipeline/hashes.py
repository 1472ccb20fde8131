"""Hashes by which a later run tells whether a question has changed, or only moved."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Self
from urllib.parse import unquote

from pydantic import BaseModel

from baitap.course import Question
from baitap.limits import MAX_IMAGE_BYTES
from baitap.pipeline.private import short_hash

_FRONT_MATTER = re.compile(rb"\A\W*?---.*?\n---+", re.DOTALL)
_LINK = re.compile(r"\]\(<?([^()<>\n]+)")
_IMPORT = re.compile(rb"^(?:from|import) \.?(\w+)", re.MULTILINE)


class QuestionHashes(BaseModel):
    """Of a question as it was built."""

    source: str  # changes with its file, its images, its generator or the course's macros
    wording: str  # stays when the file is renamed or its front matter changes

    @classmethod
    def of(cls, question: Question) -> Self:
        text = question.path.read_bytes()
        links = _LINK.findall(text.decode(errors="replace"))
        files = [question.path.parent / unquote(link) for link in links]
        module = (question.metadata.generator or "").rpartition(".")[0]
        files += _modules(question.root / "generators", module) if module else []
        pieces = [text, repr(question.macros).encode(), *map(_bytes_of, files)]
        return cls(source=short_hash(b"".join(pieces)), wording=wording_hash(text))


def wording_hash(question_file: bytes) -> str:
    return short_hash(b" ".join(_FRONT_MATTER.sub(b"", question_file).split()))


def _modules(folder: Path, name: str) -> list[Path]:
    """A generator's file, and those beside it that it imports."""
    paths = [folder / f"{name.replace('.', '/')}.py"]
    for path in paths:
        imported = (folder / f"{found.decode()}.py" for found in _IMPORT.findall(_bytes_of(path)))
        paths += [other for other in dict.fromkeys(imported) if other not in paths]
    return paths


def _bytes_of(path: Path) -> bytes:
    with suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size <= MAX_IMAGE_BYTES:
            return path.read_bytes()
    return b""
