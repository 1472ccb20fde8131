"""A version's paper. Only statements reach it: no title, id or solution."""

from html import escape
from typing import NamedTuple

import pypdfium2

from baitap.exam.model import Version

from ..shared.printing import Pdf, statement
from .document import LINE, dots, header, paragraphs, print_document, student_fields
from .edition import Edition, Question

_FOOTER_TOP = 52  # points above the paper's edge
_NEARLY_EMPTY = 0.3  # of the last page
_SPACINGS = ("normal", "tight", "loose")  # classes of exam.css


class Paper(NamedTuple):
    pdf: Pdf
    spacing: str


def paper(edition: Edition, version: Version, likely_spacing: str | None = None) -> Paper:
    """In the first spacing that leaves no nearly empty last page, or else in the shortest."""
    body, footer, tried = _body(edition, version), edition.code_line(version.code), []
    for spacing in dict.fromkeys([likely_spacing or _SPACINGS[0], *_SPACINGS]):
        pdf = print_document(edition, edition.wording.title, body, f"paper {spacing}", footer)
        if pdf.pages == 1 or _last_page_fill(pdf) >= _NEARLY_EMPTY:
            return Paper(pdf, spacing)
        tried.append(Paper(pdf, spacing))
    return min(tried, key=lambda paper: (paper.pdf.pages, -_last_page_fill(paper.pdf)))


def _body(edition: Edition, version: Version) -> str:
    html = header(edition, edition.wording.title, version.code) + student_fields(edition)
    html += paragraphs([edition.wording.materials], "materials")
    for section in edition.sections(version):
        html += f"<h2>{escape(section.title)}</h2>" if section.title else ""
        html += paragraphs([section.instructions], "instructions")
        html += "".join(_question(edition, question) for question in section.questions)
    return html + _ending(edition)


def _question(edition: Edition, question: Question) -> str:
    parts = question.item.parts
    body = statement(
        question.item,
        edition.language,
        f"<b>{escape(question.heading)}</b>",
        notes={p.id: f"<i>({escape(edition.points(question.points_of(p)))})</i>" for p in parts},
        endings={part.id: _writing_space(question.lines_after(part)) for part in parts},
    )
    return f"<section>{body}</section>"


def _writing_space(lines: int) -> str:
    """Dots as text: a dotted border would be a thousand curves a line."""
    return f'<p class="space">{"<br/>".join([dots(LINE)] * lines)}</p>' if lines else ""


def _ending(edition: Edition) -> str:
    wording = edition.wording
    html = paragraphs([f"——— {edition.say('exam.end')} ———"], "strong")
    html += paragraphs([wording.note], "note")
    for role in wording.signatures:
        words = paragraphs([role], "strong") + paragraphs([edition.say("exam.sign")], "note")
        width = 99.9 / len(wording.signatures)
        html += f'<div class="signature" style="width:{width:.1f}%">{words}</div>'
    return f"<footer>{html}</footer>"


def _last_page_fill(pdf: Pdf) -> float:
    with pypdfium2.PdfDocument(pdf.data) as document:
        page = document[pdf.pages - 1]
        bottoms = (shape.get_bounds()[1] for shape in page.get_objects(max_depth=1))
        height: float = page.get_height()
        return 1 - min((y for y in bottoms if y > _FOOTER_TOP), default=0.0) / height
