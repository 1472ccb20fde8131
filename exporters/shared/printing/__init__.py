"""The PDF machinery that the workbook and exam papers share.

    body = statement(item, language, "<b>Question 1.</b>") + solution(item, language)
    data, pages = render_pdf(page(title, language.code, body), css)

All HTML is well-formed XML, styled by base.css and the caller's CSS alone. WeasyPrint's time
goes by the box, so plain paragraphs are cheap, and tables, floats, flex and grid are dear.

- engine: `render_pdf` and `page`.
- loading: `require_pango`, which only tests that PDF can be written.
- items: an Item's `statement` and `solution`; `packed_options`, `option_columns`, `key_letters`.
- markup: a Text as `block` or `inline` HTML; the class that keeps blocks `whole`.
- blocks: `run_in` headings, `labelled` blocks, and blocks `with_mark` in the margin.
- mathematics: `typeset` a formula; the `printed_width` of inline HTML.

Behind those, `respelling`, `formula`, `repairs` and `breaking` turn TeX into `shapes`, which
`drawing` paints. `shortcuts` and `glyph_runs` make WeasyPrint faster and change no page. These
last three and `engine` use its private interfaces, so its major version is pinned.

Options, tables and formulas are fitted to a line of `COLUMN` em, which base.css leaves beside
one indent.
"""

from .blocks import labelled, run_in, with_mark
from .engine import Pdf, page, render_pdf
from .items import key_letters, option_columns, packed_options, solution, statement
from .loading import require_pango
from .mathematics import COLUMN, printed_width, typeset
from .print_html import block, inline, whole

__all__ = [
    "COLUMN",
    "Pdf",
    "block",
    "inline",
    "key_letters",
    "labelled",
    "option_columns",
    "packed_options",
    "page",
    "printed_width",
    "render_pdf",
    "require_pango",
    "run_in",
    "solution",
    "statement",
    "typeset",
    "whole",
    "with_mark",
]
