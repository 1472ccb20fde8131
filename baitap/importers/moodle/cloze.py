"""Moodle's questions with gaps in their text."""

import html
import re
from collections.abc import Callable
from fractions import Fraction

from baitap.importers.content import INSET, Content, Inset, TextLine, Verbatim, filled
from baitap.importers.files import Element
from baitap.importers.moodle import kinds
from baitap.importers.moodle.answers import (
    MoodleAnswer,
    as_share,
)
from baitap.importers.moodle.fields import field_html, field_text, html_content
from baitap.importers.moodle.numbers import numbers
from baitap.importers.moodle.own_export import POWER
from baitap.importers.record import ImportedPart, ImportedQuestion, OptionList, TypedKeys
from baitap.messages import tr

_GAP = re.compile(
    r"\{\d*:(?:(?P<number>NUMERICAL|NM)|(?P<text>SHORTANSWER(?:_C)?|SAC?|MWC?)"
    r"|(?P<choice>(?:MULTICHOICE|MULTIRESPONSE)(?:_[VHS]{1,2})?|M[CR][VH]?S?)):"
    r"(?P<answers>.{1,20000}?)(?<!\\)\}" + POWER,
    re.DOTALL,
)
_LIKE_A_GAP = re.compile(r"\{[\d.]*:[A-Za-z_]{2,20}:")
_ANSWER = re.compile(r"(?:(=)|%(-?[\d.,]+)%)?(.*?)(?:(?<![\\&])#(.*))?", re.DOTALL)
_LONE_GAP = re.compile(rf"\s*(?:(?:Đáp án|Trả lời|Answer):\s*)?{INSET}\s*")
_NUMBERED_GAP = re.compile(r"\[\[(\d{1,3})\]\]")

Answering = Callable[[re.Match[str], ImportedPart], OptionList | TypedKeys]


def embedded_answers(element: Element, question: ImportedQuestion) -> None:
    holder = element.find("questiontext")

    def response(gap: re.Match[str], part: ImportedPart) -> OptionList | TypedKeys:
        written = re.split(r"(?<!\\)~", gap["answers"].removeprefix("~"))
        answers = [_answer(text, holder, is_number=bool(gap["number"])) for text in written]
        if gap["number"]:
            return numbers(answers, question, power=int(gap["power"] or 0))
        if gap["text"]:
            return kinds.texts(answers, question, matches_case=gap["text"].endswith("C"))
        question.keeps_order |= not gap["choice"].endswith("S")
        return kinds.options(
            answers, part, is_single=not gap["choice"].startswith(("MULTIR", "MR"))
        )

    if _LIKE_A_GAP.search(_GAP.sub("", field_html(holder))):
        question.doubts.append(tr("a gap could not be read, and would show its key"))
    _fill(holder, _GAP, response, question)


def missing_words(element: Element, question: ImportedQuestion) -> None:
    """Each gap names its word by number, and offers all the words of that one's group."""
    words = [
        (html.unescape(field_text(word, "text")), field_text(word, "group"))
        for word in element.iterchildren("selectoption", "dragbox")
    ]

    def response(gap: re.Match[str], part: ImportedPart) -> OptionList | TypedKeys:
        right, group = dict(enumerate(words, 1)).get(int(gap[1]), ("", None))
        offered = dict.fromkeys(word for word, own in words if own == group)
        answers = [MoodleAnswer(w, [TextLine.of(w)], Fraction(w == right), ()) for w in offered]
        return kinds.options(answers, part, is_single=True)

    _fill(element.find("questiontext"), _NUMBERED_GAP, response, question)


def _answer(written: str, holder: Element | None, *, is_number: bool) -> MoodleAnswer:
    match = _ANSWER.fullmatch(written)
    assert match
    text, feedback = (
        html.unescape(re.sub(r"\\([}#~])", r"\1", piece or "")) for piece in match.group(3, 4)
    )
    value, _, tolerance = text.partition(":") if is_number else (text, "", "")
    share = Fraction(1) if match[1] else as_share(match[2] or "0")
    return MoodleAnswer(
        value.strip(), html_content(text, holder), share, html_content(feedback, holder), tolerance
    )


def _fill(
    holder: Element | None,
    pattern: re.Pattern[str],
    answering: Answering,
    question: ImportedQuestion,
) -> None:
    """Each gap becomes a blank, unless it is the only one and follows the text."""
    markup, part = field_html(holder), question.parts[0]
    gaps = list(pattern.finditer(markup))
    if not gaps:
        question.doubts.append(tr("it has no gap"))
        return
    responses = [answering(gap, part) for gap in gaps]
    names = [f"gap{number}" for number in range(1, len(gaps) + 1)]
    insets: dict[str, Inset] = {
        str(gap.start()): Verbatim(f"[[{name}]]") for gap, name in zip(gaps, names, strict=True)
    }
    marked = pattern.sub(lambda gap: f'<baitap-inset id="{gap.start()}"></baitap-inset>', markup)
    part.prompt, part.responses = html_content(marked, holder, insets), list(responses)
    if len(gaps) == 1 and (before := _before_last_gap(part.prompt)):
        part.prompt = before
        return
    for response, name in zip(responses, names, strict=True):
        response.blank = name


def _before_last_gap(text: Content) -> Content | None:
    """The text without its gap, if that has the last line to itself."""
    *before, last = filled(text) or [TextLine()]
    is_alone = (
        isinstance(last, TextLine)
        and _LONE_GAP.fullmatch(last.text)
        and isinstance(last.insets[0], Verbatim)
    )
    return before if is_alone and before else None
