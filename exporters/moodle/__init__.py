"""Moodle XML: a category of variants for each question."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from baitap.answers.choice import ChoiceAnswer
from baitap.course import Purpose
from baitap.items.model import Item
from baitap.pipeline.exporting import Entry, Exporter, Target

from ..shared.lms.naming import chapter_name, question_name, release_name
from ..shared.lms.notes import carry_notes, summarised
from ..shared.lms.sheet import split
from .files import UPLOAD_LIMIT, Category, small_files, whole_file
from .questions import Questions


class _Fragment(NamedTuple):
    question_id: str
    chapter: int
    categories: list[Category]
    notes: set[str]


def _convert(entry: Entry, target: Target) -> _Fragment:
    question, language = entry.question, target.language
    questions = Questions(language, _tags(entry, target))
    elements = defaultdict(list)
    notes: set[str] = set()
    for item in entry.items:
        notes.update(_limits(item))
        for part, piece in split(item):
            elements[part, piece.parts[0].is_open].append(questions.element(piece, part).encode())
    if any(len(element) > UPLOAD_LIMIT for group in elements.values() for element in group):
        notes.add("One question exceeds Moodle's stock upload limit of 2 MB: use smaller images")
    chapter = chapter_name(question.chapter, target)
    categories = []
    for (part, is_essay), group in elements.items():
        folders = (language.say("lms.essays"), chapter) if is_essay else (chapter,)
        categories.append(Category((*folders, question_name(entry, target, part)), group))
    return _Fragment(question.id, question.chapter, categories, notes | questions.notes)


def _limits(item: Item) -> Iterator[str]:
    yield from carry_notes(item, "Moodle")
    if any(part.is_open and part.needs for part in item.parts):
        yield "An essay states the results that it builds on, so ask it after its exercise closes"
    for answer in item.answers:
        if isinstance(answer, ChoiceAnswer) and len({o.pinned for o in answer.options}) > 1:
            yield "Moodle cannot pin one option, so such a choice keeps the order that was drawn"


def _tags(entry: Entry, target: Target) -> list[str]:
    metadata, say = entry.question.metadata, target.language.say
    tags = [entry.question.id, say(f"kind.{entry.kind}"), say(f"difficulty.{metadata.difficulty}")]
    if metadata.activity:
        tags.append(say(f"activity.{metadata.activity}"))
    return list(dict.fromkeys([*tags, *metadata.tags]))


def _write(fragments: Sequence[_Fragment], target: Target, folder: Path) -> Sequence[str]:
    chapters: defaultdict[int, list[Category]] = defaultdict(list)
    for fragment in fragments:
        chapters[fragment.chapter] += fragment.categories
    categories = [category for chapter in chapters.values() for category in chapter]
    root = release_name(target, whole_file("", categories))
    code = target.language.code
    with (folder / f"all-{code}.xml").open("wb") as file:
        file.writelines(whole_file(root, categories))
    (folder / "chapters").mkdir()
    for number, chapter in chapters.items():
        for index, content in enumerate(small_files(root, chapter), 1):
            name = f"chapter-{number:02}-{code}{f'-{index}' if index > 1 else ''}.xml"
            (folder / "chapters" / name).write_bytes(content)
    return summarised((fragment.question_id, fragment.notes) for fragment in fragments)


_ADVICE = "Import all-*.xml as Moodle XML, or else each file in chapters/ (under 2 MB)."
EXPORTER = Exporter(Purpose.LMS, _ADVICE, _convert, _write)
