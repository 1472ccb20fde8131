"""An editable copy of a paper: HTML that pandoc turns into Word, with native equations."""

import re
from collections.abc import Iterable, Sequence
from html import escape

from baitap.answers.base import letter
from baitap.answers.number import NumberAnswer
from baitap.answers.open import OpenAnswer
from baitap.exam.model import Version
from baitap.items.model import Part
from baitap.text.html import HtmlRenderer
from baitap.text.pictures import Picture
from baitap.text.rich_text import Text

from ..shared.printing import option_columns
from .edition import Edition, PrintedQuestion
from .issuer import issuer_lines
from .key_sheet import key_tables
from .keys import VersionKey
from .word_file import MAY_BREAK, PAGE_COUNT, TAB, Docx, picture_html, to_docx

_NUMBER = re.compile(r"(\\text\w*\{[^{}]*\})|(?<![\w^}])\d+(?:(?:\{,\}|\\,)\d+)+")
_OLD_COMMAND = re.compile(r"\{\\(rm|bf|it|cal)\b ?")  # which pandoc does not read
_IN_PLACE_OF = {"rm": r"\mathrm", "bf": r"\mathbf", "it": r"\mathit", "cal": r"\mathcal"}
_LONE_PICTURE = re.compile(r"<p> *<img [^>]*> *</p>")
_LOGO_HEIGHT, _PICTURE_HEIGHT = 15, 90  # mm, at most


class _WordRenderer(HtmlRenderer):
    def math(self, tex: str, display: bool) -> str:
        safe = _NUMBER.sub(_one_word, tex).replace("</", "< /").replace("<!", "< !")
        safe = _OLD_COMMAND.sub(lambda old: _IN_PLACE_OF[old[1]] + "{", safe)
        return f'<script type="math/tex{"; mode=display" * display}">{safe}</script>'

    def picture(self, picture: Picture, alt: str) -> str:
        return picture_html(picture, _PICTURE_HEIGHT)


_RENDERER = _WordRenderer()


def word_copy(edition: Edition, version: Version) -> Docx:
    wording = edition.wording
    html = _header(edition, wording.title, version.code)
    for row in edition.student_rows():
        html += _lines("Fields", [" ".join(f"{label}: {TAB}" for label in row)])
    html += _lines("Materials", [wording.materials])
    for section in edition.sections(version):
        html += _lines("Section", [section.title]) + _lines("Instructions", [section.instructions])
        for group in section.groups:
            if group.passage:
                html += _lines("Passage", [group.lead]) + _RENDERER.block(group.passage)
            for question in group.questions:
                is_last = question.task is version.tasks[-1] and question is group.questions[-1]
                html += _question(edition, question, is_last)
    html += _lines("End", [f"——— {edition.say('exam.end')} ———"]) + _lines("Note", [wording.note])
    sign = _lines("Signature", [edition.say("exam.sign")])
    if cells := [_lines("Strong", [role]) + sign for role in wording.signatures]:
        html += _side_by_side(cells, [100 // len(cells)] * len(cells))
    return _document(edition, html, version.code)


def word_key(edition: Edition, keys: Sequence[VersionKey]) -> Docx:
    html = _header(edition, edition.say("exam_teacher.key"))
    return _document(edition, html + key_tables(edition, keys, _RENDERER.inline))


def _document(edition: Edition, html: str, code: str = "") -> Docx:
    left = " · ".join(
        [edition.code_line(code), edition.content_mark] if code else [edition.content_mark]
    )
    return to_docx(html, edition.code, [left, edition.sample_mark, edition.say("exam.page")])


def _header(edition: Edition, title: str, code: str = "") -> str:
    wording, logo = edition.wording, edition.exam.logo_picture
    left = _styled("Centred", f"<p>{picture_html(logo, _LOGO_HEIGHT)}</p>") if logo else ""
    for text, is_bold in issuer_lines(edition)[0]:
        left += _lines("IssuerStrong" if is_bold else "Issuer", [text])
    if code:
        left += _lines("Code", [edition.code_line(code)])
        left += _lines("Note", [edition.say("exam.page_count", count=PAGE_COUNT)])
    right = _lines("Title", [title]) + _lines("Centred", wording.details)
    return _side_by_side([left, right], [48, 52])


def _question(edition: Edition, question: PrintedQuestion, is_last: bool) -> str:
    """A page may break only after a part, and not before the paper's end."""
    item, heading = question.item, f"<b>{escape(question.heading)}</b>"
    is_whole = len(item.parts) == 1
    stem = item.givens + item.parts[0].prompt if is_whole else item.givens
    html = _stem(heading, stem)
    for index, part in enumerate(item.parts):
        if not is_whole:
            points = escape(edition.points(question.task.points_of(part.id)))
            html += _stem(f"<b>{letter(index)})</b> <i>({points})</i>", part.prompt)
        html += _requests(edition, part)
        if lines := question.lines_after(part):
            html += _lines("Line", [TAB] * lines)
        elif not is_last or part is not item.parts[-1]:
            before, end, after = html.rpartition("</p>")
            html = before + MAY_BREAK + end + after
    return html


def _stem(lead: str, text: Text) -> str:
    blocks = _LONE_PICTURE.sub(lambda alone: _styled("Centred", alone[0]), _RENDERER.block(text))
    first, end, rest = _led(f"{lead} ", blocks).partition("</p>")
    return _styled("Question", first + end) + rest


def _led(lead: str, html: str) -> str:
    return f"<p>{lead}{html[3:]}" if html.startswith("<p>") else f"<p>{lead}</p>{html}"


def _requests(edition: Edition, part: Part) -> str:
    html = ""
    for answer in part.answers:
        if isinstance(answer, OpenAnswer):
            continue
        caption = _RENDERER.inline(answer.caption(edition.language))
        instruction = escape(answer.instruction(edition.language))
        aside = f" <i>({instruction})</i>" if instruction else ""
        if isinstance(answer, NumberAnswer):
            html += f"<p>{caption} {'…' * 6}\u00a0{escape(answer.unit)}{aside}</p>"
        else:
            label = caption + aside
            html += f"<p>{label}</p>" * bool(label) + _options([o.text for o in answer.options])
    return html


def _options(options: Sequence[Text]) -> str:
    """Packed as in the PDF, at tab stops."""
    columns = 1 if any(option.pictures for option in options) else option_columns(options)
    labels = [f"<b>{letter(index).upper()}.</b>" for index in range(len(options))]
    pairs = list(zip(labels, options, strict=True))
    if columns == 1:
        blocks = (_led(label + TAB, _RENDERER.block(text)) for label, text in pairs)
        return _styled("Options1", "".join(blocks))
    cells = [f"{label} {_RENDERER.inline(text)}" for label, text in pairs]
    rows = (TAB.join(cells[start : start + columns]) for start in range(0, len(cells), columns))
    return _styled(f"Options{columns}", "".join(f"<p>{row}</p>" for row in rows))


def _one_word(number: re.Match[str]) -> str:
    """Word would space a decimal comma as it does the comma of a list."""
    digits = number[0].replace("{,}", ",").replace("\\,", "\u00a0")
    return number[1] or rf"\text{{{digits}}}"


def _lines(style: str, texts: Iterable[str]) -> str:
    return _styled(style, "".join(f"<p>{escape(text)}</p>" for text in texts if text))


def _styled(style: str, blocks: str) -> str:
    return f'<div data-custom-style="Exam{style}">{blocks}</div>' if blocks else ""


def _side_by_side(cells: Sequence[str], widths: Sequence[int]) -> str:
    columns = "".join(f'<col style="width: {width}%"/>' for width in widths)
    row = "".join(f"<td>{cell}</td>" for cell in cells)
    return f'<table data-custom-style="Layout"><colgroup>{columns}</colgroup><tr>{row}</tr></table>'
