"""Join PDFs without laying them out again, and with only one of them in memory.

PDFium would hold the whole result. So it only rewrites each document in plain form, with a
cross-reference table; here the objects are renumbered and appended, under one more page tree.
"""

import re
from collections.abc import Iterable
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

import pypdfium2

_CATALOGUE, _PAGES, _INFO = 1, 2, 3  # PDFium numbers a new document's first objects so too
_REFERENCE = re.compile(rb"(\d+) 0 R")
_ENTRY = re.compile(rb"(\d{10}) 00000 n")


def merge(documents: Iterable[bytes], path: Path, title: str, double_sided: bool = False) -> None:
    """If `double_sided`, each document starts on a new sheet."""
    with path.open("wb") as file:
        writer, trees, total = _Writer(file), [], 0
        for data in documents:
            plain, pages = _plain(data, double_sided)
            trees.append(writer.append(_objects(plain)))
            total += pages
        kids = " ".join(f"{tree} 0 R" for tree in trees)
        writer.put(_CATALOGUE, f"<</Type/Catalog/Pages {_PAGES} 0 R>>".encode())
        writer.put(_PAGES, f"<</Type/Pages/Count {total}/Kids[{kids}]>>".encode())
        writer.put(_INFO, f"<</Title<FEFF{title.encode('utf-16-be').hex()}>>>".encode())
        writer.finish()


def _plain(data: bytes, double_sided: bool) -> tuple[bytes, int]:
    with pypdfium2.PdfDocument(data) as source, pypdfium2.PdfDocument.new() as copy:
        copy.import_pages(source)
        if double_sided and len(copy) % 2:
            copy.new_page(*copy.get_page_size(0)).close()
        copy.save(output := BytesIO())
        return output.getvalue(), len(copy)


def _objects(plain: bytes) -> dict[int, bytes]:
    """The body of each object, by its number."""
    table = int(plain[plain.rindex(b"startxref") :].split()[1])
    starts = sorted(map(int, _ENTRY.findall(plain, table)))
    found = (plain[start:end].split(b" 0 obj", 1) for start, end in pairwise([*starts, table]))
    return {int(number): body.strip().removesuffix(b"endobj") for number, body in found}


class _Writer:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets = [0] * _INFO
        file.write(b"%PDF-1.7\n%\xa1\xb3\xc5\xd7\n")

    def append(self, objects: dict[int, bytes]) -> int:
        """Returns the number of the document's own page tree."""
        assert b"/Type/Pages" in objects[_PAGES]
        kept = sorted(objects.keys() - {_CATALOGUE, _INFO})
        numbers = {old: new for new, old in enumerate(kept, len(self._offsets) + 1)}
        self._offsets += [0] * len(kept)
        for old, new in numbers.items():
            head, keyword, stream = objects[old].partition(b">>stream")
            head = _REFERENCE.sub(lambda reference: b"%d 0 R" % numbers[int(reference[1])], head)
            if old == _PAGES:
                head = head.replace(b"<<", b"<</Parent %d 0 R" % _PAGES, 1)
            self.put(new, head + keyword + stream)
        return numbers[_PAGES]

    def put(self, number: int, body: bytes) -> None:
        self._offsets[number - 1] = self._file.tell()
        self._file.write(b"%d 0 obj\n%b\nendobj\n" % (number, body))

    def finish(self) -> None:
        start, size = self._file.tell(), len(self._offsets) + 1
        self._file.write(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        self._file.writelines(b"%010d 00000 n \n" % offset for offset in self._offsets)
        trailer = f"<</Size {size}/Root {_CATALOGUE} 0 R/Info {_INFO} 0 R>>"
        self._file.write(f"trailer\n{trailer}\nstartxref\n{start}\n%%EOF\n".encode())
