"""Read the key of a whole paper, typed in lines or laid out in a table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from baitap.importers.keys.values import VERDICT, letters_in, verdicts_in

KeyEntry = tuple[int, str]  # a question's number, and its key as written
Cells = Sequence[Sequence[str]]

_NUMBERED = r"(?:(?:câu|cau|question|q)\.?\s*)?(\d{1,4})"
_NUMBER_CELL = re.compile(rf"{_NUMBERED}\s*[.:)]?", re.I)
_KEY = rf"(?:(?:[a-h]\s*[-.):]\s*{VERDICT}\b[\s,;]*){{2,8}}|(?:{VERDICT}[ ,-]?){{3,8}}|[A-H](?:,? ?[A-H]){{0,7}})"
_PAIR = re.compile(rf"{_NUMBERED}\s*[-–.:)=/]?\s*({_KEY})(?![^\W\d])", re.I)
_ANY_PAIR = re.compile(rf"{_NUMBERED}\s*(?:[:)=]|[.–-]\s)\s*(\S.{{0,40}})", re.I)
_FILLER = re.compile(r"[\s|,;./–-]*")
_TITLE = re.compile(r"^\W*(?:bảng )?(?:đáp án|answers?(?: keys?)?|keys?)\s*:?", re.I)
_KEY_HEADER = re.compile(r"chọn|đáp án|đáp số|đ/?\.?a\b|trả lời|kết quả|answer|key", re.I)
_FEWEST_UNANNOUNCED = 4


@dataclass
class KeyList:
    entries: list[KeyEntry]
    position: int = 0  # how many questions stand before it
    section: int | None = None  # of the paper, if a heading names one
    version: str = ""  # the paper's code, where a table has the keys of several


def pairs_in(text: str, *, with_short_answers: bool = False) -> list[KeyEntry]:
    """The entries of a line such as '1.A 2.C 3.B'; none if the line says anything else."""
    text = _TITLE.sub("", text).strip()
    if _FILLER.fullmatch(_PAIR.sub("", text)):
        return [(int(number), key.strip(" ,;-")) for number, key in _PAIR.findall(text)]
    pieces = [piece.strip() for piece in re.split(r"[\t|]|; | {3,}", text) if piece.strip()]
    pairs = [_ANY_PAIR.fullmatch(piece) for piece in pieces] if with_short_answers else []
    return [(int(pair[1]), pair[2]) for pair in pairs if pair] if all(pairs) else []


def lists_in_table(cells: Cells, *, is_expected: bool) -> list[KeyList]:
    """Where no heading leads one to expect keys, a table of numbers is data, and not a key."""
    rows = [list(row) for row in zip(*zip_longest(*cells, fillvalue=""), strict=True)]
    columns = [list(column) for column in zip(*rows, strict=True)]
    is_expected = is_expected or any(
        _KEY_HEADER.match(cell) for cell in [*(rows[0] if rows else ()), *(r[0] for r in rows)]
    )
    for lists in (_by_statement(rows), _under_numbers(rows), _under_numbers(columns), _paired(rows)):
        keys = [key for found in lists for _, key in found.entries if key]
        lettered = [key for key in keys if letters_in(key) or verdicts_in(key)]
        if keys and (is_expected or len(keys) >= len(lettered) >= max(_FEWEST_UNANNOUNCED, 0.8 * len(keys))):
            return lists
    return []


def _paired(rows: Cells) -> list[KeyList]:
    """Each cell has a number and its key."""
    found = [pairs_in(cell, with_short_answers=True) for row in rows for cell in row if cell]
    entries = [entry for pairs in found for entry in pairs]
    return [KeyList(entries)] if sum(map(bool, found)) >= 0.8 * len(found) else []


def _numbers_of(row: Sequence[str]) -> dict[int, int]:
    """The question's number in each column, if the row counts up. A first cell may name it."""
    found = {n: _NUMBER_CELL.fullmatch(cell) for n, cell in enumerate(row) if cell}
    numbers = {n: int(match[1]) for n, match in found.items() if match}
    counts_up = all(b == a + 1 for a, b in pairwise(numbers.values()))
    headers = [n for n, match in found.items() if not match]
    is_led = not numbers or (all(n < min(numbers) for n in headers) and len(headers) <= 2)
    return numbers if counts_up and is_led else {}


def _under_numbers(rows: Cells) -> list[KeyList]:
    """A row of numbers, then a row of keys, or one for each statement, option or version."""
    bands: list[tuple[dict[int, int], list[Sequence[str]]]] = []
    for row in filter(any, rows):
        numbers = _numbers_of(row)
        if len(numbers) >= (1 if bands else 2) and (not bands or _goes_on(bands[-1], numbers)):
            bands.append((numbers, []))
        elif bands:
            bands[-1][1].append(row)
    by_version: dict[str, list[KeyEntry]] = {}
    for numbers, below in bands:
        for version, entries in _band(numbers, below):
            by_version.setdefault(version, []).extend(entries)
    return [KeyList(entries, version=version) for version, entries in by_version.items()]


def _goes_on(band: tuple[dict[int, int], list[Sequence[str]]], numbers: dict[int, int]) -> bool:
    """Whether a row that counts up is the next row of numbers, and not some short answers."""
    earlier, below = band
    return bool(below) and min(numbers.values()) in {1, max(earlier.values()) + 1}


def _band(numbers: dict[int, int], below: Cells) -> Iterator[tuple[str, list[KeyEntry]]]:
    first = min(numbers)
    names = [" ".join(row[:first]).strip() for row in below]
    stacks = {number: [row[column] for row in below] for column, number in numbers.items()}
    cells = [cell for stack in stacks.values() for cell in stack if cell]
    if any(len(cell) > 60 for cell in cells):
        return
    if len(below) > 1 and all(map(letters_in, names)) and all(cell in "xX×✓✔" for cell in cells):
        ticked = {n: [a for a, cell in zip(names, s, strict=True) if cell] for n, s in stacks.items()}
        yield "", [(number, ",".join(letters)) for number, letters in ticked.items()]
    elif len(below) > 1 and not any(re.search(r"\d", name) for name in names) and any(
        verdicts_in(" ".join(stack)) for stack in stacks.values()
    ):
        yield "", [(n, " ".join(stack) if all(stack) else "") for n, stack in stacks.items()]
    else:
        keyed = [n for n, name in enumerate(names) if _KEY_HEADER.match(name)]
        for n in keyed or range(len(below)):
            if not re.match("điểm|mức|points?|marks?", names[n], re.I):
                version = "" if keyed or len(below) == 1 else names[n] or f"#{n}"
                yield version, [(number, stack[n]) for number, stack in stacks.items()]


def _by_statement(rows: Cells) -> list[KeyList]:
    """The Ministry's layout: a row for each statement, with the number in the first of four."""
    stacks: dict[int, list[str]] = {}
    for column in range(len(rows[0]) - 2 if rows else 0):
        number = None
        for cell, label, verdict in (row[column : column + 3] for row in rows):
            if re.fullmatch(r"[a-h]\)?", label) and re.fullmatch(VERDICT, verdict, re.I):
                number = int(found[1]) if (found := _NUMBER_CELL.fullmatch(cell)) else number
                if number is not None:
                    stacks.setdefault(number, []).append(f"{label[0]}) {verdict}")
    return [KeyList([(number, " ".join(stack)) for number, stack in sorted(stacks.items())])]
