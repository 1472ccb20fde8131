"""Other people's forms, from the files that describe them. docs/scanning.md gives the keys."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from baitap.errors import BaitapError, Problem
from baitap.exam.sheet import DIGITS, BubbleBlock, FieldKind, Length, Position, Sheet, SheetPage
from baitap.exam.sheet_layout import number_column
from baitap.messages import tr
from baitap.text.files import read_toml

_SHIPPED = Path(__file__).with_name("shipped")
_MINISTRY = ("ministry-6-3", "ministry-8-4")
_SYMBOLS = {"student": DIGITS, "code": DIGITS, "choices": "ABCD", "clusters": "TF"}
MAX_MARKS = 300
MAX_BUBBLES = 5000
_FEWEST_MARKS = 4

_Count = Annotated[int, Field(ge=1, le=200)]


class _FormEntry(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class _MarkEntry(_FormEntry):
    at: Position
    size: tuple[Length, Length]
    count: _Count = 1
    step: Position = (0, 0)


class _BlockEntry(_FormEntry):
    kind: FieldKind
    count: _Count
    at: Position
    next_bubble: Position
    next_line: Position
    symbols: Annotated[str, Field(pattern="^[0-9A-Z]{1,36}$")] | None = None
    diameter: Length | None = None


class _FormFile(_FormEntry):
    name: str
    size: tuple[Length, Length] = (210, 297)
    diameter: Length
    marks: list[_MarkEntry]
    blocks: list[_BlockEntry] = Field(min_length=1)


def forms_for(sheet: Sheet | None, files: Sequence[Path] = ()) -> list[Sheet]:
    """What a page may be: the exam's sheet, the user's forms, and the shipped ones that suit."""
    own = [load_form(path) for path in files]
    if sheet is None:
        return own + [shipped_form(path.stem) for path in sorted(_SHIPPED.glob("*.toml"))]
    for path, form in zip(files, own, strict=True):
        if not _holds(form, sheet):
            cause = tr("This form does not have the bubbles that the exam's questions need.")
            raise BaitapError(Problem(cause, path, fix=tr("Use the exam's own answer sheet.")))
    return [sheet, *own, *(form for form in map(shipped_form, _MINISTRY) if _holds(form, sheet))]


@cache
def shipped_form(name: str) -> Sheet:
    return load_form(_SHIPPED / f"{name}.toml")


def load_form(path: Path) -> Sheet:
    form = read_toml(path, _FormFile)
    marks = tuple(
        (mark.at[0] + index * mark.step[0], mark.at[1] + index * mark.step[1], *mark.size)
        for mark in form.marks
        for index in range(mark.count)
    )
    blocks = tuple(_blocks(form))
    if cause := next(_faults(form, [mark[:2] for mark in marks], blocks), None):
        fix = tr("Compare the file with the example in docs/scanning.md.")
        raise BaitapError(Problem(cause, path, fix=fix))
    return Sheet(name=form.name, pages=(SheetPage(size=form.size, marks=marks, blocks=blocks),))


def _blocks(form: _FormFile) -> Iterator[BubbleBlock]:
    """Questions are numbered in the order of the blocks."""
    counts: Counter[str] = Counter()
    for entry in form.blocks:
        yield BubbleBlock(
            kind=entry.kind,
            first=counts[entry.kind] + 1,
            lines=tuple(
                entry.symbols or _SYMBOLS.get(entry.kind) or number_column(index, entry.count)
                for index in range(entry.count)
            ),
            at=entry.at,
            next_bubble=entry.next_bubble,
            next_line=entry.next_line,
            diameter=entry.diameter or form.diameter,
        )
        counts[entry.kind] += entry.count if entry.kind == "choices" else 1


def _faults(
    form: _FormFile, marks: Sequence[Position], blocks: Sequence[BubbleBlock]
) -> Iterator[str]:
    if not _FEWEST_MARKS <= len(set(marks)) == len(marks) <= MAX_MARKS:
        yield tr("A form needs from 4 to {limit} marks, each in its own place.", limit=MAX_MARKS)
    places = [(bubble.x, bubble.y) for block in blocks for bubble in block.bubbles()]
    if not len(set(places)) == len(places) <= MAX_BUBBLES:
        yield tr("A form has up to {limit} bubbles, each in its own place.", limit=MAX_BUBBLES)
    for x, y in (*marks, *places):
        if not (0 < x < form.size[0] and 0 < y < form.size[1]):
            yield tr("A mark or a bubble at [{x:g}, {y:g}] lies outside the page.", x=x, y=y)
    if min(block.diameter for block in blocks) < max(form.size) / 150:
        yield tr("The bubbles are too small for the page. Give all lengths in millimetres.")
    for kind in ("student", "code"):
        if sum(block.kind == kind for block in blocks) > 1:
            yield tr("A form has one block of the kind '{kind}'.", kind=kind)


def _holds(form: Sheet, sheet: Sheet) -> bool:
    """Whether each question of the exam has its bubbles on the form, under its own number."""
    sizes: Counter[str] = Counter()
    for block in form.pages[0].blocks:
        for line, symbols in enumerate(block.lines):
            sizes[block.field(line)] += len(symbols) if block.kind == "choices" else 1
    return all(
        row.size <= sizes[name] and name == f"{row.kind}.{row.label}"
        for name, row in sheet.row_fields.items()
    )
