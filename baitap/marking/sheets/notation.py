"""How a field's marks are written as text, and how a person may type them."""

import re
from collections.abc import Sequence

from baitap.errors import BaitapError
from baitap.messages import tr

EMPTY_COLUMN, EMPTY_STATEMENT, SEVERAL = "_", "-", "*"
IDENTITY = ("student", "code")

_LONGEST_ID = 60
_TRUTH = str.maketrans("ĐDS", "TTF")


def written_form(field: str, marks: Sequence[str]) -> str:
    """A field as a reading gives it, from the marked symbols of each of its lines."""
    if field.startswith("choices"):
        return marks[0]
    empty = EMPTY_STATEMENT if field.startswith("clusters") else EMPTY_COLUMN
    text = "".join(SEVERAL if len(symbols) > 1 else symbols or empty for symbols in marks)
    return text.rstrip(EMPTY_COLUMN) if field.startswith("numbers") else text


def is_marked(field: str, text: str, line: int, symbol: str) -> bool:
    """Whether a field with this text has this bubble marked."""
    return symbol in (text if field.startswith("choices") else text[line : line + 1])


def is_incomplete(field: str, text: str) -> bool:
    """Whether this is an id or a code that is empty, has a gap, or has two marks in a column."""
    written = text.rstrip(EMPTY_COLUMN)
    return field in IDENTITY and (not written or EMPTY_COLUMN in written or SEVERAL in written)


def typed_form(field: str, typed: str, lines: Sequence[str]) -> str:
    """What a person typed for a field, as a reading gives it. `lines` hold its bubbles' symbols."""
    if field in IDENTITY:
        if not 0 < len(typed.strip()) <= _LONGEST_ID:
            raise BaitapError(tr("Type the student's id or the version's code."))
        return typed.strip()
    text = "".join(typed.split()).upper()
    if field.startswith("choices"):
        if set(text) - set(lines[0]):
            raise BaitapError(tr("Type some of the letters {letters}, or none.", letters=lines[0]))
        return "".join(sorted(set(text)))
    if field.startswith("clusters"):
        text = text.translate(_TRUTH)
        if len(text) != len(lines) or set(text) - set("TF-*"):
            cause = tr("Type T, F or - for each of the {count} statements.", count=len(lines))
            raise BaitapError(cause)
        return text
    text = text.replace(".", ",").replace("−", "-")
    if len(text) > len(lines) or not re.fullmatch(r"[-,_*0-9]*", text):
        raise BaitapError(tr("Type a number of at most {count} characters.", count=len(lines)))
    return text
