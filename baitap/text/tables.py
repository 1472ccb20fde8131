"""Markdown drops the cells that a table's header has no column for. Here none is lost."""

import re

from baitap.text.fences import lines_and_code

_RULE = re.compile(r"\s*\|?(\s*:?-+:?\s*\|)+(\s*:?-+:?\s*)?")
_BAR = re.compile(r"(?<!\\)\|")
_FORMULA = re.compile(r"(?<![\\\d])\$(?!\s)[^$]+(?<![\s\\])\$(?!\d)|\\\(.+?\\\)")


def fit_rows(markdown: str) -> tuple[str, list[str]]:
    """The text in which no formula's | ends a cell, and the rows that still fit no table."""
    if "|" not in markdown:
        return markdown, []
    lines, misfits, columns = list[str](), [], 0
    for line, is_code in lines_and_code(markdown):
        if is_code or not line.strip():
            columns = 0
        elif columns:
            line = _fitted(line, columns)
            misfits += [line] * (_cells(line) > columns)
        elif lines and "|" in lines[-1] and _RULE.fullmatch(line):
            columns = _cells(line)
            lines[-1] = _fitted(lines[-1], columns)
            misfits += [lines[-1]] * (_cells(lines[-1]) != columns)
        lines.append(line)
    return "\n".join(lines), misfits


def _cells(row: str) -> int:
    return len(_BAR.findall(row.strip().removeprefix("|").removesuffix("|"))) + 1


def _fitted(row: str, columns: int) -> str:
    if _cells(row) <= columns:
        return row
    return _FORMULA.sub(lambda formula: _BAR.sub(r"\\vert{}", formula[0]), row)
