"""Options that carry their own labels, name one another, or must otherwise keep their place."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from baitap.course.tree import Excerpt, fault
from baitap.messages import tr
from baitap.text.language import Language

_VERBATIM = re.compile(r"```.*?```|`[^`\n]*`|\$[^$]*\$", re.DOTALL)
_LABEL = re.compile(
    r"(\*\*)?\(?([A-Za-z]|\d\d?)(?:[.)]\)?|[:/](?= ))"
    r"(?(1)\*\*)(?:\s+(?=\S)|(?<=[A-Z][.)])(?=\S))"
)
_LETTER = r"(?<![\w'’\\-])\(?[A-Ha-h][.)]?(?![\w'’(-])"
_CAPITAL = r"(?<![\w'’\\-])\(?(?-i:[A-H])(?![\w'’(-])"
_AND = r"(?: ?[,;&+/] ?(?:và |and |hoặc |or )?| (?:và|and|hoặc|hay|or|nor|lẫn|đến|to) )"
_NOUN = r"(?:đáp án|phương án|lựa chọn|câu trả lời|options?|answers?|choices?)"
_VERDICT = r"(?:đều |là |is |are )?(?:đúng|sai|correct|incorrect|true|false|right|wrong)\b"
_NAMES_LETTERS = re.compile(
    rf"{_CAPITAL}[.)]?{_AND}{_CAPITAL}|{_LETTER} (?:đều )?{_VERDICT}"
    rf"|^{_LETTER}(?:{_AND}{_LETTER})+\.?$"
    rf"|\b(?:{_NOUN}|câu|ý|cả|both|either|neither|chỉ(?: có)?|only|trừ|except|như|giống|same as)"
    rf" (?:{_CAPITAL}|{_LETTER}(?:{_AND}{_LETTER}|$))|^{_CAPITAL} only",
    re.IGNORECASE,
)
_CITES_LETTER = re.compile(
    rf"\b(?:{_NOUN}|chọn|choose)(?: đúng)?(?: là| is|:)? {_CAPITAL}", re.IGNORECASE
)
_NAMES_PLACES = re.compile(
    rf"\b(?:{_NOUN}|câu|ý|cách|điều|trường hợp|nhận định|phát biểu)"
    r" (?:ở |nêu |kể )?(?:trên|dưới|đầu|cuối)\b"
    r"|\b(?:the|of) (?:above|below)\b|\b(?:above|previous|preceding|first|last) (?:two |three )?"
    rf"{_NOUN}|^cả (?:hai|ba|bốn|[234])(?: đều (?:đúng|sai))?\.?$|^(?:both|neither|none|all)\.?$",
    re.IGNORECASE,
)
_NAMES_NUMBERS = re.compile(rf"\b\d{_AND}\d\b")


def without_labels(bodies: Sequence[Excerpt]) -> list[tuple[int, Excerpt]]:
    """Each option's position and text, in the order of the labels A., B., C. if they were typed."""
    matches = [_LABEL.match(body.text) for body in bodies]
    labels = [match[2].upper() if match else "" for match in matches]
    letters, numbers = (
        list(ascii_uppercase[: len(bodies)]),
        [str(n + 1) for n in range(len(bodies))],
    )
    is_numbered = labels == numbers and not any(_NAMES_NUMBERS.search(b.text) for b in bodies)
    if len(bodies) > 1 and (sorted(labels) == letters or is_numbered):
        order = range(len(bodies)) if is_numbered else map(labels.index, letters)
        return [(n, bodies[n].cut(match.end())) for n in order if (match := matches[n])]
    in_place = [label == expected for label, expected in zip(labels, letters, strict=False)]
    if sum(in_place) >= max(2, len(bodies) - 2) and not _NAMES_LETTERS.match(bodies[0].text):
        cause = tr("The options' own labels do not run A, B, C and so on.")
        fix = tr("Remove the labels: baitap letters the options itself.")
        raise fault(bodies[in_place.index(False)].line, cause, fix)
    return list(enumerate(bodies))


def names_letters(options: Sequence[str], commentary: str) -> bool:
    """Whether an option, or what is said about them, calls an option by its letter."""
    naming = [bool(_NAMES_LETTERS.search(_prose(option))) for option in options]
    # If every option has such letters, they are points or sets.
    return (any(naming) and not all(naming)) or bool(_CITES_LETTER.search(_prose(commentary)))


def belongs_last(option: str, language: Language) -> bool:
    words = _prose(option).lower()
    return words.startswith(phrases(language, "last")) or bool(_NAMES_PLACES.search(words))


def names_places(options: Sequence[str], language: Language) -> bool:
    """Whether an option means some of the others by where they stand: "both of the above"."""
    naming = [n for n, option in enumerate(options) if _NAMES_PLACES.search(_prose(option))]
    is_partial = re.compile(r"(?i)\b(?:đầu|cuối|dưới|first|last|below|previous|preceding)\b")
    return any(
        is_partial.search(options[n])
        or (n >= 2 and not all(belongs_last(later, language) for later in options[n:]))
        or (len(options) > 3 and re.search(r"(?i)\b(?:hai|2|two|both)\b", options[n]))
        for n in naming
    )


def phrases(language: Language, kind: str) -> tuple[str, ...]:
    return tuple(filter(None, language.catalogue["pinned"][kind].split("|")))


def _prose(source: str) -> str:
    return _VERBATIM.sub("`", source).replace("*", "")
