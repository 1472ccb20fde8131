"""Content as the Markdown of a question file. Colours and highlights have no place in it."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from baitap.importers.content import (
    INSET,
    Block,
    Content,
    Equation,
    Grid,
    Illustration,
    Inset,
    Line,
    LinkedFile,
    Listing,
    Look,
    Loss,
    Verbatim,
    filled,
    illustrations_in,
    lines_of,
)
from baitap.importers.formulas import tidy_tex
from baitap.importers.listings import with_listings
from baitap.text.rich_text import literal

LOST = "⟦?⟧"  # marks the place of what was not carried over

# Only what could be taken for markup is escaped, so that the file stays easy to read.
_LIKE_MARKUP = re.compile(
    r"\\(?![\w\s{])|\*\.?|[`$|]|(?<![^\W_])_(?!__)|_(?![^\W_])|<(?=[a-zA-Z/!<%#])|&(?=#)|\](?=\()|\[(?=\[)"
)
_LINE_TO_FILL = re.compile(r"(_{3,})")
_LIKE_A_BLOCK = re.compile(r"^(?=[#>]|~~~|-{3,}$)")
_LIKE_AN_ENTRY = re.compile(r"^(?:[-+•–]|\w{1,3}[.)])\s*\[|^\[(?=\s*\S?\s*\])")


class Markup:
    """Writes the texts of one question, and gathers its pictures and what was lost."""

    def __init__(self, question_id: str) -> None:
        self.question_id = question_id
        self.pictures: dict[bytes, str] = {}  # the name of each one's file
        self.losses: list[str] = []

    def text(self, content: Content) -> str:
        blocks = []
        for is_list, group in groupby(with_listings(_with_floats_apart(filled(content))), _is_bullet):
            written = [text for block in group if (text := self._block(block))]
            blocks += ["\n".join(f"- {text}" for text in written)] if is_list else written
        return "\n\n".join(blocks)

    def _block(self, block: Block) -> str:
        if isinstance(block, Grid):
            return self._table(block)
        if isinstance(block, Listing):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", block.code))])
            return f"{fence}\n{block.code}\n{fence}"
        text = _LIKE_A_BLOCK.sub(r"\\", self.inline(block))
        return _LIKE_AN_ENTRY.sub(lambda start: start[0][:-1] + literal("["), text)

    def inline(self, line: Line) -> str:
        line = line.stripped()
        is_all_bold = all(look.bold for words, look in line.runs() if words.strip(f" \t{INSET}"))
        line = line.restyled(lambda look: _shown(look, bold=look.bold and not is_all_bold))
        text = ""
        for words, look in line.runs():
            piece = self._inset(look.inset) if look.inset else _styled(words, look)
            # A digit beside a dollar sign makes it a price, and two marks in a row merge.
            clashes = re.match(r"\d\$|\$[\d$]|\*\*|``", text[-1:] + piece[:1])
            text += (
                f" {piece}"
                if clashes and not (text.endswith(r"\$") or piece[:1] == "\\")
                else piece
            )
        return re.sub(r"[ \t]{2,}|\t", " ", text).strip()

    def _inset(self, inset: Inset) -> str:
        match inset:
            case Equation(tex, display):
                dollars = "$$" if display else "$"
                return f"{dollars}{tidy}{dollars}" if (tidy := tidy_tex(tex)) else ""
            case Illustration(data, suffix, width_cm):
                width = f"{{width={round(width_cm, 1):g}cm}}" if width_cm else ""
                return f"![]({self._file(data, suffix)}){width}"
            case LinkedFile(data, suffix, words):
                return f"[{literal(words)}]({self._file(data, suffix)})"
            case Loss(reason):
                self.losses.append(reason)
                return LOST
            case Verbatim(markdown):
                return markdown

    def _file(self, data: bytes, suffix: str) -> str:
        """Its name tells nothing: the source's might tell the answer."""
        name = f"{self.question_id}-{len(self.pictures) + 1}.{suffix}"
        return self.pictures.setdefault(data, name)

    def _table(self, grid: Grid) -> str:
        rows = [[self._cell(cell) for cell in row] for row in grid.rows]
        if not (rows := [row for row in rows if any(row)]):
            return ""
        width = max(map(len, rows))
        rows.insert(1, ["---"] * width)
        return "\n".join(
            "| " + " | ".join([*row, *[""] * (width - len(row))]) + " |" for row in rows
        )

    def _cell(self, content: Content) -> str:
        text = "<br>".join(self.inline(line) for line in lines_of(content) if line)
        return re.sub(r"(?<!\\)\|", r"\\vert{}", text)  # a bare one is in a formula


def _is_bullet(block: Block) -> bool:
    return isinstance(block, Line) and block.is_bullet


def _shown(look: Look, *, bold: bool) -> Look:
    """Only what Markdown will show of it."""
    if look.inset or look.code or look.script:
        return Look(inset=look.inset, code=look.code and not look.script, script=look.script)
    return Look(bold=bold, italic=look.italic, underline=look.underline)


def _styled(words: str, look: Look) -> str:
    if look.code and words.strip():
        ticks = "`" * (words.count("`") + 1)
        return _wrapped(
            words, r"\s", lambda code: f"{ticks} {code} {ticks}" if "`" in code else f"`{code}`"
        )
    if look.script:
        return _wrapped(
            words, r"\s", lambda inner: f"<{look.script}>{_escaped(inner)}</{look.script}>"
        )
    if look.underline and not words.strip():
        return " ______ " if len(words.expandtabs()) > 2 else words
    stars = "*" * (2 * look.bold + look.italic)
    # Emphasis that starts or ends with punctuation is often not read as emphasis.
    emphasised = (
        _wrapped(words, r"[\W_]", lambda inner: stars + _escaped(inner) + stars)
        if stars
        else _escaped(words)
    )
    return re.sub(r"\S(?:.*\S)?", r"<u>\g<0></u>", emphasised) if look.underline else emphasised


def _wrapped(words: str, edge: str, write: Callable[[str], str]) -> str:
    """Write the words without the characters at their edges, which stay outside."""
    kept = [n for n, letter in enumerate(words) if not re.match(edge, letter)]
    if not kept:
        return _escaped(words)
    start, end = kept[0], kept[-1] + 1
    return _escaped(words[:start]) + write(words[start:end]) + _escaped(words[end:])


def _escaped(words: str) -> str:
    pieces = _LINE_TO_FILL.split(words)
    pieces[::2] = (_LIKE_MARKUP.sub(lambda sign: literal(sign[0]), piece) for piece in pieces[::2])
    return "".join(pieces)


def _with_floats_apart(blocks: list[Block]) -> Iterator[Block]:
    """A picture that floats beside a paragraph comes after it."""
    for block in blocks:
        if isinstance(block, Line) and any(picture.floats for picture in illustrations_in([block])):
            block, pictures = block.parted(lambda picture: picture.floats)
            yield from filled([block, *pictures])
        else:
            yield block
