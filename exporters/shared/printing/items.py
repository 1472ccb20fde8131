"""An Item's statement and worked solution as HTML for print."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape
from itertools import groupby, zip_longest
from types import MappingProxyType
from typing import assert_never

from baitap.answers.base import TypedAnswer, letter
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.cluster import ClusterAnswer
from baitap.answers.formula_answer import FormulaAnswer
from baitap.answers.grid import GridAnswer
from baitap.answers.kinds import Answer
from baitap.answers.matching import MatchingAnswer
from baitap.answers.number import NumberAnswer
from baitap.answers.open import OpenAnswer
from baitap.answers.ordering import OrderingAnswer
from baitap.answers.words import WordsAnswer
from baitap.items.model import Item, Part
from baitap.text.language import Language
from baitap.text.rich_text import Text

from .blocks import labelled, run_in, with_mark
from .options import packed_options
from .print_html import block, inline, is_paragraph, whole

_NONE: Mapping[str, str] = MappingProxyType({})
_LETTER_BLANK, _NUMBER_BLANK, _LONG_BLANK = "…" * 2, "…" * 6, "…" * 12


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


def blanks_in_text(part: Part) -> list[TypedAnswer]:
    return [a for a in part.answers if isinstance(a, TypedAnswer) and a.is_inline]


def blank_notes(part: Part, language: Language, show: Callable[[Text], str] = inline) -> str:
    """How to fill the blanks in the text. Those that are filled alike share a note."""
    labels: dict[str, list[str]] = {}
    for answer in blanks_in_text(part):
        if note := ", ".join(filter(None, [answer.unit, answer.instruction(language)])):
            labels.setdefault(note, []).append(show(answer.label))
    notes = "; ".join(f"{', '.join(sharing)}: {escape(note)}" for note, sharing in labels.items())
    return _note(notes and f"{notes}.")


def _note(html: str) -> str:
    return f'<p class="request"><em>{html}</em></p>' if html else ""


def _requests(part: Part, language: Language) -> str:
    in_text = blanks_in_text(part)
    others = (answer for answer in part.answers if answer not in in_text)
    return blank_notes(part, language) + "".join(_request(a, language) for a in others)


def _request(answer: Answer, language: Language) -> str:
    match answer:
        case OpenAnswer():
            return ""
        case NumberAnswer():
            return _request_line(answer, language, _NUMBER_BLANK)
        case FormulaAnswer() | WordsAnswer():
            return _request_line(answer, language, _LONG_BLANK)
        case ChoiceAnswer():
            body = packed_options([option.text for option in answer.options])
        case ClusterAnswer():
            body = _listed(answer.offered(language))
        case MatchingAnswer():
            count, offered = len(answer.pairs), answer.offered(language)
            blanks = (f"{n}\u00a0–\u00a0{_LETTER_BLANK}" for n in range(1, count + 1))
            body = _side_by_side(offered[:count], offered[count:])
            body += _answer_line("; ".join(blanks), language)
        case OrderingAnswer():
            body = packed_options([tile.text for tile in answer.tiles])
            body += _answer_line(" → ".join([_LETTER_BLANK] * len(answer.tiles)), language)
        case GridAnswer():
            return _boxes(answer, language)
        case _:
            assert_never(answer)
    caption = inline(answer.request(language))
    return f'<p class="caption request">{caption}</p>{body}' if caption else body


def _request_line(answer: TypedAnswer, language: Language, dots: str) -> str:
    return f'<p class="request">{inline(answer.request(language), {answer.id: dots})}</p>'


def _boxes(answer: GridAnswer, language: Language) -> str:
    """The caption may end in "=", so how to answer comes after the boxes."""
    rows = "".join(f"<tr>{'<td></td>' * len(row)}</tr>" for row in answer.rows)
    instruction = escape(answer.instruction(language))
    return (
        f'<p class="caption">{inline(answer.caption(language))}</p>'
        f'<table class="boxes">{rows}</table>{_note(instruction and f"({instruction})")}'
    )


def _listed(offered: Sequence[tuple[str, Text]]) -> str:
    return "".join(labelled(label, block(text), "option") for label, text in offered)


def _side_by_side(left: Sequence[tuple[str, Text]], right: Sequence[tuple[str, Text]]) -> str:
    """Two lists that are spaced on their own, so that no row suggests a pair."""
    columns = (f'<div class="column">{_listed(side)}</div>' for side in (left, right))
    html = "".join(columns)
    return f'<div class="options">{html}</div>' if whole(html) else _listed([*left, *right])


def _answer_line(blanks: str, language: Language) -> str:
    return f'<p class="options">{escape(language.say("term.answer"))}: {blanks}</p>'


def _worked(part: Part, language: Language, marks: Sequence[str]) -> str:
    if part.rubric:
        title = f'<p class="lead"><i>{escape(language.say("term.rubric"))}</i></p>'
        points = [labelled("•", block(point.text)) for point in part.marking]
        return block(part.solution) + title + _marked(points, marks)
    count = len(part.steps)
    steps = _marked([block(step.text) for step in part.steps], marks[:count])
    if part.is_open:
        return steps
    keys = _marked(["".join(_keys(part, language))], marks[count:])
    return f'{steps}<div class="keys">{keys}</div>' if steps else keys


def _marked(steps: Sequence[str], marks: Sequence[str]) -> str:
    return "".join(
        with_mark(mark, step) if mark else step
        for step, mark in zip_longest(steps, marks, fillvalue="")
    )


def _keys(part: Part, language: Language) -> Iterator[str]:
    """Keys that are typed, and follow one another, share a paragraph."""
    term = escape(language.say("term.answer"))
    for offers_options, group in groupby(part.answers, lambda a: bool(a.offered(language))):
        answers = list(group)
        if offers_options:
            yield from (_chosen_key(answer, language) for answer in answers)
        else:
            keys = "; ".join(_typed_key(answer, language) for answer in answers)
            yield f"<p><b>{term}{'.' if answers[0].label else ':'}</b> {keys}</p>"


def _typed_key(answer: Answer, language: Language) -> str:
    key = f"<b>{_upright(answer.key_text(language))}</b>"
    return f"{inline(answer.caption(language))}\u00a0{key}" if answer.label else key


def _chosen_key(answer: Answer, language: Language) -> str:
    """The letters, and then what they stand for."""
    term, caption = escape(language.say("term.answer")), inline(answer.caption(language))
    lead = f"<b>{term}.</b> {caption}" if caption else f"<b>{term}:</b>"
    letters, spelt_out = escape(answer.short_key(language)), block(answer.key_text(language))
    if isinstance(answer, ClusterAnswer):
        return f"<p>{lead} <b>{inline(answer.key_text(language))}</b></p>"
    if not isinstance(answer, ChoiceAnswer):
        return f"<p>{lead} <b>{letters}</b></p>{spelt_out if is_paragraph(spelt_out) else ''}"
    pairs = zip(answer.offered(language), answer.options, strict=True)
    right = [offered for offered, option in pairs if option.correct]
    if len(right) == 1:
        return run_in(f"{lead} <b>{letters}.</b>", spelt_out)
    texts = "".join(labelled(label, block(text)) for label, text in right)
    return f'<p class="lead">{lead} <b>{letters}</b></p>{texts}'


def _upright(key: Text) -> str:
    """Bold would be faked in a formula."""
    html = inline(key)
    return f"<var>{html}</var>" if any(piece.kind == "math" for piece in key.pieces()) else html
