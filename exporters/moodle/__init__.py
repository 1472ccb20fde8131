"""Moodle XML: a category of variants for each question."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from baitap.course import Purpose
from baitap.messages import tr
from baitap.pipeline.exporting import Entry, Exporter, Target

from ..shared.lms.naming import chapter_name, question_name, release_name
from ..shared.lms.notes import summarised
from ..shared.lms.simplifying import split, without_formulas
from .files import UPLOAD_LIMIT, Category, small_files, whole_file
from .questions import QuestionWriter


class _QuestionCategories(NamedTuple):
    question_id: str
    chapter: int
    categories: list[Category]
    notes: set[str]


def _convert(entry: Entry, target: Target) -> _QuestionCategories:
    question, language = entry.question, target.language
    writer = QuestionWriter(target, _tags(entry, target))
    elements, notes = defaultdict(list), writer.notes
    for item in (without_formulas(item, language, notes) for item in entry.items):
        if any(part.is_open and part.needs for part in item.parts):
            notes.add(tr("An essay states earlier results, so ask it after its exercise closes."))
        for part, piece in split(item):
            elements[part, piece.parts[0].is_open].append(writer.element(piece, part).encode())
    if any(len(element) > UPLOAD_LIMIT for group in elements.values() for element in group):
        notes.add(
            tr("One question exceeds Moodle's stock upload limit of 2 MB: use smaller files.")
        )
    chapter = chapter_name(question.chapter, target)
    categories = []
    for (part, is_essay), group in elements.items():
        folders = (language.say("lms.essays"), chapter) if is_essay else (chapter,)
        categories.append(Category((*folders, question_name(entry, target, part)), group))
    return _QuestionCategories(question.id, question.chapter, categories, notes)


def _tags(entry: Entry, target: Target) -> list[str]:
    metadata, say = entry.question.metadata, target.language.say
    tags = [entry.question.id, say(f"kind.{entry.kind}"), say(f"difficulty.{metadata.difficulty}")]
    if metadata.activity:
        tags.append(say(f"activity.{metadata.activity}"))
    return list(
        dict.fromkeys([*tags, *metadata.tags, *metadata.outcomes, *filter(None, [metadata.level])])
    )


def _write(fragments: Sequence[_QuestionCategories], target: Target, folder: Path) -> Sequence[str]:
    root = release_name(target, whole_file("", _categories(fragments)))
    code = target.language.code
    with (folder / f"all-{code}.xml").open("wb") as file:
        file.writelines(whole_file(root, _categories(fragments)))
    (folder / "chapters").mkdir()
    for number, chapter in groupby(fragments, lambda fragment: fragment.chapter):
        for index, content in enumerate(small_files(root, _categories(chapter)), 1):
            name = f"chapter-{number:02}-{code}{f'-{index}' if index > 1 else ''}.xml"
            (folder / "chapters" / name).write_bytes(content)
    return summarised((fragment.question_id, fragment.notes) for fragment in fragments)


def _categories(fragments: Iterable[_QuestionCategories]) -> Iterator[Category]:
    return (category for fragment in fragments for category in fragment.categories)


_ADVICE = tr("Import all-*.xml as Moodle XML, or else each file in chapters/ (under 2 MB).")
EXPORTER = Exporter(Purpose.LMS, _ADVICE, _convert, _write)
