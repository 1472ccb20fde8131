"""The set phrases of Vietnamese and English papers: headings, levels, and mentions of keys."""

import re
from dataclasses import dataclass
from typing import Literal

SectionKind = Literal["choice", "cluster", "short", "open"]

_KINDS: dict[SectionKind, str] = {
    "cluster": r"đúng\s*(?:[-–/,]|hay|hoặc)?\s*sai|true\s*(?:[-/]|or)?\s*false",
    "short": r"trả lời ngắn|điền (?:đáp án|đáp số|kết quả)|short[- ]answer",
    "open": r"tự luận|essay",
    "choice": r"trắc nghiệm|nhiều (?:phương án|lựa chọn)|multiple[- ]choice",
}
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X")
_SECTION = re.compile(r"\W*(?i:phần|phan|part|section)\s+([IVX]{1,4}|\d{1,2}|[A-E])\b(.*)")
_KIND_TITLE = re.compile(
    r"\W*(?:([IVX]{1,4}|\d|[A-E])\s*[-–.):/]\s*)?"
    rf"(?i:(?:phần|câu hỏi|câu|bài tập|dạng|đáp án|trắc nghiệm|[\s:]){{0,12}}"
    rf"(?:{'|'.join(_KINDS.values())})"
    r"(?: khách quan| nhiều phương án)?(?: lựa chọn)?(?: questions)?)\s*(?:[.:]?\s*\(.*|[.:]?\s*)"
)
_LEVELS = (
    r"NB|nhận biết|biết|dễ|easy",
    r"TH|thông hiểu|hiểu|trung bình|medium",
    r"VD|VDT|vận dụng(?: thấp)?|khó|hard",
    r"VDC|vận dụng cao",
)
_LEVEL_NUMBER = re.compile(
    r"(?:mức(?: độ)?|MĐ|level|M)\s*([1-4])|\d[A-ZĐ]{1,2}\d[-.\d]*-([1-4])", re.I
)
_CLASSIFIER = re.compile(r"\d{1,2}[A-Z]\d{1,2}([NYHBVKCGT])\d{1,2}(?:-\d{1,2})?")
_CLASSIFIED = {"N": 1, "Y": 1, "H": 2, "B": 2, "V": 3, "K": 3, "C": 4, "G": 4, "T": 3}

CITES_LETTERS = re.compile(
    r"(?i:đáp án|phương án|lựa chọn|options?|choices?|answers?|loại|chọn|câu|\bý)\s+\(?[A-E]\b"
    r"|(?:^|[.:;] |[-+•] )[A-E](?:, ?[A-E])*"
    r"(?:[.):]\s|[.):]? ?[-–:]? ?(?i:đúng|sai|loại|chọn|is)\b)",
    re.MULTILINE,
)
MENTIONS_FIGURE = re.compile(
    r"(?:như|trong|ở|xem|khảo|theo|sát) hình\b(?! (?:học|chóp|thức|thành|trụ|nón|tròn"
    r"|vuông|hộp|phẳng|thang|thoi|chữ|bình|lăng|lập|cầu|sin|ảnh))"
    r"|hình (?:vẽ|bên|dưới|sau|trên)\b|(?:biến thiên|đồ thị|xét dấu[^.]{0,30}) (?:như )?sau"
    r"|\bfigure\b(?! out)|\b(?:picture|diagram) (?:below|above)",
    re.I,
)


@dataclass(frozen=True)
class PaperSection:
    number: int | None = None
    kind: SectionKind | None = None


def section_in(text: str) -> PaperSection | None:
    """The part of a paper that a line such as 'PHẦN II. Câu trắc nghiệm đúng sai' begins."""
    text = text.strip()
    if not (heading := _SECTION.match(text) or _KIND_TITLE.fullmatch(text)):
        return None
    kind, label = kind_named(text), heading[1] or ""
    if label in _ROMAN:
        return PaperSection(_ROMAN.index(label) + 1, kind)
    if label.isdigit():
        return PaperSection(int(label), kind)
    return PaperSection(ord(label) - ord("A") + 1 if len(label) == 1 else None, kind)


def kind_named(text: str) -> SectionKind | None:
    return next((kind for kind, words in _KINDS.items() if re.search(words, text, re.I)), None)


def level_in(tag: str) -> int | None:
    """The level of thinking that a tag names: NB, Mức độ 2, 2D1-1.2-3 or 2D4H1-2."""
    tag = tag.strip()
    if classifier := _CLASSIFIER.fullmatch(tag):
        return _CLASSIFIED[classifier[1]]
    if numbered := _LEVEL_NUMBER.fullmatch(tag):
        return int(numbered[1] or numbered[2])
    named = (n for n, names in enumerate(_LEVELS, 1) if re.fullmatch(names, tag, re.I))
    return next(named, None)
