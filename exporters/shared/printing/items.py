"""An Item's statement and worked solution as HTML for print."""

import re
from collections.abc import Mapping, Sequence
from html import escape
from itertools import groupby, zip_longest
from types import MappingProxyType

from baitap.answers.base import letter
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.number import NumberAnswer
from baitap.answers.open import OpenAnswer
from baitap.items.model import Item, Part
from baitap.text.language import Language
from baitap.text.rich_text import Text

from .blocks import LABEL_WIDTH, labelled, run_in, tab, with_mark
from .mathematics import COLUMN, printed_width
from .print_html import block, inline, is_paragraph, whole

_NONE: Mapping[str, str] = MappingProxyType({})
_BLANK = "…" * 6
_OPTION_GAP = 0.8
_FIGURE = re.compile(r'<img class="figure"(?: style="width:(\d+)px)?[^>]*>')
_HALF_LINE = 290  # px


def statement(
    item: Item,
    language: Language,
    heading: str = "",
    *,
    notes: Mapping[str, str] = _NONE,
    endings: Mapping[str, str] = _NONE,
) -> str:
    """The givens and the parts, with blanks and options. No page break parts a stem from those.

    `heading` is inline HTML that runs into the first paragraph. By part id, `notes` are inline
    HTML after the part's letter, and `endings` are blocks after the part.
    """
    if len(item.parts) == 1:
        [part] = item.parts
        stem = run_in(heading, block(item.givens) + block(part.prompt))
        body = stem + _requests(part, language)
        return f'<div class="{whole(body)}">{body}</div>{endings.get(part.id, "")}'
    html = run_in(heading, block(item.givens))
    for index, part in enumerate(item.parts):
        body = run_in(notes.get(part.id, ""), block(part.prompt) + _requests(part, language))
        kind = f"part {whole(body)}" if index else f"part first {whole(body)}"
        html += labelled(f"{letter(index)})", body, kind) + endings.get(part.id, "")
    return html


def solution(
    item: Item,
    language: Language,
    heading: str = "",
    *,
    marks: Mapping[str, Sequence[str]] = MappingProxyType({}),
    endings: Mapping[str, str] = _NONE,
) -> str:
    """Each part's steps, and then its keys or its rubric.

    By part id, `marks` are plain texts, one for each of `Part.marking` (or one for a part that
    has none). They hang in the right margin, which the caller leaves free.
    """
    bodies = [
        _worked(part, language, marks.get(part.id, ())) + endings.get(part.id, "")
        for part in item.parts
    ]
    if len(bodies) == 1:
        return run_in(heading, bodies[0])
    parts = (labelled(f"{letter(index)})", body, "part") for index, body in enumerate(bodies))
    return run_in(heading, "") + "".join(parts)


def packed_options(options: Sequence[Text]) -> str:
    """Lettered options, as many to a line as `option_columns` allows."""
    lettered = [(f"{_letter(index)}.", option) for index, option in enumerate(options)]
    if (columns := option_columns(options)) == 1:
        return "".join(labelled(label, block(option), "option") for label, option in lettered)
    kind = "quarter" if columns == 4 else "half"
    cells = (f'<span class="{kind}">{tab(label)}{inline(text)}</span>' for label, text in lettered)
    return f'<p class="options">{"".join(cells)}</p>'


def option_columns(options: Sequence[Text]) -> int:
    """Whether 4, 2 or 1 of these options fit on a line."""
    widest = max(_option_width(block(option)) for option in options) + LABEL_WIDTH + _OPTION_GAP
    return next((columns for columns in (4, 2) if widest * columns <= COLUMN), 1)


def key_letters(answer: ChoiceAnswer) -> str:
    return ", ".join(_letter(n) for n, option in enumerate(answer.options) if option.correct)


def _requests(part: Part, language: Language) -> str:
    html = ""
    for answer in part.answers:
        if isinstance(answer, OpenAnswer):
            continue
        instruction = escape(answer.instruction(language))
        aside = f'<i class="format">({instruction})</i>' if instruction else ""
        caption = inline(answer.caption(language))
        if isinstance(answer, NumberAnswer):
            html += f"<p>{caption} {_BLANK}\u00a0{escape(answer.unit)} {aside}</p>"
        else:
            label = f"{caption} {aside}".strip()
            html += f'<p class="caption">{label}</p>' if label else ""
            html += packed_options([option.text for option in answer.options])
    return html


def _option_width(html: str) -> float:
    if figure := _FIGURE.fullmatch(html):
        if figure[1] and int(figure[1]) > _HALF_LINE:
            return COLUMN
        return COLUMN / 3  # it shrinks to half a line
    return printed_width(html) if is_paragraph(html) and 'class="picture"' not in html else COLUMN


def _worked(part: Part, language: Language, marks: Sequence[str]) -> str:
    if part.is_open:
        title = f'<p class="lead"><i>{escape(language.say("term.rubric"))}</i></p>'
        points = [labelled("•", block(point.text)) for point in part.marking]
        return block(part.solution) + title + _marked(points, marks)
    count = len(part.steps)
    steps = _marked([block(step.text) for step in part.steps], marks[:count])
    keys = _marked([_keys(part, language)], marks[count:])
    return f'{steps}<div class="keys">{keys}</div>' if steps else keys


def _marked(steps: Sequence[str], marks: Sequence[str]) -> str:
    return "".join(
        with_mark(mark, step) if mark else step
        for step, mark in zip_longest(steps, marks, fillvalue="")
    )


def _keys(part: Part, language: Language) -> str:
    """Numbers that follow one another share a paragraph."""
    html, term = "", escape(language.say("term.answer"))
    for _, group in groupby(part.answers, type):
        answers = list(group)
        numbers = [answer for answer in answers if isinstance(answer, NumberAnswer)]
        if numbers:
            keys = "; ".join(_number_key(answer, language) for answer in numbers)
            html += f"<p><b>{term}{'.' if numbers[0].label else ':'}</b> {keys}</p>"
        html += "".join(_choice_key(a, language) for a in answers if isinstance(a, ChoiceAnswer))
    return html


def _number_key(answer: NumberAnswer, language: Language) -> str:
    key = f"<b>{inline(answer.key_text(language))}</b>"
    return f"{inline(answer.caption(language))}\u00a0{key}" if answer.label else key


def _choice_key(answer: ChoiceAnswer, language: Language) -> str:
    term, caption = escape(language.say("term.answer")), inline(answer.caption(language))
    lead = f"<b>{term}.</b> {caption}" if caption else f"<b>{term}:</b>"
    right = [(n, option) for n, option in enumerate(answer.options) if option.correct]
    if len(right) == 1:
        return run_in(f"{lead} <b>{key_letters(answer)}.</b>", block(right[0][1].text))
    texts = "".join(labelled(f"{_letter(n)}.", block(option.text)) for n, option in right)
    return f'<p class="lead">{lead} <b>{key_letters(answer)}</b></p>{texts}'


def _letter(index: int) -> str:
    return letter(index).upper()
