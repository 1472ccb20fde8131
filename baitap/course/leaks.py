"""Refuse what looks like a key, a solution, a comment or a mistyped option in a statement."""

import re
from collections.abc import Iterator
from functools import lru_cache

from baitap.course.entries import BULLET
from baitap.course.tree import Excerpt, Outline, fault
from baitap.messages import tr
from baitap.text.fences import lines_and_code
from baitap.text.rich_text import without_slots

# Code and formulas may hold anything.
_VERBATIM = re.compile(r"`[^`\n]*`|\$\$[^$]*\$\$|\$[^$\n]*\$|\\\[[^\n]{2,}?\\\]|\\\(.*?\\\)")
_EMPHASIS = re.compile(r"\*\*|__|</?u>|(?<![^\s(])[*_](?=\w)|(?<=[\w:.])[*_](?=[\s:.]|\Z)")
_KEY = (
    r"(?:đáp án|phương án đúng|câu trả lời đúng)(?: đúng)?|đáp số|lời giải(?: chi tiết)?|bài giải"
    r"|hướng dẫn (?:giải|chấm)(?: chi tiết)?|dap an|loi giai"
    r"|(?:correct|right|model) (?:answer|option)s?|answer key|answer|solution|explanation"
)
_AT_LINE_START = r"giải|giải thích|hdg?|đa|đ/a|đs|đ/s|ans|key|feedback|rubric|correct|todo|fixme"
_LEAD = rf"^[ \t>#(\[]*+(?:(?:{BULLET}|=>|->|[→⇒]) *+)?"
_SOMETHING = r"(?![\s.…_?]*+(?:\Z|\[\[))"  # more than a gap for the student
_ANSWER_LINE = re.compile(
    rf"(?:{_LEAD}(?:{_KEY}|{_AT_LINE_START})|(?:[.?!(\[\t→⇒]|  | [-–=]>?) ?(?:{_KEY}))"
    rf" ?[:：](?![ .…_]{{3,}}){_SOMETHING}"
    rf"|{_LEAD}(?:{_KEY}|giải)\.?${_SOMETHING}"
    rf"|(?:{_LEAD}|[.?!(] ?)(?:(?:the )?(?:{_KEY})(?: là| is| ?=)?|chọn(?: đáp án)?)"
    r" (?:(?-i:[A-H])|[-−]?\d[\d.,]*)[.)]*$",
    re.IGNORECASE | re.MULTILINE,
)
_COMMENT = re.compile(
    r"<[!#%](?:[-–—]|\s)|<#\w|[-–—]->(?! ?\w)|\{#\s|/\*\s"
    r"|^ *(?://|%+) ?[^\W\d]|^ *\[(?://|comment)\]:",
    re.MULTILINE,
)
_MISTYPED_OPTION = re.compile(
    rf"(?:^|[\s>]){BULLET} ?\[ ?[xX=] ?\]|\s\[ ?[xX] ?\]$|[☑☒✅]"
    rf"|^[ >]*+{BULLET} ?(?:\\?[\[({{] ?(?:[xX*vV+✓✔=]|[xX]{{2}}|) ?\\?[\])}}](?= )"
    r"|\[[xX=] |[xX=]\])",
    re.MULTILINE,
)
_TICKED_OPTION = re.compile(
    r"(?i)(?:[(\[] ?(?:đúng|đáp án(?: đúng)?|correct(?: answer)?|right answer|key) ?[)\]]"
    r"|(?:<[-=]+|←) ?(?:đúng|đáp án|correct).*|[✓✔])\.?\Z|\A[✓✔]"
)


def refuse_leaks(outline: Outline) -> None:
    for excerpt, is_option in _shown(outline):
        if found := _leak(excerpt.text, is_option):
            line, cause, fix = found
            raise fault(excerpt.lines[line], cause, fix)


def _shown(outline: Outline) -> Iterator[tuple[Excerpt, bool]]:
    """All that a student reads before answering, and whether it is an option."""
    yield from ((given.body, False) for given in outline.givens)
    for part in outline.parts:
        yield part.prompt, False
        for entry in part.entries:
            if entry.mark not in {"=", "?"}:
                yield entry.body, True


def _leak(text: str, is_option: bool) -> tuple[int, str, str] | None:
    return _leak_in_words("1".join(without_slots(text)), is_option) if text else None


@lru_cache(maxsize=4096)
def _leak_in_words(text: str, is_option: bool) -> tuple[int, str, str] | None:
    """The line within the text, the cause and the fix."""
    prose = "\n".join("`" if is_code else line for line, is_code in lines_and_code(text))
    prose = _VERBATIM.sub(lambda match: "`" + "\n" * match[0].count("\n"), prose)
    if match := _COMMENT.search(prose):
        cause = tr("Students would see this comment or template tag.")
        fix = tr("Write a note as <!-- note -->. Put code between backticks.")
    elif match := _MISTYPED_OPTION.search(prose):
        cause = tr("Students would see this mistyped option, with its mark.")
        fix = tr("Give each option a line of its own, which starts with `- [x]` or `- [ ]`.")
    elif is_option and (match := _TICKED_OPTION.search(prose)) and match[0] != prose:
        cause = tr("Students would see that this option is marked as right.")
        fix = tr("Mark it with [x] alone.")
    elif match := _ANSWER_LINE.search(prose := _EMPHASIS.sub("", prose)):
        cause = tr("Students would see this answer or solution.")
        fix = tr(
            "Put it under the heading `## Solution`. "
            "If they should see it, write \\: for its colon."
        )
    else:
        return None
    return prose.count("\n", 0, match.end() - 1), cause, fix
