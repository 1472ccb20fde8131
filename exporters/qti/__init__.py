"""Two packages: QTI 1.2 as Canvas reads it, and QTI 2.1."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from baitap.course import Purpose
from baitap.pipeline.exporting import Entry, Exporter, Target, write_zip

from ..shared.lms.notes import summarised
from . import canvas_items, canvas_package, qti21_items, qti21_package
from .pools import Pools


class _Fragment(NamedTuple):
    canvas: Pools
    qti21: Pools


def _convert(entry: Entry, target: Target) -> _Fragment:
    return _Fragment(canvas_items.pools(entry, target), qti21_items.pools(entry, target))


def _write(fragments: Sequence[_Fragment], target: Target, folder: Path) -> Sequence[str]:
    canvas, qti21 = zip(*fragments, strict=True)
    code = target.language.code
    write_zip(folder / f"canvas-{code}.zip", canvas_package.files(canvas, target))
    write_zip(folder / f"qti21-{code}.zip", qti21_package.files(qti21, target))
    return summarised((pools.question_id, pools.notes) for pools in (*canvas, *qti21))


_ADVICE = "Import canvas-*.zip into Canvas, or qti21-*.zip into a system that reads QTI 2.1."
EXPORTER = Exporter(Purpose.LMS, _ADVICE, _convert, _write)
