"""What every PDF of an exam has: the header, the margins' text, and plain tables."""

from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from pathlib import Path

from ..shared.printing import Pdf, page, printed_width, render_pdf
from .edition import Edition

LINE = 39.9  # em, of a paper
_FIELD_SHARES = (5, 3, 2)
_SHORTEST_BLANK = 4


def print_document(edition: Edition, title: str, body: str, kind: str, footer: str = "") -> Pdf:
    """`kind` is a class of exam.css. The PDF's metadata holds the title and no more."""
    before, _, after = edition.say("exam.page_count").partition("{count}")
    margins = {
        "sample": edition.sample_mark,
        "footer": footer,
        "page": edition.say("exam.page"),
        "before": before,
        "after": after,
    }
    attributes = "".join(f' data-{name}="{escape(text)}"' for name, text in margins.items())
    html = f'<div class="document {kind}"{attributes}>{body}</div>'
    return render_pdf(page(f"{title} – {edition.wording.course}", edition.code, html), _css())


def header(edition: Edition, title: str, code: str = "") -> str:
    logo, issuer = edition.exam.logo_picture, edition.wording.issuer
    left = f'<img class="logo" src="{logo.data_uri}"/>' if logo else ""
    left += paragraphs(issuer[:1]) + paragraphs(issuer[1:], "strong")
    left += f'<p class="code">{escape(edition.code_line(code))}</p>' if code else ""
    right = paragraphs([title], "title") + paragraphs(edition.wording.details)
    return f'<header><div class="issuer">{left}</div><div class="details">{right}</div></header>'


def paragraphs(lines: Iterable[str], kind: str = "") -> str:
    return "".join(f'<p class="{kind}">{escape(line)}</p>' for line in lines if line)


def table(head: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "") -> str:
    """A ruled table of plain texts."""
    titles = "".join(f"<th>{escape(cell)}</th>" for cell in head)
    body = "".join(f"<tr>{''.join(f'<td>{escape(c)}</td>' for c in row)}</tr>" for row in rows)
    return (
        f'<table class="ruled {kind}"><thead><tr>{titles}</tr></thead><tbody>{body}</tbody></table>'
    )


def student_fields(edition: Edition) -> str:
    html = ""
    for row in edition.student_rows():
        cells = []
        for label, share in zip(row, _FIELD_SHARES, strict=False):
            width = LINE * share / sum(_FIELD_SHARES[: len(row)])
            words = f" {escape(label)}: "
            cells.append(words + dots(max(width - printed_width(words), _SHORTEST_BLANK)))
        html += f'<p class="fields">{"".join(cells)}</p>'
    return html


def dots(width: float) -> str:
    return "." * int(width / printed_width("."))


@cache
def _css() -> str:
    return Path(__file__).with_name("exam.css").read_text("utf-8")
