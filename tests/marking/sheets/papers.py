"""A small exam's sheet, and filled copies of it."""

from functools import cache

import cv2
import numpy as np
from PIL import Image

from baitap.exam.sheet import SheetRow
from baitap.exam.sheet_layout import columns_like, lay_out
from baitap.exporters.exam.answer_sheet import SheetWords, blank_sheet
from baitap.marking.sheets.batch import read_files
from baitap.text.language import load_language
from benchmarks.scan_filling import Hand, filled_pages

ROWS = [
    *(SheetRow(kind="choices", label=str(n), size=5 if n == 3 else 4) for n in range(1, 7)),
    *(SheetRow(kind="clusters", label=str(n), size=4, part=1) for n in (1, 2)),
    *(SheetRow(kind="numbers", label=str(n), size=4, part=2) for n in (1, 2, 3)),
]
SHEET = lay_out(ROWS, ["101", "102"], "7F3A-91C2", columns_like("B2001"))
ANSWERS = {
    "student": "X2074",
    "code": "102",
    **{f"choices.{n}": text for n, text in enumerate(["A", "D", "E", "", "BD", "C"], 1)},
    **{"clusters.1": "TFFT", "clusters.2": "F-TT"},
    **{"numbers.1": "-2,5", "numbers.2": "", "numbers.3": "70"},
}
SCALE = 150 / 25.4


@cache
def blank(sheet=SHEET):
    return blank_sheet(sheet, SheetWords(load_language("en")))


@cache
def filled(style="pencil", pressure=0.7, erasures=0, student=ANSWERS["student"]):
    response = ANSWERS | {"student": student}
    [page] = filled_pages(blank(), SHEET, [response], 1, Hand(style, pressure, erasures))
    return page


def centre(field, symbol, line=0):
    bubbles = SHEET.pages[0].bubbles()
    [bubble] = (b for b in bubbles if (b.field, b.line, b.symbol) == (field, line, symbol))
    return round(bubble.x * SCALE), round(bubble.y * SCALE)


def painted(page, field, symbol, grey, line=0, radius=10):
    return Image.fromarray(
        cv2.circle(np.array(page), centre(field, symbol, line), radius, grey, -1)
    )


def read(folder, *pages, forms=(SHEET,)):
    paths = [folder / f"{number}.jpg" for number in range(len(pages))]
    for page, path in zip(pages, paths, strict=True):
        page.save(path)
    return list(read_files(paths, forms, jobs=1))


def doubted(reading):
    return [doubt.field for doubt in reading.doubts]
