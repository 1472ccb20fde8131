"""Who is expected, and which of them an id on a sheet or in a table names."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from baitap.exam.class_list import Student
from baitap.exam.sheet import bubbled_form
from baitap.marking.sheets.notation import EMPTY_COLUMN, SEVERAL


class NameIndex:
    """Finds an id or a version's code that has lost only its case, its punctuation or its leading
    zeros, as bubbles and spreadsheets make it do, and only if one name fits."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
        for name in names:
            for form in enumerate(_forms(name)):
                self._names[form].append(name)

    def find(self, given: str) -> str | None:
        forms = _forms(given)[:1] if has_unread_column(given) else _forms(given)
        fitting: list[str] = next(filter(None, map(self._names.get, enumerate(forms))), [])
        return fitting[0] if len(fitting) == 1 else None


def has_unread_column(bubbled: str) -> bool:
    """A column of bubbles has several marks, or is empty between two others."""
    return SEVERAL in bubbled or EMPTY_COLUMN in bubbled.strip(EMPTY_COLUMN)


def loosest_form(name: str) -> str:
    plain = bubbled_form(name)
    return plain.lstrip("0") or plain[:1]


def _forms(name: str) -> tuple[str, str, str]:
    return name, bubbled_form(name), loosest_form(name)


class Roster:
    """Without a class list, everyone who hands in a sheet belongs to the class."""

    def __init__(self, students: Sequence[Student]) -> None:
        self.students = {student.id: student for student in students}
        self._index = NameIndex(self.students)

    def find(self, given: str) -> Student | None:
        found = self._index.find(given)
        return None if found is None else self.students[found]
