"""Who is expected, and which of them an id on a sheet or in a table names."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from baitap.exam.class_list import Student
from baitap.exam.sheet import bubbled_form


class NameIndex:
    """Finds an id or a version's code that has lost only its case, its punctuation or its leading
    zeros, as bubbles and spreadsheets make it do, and only if one name fits."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
        for name in names:
            for form in enumerate(_forms(name)):
                self._names[form].append(name)

    def find(self, given: str) -> str | None:
        if "*" in given or "_" in given.rstrip("_") and (0, given) not in self._names:
            return None  # a column of bubbles is empty, or has several marks
        fitting = next(filter(None, map(self._names.get, enumerate(_forms(given)))), [])
        return fitting[0] if len(fitting) == 1 else None


def _forms(name: str) -> tuple[str, str, str]:
    plain = bubbled_form(name)
    return name, plain, plain.lstrip("0") or plain


class Roster:
    """Without a class list, everyone who hands in a sheet belongs to the class."""

    def __init__(self, students: Sequence[Student]) -> None:
        self.students = {student.id: student for student in students}
        self._index = NameIndex(self.students)

    def find(self, given: str) -> Student | None:
        found = self._index.find(given)
        return None if found is None else self.students[found]
