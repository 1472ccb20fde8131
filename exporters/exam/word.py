"""Editable copies of a paper and of the key: HTML that pandoc turns into Word."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import zip_longest
from typing import assert_never

from baitap.answers.base import letter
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
from baitap.exam.model import Version
from baitap.text.html import HtmlRenderer
from baitap.text.language import Language
from baitap.text.pictures import Picture
from baitap.text.rich_text import Text

from ..shared.printing import blank_notes, blanks_in_text, option_columns
from .edition import Edition, PrintedQuestion
from .issuer import issuer_lines
from .key_sheet import key_tables
from .keys import VersionKey
from .word_file import PAGE_COUNT, TAB, formula_html, picture_html, to_docx
from .word_math import for_pandoc, needs_picture, one_line

_LONE_PICTURE = re.compile(r"<p> *<img [^>]*> *</p>")
_TABLE = re.compile(r"<table>(.*?)</table>", re.DOTALL)
_CELL = re.compile(r"<t[dh]\b[^>]*>(.*?)</t[dh]>", re.DOTALL)
_LINE_CHARACTERS = 80
_SPACE = '<div data-custom-style="ExamSpace"><p>\u00a0</p></div>'
_LOGO_SIZE, _PICTURE_SIZE, _OPTION_SIZE = (45, 15), (150, 90), (70, 50)  # mm, at most
_BLANK = "…" * 6
# The styles keep each paragraph with the next, all but this hairline of one.
_MAY_BREAK = '<div data-custom-style="ExamGap"><p>\u00a0</p></div>'
_LABEL_WIDTH = 5  # per cent of a line

_Offered = Sequence[tuple[str, Text]]  # with their labels


def word_paper(edition: Edition, version: Version) -> bytes:
    footer = f"{edition.code_line(version.code)} · {edition.content_mark}"
    return _document(edition, lambda writer: writer.paper(version), footer)


def word_key(edition: Edition, keys: Sequence[VersionKey]) -> bytes:
    def body(writer: _WordWriter) -> str:
        tables = key_tables(edition, keys, writer.renderer.inline)
        return _header(edition, edition.say("exam_teacher.key")) + tables

    return _document(edition, body, edition.content_mark)


def _document(edition: Edition, body: Callable[["_WordWriter"], str], footer: str) -> bytes:
    """If pandoc cannot read some formulas, it is written again with pictures of those."""
    margins, unread = [footer, edition.sample_mark, edition.say("exam.page")], list[str]()
    for _ in range(2):
        data, unread = to_docx(body(_WordWriter(edition, unread)), edition.code, margins)
        if not unread:
            break
    return data


@dataclass(frozen=True)
class _WordRenderer(HtmlRenderer):
    unread: Collection[str]
    picture_size: tuple[float, float]

    holds_files = False

    def block(self, text: Text, blanks: Mapping[str, str] | None = None) -> str:
        return _TABLE.sub(_fitted, super().block(text, blanks))

    def math(self, tex: str, display: bool) -> str:
        safe = for_pandoc(tex)
        if needs_picture(tex) or one_line(safe) in self.unread:
            picture = formula_html(tex, display)
            return f"</p><p>{picture}</p><p>" if display else picture
        kind = "math/tex; mode=display" if display else "math/tex"
        return f'<script type="{kind}">{safe}</script>'

    def picture(self, picture: Picture, alt: str) -> str:
        return picture_html(picture, *self.picture_size)


class _WordWriter:
    def __init__(self, edition: Edition, unread: Collection[str]) -> None:
        self.edition = edition
        self.renderer = _WordRenderer(unread, _PICTURE_SIZE)
        self._in_option = _WordRenderer(unread, _OPTION_SIZE)

    def paper(self, version: Version) -> str:
        edition, wording = self.edition, self.edition.wording
        html = _header(edition, wording.title, version.code)
        for row in edition.student_rows():
            html += _lines("Fields", [" ".join(f"{label}: {TAB}" for label in row)])
        html += _lines("Materials", [wording.materials])
        for section in edition.sections(version):
            html += _lines("Section", [section.title])
            html += _lines("Instructions", [section.instructions])
            for group in section.groups:
                if group.passage:
                    html += _lines("Passage", [group.lead]) + self._blocks(group.passage)
                html += "".join(map(self._question, group.questions))
        return html.removesuffix(_MAY_BREAK) + _ending(edition)

    def _question(self, question: PrintedQuestion) -> str:
        """A page may break only after a part."""
        item, heading = question.item, f"<b>{escape(question.heading)}</b>"
        is_whole, language = len(item.parts) == 1, self.edition.language_for(question.slot)
        html = self._stem(heading, item.givens + item.parts[0].prompt if is_whole else item.givens)
        for index, part in enumerate(item.parts):
            if not is_whole:
                points = escape(self.edition.points(question.task.points_of(part.id)))
                html += self._stem(f"<b>{letter(index)})</b> <i>({points})</i>", part.prompt)
            html += blank_notes(part, language, self.renderer.inline)
            others = (answer for answer in part.answers if answer not in blanks_in_text(part))
            html += "".join(self._request(answer, language) for answer in others)
            html += _lines("Line", [TAB] * question.lines_after(part))
            html += _MAY_BREAK
        return html

    def _stem(self, lead: str, text: Text) -> str:
        first, end, rest = _led(f"{lead} ", self._blocks(text)).partition("</p>")
        return _styled("Question", first + end) + rest

    def _blocks(self, text: Text) -> str:
        html = re.sub(r"<p>\s*</p>", "", self.renderer.block(text))
        return _LONE_PICTURE.sub(lambda alone: _styled("Figure", alone[0]), html)

    def _request(self, answer: Answer, language: Language) -> str:
        line = self.renderer.inline(answer.request(language), {answer.id: _BLANK})
        asked, offered = f"<p>{line}</p>" if line else "", answer.offered(language)
        match answer:
            case ChoiceAnswer():
                return asked + self._options(offered)
            case ClusterAnswer():
                return asked + self._listed(offered)
            case MatchingAnswer():
                prompts, targets = offered[: len(answer.pairs)], offered[len(answer.pairs) :]
                columns = _layout([[self._listed(prompts), self._listed(targets)]], [50, 50])
                return asked + columns + self._blanks(f"{n}–……" for n, _ in enumerate(prompts, 1))
            case OrderingAnswer():
                return asked + self._listed(offered) + self._blanks("……" for _ in offered)
            case GridAnswer():
                return self._matrix(answer, language)
            case NumberAnswer() | FormulaAnswer() | WordsAnswer():
                return asked
            case OpenAnswer():
                return ""
            case _:
                assert_never(answer)

    def _matrix(self, answer: GridAnswer, language: Language) -> str:
        rows = (" & ".join(r"\ldots\ldots" for _ in row) for row in answer.rows)
        tex = r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"
        caption, how = self.renderer.inline(answer.caption(language)), answer.instruction(language)
        note = f" <em>({escape(how)})</em>" if how else ""
        return f"<p>{caption} {self.renderer.math(tex, False)}{note}</p>"

    def _blanks(self, blanks: Iterable[str]) -> str:
        return _lines("Options1", [f"{self.edition.say('term.answer')}: {'; '.join(blanks)}"])

    def _options(self, offered: _Offered) -> str:
        """Packed as in the PDF: words at tab stops, and pictures in a table."""
        columns = option_columns([text for _, text in offered])
        if columns == 1 or any(text.images() for _, text in offered):
            return self._listed(offered, min(columns, 2))
        cells = [f"<b>{label}</b> {self.renderer.inline(text)}" for label, text in offered]
        rows = (TAB.join(cells[start : start + columns]) for start in range(0, len(cells), columns))
        return _styled(f"Options{columns}", "".join(f"<p>{row}</p>" for row in rows))

    def _listed(self, offered: _Offered, columns: int = 1) -> str:
        labels = [f"<b>{label}</b>" for label, _ in offered]
        blocks = [self._in_option.block(text) for _, text in offered]
        if columns == 1 and not any("<table" in block for block in blocks):
            return _styled("Options1", "".join(map(_led, (f"{x}{TAB}" for x in labels), blocks)))
        cells = [cell for x, block in zip(labels, blocks, strict=True) for cell in (x, block)]
        rows = [cells[start : start + 2 * columns] for start in range(0, len(cells), 2 * columns)]
        return _layout(rows, [_LABEL_WIDTH, 100 // columns - _LABEL_WIDTH] * columns)


def _header(edition: Edition, title: str, code: str = "") -> str:
    logo = edition.exam.logo_picture
    left = _styled("Centred", f"<p>{picture_html(logo, *_LOGO_SIZE)}</p>") if logo else ""
    for text, is_bold in issuer_lines(edition)[0]:
        left += _lines("IssuerStrong" if is_bold else "Issuer", [text])
    if code:
        left += _lines("Code", [edition.code_line(code)])
        left += _lines("Note", [edition.say("exam.page_count", count=PAGE_COUNT)])
    right = _lines("Title", [title]) + _lines("Centred", edition.wording.details)
    return _layout([[left, right]], [48, 52])


def _ending(edition: Edition) -> str:
    html = _lines("End", [f"——— {edition.say('exam.end')} ———"])
    html += _lines("Note", [edition.wording.note])
    sign = _lines("Signature", [edition.say("exam.sign")])
    cells = [_lines("Strong", [role]) + sign for role in edition.wording.signatures]
    return html + _layout([cells], [100 // len(cells)] * len(cells)) if cells else html


def _fitted(table: re.Match[str]) -> str:
    """With columns as wide as their text: without widths, LibreOffice fills the line."""
    rows = [_CELL.findall(row) for row in table[1].split("</tr>")[:-1]]
    longest = (max(map(_length, column)) for column in zip_longest(*rows, fillvalue=""))
    widths = [min(length + 4, _LINE_CHARACTERS / 2) for length in longest]
    scale = 100 / max(sum(widths), _LINE_CHARACTERS)
    return f"<table>{_columns([scale * width for width in widths])}{table[1]}</table>{_SPACE}"


def _length(cell: str) -> int:
    return _LINE_CHARACTERS // 4 if "<img" in cell else len(re.sub("<[^>]*>", "", cell))


def _columns(widths: Iterable[float]) -> str:
    columns = "".join(f'<col style="width: {width:.1f}%"/>' for width in widths)
    return f"<colgroup>{columns}</colgroup>"


def _led(lead: str, html: str) -> str:
    return f"<p>{lead}{html[3:]}" if html.startswith("<p>") else f"<p>{lead}</p>{html}"


def _lines(style: str, texts: Iterable[str]) -> str:
    return _styled(style, "".join(f"<p>{escape(text)}</p>" for text in texts if text))


def _styled(style: str, blocks: str) -> str:
    return f'<div data-custom-style="Exam{style}">{blocks}</div>' if blocks else ""


def _layout(rows: Iterable[Sequence[str]], widths: Sequence[int]) -> str:
    """A table without rules."""
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<table data-custom-style="Layout">{_columns(widths)}{body}</table>'
