"""Speed and errors beside OMRChecker, on the same images, and memory for a large pile.

python -m benchmarks.scan_speed SAMPLES OMRCHECKER PYTHON

SAMPLES is the folder of scan_real.py, OMRCHECKER a copy of that program, and PYTHON that of an
environment with its requirements.
"""

import csv
import json
import os
import shutil
import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image

from baitap.exam.sheet import Sheet
from baitap.marking.sheets.batch import read_files
from baitap.marking.sheets.forms import shipped_form
from baitap.marking.sheets.notation import written_form
from baitap.marking.sheets.store import ScanStore
from benchmarks.measure import BAITAP, measure
from benchmarks.scan_filling import filled_pages, random_response
from benchmarks.scan_real import compare, labelled_fields, summary
from benchmarks.scan_simulated import printed, sheet_of

_CLASS, _PILE = 210, 2000
_SCALE = 5  # pixels to a millimetre, in the peer's template
_SCREEN = "import types\ndef get_monitors(): return [types.SimpleNamespace(width=900, height=900)]"

Truths = Mapping[str, Mapping[str, str]]  # by the name of a file


def _peer_template(sheet: Sheet) -> dict[str, Any]:
    """A block for each line of bubbles, named as "choices_7_0"."""
    page, blocks = sheet.pages[0], {}
    for block in page.blocks:
        side = round(0.8 * block.diameter * _SCALE)
        for line, symbols in enumerate(block.lines):
            name = f"{block.field(line).replace('.', '_')}_{0 if block.kind == 'choices' else line}"
            blocks[name] = {
                "origin": [round(length * _SCALE - side / 2) for length in block.place(line, 0)],
                "bubbleDimensions": [side, side],
                "bubbleValues": list(symbols),
                "bubblesGap": max(block.next_bubble) * _SCALE,
                "labelsGap": 0,
                "direction": "horizontal" if block.next_bubble[0] else "vertical",
                "fieldLabels": [name],
            }
    options = {"reference": "blank.png", "maxFeatures": 2000}
    return {
        "pageDimensions": [round(length * _SCALE) for length in page.size],
        "bubbleDimensions": [10, 10],
        "preProcessors": [{"name": "FeatureBasedAlignment", "options": options}],
        "fieldBlocks": blocks,
    }


def _peer_fields(row: Mapping[str, str], sheet: Sheet) -> dict[str, str]:
    lines: dict[str, dict[int, str]] = {}
    for field, line, *_ in sheet.pages[0].bubbles():
        marks = row[f"{field.replace('.', '_')}_{line}"]
        lines.setdefault(field, {})[line] = marks.replace(" ", "")
    return {name: written_form(name, list(marks.values())) for name, marks in lines.items()}


def _run_peer(
    peer: list[str], scans: Path, blank: Image.Image, sheet: Sheet, truths: Truths
) -> None:
    folder = Path(shutil.copytree(scans, f"{scans}-peer"))
    blank.save(folder / "blank.png")
    (folder / "template.json").write_text(json.dumps(_peer_template(sheet)))
    costs = []
    for saves in (True, False):  # by default it saves a marked copy of each page
        config = {"outputs": {"show_image_level": 0, "save_detections": saves}}
        (folder / "config.json").write_text(json.dumps(config))
        shutil.rmtree(f"{scans}-out", ignore_errors=True)
        costs.append(measure([*peer, "-i", folder, "-o", f"{scans}-out"], 1).cpu)
    wrong = 0
    for table in Path(f"{scans}-out").rglob("Results_*.csv"):
        for row in csv.DictReader(table.read_text().splitlines()):
            fields = _peer_fields(row, sheet)
            wrong += sum(fields[name] != text for name, text in truths[row["file_id"]].items())
    print("  OMRChecker: {:.1f} CPU s, or {:.1f} saving no pictures".format(*costs), end="; ")
    print(f"{wrong} fields wrong")


def _run_ours(command: list[object], scans: Path, sheet: Sheet, truths: Truths) -> None:
    cost = measure(command, 1)
    readings = read_files([scans], [sheet], jobs=1)
    counts = sum((compare(page, truths[Path(page.file).name]) for page in readings), Counter[str]())
    print(f"  baitap: {cost.cpu:.1f} CPU s, {cost.wall:.1f} s; {summary(counts)}")


def _storing(scans: Path, jobs: int) -> list[object]:
    """The command that reads and stores our own sheets, as `baitap grade` does."""
    return [sys.executable, "-m", "benchmarks.scan_speed", "--store", scans, jobs]


def _store(scans: Path, jobs: int) -> None:
    with TemporaryDirectory() as marking:
        for _ in ScanStore(Path(marking)).add([scans], sheet_of(40, 4), jobs):
            pass


def _real(samples: Path, scans: Path, peer: list[str]) -> None:
    labels = json.loads((samples / "labels.json").read_text("utf-8"))
    names = [name for name in labels if name.startswith("moet")]
    truths = {}
    for number in range(_CLASS):
        name = names[number % len(names)]
        shutil.copy(samples / name, scans / f"{number}-{name}")
        truths[f"{number}-{name}"] = labelled_fields(labels[name])
    print(f"{_CLASS} images, copies of {len(names)} real sheets of the Ministry's form")
    form = shipped_form("ministry-6-3")
    _run_ours([BAITAP, "scan", scans, "--json", "--jobs", 1], scans, form, truths)
    _run_peer(peer, scans, Image.open(samples / "blank-moet-6-3.jpg"), form, truths)


def _simulated(scans: Path, peer: list[str]) -> None:
    sheet, random = sheet_of(40, 4), Random(0)
    truths = {f"{n}.jpg": random_response(sheet.pages[0], random) for n in range(_CLASS)}
    pages = filled_pages(printed(sheet), sheet, truths.values(), dpi=200)
    for name, page in zip(truths, pages, strict=True):
        page.rotate(random.uniform(-1, 1), Image.Resampling.BILINEAR, fillcolor=255).save(
            scans / name
        )
    print(f"{_CLASS} clean scans of our sheet at 200 dpi")
    _run_ours(_storing(scans, 1), scans, sheet, truths)
    _run_peer(peer, scans, next(filled_pages(printed(sheet), sheet, [{}], dpi=200)), sheet, truths)
    for count in (_CLASS, _PILE):
        for number in range(len(list(scans.iterdir())), count):
            os.link(scans / f"{number % _CLASS}.jpg", scans / f"{number}.jpg")
        cost = measure(_storing(scans, 2), 1)
        times = f"{cost.cpu:.1f} CPU s, {cost.wall:.1f} s"
        print(f"{count} scans in 2 processes: {times}; the largest took {cost.peak_mb:.0f} MB")


def main(samples: Path, program: Path, python: str) -> None:
    with TemporaryDirectory() as scratch:
        root = Path(scratch)
        (root / "screeninfo.py").write_text(_SCREEN)  # the peer asks for a screen
        paths = os.pathsep.join([scratch, str(Path(__file__).parents[1])])
        os.environ.update(PYTHONPATH=paths, MPLBACKEND="Agg", OPENBLAS_NUM_THREADS="1")
        for name in ("real", "simulated"):
            (root / name).mkdir()
        peer = [python, str(program.resolve() / "main.py")]
        _real(samples, root / "real", peer)
        _simulated(root / "simulated", peer)


if __name__ == "__main__":
    if sys.argv[1] == "--store":
        _store(Path(sys.argv[2]), int(sys.argv[3]))
    else:
        main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
