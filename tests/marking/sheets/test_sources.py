import struct
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from PIL import Image

from baitap.errors import BaitapError
from baitap.marking.sheets import sources
from baitap.marking.sheets.batch import read_files
from tests.marking.sheets.papers import ANSWERS, SHEET, filled


def read(*files, jobs=1):
    return list(read_files(files, [SHEET], jobs))


def test_folders_archives_and_files_of_several_pages_are_read_in_order(tmp_path):
    first, second = filled().copy(), filled(student="A1111").copy()  # Pillow keeps save options
    (tmp_path / "phòng 2").mkdir()
    first.copy().save(tmp_path / "a.pdf", save_all=True, append_images=[second.copy()])
    second.save(tmp_path / "b.TIF", save_all=True, append_images=[first], compression="tiff_lzw")
    first.save(tmp_path / "phòng 2" / "no-suffix", "JPEG")
    (tmp_path / ".DS_Store").write_bytes(b"litter")
    with ZipFile(tmp_path / "c.zip", "w") as archive:
        archive.write(tmp_path / "a.pdf", "../bài/a.pdf")
        archive.writestr("__MACOSX/._a.pdf", "litter")
    found = [
        (page.file.removeprefix(str(tmp_path))[1:], page.page, page.fields["student"])
        for page in read(tmp_path, jobs=2)
    ]
    assert found == [
        *[
            ("a.pdf", 1, "X2074"),
            ("a.pdf", 2, "A1111"),
            ("b.TIF", 1, "A1111"),
            ("b.TIF", 2, "X2074"),
        ],
        *[("c.zip/../bài/a.pdf", 1, "X2074"), ("c.zip/../bài/a.pdf", 2, "A1111")],
        ("phòng 2/no-suffix", 1, "X2074"),
    ]


PICTURES = {
    "cmyk.jpg": lambda page: page.convert("CMYK"),
    "palette.png": lambda page: page.convert("P"),
    "16-bit.png": lambda page: Image.fromarray(np.array(page).astype(np.uint16) * 257),
    "transparent.png": lambda page: Image.merge(
        "LA", [Image.new("L", page.size), page.point(lambda grey: 255 - grey)]
    ),
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_read_in_any_colour_mode(tmp_path, name):
    PICTURES[name](filled()).save(tmp_path / name, compress_level=1)
    assert read(tmp_path / name)[0].fields == ANSWERS


def test_a_phones_heic_is_read():
    """The file is `filled()` at 90 dpi. The library that reads HEIC cannot write it."""
    assert read(Path(__file__).with_name("filled.heic"))[0].fields == ANSWERS


def huge_png():
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = b"IHDR" + struct.pack(">IIBBBBB", 13_000, 13_000, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT")


def test_bad_files_are_refused_by_name_and_stop_nothing(tmp_path):
    filled().save(tmp_path / "good.jpg")
    good = (tmp_path / "good.jpg").read_bytes()
    files = {
        "cut.jpg": (good[:9000], "cut short"),
        "cut.pdf": (b"%PDF-1.7\n1 0 obj", "damaged"),
        "cut.zip": (b"PK\x03\x04", "damaged"),
        "empty.png": (b"", "not a PDF"),
        "huge.png": (huge_png(), "150 million pixels"),
    }
    for name, (data, _) in files.items():
        (tmp_path / name).write_bytes(data)
    with ZipFile(tmp_path / "nested.zip", "w") as archive:
        archive.write(tmp_path / "cut.zip", "inner.zip")
    with ZipFile(tmp_path / "bomb.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("zeros.tif", bytes(10**8 + 1))
    reasons = {name: why for name, (_, why) in files.items()}
    reasons |= {"inner.zip": "inside an archive", "bomb.zip": "more than 100 MB"}
    pages = {page.file.rpartition("/")[2]: page for page in read(tmp_path)}
    assert pages.pop("good.jpg").fields == ANSWERS
    assert pages.keys() == reasons.keys()
    for name, page in pages.items():
        assert reasons[name] in page.refused
        assert list(page.as_json()) == ["file", "page", "refused"]


def test_too_many_pages_are_refused_before_any_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(sources, "MAX_PAGES", 2)
    for name in "abc":
        (tmp_path / name).touch()
    with pytest.raises(BaitapError, match="more than 2 pages"):
        read(tmp_path)


def test_an_empty_folder_is_an_error(tmp_path):
    with pytest.raises(BaitapError, match="no files to read"):
        read(tmp_path)
