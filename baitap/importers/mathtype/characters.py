"""A run of MTEF characters as TeX: names of functions, words, symbols and their accents."""

import re
from collections.abc import Sequence
from itertools import groupby

from baitap.importers.mathtype.records import Character, UnreadEquation
from baitap.importers.symbols import FUNCTIONS, TEX_OF_SYMBOL, join_tex, text_tex

_TEXT, _FUNCTION, _VECTOR, _FAR_EASTERN_TEXT = 1, 2, 7, 12
_ESCAPED = {
    "{": r"\{", "}": r"\}", "%": r"\%", "#": r"\#", "&": r"\&", "$": r"\$", "_": r"\_",
    "\\": r"\setminus", "~": r"\sim", "^": r"\wedge", " ": r"\ ", "\u00a0": r"\ ", "\t": r"\quad",
}  # fmt: skip
# MathType's own codes, in Unicode's private area.
_PRIVATE = {
    0xEF00: "", 0xEF01: "", 0xEF02: r"\,", 0xEF03: r"\,", 0xEF04: r"\;", 0xEF05: r"\quad",
    0xEF06: r"\qquad", 0xEF07: "", 0xEF08: r"\,", 0xEF09: r"\,", 0xEF0A: r"\,",
    0xEB01: "", 0xEB02: r"\,", 0xEB04: r"\;", 0xEB05: r"\quad", 0xEB08: r"\,",
    0xE98F: r"\cdot",
}  # fmt: skip
_ALPHABETS = {0xF000: r"\mathfrak", 0xF080: r"\mathbb", 0xF100: r"\mathcal"}
_ACCENTS = {
    2: r"\dot", 3: r"\ddot", 4: r"\dddot", 8: r"\tilde", 9: r"\hat", 11: r"\vec",
    12: r"\overleftarrow", 13: r"\overleftrightarrow", 14: r"\vec", 17: r"\bar",
    19: r"\overset{\frown}", 20: r"\overset{\smile}", 29: r"\underline",
}  # fmt: skip
_PRIMES = {5: "'", 6: "''", 18: "'''"}
_SLASH = 10
_FUNCTION_NAME = re.compile("|".join(sorted(FUNCTIONS, key=len, reverse=True)))


def characters_tex(characters: Sequence[Character]) -> str:
    pieces = []
    for style, group in groupby(characters, _style):
        run = list(group)
        words = "".join(chr(character.code) for character in run)
        if style == "text":
            pieces.append(_function(words) if words in FUNCTIONS else text_tex(words))
        elif style == "function":
            pieces.append(_function(words))
        else:
            pieces += map(_embellished, run)
    return join_tex(*pieces)


def symbol_tex(code: int) -> str:
    if code in _PRIVATE:
        return _PRIVATE[code]
    for first, command in _ALPHABETS.items():
        if first <= code < first + 26:
            return f"{command}{{{chr(ord('A') + code - first)}}}"
    if (code < 0x20 and code != 9) or 0x7F <= code < 0xA0 or 0xD800 <= code < 0xF900:
        raise UnreadEquation
    return _ESCAPED.get(chr(code)) or TEX_OF_SYMBOL.get(chr(code), chr(code))


def _style(character: Character) -> str:
    letter = chr(character.code)
    if character.embellishments or letter in TEX_OF_SYMBOL:
        return "symbol"
    is_text = character.typeface in {_TEXT, _FAR_EASTERN_TEXT} and (
        letter.isalpha() or letter == " "
    )
    if is_text or (letter.isalpha() and not letter.isascii()):
        return "text"
    return "function" if character.typeface == _FUNCTION and letter.isalpha() else "symbol"


def _function(letters: str) -> str:
    """Letters in the style of functions: sin, lnsin, or the d of dx."""
    if _FUNCTION_NAME.sub("", letters):
        return rf"\mathrm{{{letters}}}"
    return _FUNCTION_NAME.sub(lambda name: "\\" + name[0], letters)


def _embellished(character: Character) -> str:
    tex = symbol_tex(character.code)
    if character.typeface == _VECTOR and tex.isalpha():
        tex = rf"\mathbf{{{tex}}}"
    for mark in sorted(character.embellishments, key=_PRIMES.__contains__):
        if mark in _PRIMES:
            tex += _PRIMES[mark]
        elif mark == _SLASH:
            tex = join_tex(r"\not", tex)
        elif mark in _ACCENTS:
            tex = f"{_ACCENTS[mark]}{{{tex}}}"
        else:
            raise UnreadEquation
    return tex
