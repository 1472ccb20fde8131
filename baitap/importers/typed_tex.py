"""Formulas that were typed into text as $…$, $$…$$, \\(…\\) or \\[…\\]."""

import re
from collections.abc import Iterator
from dataclasses import replace

from baitap.importers.content import INSET, Block, CellTable, Content, Equation, TextLine

_BRACKETED = (
    r"\$\$(?P<display>[^$]+)\$\$|\\\[(?P<wide>.{1,3000}?)\\\]|\\\((?P<inline>.{1,3000}?)\\\)"
)
BRACKETED_FORMULA = re.compile(_BRACKETED)
ANY_FORMULA = re.compile(rf"{_BRACKETED}|(?<!\\)\$(?P<dollars>(?:[^$\\\t]|\\.)+)\$")
_SURELY_TEX = re.compile(r"\\[a-zA-Z]{2}|[_^]\{|\^")
_OWN_LINE = re.compile(r"\s*(?:\*?[A-H][.)]\s|Câu |Question |Lời giải|Đáp án)")
_MOST_ROWS = 40
_NEXT_OPTION = re.compile(r"\s[B-E][.)]\s")


def with_equations(content: Content, pattern: re.Pattern[str] = ANY_FORMULA) -> list[Block]:
    return [_with_equations(block, pattern) for block in _with_formulas_whole(content)]


def _with_formulas_whole(content: Content) -> Iterator[Block]:
    """The rows of a system of equations are often typed on lines of their own."""
    position = 0
    while position < len(content):
        block, taken = content[position], 1
        if isinstance(block, TextLine) and _is_unfinished(whole := block):
            for count, line in enumerate(content[position + 1 : position + _MOST_ROWS], 2):
                if not isinstance(line, TextLine) or _OWN_LINE.match(line.text):
                    break
                if not _is_unfinished(whole := whole + TextLine.of(" ") + line):
                    block, taken = whole, count
                    break
        yield block
        position += taken


def _is_unfinished(line: TextLine) -> bool:
    pairs = ((r"\begin{", r"\end{"), (r"\[", r"\]"), (r"\(", r"\)"))
    is_open = any(line.text.count(start) > line.text.count(end) for start, end in pairs)
    has_odd_dollar = line.text.count("$") % 2 and _SURELY_TEX.search(line.text.rpartition("$")[2])
    return bool(is_open or has_odd_dollar or line.text.count("$$") % 2)


def _with_equations(block: Block, pattern: re.Pattern[str]) -> Block:
    if isinstance(block, CellTable):
        return CellTable([[with_equations(cell, pattern) for cell in row] for row in block.rows])
    if not isinstance(block, TextLine) or not ("$" in block.text or "\\" in block.text):
        return block
    pieces, done, position = [], 0, 0
    while match := pattern.search(block.text, position):
        look = block.looks[match.start()]
        if INSET in match[0] or look.code or (match.lastgroup == "dollars" and _is_prose(match)):
            position = match.start() + 1
            continue
        # MathType's "toggle TeX" writes \[…\] in the middle of sentences.
        is_alone = len(match[0]) >= len(block.text.strip(" \t.,"))
        is_meant = is_alone or (pattern is BRACKETED_FORMULA and match.lastgroup == "wide")
        display = match.lastgroup in {"display", "wide"} and is_meant
        equation = Equation(match[match.lastgroup or 0].strip(), display)
        pieces += [
            block[done : match.start()],
            TextLine.holding(equation, look._replace(script="")),
        ]
        done = position = match.end()
    line = TextLine.joined([*pieces, block[done:]])
    return replace(block, text=line.text, looks=line.looks)


def _is_prose(match: re.Match[str]) -> bool:
    """Two prices, two variables of a program, or the marks of two keys."""
    between, after = match["dollars"], match.string[match.end() : match.end() + 1]
    if _SURELY_TEX.search(between):
        return False
    opens_a_name = bool(re.match(r"\w", after, re.ASCII)) and not re.search(r"[\w)\]|']$", between)
    follows_a_price = match.string[match.start() - 1 : match.start()].isdigit()
    return (
        not between.strip()
        or opens_a_name
        or (follows_a_price and not between[0].isalnum())
        or bool(_NEXT_OPTION.search(between))
    )
