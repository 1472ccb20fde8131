"""The bank as JSON, for other programs."""

import json
from collections.abc import Sequence
from pathlib import Path

from baitap.course import Purpose
from baitap.items.plaintext import as_json
from baitap.messages import tr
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
        "level": metadata.level,
        "outcomes": metadata.outcomes,
        "variants": [as_json(item, target.language) for item in entry.items],
    }
    pictures = {p for item in entry.items for text in item.texts() for p in text.pictures}
    return json.dumps(record, ensure_ascii=False, allow_nan=False), pictures


def _write(fragments: Sequence[_Fragment], target: Target, folder: Path) -> Sequence[str]:
    with (folder / "bank.json").open("w", encoding="utf-8", newline="\n") as bank:
        bank.write(f'{{"format_version": {_FORMAT_VERSION}, "questions": [')
        for index, (record, pictures) in enumerate(fragments):
            bank.write(f",\n{record}" if index else f"\n{record}")
            for picture in pictures:
                (folder / picture.name).write_bytes(picture.data)
        bank.write("\n]}\n")
    return ()


EXPORTER = Exporter(Purpose.PRACTICE, tr("bank.json is for other programs."), _convert, _write)
