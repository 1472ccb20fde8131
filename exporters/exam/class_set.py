"""A sheet and a paper for each student, and the list that they sign.

Each version is laid out once. A student's copy shows that page, with the name laid over it.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from html import escape
from pathlib import Path
from typing import NamedTuple

import pypdfium2

from ..shared.merging import save_pdf
from ..shared.printing import printed_width
from .answer_sheet import NamedCopy, SheetWords, blank_sheet, named_sheets
from .document import header, paragraphs, print_document, print_html, signature_blocks, table
from .edition import Edition
from .issuer import issuer_lines
from .paper import LINE

_TOP_MARGIN = 36  # points: where a name goes on a paper that has no blank for it
_NAME_SIZE = 12

_Layers = Sequence[pypdfium2.PdfXObject]  # of one page, from the bottom


class _Copy(NamedTuple):
    number: int | None  # in the class list
    on_sheet: NamedCopy


def answer_sheet(edition: Edition) -> bytes:
    assert edition.exam.sheet
    return blank_sheet(edition.exam.sheet, _sheet_words(edition))


def write_class_set(edition: Edition, paper_of: Callable[[str], Path], path: Path) -> None:
    """In the list's order, then the spare copies. Each sheet and each paper starts a new leaf."""
    exam = edition.exam
    copies = [_Copy(n, NamedCopy(s.name, s.id, s.code)) for n, s in enumerate(exam.seats, 1)]
    copies += [_Copy(None, NamedCopy("", "", code)) for code in exam.spare_codes]
    with ExitStack() as stack:

        def opened(source: bytes | Path) -> pypdfium2.PdfDocument:
            return stack.enter_context(pypdfium2.PdfDocument(source))

        papers = {code: opened(paper_of(code)) for code in {c.on_sheet.code for c in copies}}
        heights = {code: _fields_top(edition, paper) for code, paper in papers.items()}
        lines = "".join(_name_line(edition, copy, heights[copy.on_sheet.code]) for copy in copies)
        names = opened(print_html(edition, edition.wording.title, lines).data)
        whole = opened(print_html(edition, edition.wording.title, "").data)  # for its title

        def forms(source: pypdfium2.PdfDocument) -> list[pypdfium2.PdfXObject]:
            return [source.page_as_xobject(index, whole) for index in range(len(source))]

        sheets, leaves = [], len(exam.sheet.pages) if exam.sheet else 0
        if exam.sheet:
            filled = [copy.on_sheet for copy in copies]
            sheets = forms(opened(named_sheets(exam.sheet, _sheet_words(edition), filled)))
        pages = {code: forms(papers[code]) for code in sorted(papers)}
        for index, (copy, name) in enumerate(zip(copies, forms(names), strict=True)):
            for leaf in sheets[index * leaves : (index + 1) * leaves]:
                _add_on_new_leaf(whole, [[leaf]])
            first, *others = pages[copy.on_sheet.code]
            _add_on_new_leaf(whole, [[first, name], *([page] for page in others)])
        whole.del_page(0)
        save_pdf(whole, path)


def sign_in_list(edition: Edition) -> bytes:
    title = edition.say("exam_class.title")
    names = ("number", "id", "name", "code", "signature", "remark")
    head = [edition.say("exam.code" if n == "code" else f"exam_class.{n}") for n in names]
    rows = (
        [str(number), escape(seat.id), escape(seat.name), seat.code, "", ""]
        for number, seat in enumerate(edition.exam.seats, 1)
    )
    count = edition.say("exam_class.count", count=len(edition.exam.seats))
    invigilators = [edition.say("exam_class.invigilator", number=number) for number in (1, 2)]
    ending = paragraphs([count]) + signature_blocks(edition, invigilators)
    body = f"{header(edition, title)}{table(head, rows, 'roll')}<footer>{ending}</footer>"
    return print_document(edition, title, body, "").data


def _sheet_words(edition: Edition) -> SheetWords:
    return SheetWords(
        edition.language,
        issuer=[line.text for line in issuer_lines(edition)[0]],
        details=edition.wording.details,
        parts={n: edition.section_title(n) for n in range(len(edition.wording.headings))},
        warning=edition.sample_mark,
    )


def _add_on_new_leaf(whole: pypdfium2.PdfDocument, pages: Sequence[_Layers]) -> None:
    size = whole.get_page_size(0)
    for layers in [*pages, []] if len(pages) % 2 else pages:
        page = whole.new_page(*size)
        for layer in layers:
            page.insert_obj(layer.as_pageobject())
        page.gen_content()
        page.close()


def _fields_top(edition: Edition, paper: pypdfium2.PdfDocument) -> float:
    """The top of the paper's first line of blanks, in points from the top."""
    page = paper[0]
    text = page.get_textpage()
    for label in edition.wording.student[:1]:
        if found := text.search(f"{label}: ...").get_next():
            return float(page.get_height() - text.get_charbox(sum(found) - 1)[1] - _NAME_SIZE - 1)
    return _TOP_MARGIN


def _name_line(edition: Edition, copy: _Copy, top: float) -> str:
    if copy.number is None:
        return '<div class="overlay"></div>'
    values = {"name": copy.on_sheet.name, "id": copy.on_sheet.id, "number": str(copy.number)}
    line = "\u2003\u2003".join(
        f"{escape(edition.say(f'exam_class.{field}'))}: <b>{escape(value)}</b>"
        for field, value in values.items()
    )
    size = _NAME_SIZE * min(1, 0.98 * LINE / printed_width(line))
    words = f'<p style="font-size:{size:.1f}pt">{line}</p>'
    return f'<div class="overlay" style="padding-top:{top:.1f}pt">{words}</div>'
