"""teacher/record.json: all that printing an exam needs.

It is one JSON document with the exam on its first line and a version on each further line, so
that it is written and read a version at a time.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from baitap.errors import BaitapError, Problem
from baitap.exam.model import Exam, Version
from baitap.exam.stored import restore_version

RECORD = Path("teacher", "record.json")
FORMAT_VERSION = 1

_OPENING, _CLOSING = ', "versions": [\n', "]}\n"


def recorded(path: Path, exam: Exam, lines: Iterable[str]) -> Iterator[str]:
    """Pass on the versions' lines, each after it has gone into a new record."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(f'{{"format_version": {FORMAT_VERSION}, "exam": {exam.model_dump_json()}')
        for index, line in enumerate(lines):
            file.write((",\n" if index else _OPENING) + line)
            yield line
        file.write("\n" + _CLOSING)


class Record:
    def __init__(self, given: Path) -> None:
        """`given` is the file, or the exam's folder, or its teacher/."""
        places = (given, given / RECORD, given / RECORD.name)
        found = next((path for path in places if path.is_file()), None)
        if found is None:
            raise BaitapError.of_usage(f"there is no record at {given}. Name an exam's {RECORD}.")
        self.path = found
        with self._understood(1), self.path.open(encoding="utf-8-sig") as file:
            head = json.loads(file.readline() + _CLOSING)
            if (version := head["format_version"]) > FORMAT_VERSION:
                cause = f"format version {version} is newer than this baitap, which reads "
                raise BaitapError(Problem(f"{cause}{FORMAT_VERSION}", found, 1, "Upgrade baitap."))
            self.exam = Exam.model_validate_json(json.dumps(head["exam"]))

    def lines(self) -> Iterator[str]:
        return (line for line, _ in self._read())

    def versions(self) -> Iterator[Version]:
        return (version for _, version in self._read())

    def _read(self) -> Iterator[tuple[str, Version]]:
        with self.path.open("rb") as file:
            file.readline()
            for number, code in enumerate(self.exam.codes, 2):
                with self._understood(number):
                    line = file.readline().decode().rstrip(",\r\n")
                    version = restore_version(line, self.exam)
                    self._require_whole(version, code)
                yield line, version

    def _require_whole(self, version: Version, code: str) -> None:
        slots = sorted(task.slot for task in version.tasks)
        is_whole = slots == list(range(len(self.exam.slots))) and all(
            task.items.keys() == self.exam.wordings.keys() for task in version.tasks
        )
        if version.code != code or not is_whole:
            raise ValueError

    @contextmanager
    def _understood(self, line: int) -> Iterator[None]:
        try:
            yield
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
            cause = "this is not an exam's record, or it has been cut short or reformatted"
            fix = f"Use {RECORD} as baitap wrote it."
            raise BaitapError(Problem(cause, self.path, line, fix)) from None


def used_variants(records: Iterable[Record]) -> dict[str, set[str]]:
    """The digests of the variants in these exams, by question. A static question's is empty."""
    used = defaultdict(set)
    for record in records:
        for version in record.versions():
            for task in version.tasks:
                used[record.exam.slots[task.slot].question_id].add(task.digest)
    return dict(used)
