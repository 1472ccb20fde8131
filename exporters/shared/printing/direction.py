"""WeasyPrint orders right-to-left words only within one box, so bold ones would swap places."""

import re

from baitap.errors import BaitapError, Problem
from baitap.messages import tr

_LETTER = "[\u0590-\u08ff\ufb1d-\ufdcf\ufdf0-\ufdff\ufe70-\ufefc]"
_NAME = r"(?:strong|em|u|sub|sup|a|code|span|var)\b"
_OPEN, _CLOSE = rf"<{_NAME}[^>]*>", rf"</{_NAME}>"
_NEUTRAL = rf"{_OPEN}|{_CLOSE}|<img [^>]*>|&\w+;|[^\w<]|\d"
_ANY_LETTER = re.compile(_LETTER)
_RUN = re.compile(rf"(?:{_OPEN})*{_LETTER}(?:(?:(?!{_LETTER})(?:{_NEUTRAL}))*+{_LETTER})*")
_TAG = re.compile(rf"{_OPEN}|{_CLOSE}")
_ENDING = re.compile(rf"[^\w<]*{_CLOSE}")


def in_reading_order(html: str) -> str:
    """Each run of right-to-left words with markup inside gets a box of its own direction."""
    if not _ANY_LETTER.search(html):
        return html
    done, position = "", 0
    while run := _RUN.search(html, position):
        start, end = run.span()
        if "<" in run[0][_first_letter(run[0]) :]:
            start, end = _balanced(html, start, end)
            done += f'{html[position:start]}<span class="rtl">{html[start:end]}</span>'
        else:
            done += html[position:end]
        position = end
    return done + html[position:]


def _first_letter(html: str) -> int:
    return next(_ANY_LETTER.finditer(html)).start()


def _balanced(html: str, start: int, end: int) -> tuple[int, int]:
    """The run, widened or narrowed so that it closes each tag that it opens."""
    opened: list[re.Match[str]] = []
    for tag in _TAG.finditer(html, start, end):
        if not tag[0].startswith("</"):
            opened.append(tag)
        elif opened:
            opened.pop()
        else:
            raise _refusal(html[start:end])
    while opened and (ending := _ENDING.match(html, end)):
        opened.pop()
        end = ending.end()
    for tag in opened:
        if tag.start() != start:
            raise _refusal(html[start:end])
        start = tag.end()
    return start, end


def _refusal(html: str) -> BaitapError:
    cause = tr(
        "print cannot order the right-to-left words “{words}”",
        words=re.sub("<[^>]*>", "", html)[:60],
    )
    fix = tr("Let bold or italic text hold words of one direction only.")
    return BaitapError(Problem(cause, fix=fix))
