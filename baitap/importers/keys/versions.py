"""The names that tell a file's papers apart: "Mã đề 101", "Đề số 2", "Đề B", "Đề lẻ"."""

import re

Version = frozenset[str]  # a paper may have both a code and a title: {"101", "2"}

UNNAMED: Version = frozenset()
NAMED_VERSION = re.compile(
    r"(?<!chủ )(?<!chuyên )(?<!mệnh )(?<!vấn )\b"
    r"(?:mã(?: đề)?(?: thi)?(?: số)?|đề(?:[^\d.:]{0,30} số)?|test|version)[\s:.#]{0,3}"
    r"(\d{1,4}|(?-i:[A-D])|chẵn|lẻ)\b(?! ?(?:phút|tiết|trang))",
    re.I,
)
_CODE = re.compile(r"\d{3,4}")


def version_in(text: str) -> Version:
    """A code may stand alone, as it does above a column of keys."""
    names = [text] if _CODE.fullmatch(text) else NAMED_VERSION.findall(text)
    return frozenset(name if _is_code(name) else name.lower().lstrip("0") for name in names)


def are_different(first: Version, second: Version) -> bool:
    """A code says nothing about a title, so only names of one kind can differ."""
    shared_kinds = {*map(_is_code, first)} & {*map(_is_code, second)}
    return bool(shared_kinds - {*map(_is_code, first & second)})


def is_same(first: Version, second: Version) -> bool:
    return bool(first & second) and not are_different(first, second)


def renamed(version: Version, later: Version) -> Version:
    """A later code replaces the code, and a later title the title."""
    return later | {name for name in version if _is_code(name) not in map(_is_code, later)}


def _is_code(name: str) -> bool:
    return bool(_CODE.fullmatch(name))
