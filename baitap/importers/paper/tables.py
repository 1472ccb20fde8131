"""Tables that only lay questions or options out become lines. Tables of data stay."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from baitap.importers.content import (
    Block,
    Content,
    Grid,
    Illustration,
    Line,
    filled,
    lines_of,
    words_of,
)
from baitap.importers.keys.lists import lists_in_table
from baitap.importers.keys.values import letters_in
from baitap.importers.paper import labels

Row = Sequence[Content]

_COLUMNS = {
    "number": r"stt|tt|câu|số|no\.?|#",
    "stem": r"(?:nội dung )?câu hỏi|nội dung|đề bài|questions?(?: text)?",
    "key": r"đáp án(?: đúng)?|đ/?a|(?:correct )?answer|key",
    "solution": r"lời giải|giải thích|hướng dẫn(?: giải)?|solution|explanation",
    "level": r"mức(?: độ)?|độ khó|level",
    "option": r"(?:(?:đáp án|phương án|lựa chọn|option) )?[a-h]",
}
_TICKS = {"x", "×", "✓", "✔", "v", "đ", "s"}


def cell_texts(grid: Grid) -> list[list[str]]:
    return [[words_of(cell) for cell in row] for row in grid.rows]


def unfolded(content: Content) -> Iterator[Block]:
    for block in filled(content):
        if not isinstance(block, Grid):
            yield from labels.separated(block) if isinstance(block, Line) else [block]
        elif (lines := _as_lines(block)) is None:
            yield block
        else:
            yield from unfolded(lines)


def _as_lines(grid: Grid) -> list[Block] | None:
    rows = [row for row in grid.rows if any(map(filled, row))]
    cells = [filled(cell) for row in rows for cell in row if filled(cell)]
    if len(cells) < 2 or all(map(_is_pictures, cells)):
        return [block for cell in cells for block in cell]
    header = [words_of(cell).lower() for cell in rows[0]]
    roles = [next((r for r, w in _COLUMNS.items() if re.fullmatch(w, h)), "") for h in header]
    if "stem" in roles and ("key" in roles or "option" in roles):
        return [block for row in rows[1:] for block in _by_columns(row, roles, header)]
    if header[-2:] in (["đúng", "sai"], ["đ", "s"], ["true", "false"]):
        return [block for n, row in enumerate(rows[1:]) for block in _statement(row, n)]
    has_options = any(map(_holds_options, cells))
    if not has_options and lists_in_table(cell_texts(grid), is_expected=False):
        return None
    if has_options or _is_layout(rows):
        return [block for row in rows for block in _row(row)]
    return None


def _is_pictures(cell: Content) -> bool:
    lines = list(lines_of(cell))
    return all(
        len(line.text.split()) <= len(line.insets)
        and len("".join(line.text.split())) == len(line.insets)
        and all(isinstance(inset, Illustration) for inset in line.insets)
        for line in lines
    )


def _holds_options(cell: Content) -> bool:
    """Whether the cell has options from A on, by itself."""
    text = "\n".join(line.text for line in lines_of(cell))
    return bool(re.search(r"(?m)^\W*A\s?[.)]", text) and re.search(r"\sB\s?[.)]", text)) and not (
        re.search(r"(?m)^\s*1\s?[.)]", text) and len(text) < 20
    )


def _is_layout(rows: Sequence[Row]) -> bool:
    """Every cell starts with an option's label, or the rows start with questions'."""
    joined = [cell for row in rows for cell in _with_labels_joined(row) if not _is_pictures(cell)]
    firsts = [next(lines_of(cell), Line()) for cell in joined]
    starts = [start for line in firsts if (start := labels.question_start(line))]
    letters = [letter for line in firsts if (letter := labels.leading_letter(line))]
    if any(start.word and start.rest for start in starts):
        return True
    return len(letters) >= 2 and (
        len(letters) == len(firsts) or (firsts[0].text.strip()[:1].isdigit() and "D" in letters and len(letters) >= 3 * len(starts))
    )


def _with_labels_joined(row: Row) -> list[list[Block]]:
    """A cell that holds only "A." or "Câu 1" is the start of the next one."""
    cells: list[list[Block]] = []
    label = Line()
    for cell in filter(None, map(filled, row)):
        first, *rest = cell
        if label and isinstance(first, Line):
            cells.append([label + Line.of(" ") + first, *rest])
            label = Line()
        elif not rest and isinstance(first, Line) and (label := _bare_label(first, row)):
            continue
        else:
            cells.append(cell)
    return cells + ([[label]] if label else [])


def _bare_label(line: Line, row: Row) -> Line:
    text = line.text.strip()
    start = labels.question_start(line)
    if labels.OPTION_LABEL.fullmatch(text) or (start and not start.rest):
        return line
    is_first = line is next(lines_of(filled(row[0])), None)
    if is_first and (re.fullmatch(r"[A-H]", text) or text.isdigit()) and len(row) == 2:
        return line.stripped() + Line.of(".")
    return Line()


def _row(row: Row) -> Iterator[Block]:
    """A row with a whole question may have an id, a picture, the key and a solution beside it."""
    cells = list(filter(None, map(filled, row)))
    main = next((n for n, cell in enumerate(cells) if _is_question(cell)), None)
    if main is None:
        yield from (block for cell in _with_labels_joined(row) for block in cell)
        return
    question, origin = list(cells[main]), next(lines_of(cells[main])).origin
    if not _starts_question(question):
        numbers = [words_of(cell).rstrip(".:") for cell in cells[:main]]
        number = next((n for n in numbers if re.fullmatch(r"(?i)(câu )?\d{1,4}", n)), "#")
        question = _prefixed(f"{number}. " if number != "#" else "# ", question)
    others = cells[:main] + cells[main + 1 :]
    pictures = [block for cell in cells[:main] if _is_pictures(cell) for block in cell]
    yield from [question[0], *pictures, *question[1:]]
    has_key = False
    for cell in others[main:]:
        if not has_key and letters_in(words_of(cell)):
            has_key = True
            yield from _prefixed("Đáp án: ", cell)
        elif has_key and not any(labels.solution_in(line) is not None for line in lines_of(cell[:1])):
            yield from [Line.of("Lời giải", origin=origin), *cell]
        else:
            yield from cell


def _starts_question(cell: Content) -> bool:
    return labels.question_start(next(lines_of(cell))) is not None


def _is_question(cell: Content) -> bool:
    first = next(lines_of(cell), Line())
    start = labels.question_start(first)
    return bool(start and start.word and start.rest) or (
        _holds_options(cell) and not labels.leading_letter(first) and _has_one_stem(cell)
    )


def _has_one_stem(cell: Content) -> bool:
    """A stem that goes on from above the table, beside its picture, starts no question."""
    return False if not cell else _starts_question(cell) or next(lines_of(cell)).text.rstrip()[-1:] in "?:"


def _prefixed(words: str, cell: Content) -> list[Block]:
    first, *rest = filled(cell) or [Line()]
    if isinstance(first, Line):
        return [Line.of(words, origin=first.origin) + first, *rest]
    return [Line.of(words), first, *rest]


def _by_columns(row: Row, roles: Sequence[str], header: Sequence[str]) -> Iterator[Block]:
    """A row under a header such as: STT, Câu hỏi, A, B, C, D, Đáp án."""
    cells = list(zip_longest(roles, header, row[: len(roles)], fillvalue=()))
    by_role = {role: cell for role, _, cell in cells if filled(cell)}
    number = re.sub(r"\D", "", words_of(by_role.get("number", ())))
    level = f"[{words}] " if (words := words_of(by_role.get("level", ()))) else ""
    level = f"[mức {words}] " if words.isdigit() else level
    stem = filled(by_role.get("stem", ()))
    if stem:
        yield from stem if _starts_question(stem) else _prefixed(f"Câu {number}. {level}" if number else f"# {level}", stem)
    for role, name, cell in cells:
        if role == "option" and filled(cell):
            is_labelled = labels.leading_letter(next(lines_of(filled(cell))))
            yield from cell if is_labelled else _prefixed(f"{name[-1].upper()}. ", cell)
    for role, words in (("key", "Đáp án: "), ("solution", "Lời giải: ")):
        if role in by_role:
            is_options = role == "key" and _holds_options(by_role[role])
            yield from by_role[role] if is_options else _prefixed(words, by_role[role])


def _statement(row: Row, position: int) -> Iterator[Block]:
    """A row under the header: Mệnh đề, Đúng, Sai."""
    content = [block for cell in _with_labels_joined(row[:-2]) for block in cell]
    if content and not labels.leading_letter(next(lines_of(content), Line())):
        if re.fullmatch("[a-h]", words_of(content[:1])):
            content = content[1:]
        content = _prefixed(f"{chr(ord('a') + position)}) ", content)
    ticks = [words_of(cell).lower() in _TICKS for cell in row[-2:]]
    if content and isinstance(content[-1], Line) and ticks.count(True) == 1:
        content[-1] += Line.of(" (Đúng)" if ticks[0] else " (Sai)")
    yield from content
