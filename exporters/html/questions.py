"""A question as a line of the catalogue and script files that load on demand."""

import json
from dataclasses import dataclass
from hashlib import blake2b

from baitap.pipeline.exporting import Entry, Target

from .answer_records import Record
from .records import item_record
from .site_html import PICTURES, SiteRenderer

_CHUNK_BYTES = 100_000  # a file holds as many variants as fit, and at least one


@dataclass(frozen=True, slots=True)
class QuizFragment:
    listing: Record
    files: dict[str, bytes]  # by path
    characters: set[str]


def convert(entry: Entry, target: Target) -> QuizFragment:
    renderer = SiteRenderer()
    variants = [_compact(item_record(item, target.language, renderer)) for item in entry.instances]
    size = max(1, _CHUNK_BYTES // max(map(len, variants)))
    # Named by content, so that a cache never pairs an old file with a new catalogue.
    stem = f"data/{blake2b(b''.join(variants), digest_size=8).hexdigest()}"
    files = {f"{PICTURES}/{picture.name}": picture.data for picture in renderer.pictures}
    for number, start in enumerate(range(0, len(variants), size)):
        chunk = b",\n".join(variants[start : start + size])
        files[f"{stem}-{number}.js"] = b"document.currentScript.variants = [\n%b\n];\n" % chunk
    listing = {**_listing(entry), "stem": stem, "chunk": size}
    return QuizFragment(listing, files, renderer.characters | set(entry.title))


def _listing(entry: Entry) -> Record:
    question, items = entry.question, entry.instances
    shared = set.intersection(*({part.id for part in item.parts} for item in items))
    return {
        "id": question.id,
        "chapter": question.chapter,
        "title": entry.title,
        "kind": entry.kind,
        "number": question.metadata.number,
        "difficulty": question.metadata.difficulty,
        "activity": question.metadata.activity,
        "parts": [part.id for part in items[0].parts if part.id in shared],
        "graded": min(sum(not part.is_open for part in item.parts) for item in items),
        "variants": len(items),
        "textbook": entry.canonical is not None,
    }


def _compact(record: Record) -> bytes:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode()
