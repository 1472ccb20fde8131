"""The gaps of a cloze question: {weight:TYPE:alternative~alternative}."""

from collections.abc import Iterator
from math import gcd, lcm

from baitap.answers.base import letter
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.kinds import Answer
from baitap.answers.number import NumberAnswer
from baitap.items.model import Item

from ..shared.lms.boxes import Box, Range
from ..shared.lms.sheet import Sheet, shares
from .moodle_html import GapFeedbackRenderer

_FINEST_SHARE = 60
# A box is as wide as its longest alternative, so this one hides the length of a short key.
_WIDENER = "%0%-99999999:0"


class Gaps:
    def __init__(self, sheet: Sheet, feedback: GapFeedbackRenderer) -> None:
        self._sheet, self._feedback = sheet, feedback
        self._weights = _weights(sheet.item)

    def control(self, answer: Answer) -> str:
        if isinstance(answer, NumberAnswer):
            box = self._sheet.boxes[answer.id]
            if box.is_text:
                gap = self._gap(answer, "SHORTANSWER", self._spellings(box))
            else:
                gap = self._gap(answer, "NUMERICAL", self._ranges(box))
            html = self._sheet.number_line(answer, gap)
        else:
            assert isinstance(answer, ChoiceAnswer)
            html = self._sheet.caption(answer) + self._choice(answer)
        return f'<div style="margin-bottom:.75em">{html}</div>'

    def _gap(self, answer: Answer, kind: str, alternatives: Iterator[str]) -> str:
        return f"{{{self._weights[answer.id]}:{kind}:{'~'.join(alternatives)}}}"

    def _ranges(self, box: Box) -> Iterator[str]:
        """The first match wins."""
        key, *others = box.right()
        yield f"={_range(key)}"
        yield from (f"%100%{_range(span)}" for span in others)
        if unscaled := box.unscaled():
            yield f"%100%{_range(unscaled)}#{_escaped(self._sheet.say('lms.unscaled'))}"
        for span, mistake in box.wrong():
            yield f"%0%{_range(span)}#{_escaped(self._feedback.inline(mistake.feedback))}"
        yield _WIDENER

    def _spellings(self, box: Box) -> Iterator[str]:
        yield from (f"={spelling}" for spelling in box.spellings())
        for mistake in box.answer.mistakes:
            feedback = _escaped(self._feedback.inline(mistake.feedback))
            yield from (f"%0%{spelling}#{feedback}" for spelling in box.spellings(mistake.band))

    def _choice(self, answer: ChoiceAnswer) -> str:
        texts = [self._sheet.renderer.inline(option.text) for option in answer.options]
        shuffle, listed = is_shuffled(answer), ""
        if any(option.text.pictures for option in answer.options):
            # Moodle serves no file inside a gap, so the options stand before it under letters.
            letters = [letter(index).upper() for index in range(len(texts))]
            listed = "".join(f"<p>{n}. {text}</p>" for n, text in zip(letters, texts, strict=True))
            texts, shuffle = letters, False
        if answer.multiple:
            kind = "MULTIRESPONSE_S" if shuffle else "MULTIRESPONSE"
        else:
            kind = "MULTICHOICE_VS" if shuffle else "MULTICHOICE_V"
        return listed + self._gap(answer, kind, self._options(answer, texts))

    def _options(self, answer: ChoiceAnswer, texts: list[str]) -> Iterator[str]:
        for option, text, share in zip(answer.options, texts, percentages(answer), strict=True):
            mark = "=" if option.correct else f"%{share}%"
            feedback = _escaped(self._feedback.inline(option.feedback))
            yield f"{mark}{_escaped(text)}{feedback and '#'}{feedback}"


def is_shuffled(answer: ChoiceAnswer) -> bool:
    """Moodle moves all options or none."""
    return not any(option.pinned for option in answer.options)


def percentages(answer: ChoiceAnswer) -> list[str]:
    """Each option's share of the mark, to the five decimals of Moodle's list of grades."""
    return [f"{100 * share:.5f}".rstrip("0").rstrip(".") for share in shares(answer)]


def _weights(item: Item) -> dict[str, int]:
    """Whole numbers that keep the parts' proportions; a part's gaps share its weight equally."""
    unit = min(lcm(*(len(part.answers) for part in item.parts)), _FINEST_SHARE)
    weights = {
        answer.id: round(unit * part.weight / len(part.answers))
        for part in item.parts
        for answer in part.answers
    }
    common = gcd(unit, *weights.values())
    return {name: max(weight // common, 1) for name, weight in weights.items()}


def _range(span: Range) -> str:
    """With a point in every language, and within the 14 digits that Moodle stores."""
    return f"{span.centre + 0.0:.14g}:{span.margin:.14g}"


def _escaped(html: str) -> str:
    """Moodle decodes entities once in a gap, and knows no escape for ~."""
    html = html.replace("~", "&#126;").replace("&", "&amp;")
    return html.replace("}", r"\}").replace("#", r"\#")
