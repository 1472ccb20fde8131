"""Two packages: QTI 1.2 as Canvas reads it, and QTI 2.1."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from baitap.course import Purpose
from baitap.messages import tr
from baitap.pipeline.exporting import Entry, Exporter, Target, write_zip

from ..shared.lms.notes import summarised
from . import canvas_items, canvas_package, qti21_items, qti21_package
from .pools import ItemPools


class _BothPools(NamedTuple):
    canvas: ItemPools
    qti21: ItemPools


def _convert(entry: Entry, target: Target) -> _BothPools:
    return _BothPools(canvas_items.pools(entry, target), qti21_items.pools(entry, target))


def _write(fragments: Sequence[_BothPools], target: Target, folder: Path) -> Sequence[str]:
    code = target.language.code
    write_zip(
        folder / f"canvas-{code}.zip",
        canvas_package.files(lambda: (f.canvas for f in fragments), target),
    )
    write_zip(
        folder / f"qti21-{code}.zip",
        qti21_package.files(lambda: (f.qti21 for f in fragments), target),
    )
    return summarised((f.canvas.question_id, f.canvas.notes | f.qti21.notes) for f in fragments)


_ADVICE = tr("Import canvas-*.zip into Canvas, or qti21-*.zip into a system that reads QTI 2.1.")
EXPORTER = Exporter(Purpose.LMS, _ADVICE, _convert, _write)
