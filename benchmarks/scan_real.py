"""Real sheets against their labels: python -m benchmarks.scan_real FOLDER

FOLDER holds the images and labels.json, which gives for each file the entry that
`baitap scan --json` should print, with the fields that do not count under "unsure", or "reject".
"""

import json
import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from baitap.marking.sheets.batch import read_files
from baitap.marking.sheets.forms import forms_for
from baitap.marking.sheets.reading import PageReading


def labelled_fields(label: Mapping[str, Any]) -> dict[str, str]:
    fields = {name: label[name] for name in ("student", "code") if name in label}
    for kind in ("choices", "clusters", "numbers"):
        fields |= {f"{kind}.{n}": text for n, text in enumerate(label.get(kind, ()), 1)}
    return {name: text for name, text in fields.items() if name not in label.get("unsure", ())}


def compare(reading: PageReading, truth: Mapping[str, str]) -> Counter[str]:
    """Counts the page's outcome, and prints what was refused or silently wrong."""
    if reading.refused:
        print(f"{Path(reading.file).name}: refused: {reading.refused}")
        return Counter(pages=1)
    doubted = {doubt.field for doubt in reading.doubts} & truth.keys()
    wrong = [name for name in truth if name not in doubted and reading.fields[name] != truth[name]]
    for name in wrong:
        print(f"{Path(reading.file).name}: {name} is {truth[name]!r}, not {reading.fields[name]!r}")
    return Counter(pages=1, read=1, fields=len(truth), doubted=len(doubted), wrong=len(wrong))


def summary(counts: Counter[str]) -> str:
    return (
        f"{counts['read']} of {counts['pages']} pages read; of their {counts['fields']} fields, "
        f"{counts['wrong']} silently wrong and {counts['doubted']} doubted "
        f"({counts['doubted'] / max(counts['fields'], 1):.1%})"
    )


def main(folder: Path) -> None:
    labels = json.loads((folder / "labels.json").read_text("utf-8"))
    counts: Counter[str] = Counter()
    for reading in read_files([folder / name for name in labels], forms_for(None), jobs=1):
        label = labels[Path(reading.file).name]
        if label.get("reject"):
            counts.update(foreign=1, refused=bool(reading.refused))
        else:
            counts.update(compare(reading, labelled_fields(label)))
    print(f"{summary(counts)}; {counts['refused']} of {counts['foreign']} foreign pages refused")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
