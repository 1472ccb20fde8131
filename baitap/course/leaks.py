"""Refuse what looks like a key, a solution, a comment or a mistyped option in a statement."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from baitap.course import leak_patterns as patterns
from baitap.course.tree import AnswerEntry, Excerpt, Outline, PartNode, fault
from baitap.errors import BaitapError
from baitap.messages import tr
from baitap.text.fences import lines_and_code
from baitap.text.rich_text import without_slots

_Place = Literal["statement", "option", "claim"]  # a claim is a statement of a true/false cluster
_Leak = Literal["comment", "mistyped option", "marked option", "answer"]

# Code and formulas may hold anything.
_VERBATIM = re.compile(
    r"""
      `[^`\n]*`
    | \$\$[^$]*\$\$ | \$[^$\n]*\$
    | \\\[[^\n]{2,}?\\\] | \\\(.*?\\\)
    """,
    re.VERBOSE,
)
_WORDS_IN_FORMULA = re.compile(r"\A\$+ ?\\text\w*\{([^{}]*)\} ?\$+\Z")  # $\text{Answer: B}$
_EMPHASIS = re.compile(
    r"""
      \*\* | __ | </?u>
    | (?<![^\s(]) [*_] (?=\w)             # the start of *italics*
    | (?<=[\w:.]) [*_] (?=[\s:.]|\Z)      # their end
    """,
    re.VERBOSE,
)


def refuse_leaks(outline: Outline) -> None:
    for excerpt, place in _shown(outline):
        if excerpt and (found := _leak("1".join(without_slots(excerpt.text)), place)):
            leak, line = found
            raise _refusal(leak, excerpt.lines[line])
    for part in outline.parts:
        _refuse_quoted_key(part)
        _refuse_highlighted_key(part.entries)


def refuse_leak_in_title(title: str, line: int) -> None:
    """A title may start as a solution does, as in "Solution: concentration"."""
    if found := _leak(f"Title {title}", "statement"):
        raise _refusal(found[0], line)


def _shown(outline: Outline) -> Iterator[tuple[Excerpt, _Place]]:
    """All that a student reads before answering."""
    yield from ((given.body, "statement") for given in outline.givens)
    for part in outline.parts:
        yield part.prompt, "statement"
        for entry in part.entries:
            if entry.mark not in {"=", "?"}:
                yield entry.body, "claim" if entry.mark in {"true", "false"} else "option"


@lru_cache(maxsize=4096)
def _leak(text: str, place: _Place) -> tuple[_Leak, int] | None:
    """The first leak, and its line within the text."""
    prose = _prose(text)
    plain = _EMPHASIS.sub("", prose)
    # An option may well start with "%", "//" or "Solution B".
    start = 0 if place == "statement" else 1
    searches: list[tuple[_Leak, re.Match[str] | None]] = [
        ("comment", patterns.COMMENT.search(prose, start)),
        ("mistyped option", patterns.MISTYPED_OPTION.search(prose)),
        ("marked option", None if place == "statement" else _mark_of_option(plain, place)),
        ("answer", patterns.LABELLED_ANSWER.search(plain)),
        ("answer", patterns.STATED_ANSWER.search(plain, start)),
        ("answer", patterns.FOREIGN_ANSWER.search(prose)),
    ]
    return next(((leak, _last_line(match)) for leak, match in searches if match), None)


def _prose(text: str) -> str:
    """The text with a backtick for each formula and each piece of code. Lines keep their place."""

    def hidden(verbatim: re.Match[str]) -> str:
        words = _WORDS_IN_FORMULA.match(verbatim[0])
        return words[1] if words else "`" + "\n" * verbatim[0].count("\n")

    lines = ("`" if is_code else line for line, is_code in lines_and_code(text))
    return _VERBATIM.sub(hidden, "\n".join(lines))


def _last_line(match: re.Match[str]) -> int:
    return match.string.count("\n", 0, match.end() - 1)


def _mark_of_option(words: str, place: _Place) -> re.Match[str] | None:
    mark = patterns.OPTION_MARK.search(words)
    if mark and mark[0] != words:
        return mark
    return patterns.CLAIM_VERDICT.search(words) if place == "claim" else None


def _refuse_quoted_key(part: PartNode) -> None:
    """What follows "The answer is" may be an instruction, but not the key itself."""
    keys = {_bare(entry.body.text) for entry in part.entries if entry.mark in {"x", "="}}
    for match in patterns.PERHAPS_ANSWER.finditer(_prose(part.prompt.text)):
        if _bare(match["said"] or match["boxed"] or match["gap"]) in keys:
            raise _refusal("answer", part.prompt.lines[_last_line(match)])


def _bare(words: str) -> str:
    return words.strip(' .*"“”').casefold()


def _refuse_highlighted_key(entries: tuple[AnswerEntry, ...]) -> None:
    """Word files mark the key in bold, by underlining or with a star, and pasting keeps that."""
    right = [entry for entry in entries if entry.mark == "x"]
    wrong = [entry for entry in entries if not entry.mark]
    if (
        right
        and len(wrong) > 1
        and all(patterns.HIGHLIGHTED.fullmatch(entry.body.text) for entry in right)
        and not any(re.search(r"\*|__|<u>", entry.body.text) for entry in wrong)
    ):
        raise _refusal("marked option", right[0].line)


def _refusal(leak: _Leak, line: int) -> BaitapError:
    match leak:
        case "comment":
            cause = tr("Students would see this comment or template tag.")
            fix = tr("Write a note as <!-- note -->. Put code between backticks.")
        case "mistyped option":
            cause = tr("Students would see this mistyped option, with its mark.")
            fix = tr("Give each option a line of its own, which starts with `- [x]` or `- [ ]`.")
        case "marked option":
            cause = tr("Students would see that this option is marked as right.")
            fix = tr("Mark it with [x] alone.")
        case "answer":
            cause = tr("Students would see this answer or solution.")
            fix = tr(
                "Put it under the heading `## Solution`. "
                "If they should see it, write \\: for its colon."
            )
    return fault(line, cause, fix)
