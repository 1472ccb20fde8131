"""A text for a spreadsheet's cell, where TeX would be hard to read."""

from baitap.text.rich_text import Text

from ..shared.linear_math import as_plain_text


def cell_text(text: Text) -> str:
    """On one line: $\\frac{\\partial p}{x^2}$ is (∂p)/(x^2)."""
    pieces = []
    for kind, content, _ in text.pieces():
        if kind in {"math", "display"}:
            pieces.append(as_plain_text(content))
        elif kind in {"words", "code", "code_block"}:
            pieces.append(content)
        elif kind == "close" and content in {"p", "li", "td", "th"}:
            pieces.append(" ")
    return " ".join("".join(pieces).split())
