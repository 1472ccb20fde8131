"""A workbook and its solutions, as PDF."""

from collections.abc import Sequence
from pathlib import Path

from baitap.course import Purpose
from baitap.messages import tr
from baitap.pipeline.exporting import Entry, Exporter, Target

from .binding import write_book
from .books import solutions, workbook
from .outline import Selection, outline


def _convert(entry: Entry, target: Target) -> Selection:
    """Only choose the items: their numbers depend on the whole course, so HTML comes later."""
    count = 1 if entry.kind == "choice" else target.workbook_variants + bool(entry.canonical)
    return Selection(
        entry.question.chapter,
        entry.question.metadata,
        entry.instances[: max(count, 1)],
        entry.canonical is not None,
    )


def _write(selections: Sequence[Selection], target: Target, folder: Path) -> Sequence[str]:
    contents = outline(selections)
    for name, book in (("workbook", workbook), ("solutions", solutions)):
        subtitle = target.language.say(f"workbook.{name}")
        write_book(book(contents, target), subtitle, target, folder / f"{name}.pdf")
    return ()


EXPORTER = Exporter(
    Purpose.PRACTICE, tr("Print or share workbook.pdf and solutions.pdf."), _convert, _write
)
