"""The bank as JSON, for other programs."""

import json
from collections.abc import Sequence
from pathlib import Path

from baitap.course import Purpose
from baitap.items.plaintext import as_json
from baitap.pipeline.exporting import Entry, Exporter, Target
from baitap.text.pictures import Picture

_FORMAT_VERSION = 1

_Fragment = tuple[str, set[Picture]]


def _convert(entry: Entry, target: Target) -> _Fragment:
    question, metadata = entry.question, entry.question.metadata
    record = {
        "id": question.id,
        "chapter": question.chapter,
        "kind": entry.kind,
        "title": entry.title,
        "difficulty": metadata.difficulty,
        "activity": metadata.activity,
        "tags": metadata.tags,
        "variants": [as_json(item, target.language) for item in entry.items],
    }
    pictures = {p for item in entry.items for text in item.texts() for p in text.pictures}
    return json.dumps(record, ensure_ascii=False, allow_nan=False), pictures


def _write(fragments: Sequence[_Fragment], target: Target, folder: Path) -> Sequence[str]:
    questions = ",\n".join(record for record, _ in fragments)
    bank = f'{{"format_version": {_FORMAT_VERSION}, "questions": [\n{questions}\n]}}\n'
    (folder / "bank.json").write_text(bank, encoding="utf-8", newline="\n")
    for picture in {picture for _, pictures in fragments for picture in pictures}:
        (folder / picture.name).write_bytes(picture.data)
    return ()


EXPORTER = Exporter(Purpose.PRACTICE, "bank.json is for other programs.", _convert, _write)
