"""teacher/record.json: all that is needed to print, mark and analyse an exam."""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from typing import Self

from baitap.answers.base import Json
from baitap.errors import BaitapError, Problem
from baitap.exam.format_1 import migrated_exam, migrated_version
from baitap.exam.model import Exam, Version
from baitap.exam.numbering import sheet_rows
from baitap.exam.sheet import SheetRow
from baitap.exam.sheet_layout import DEFAULT_ID, lay_out
from baitap.exam.stored import restore_version, store_version
from baitap.messages import tr

RECORD = Path("teacher", "record.json")
FORMAT_VERSION = 2

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)


@dataclass(frozen=True)
class Record:
    """Versions are held as compressed JSON, so that thousands of them fit in memory."""

    exam: Exam
    packed: Mapping[str, bytes]  # by code
    path: Path = RECORD  # where it was read from

    @classmethod
    def of(
        cls, exam: Exam, versions: Iterable[Version], id_columns: Sequence[str] = DEFAULT_ID
    ) -> Self:
        """Completes the exam with what depends on all versions: its mark and its sheet."""
        # The secret seed goes in, so that no key can be found by trying which gives the mark.
        digest = blake2b(_canonical([exam.seed, exam.model_dump(mode="json", include={"slots"})]))
        packed, rows = {}, list[SheetRow]()
        for version in versions:
            data = _canonical(store_version(version, exam))
            digest.update(data)
            packed[version.code] = zlib.compress(data, 1)
            own = sheet_rows(exam, version)
            rows = [
                max(pair, key=lambda row: row.size) for pair in zip(own, rows or own, strict=True)
            ]
        mark = digest.digest()[:4].hex("-", 2).upper()
        sheet = lay_out(rows, exam.codes, mark, id_columns) if rows else None
        return cls(exam.model_copy(update={"mark": mark, "sheet": sheet}), packed)

    @classmethod
    def read(cls, given: Path) -> "Record":
        """`given` is the file, or the exam's folder, or its teacher/."""
        places = (given, given / RECORD, given / RECORD.name)
        path = next((place for place in places if place.is_file()), None)
        if path is None:
            cause = tr("there is no record at {path}", path=given)
            fix = tr("Name an exam's folder, or its {record}.", record=RECORD)
            raise BaitapError.of_usage(Problem(cause, fix=fix))
        try:
            record = cls._understood(json.loads(path.read_bytes(), object_hook=_packing), path)
            record._require_whole()
        except _DAMAGE as error:
            cause = tr("this is not an exam's record, or it has been cut short or damaged")
            fix = tr("Use a copy of {record} as baitap wrote it.", record=RECORD)
            raise BaitapError(Problem(cause, path, getattr(error, "lineno", None), fix)) from None
        return cls(record.exam, record.packed, path)

    @classmethod
    def _understood(cls, document: Json, path: Path) -> "Record":
        found = document["format_version"]
        if found > FORMAT_VERSION:
            cause = tr(
                "format version {found} is newer than this baitap, which reads {known}",
                found=found,
                known=FORMAT_VERSION,
            )
            raise BaitapError(Problem(cause, path, 1, tr("Upgrade baitap.")))
        head = migrated_exam(document["exam"]) if found == 1 else document["exam"]
        exam = Exam.model_validate_json(json.dumps(head))
        if found == 1:
            return cls.of(
                exam, (migrated_version(_unpacked(v), exam) for v in document["versions"])
            )
        return cls(exam, dict(zip(exam.codes, document["versions"], strict=True)))

    def _require_whole(self) -> None:
        slots, languages = list(range(len(self.exam.slots))), self.exam.wordings.keys()
        for code, version in zip(self.exam.codes, self.versions(), strict=True):
            is_whole = sorted(task.slot for task in version.tasks) == slots and all(
                task.items.keys() == languages for task in version.tasks
            )
            if version.code != code or not is_whole:
                raise ValueError(code)
            sheet_rows(self.exam, version)  # which needs the marks of every part

    def version(self, code: str) -> Version:
        return restore_version(_unpacked(self.packed[code]), self.exam)

    def versions(self) -> Iterator[Version]:
        return map(self.version, self.exam.codes)

    def write(self, path: Path) -> None:
        """A line for the exam, and one for each version."""
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        with path.open("wb") as file:
            exam = self.exam.model_dump_json().encode()
            file.write(b'{"format_version": %d, "exam": %b, "versions": [' % (FORMAT_VERSION, exam))
            for index, packed in enumerate(self.packed.values()):
                file.write((b",\n" if index else b"\n") + zlib.decompress(packed))
            file.write(b"\n]}\n")


def used_variants(records: Iterable[Record]) -> dict[str, set[str]]:
    """The digests of the variants in these exams, by question. A static question's is empty."""
    used = defaultdict(set)
    for record in records:
        for version in record.versions():
            for task in version.tasks:
                used[record.exam.slots[task.slot].question_id].add(task.digest)
    return dict(used)


def _canonical(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, sort_keys=True).encode()


def _packing(value: Json) -> Json | bytes:
    """Packs each version as soon as it is parsed."""
    is_version = value.keys() == {"code", "questions", "pictures"}
    return zlib.compress(_canonical(value), 1) if is_version else value


def _unpacked(packed: bytes) -> Json:
    data: Json = json.loads(zlib.decompress(packed))
    return data
