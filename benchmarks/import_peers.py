"""Importing, beside pandoc and R/exams' moodle2exams: python -m benchmarks.import_peers FOLDER

Times are CPU seconds of whole commands. R/exams needs the R packages exams and xml2.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from zipfile import ZipFile

import pypandoc

from baitap.importers.content import lines_of
from baitap.importers.sources import read_source
from benchmarks.import_real import new_course
from benchmarks.measure import BAITAP, measure

SPEED_TARGET = 500  # questions

_MOODLE2EXAMS = "invisible(try(exams::moodle2exams(commandArgs(TRUE)[1], dir = '.')))"


def import_cost(sources: Sequence[Path], scratch: Path) -> float:
    root = new_course(Path(tempfile.mkdtemp(dir=scratch)))
    return measure([BAITAP, "import", *sources], 1, root).cpu


def beside_pandoc(sources: Sequence[Path], scratch: Path) -> None:
    counts: Counter[str] = Counter()
    theirs = 0.0
    for path in sources:
        output = scratch / "pandoc.md"
        command = [pypandoc.get_pandoc_path(), path, "--wrap=none", "-t", "gfm", "-o", output]
        theirs += measure(command, 1).cpu
        text = output.read_text(encoding="utf-8")
        with ZipFile(path) as archive:
            document = archive.read("word/document.xml").decode()
        counts["MathType equations"] += document.count("<o:OLEObject")
        counts["left by pandoc as WMF pictures"] += len(re.findall(r"media/[\w.]+\.wmf", text))
        counts["red runs"] += document.count('<w:color w:val="FF0000"')
        counts["colours in pandoc's text"] += len(re.findall("FF0000|color", text))
        counts["questions"] += sum(len(q.parts) for q in read_source(path).questions)
    ours = sum(import_cost([path], scratch) for path in sources)
    print(f"{len(sources)} Word files: baitap {ours:.1f} s, pandoc {theirs:.1f} s; {dict(counts)}")


def beside_moodle2exams(sources: Sequence[Path], scratch: Path) -> None:
    probe = ["Rscript", "-e", "library(exams); library(xml2)"]
    if not shutil.which("Rscript") or subprocess.run(probe, capture_output=True).returncode:
        print("R/exams is not installed.")
        return
    ours = theirs = 0.0
    for path in sources:
        folder = Path(tempfile.mkdtemp(dir=scratch))
        theirs += measure(["Rscript", "-e", _MOODLE2EXAMS, path], 1, folder).cpu
        ours += import_cost([path], scratch)
        written, asked = len(list(folder.glob("*.Rmd"))), len(read_source(path).questions)
        print(f"{path.name}: baitap {asked} questions, moodle2exams {written}")
    print(f"{len(sources)} Moodle files: baitap {ours:.1f} s, moodle2exams {theirs:.1f} s")


def speed(sources: Sequence[Path], scratch: Path) -> None:
    """On the files richest in formulas that together reach the target."""

    def formulas(path: Path) -> float:
        questions = read_source(path).questions
        return -sum(len(line.insets) for q in questions for line in lines_of(q.source)) / len(
            questions
        )

    chosen, total = [], 0
    for path in sorted(sources, key=formulas):
        count = len(read_source(path).questions)
        if total < SPEED_TARGET and total + count < 1.1 * SPEED_TARGET:
            chosen.append(path)
            total += count
    print(f"{total} questions in {len(chosen)} Word files: {import_cost(chosen, scratch):.1f} s")


def main(folder: Path) -> None:
    paths = [folder / name for name in json.loads((folder / "index.json").read_text("utf-8"))]
    word, moodle = ([path for path in paths if path.suffix == s] for s in (".docx", ".xml"))
    with tempfile.TemporaryDirectory() as scratch:
        speed(word, Path(scratch))
        beside_pandoc(word, Path(scratch))
        beside_moodle2exams(moodle, Path(scratch))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
