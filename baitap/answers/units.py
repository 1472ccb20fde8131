"""Whether what follows a number is a unit. A unit is plain text, so every format can show it."""

import re
import unicodedata
from xml.etree import ElementTree

from baitap.text.rich_text import Text
from baitap.text.tex import tex_fault, to_mathml

_RAISED = str.maketrans("-−+0123456789∘", "⁻⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹°")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SYMBOL = re.compile(
    r"(?:[pnµμumcdhkKMGTPE]i?|da)?"
    r"(?:m|g|s|[lL]|N|J|Wh?|V|Ah?|K|C|F|T|H|S|B|Ω|Hz|Pa|eV|Wb|mol|cal|bar|bit|bps|b|Bq|Gy|Sv|M|VA)"
    r"(?<!^b)|h|ha|min|rad|atm|mmHg|dB|rpm|ppm|lx|lm|cd|ft|in|lb|mi|mph|px|[°º][CFK]?|[đ₫$€£¥%‰℃℉Å]"
    r"|USD|VN[DĐ]|FLOPs?"
)
_POWER = r"(?:\^-?[0-9]{1,2}|⁻?[¹²³⁴-⁹]|(?<=m)[23])"
_FACTOR = re.compile(rf"((?:[^\W\d_¹²³⁰-⁹½¼¾]|[°º₫$€£¥%‰℃℉₀-₉]|(?<=\w)-(?=\w))+)({_POWER})?")
_BETWEEN = re.compile(r"/100 ?| ?[/·⋅.*×] ?| ")
# Words that make the number part of a sentence, a range or a formula.
_NO_UNIT = re.compile(
    r"(?i)or|and|to|because|since|if|is|approx\w*|about|hoặc|hay|và|đến|tới|vì|do|nếu|khi|là|trở|rưỡi"
    r"|pi|π|sqrt|căn|mũ|a?(?:sin|cos|tan)\w?|cot|ln|log|lg|exp|[xyz]{2,3}|[a-c][xyz]|abc?|[ab]c|đúng|sai"
)
_MOST_WORDS = 5


def read_unit(rest: str) -> str | None:
    """The unit that follows a number, which may be empty. In [brackets], anything is one."""
    is_joined, text = not rest.startswith(" "), rest.strip()
    if bracketed := re.fullmatch(r"\[([^\[\]]*)\]", text):
        return plain_unit(bracketed[1].strip())
    if text in {"", "."}:
        return ""
    unit = plain_unit(text.removesuffix("."))
    if unit is None or not _looks_like_unit(unit, is_joined and not text.startswith("$")):
        return None
    return unit


def plain_unit(typed: str) -> str | None:
    """A unit with its TeX turned into plain characters: m/s² for $\\mathrm{m/s^2}$."""
    if typed.count("$") < 2 and "\\" not in typed:
        return typed
    pieces = [
        (kind, content)
        for kind, content, _ in Text(typed).pieces()
        if kind not in {"open", "close"}
    ]
    if any(kind != "words" and (kind != "math" or tex_fault(tex, False)) for kind, tex in pieces):
        return None
    try:
        unit = "".join(
            _characters(ElementTree.fromstring(to_mathml(content, False)))
            if kind == "math"
            else content
            for kind, content in pieces
        )
    except ValueError:
        return None
    unit = " ".join(unicodedata.normalize("NFC", unit).split())
    return None if "\\" in unit else re.sub(r" ?([/·°]) ?", r"\1", unit)


def _characters(node: ElementTree.Element) -> str:
    tag, inside = node.tag.rpartition("}")[2], [_characters(child) for child in node]
    if tag == "msup" and re.fullmatch(r"[-−+0-9]+|∘|°", inside[1]):
        return inside[0] + inside[1].translate(_RAISED)
    if tag == "msub" and inside[1].isdigit():
        return inside[0] + inside[1].translate(_LOWERED)
    if tag == "mfrac":
        top, bottom = inside
        return f"{top}/({bottom})" if _BETWEEN.search(bottom) else f"{top}/{bottom}"
    if tag == "mspace":
        return " "
    if tag in {"mi", "mn", "mo", "mtext"}:
        return re.sub("[\u2061-\u2064\ufe00-\ufe0f]", "", node.text or "").replace("⋅", "·")
    if tag in {"math", "mrow", "mstyle", "mpadded"}:
        return "".join(inside)
    raise ValueError(tag)


def _looks_like_unit(unit: str, is_joined: bool) -> bool:
    bare = re.sub(r"^\((.*)\)$|(?<=/)\((.*)\)$", r"\1\2", unit).removeprefix("/")
    factors = [_FACTOR.fullmatch(word) for word in _BETWEEN.split(bare)]
    if len(factors) > _MOST_WORDS:
        return False
    for position, factor in enumerate(factors):
        if factor is None or _NO_UNIT.fullmatch(factor[1]):
            return False
        is_lone_letter = len(factor[1]) == 1 and factor[1] not in "ôýổ"
        is_word = factor[1][0].isalpha() and not is_lone_letter and not factor[2]
        must_be_symbol = not is_word or (is_joined and not position)
        if must_be_symbol and not _SYMBOL.fullmatch(factor[1]):
            return False
    return True
