"""Reword TeX that the pinned version of mathra would draw wrongly."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

_ITALICS = {
    r"\partial": "𝜕",
    r"\epsilon": "𝜖",
    r"\vartheta": "𝜗",
    r"\varkappa": "𝜘",
    r"\phi": "𝜙",
    r"\varrho": "𝜚",
    r"\varpi": "𝜛",
}
_COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)")


def _run(characters: str, first: str) -> dict[int, str]:
    """Map the characters to those that follow `first` in Unicode."""
    return {ord(old): chr(ord(first) + index) for index, old in enumerate(characters)}


_LETTERS = ascii_uppercase + ascii_lowercase
_FACES = {
    "mathbb": _run(digits, "𝟘"),
    "mathbf": _run(digits, "𝟎"),
    "boldsymbol": _run(digits, "𝟎") | _run("".join(_ITALICS.values()), "𝝏"),
    "textbf": _run(digits, "𝟎") | _run(_LETTERS, "𝐀"),
    "textit": _run(_LETTERS, "𝐴") | {ord("h"): "ℎ"},
    "texttt": _run(digits, "𝟶") | _run(_LETTERS, "𝙰"),
}
_IN_FACE = re.compile(rf"\\({'|'.join(_FACES)}) *(\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}|[^\\{{ ])")
_ROW_END = "\\\\"
_STACKED = re.compile(r"\\(d?frac|tfrac|sum|prod)")


def respell(tex: str) -> str:
    tex = _COMMAND.sub(lambda command: _ITALICS.get(command[0], command[0]), tex)
    *rows, last = _IN_FACE.sub(_in_face, tex).split(_ROW_END)
    return _ROW_END.join([*map(_spaced_row, rows), last])


def has_rows(tex: str) -> bool:
    return _ROW_END in tex


def _in_face(group: re.Match[str]) -> str:
    face, content = group.groups()
    # The math font has accented letters in its regular face alone.
    if face.startswith("text") and (not content.isascii() or {"\\", "$"} & set(content)):
        return group[0]
    return rf"\{face} {content.translate(_FACES[face])}"


def _spaced_row(row: str) -> str:
    """A row of fractions or sums would touch the next, so it gets a deeper, invisible one."""
    if not (stacked := _STACKED.findall(row.rpartition(r"\begin")[2])):
        return row
    fraction = "dfrac" if "dfrac" in stacked else "frac"
    return rf"{row}\vphantom{{\{fraction}{{}}{{\underline{{g_g}}}}}}"
