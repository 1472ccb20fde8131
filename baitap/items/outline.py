"""The structure of a question's text: givens, parts, answers, hints, steps and rubrics."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from math import gcd
from textwrap import dedent

from baitap.errors import nearest
from baitap.text.fences import lines_and_code

SOLE_PART = "main"

_KEYWORDS = {
    "part": "part", "phần": "part",
    "hint": "hint", "gợi ý": "hint",
    "solution": "step", "step": "step", "lời giải": "step", "bước": "step",
    "rubric": "rubric", "hướng dẫn chấm": "rubric",
    "recap": "recap", "đã biết": "recap",
}  # fmt: skip
_HEADING = re.compile(r" {0,3}#{2,6}[\s*]*(.*?)[\s#:*]*$")
_KEYWORD = re.compile(rf"({'|'.join(_KEYWORDS)})\b:?\s*(.*)", re.IGNORECASE)
_PART = re.compile(r"([\w-]+)\)?(?:\s*\((?:needs|cần):? ([^)]*)\))?")
_AMOUNT = r"\(((?:[1-9]\d?|0(?=[.,]0?[1-9]))(?:[.,]\d\d?)?)"
_POINTS = r" ?(?:điểm|đ|points?|pts?|marks?)"
_WEIGHT = re.compile(rf"\A{_AMOUNT}(?:{_POINTS})?\)(?:\s+|$)|\s*{_AMOUNT}{_POINTS}\)(?=\.?\Z)")
_SOLUTION_LABEL = re.compile(
    r"(?im)^[*_]*(solution|answer|lời giải|đáp án)[*_]*(:[*_ ]*[^*_.… ]|$)"
)
_BULLET = r"(?:[-*+•–]|\d+[.)])"
_ENTRY = re.compile(rf"\s*{_BULLET}?\s*\[\s*([xX=?]?)\s*\](?!\()\s*(.*)")
_NAMED = re.compile(rf"\s+{_BULLET}\s+([\w-]+):\s*(.*)")
_POINT = re.compile(rf"^{_BULLET}\s+", re.MULTILINE)


class Misread(Exception):
    """A fault in a question's text, and the words near which it stands."""

    def __init__(self, cause: str, fix: str, near: str = "") -> None:
        super().__init__(cause, fix, near)
        self.cause, self.fix, self.near = cause, fix, near


@dataclass(slots=True)
class Entry:
    """A list item among the answers. `mark` is x, =, ? or empty; for a named one, its name."""

    mark: str
    line: str
    lines: list[str]
    quoted: list[str] = field(default_factory=list)
    named: list["Entry"] = field(default_factory=list)

    @property
    def text(self) -> str:
        first, *rest = self.lines
        return (f"{first}\n{dedent(chr(10).join(rest))}" if rest else first).strip()

    @property
    def feedback(self) -> str:
        return "\n".join(self.quoted).strip()


@dataclass(slots=True)
class PartOutline:
    id: str
    heading: str = ""
    needs: list[str] = field(default_factory=list)
    prompt: str = ""
    entries: list[Entry] = field(default_factory=list)
    hint: str = ""
    recap: str = ""
    steps: list[tuple[int, str]] = field(default_factory=list)
    rubric: list[tuple[int, str]] = field(default_factory=list)


@dataclass(slots=True)
class _Block:
    """A heading and the lines under it, each with whether it is fenced code."""

    keyword: str
    argument: str
    heading: str
    lines: list[tuple[str, bool]] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(line for line, _ in self.lines).strip()


def read_outline(markdown: str) -> tuple[str, list[PartOutline]]:
    """The shared givens and the parts. A text with no Part heading is one part."""
    head, *blocks = _blocks(markdown)
    givens, parts = "", []
    if any(block.keyword == "part" for block in blocks):
        givens, entries = _split_prompt(head)
        if entries or blocks[0].keyword != "part":
            near = entries[0].line if entries else blocks[0].heading
            raise Misread("this belongs to no part", "Move it under a `## Part` heading.", near)
    else:
        parts.append(PartOutline(SOLE_PART))
        parts[0].prompt, parts[0].entries = _split_prompt(head)
    for block in blocks:
        if block.keyword == "part":
            parts.append(_start_part(block))
        else:
            _add_block(parts[-1], block)
    for part in parts:
        if part.rubric and not part.steps and (label := _SOLUTION_LABEL.search(part.prompt)):
            fix = "Put it under the heading `## Solution`."
            line = part.prompt[label.start() :]
            raise Misread("students would see this answer in the statement", fix, line)
    _reduce_weights(parts)
    return givens, parts


def _blocks(markdown: str) -> list[_Block]:
    blocks = [_Block("", "", "")]
    for line, is_code in lines_and_code(markdown):
        if is_code or "##" not in line or not (heading := _HEADING.match(line)):
            blocks[-1].lines.append((line, is_code))
        elif keyword := _KEYWORD.fullmatch(heading[1]):
            blocks.append(_Block(_KEYWORDS[keyword[1].lower()], keyword[2], line))
        else:
            # A misspelt "Solution" must not print the solution inside the statement.
            advice = f"{nearest(heading[1], _KEYWORDS)} For a title in the text, use **bold**."
            raise Misread(f"unknown heading '{heading[1]}'", advice, line)
    return blocks


def _start_part(block: _Block) -> PartOutline:
    if not (match := _PART.fullmatch(block.argument)):
        fix = "Write `## Part name`, or `## Part name (needs other, another)`."
        raise Misread("the part needs an id of one word", fix, block.heading)
    part = PartOutline(match[1], block.heading, re.findall(r"[\w-]+", match[2] or ""))
    part.prompt, part.entries = _split_prompt(block)
    return part


def _add_block(part: PartOutline, block: _Block) -> None:
    weight, rest = _weighted(block.argument)
    if rest.strip("0123456789"):
        fix = "Put the text on the next line. A step's weight is written `### Step (2)`."
        raise Misread("text follows the heading's keyword", fix, block.heading)
    if block.keyword == "step":
        part.steps += [(weight, block.text)] if block.text else []
    elif block.keyword == "rubric":
        points = [point.strip() for point in _POINT.split(block.text)]
        part.rubric += [_weighted(point) for point in points if point]
    elif block.keyword == "hint":
        part.hint = f"{part.hint}\n\n{block.text}".strip()
    else:
        part.recap = f"{part.recap}\n\n{block.text}".strip()


def _weighted(text: str) -> tuple[int, str]:
    """The weight in hundredths, and the text without it."""
    if not (match := _WEIGHT.search(text)):
        return 100, text
    weight = Decimal((match[1] or match[2]).replace(",", "."))
    return int(100 * weight), text[: match.start()] + text[match.end() :]


def _reduce_weights(parts: list[PartOutline]) -> None:
    """Whole weights are kept as written; 0.5 and 1.5 become 1 and 3."""
    weighted = [points for part in parts for points in (part.steps, part.rubric)]
    unit = gcd(100, *(weight for points in weighted for weight, _ in points))
    for points in weighted:
        points[:] = [(weight // unit, text) for weight, text in points]


def _split_prompt(block: _Block) -> tuple[str, list[Entry]]:
    prompt: list[str] = []
    entries: list[Entry] = []
    for line, is_code in block.lines:
        if not is_code and "[" in line and (match := _ENTRY.match(line)):
            entries.append(Entry(match[1].lower(), line, [match[2]]))
        elif entries:
            _continue_entry(entries[-1], line, is_code)
        else:
            prompt.append(line)
    return "\n".join(prompt).strip(), entries


def _continue_entry(entry: Entry, line: str, is_code: bool) -> None:
    current = entry.named[-1] if entry.named else entry
    stripped = line.lstrip()
    if is_code:
        current.lines.append(line)
    elif stripped.startswith(">"):
        current.quoted.append(stripped[1:].removeprefix(" "))
    elif entry.mark == "?" and (match := _NAMED.match(line)):
        entry.named.append(Entry(match[1], line, [match[2]]))
    elif stripped == line and line:
        fix = (
            "Start an option with `- [ ]`, indent a line that continues one, "
            "or put an explanation under `## Solution`."
        )
        raise Misread("text follows the answers", fix, line)
    else:
        (current.quoted if current.quoted else current.lines).append(line)
