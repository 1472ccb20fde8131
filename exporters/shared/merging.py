"""Join PDFs without laying them out again."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import pypdfium2

_BATCH = 200  # PDFium holds what it imports in memory until it has saved it
_FILE_ID = re.compile(rb"/ID ?\[<\w+><\w+>\]")
_TRAILER = 400  # bytes


def merge(documents: Iterable[bytes], path: Path, double_sided: bool = False) -> None:
    """The first document gives the title. If `double_sided`, each starts on a new sheet."""
    remaining, draft = iter(documents), path.with_suffix(".tmp")
    path.write_bytes(next(remaining))
    while True:
        batch = list(islice(remaining, _BATCH))
        with pypdfium2.PdfDocument(path) as merged:
            _fill_sheet(merged, double_sided)
            for data in batch:
                with pypdfium2.PdfDocument(data) as source:
                    merged.import_pages(source)
                _fill_sheet(merged, double_sided)
            _save(merged, draft)
        draft.replace(path)
        if len(batch) < _BATCH:
            return


def _save(document: pypdfium2.PdfDocument, path: Path) -> None:
    """Without the random id that PDFium gives a file: the same pages give the same bytes."""
    with path.open("w+b") as file:
        document.save(file)
        start = file.seek(max(0, file.tell() - _TRAILER))
        trailer = _FILE_ID.sub(lambda found: b" " * len(found[0]), file.read())
        file.seek(start)
        file.write(trailer)


def _fill_sheet(document: pypdfium2.PdfDocument, double_sided: bool) -> None:
    if double_sided and len(document) % 2:
        document.new_page(*document.get_page_size(0)).close()
