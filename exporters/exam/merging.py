"""Join PDFs without laying them out again."""

import os
import re
from collections.abc import Iterable
from hashlib import md5
from pathlib import Path

import pypdfium2

_FILE_ID = re.compile(rb"/ID ?\[<[0-9A-F]{32}><[0-9A-F]{32}>\]")
_TRAILER_BYTES = 400


def merge(documents: Iterable[bytes], path: Path, *, double_sided: bool = False) -> None:
    """If `double_sided`, each document starts on a new sheet. The first gives the metadata."""
    remaining = iter(documents)
    first = next(remaining)
    digest = md5(first, usedforsecurity=False)
    with pypdfium2.PdfDocument(first) as merged:
        for data in remaining:
            _finish_sheet(merged, double_sided)
            with pypdfium2.PdfDocument(data) as document:
                merged.import_pages(document)
            digest.update(data)
        _finish_sheet(merged, double_sided)
        merged.save(path)
    _set_file_id(path, digest.hexdigest().upper().encode())


def _finish_sheet(document: pypdfium2.PdfDocument, double_sided: bool) -> None:
    if double_sided and len(document) % 2:
        document.new_page(*document.get_page_size(0)).close()


def _set_file_id(path: Path, file_id: bytes) -> None:
    """PDFium makes one up at random, and the same exam is to give the same bytes."""
    with path.open("r+b") as file:
        start = file.seek(-_TRAILER_BYTES, os.SEEK_END)
        trailer = _FILE_ID.sub(lambda old: re.sub(rb"\w{32}", file_id, old[0]), file.read())
        file.seek(start)
        file.write(trailer)
