"""Work out how a file marks its keys: red, underline, highlight, bold, a circle, * or $."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from baitap.importers.content import INSET, Look, TextLine, lines_of
from baitap.importers.paper.options import LabelledOption
from baitap.messages import tr

Options = Sequence[LabelledOption]

_CLOSING_SIGN = re.compile(r"\s*(\$|\*|\(\*\)|[✓✔])\s*$")
_OPENING_SIGN = re.compile(r"\s*([*✓✔])\s*")
_STAR = "*"  # before the label, where it can mean nothing else
_DELIBERATE = {_STAR, "red", "highlight", "underline", "circle"}
_COVERING = {"bold": 0.9, "italic": 0.9, "underline": 0.9}  # the share of an option; else half
_FEWEST_DELIBERATE = 3
_SHARE_WITH_SEVERAL = 0.1


@dataclass(frozen=True)
class Marking:
    """The marks that stand for keys in one file."""

    marks: frozenset[str]
    allows_several: bool  # so many questions have several marked that it is no slip


def find_marking(choices: Sequence[Options], clusters: Sequence[Options]) -> Marking:
    """A mark stands for keys if it singles options out, in enough of the questions."""
    sizes: dict[str, list[int]] = defaultdict(list)
    for options in choices:
        for mark, marked in singled_out(options).items():
            sizes[mark].append(len(marked))
    in_clusters = [mark for options in clusters for mark in singled_out(options)]
    marks = set()
    for mark in {*sizes, *in_clusters}:
        found = sizes[mark]
        is_mostly_one = found.count(1) >= 0.6 * len(found)
        if mark in _DELIBERATE:
            count = len(found) + in_clusters.count(mark)
            is_common = count >= min(_FEWEST_DELIBERATE, (len(choices) + len(clusters)) / 2)
        else:
            is_common = 2 * len(found) >= len(choices) > 1
        if mark == _STAR or (is_common and (is_mostly_one or mark in {"highlight", "$"})):
            marks.add(mark)
    if marks & _DELIBERATE:  # beside red keys, blue is only the colour of the others
        marks = {mark for mark in marks if not mark.startswith("#")}
    counts = [size for mark in marks for size in sizes[mark]]
    several = sum(size > 1 for size in counts)
    return Marking(frozenset(marks), several >= max(2, _SHARE_WITH_SEVERAL * len(counts)))


def singled_out(options: Options) -> dict[str, set[int]]:
    """For each mark, the options that have it, if some do not.

    Labels and texts are compared apart: every label may be bold, and only one text.
    """
    found: dict[str, set[int]] = defaultdict(set)
    for marks_of in (_label_marks, _text_marks):
        marks = [set(marks_of(option)) for option in options]
        for mark in set().union(*marks):
            marked = {n for n, own in enumerate(marks) if mark in own}
            if len(marked) < len(options) or mark == _STAR:
                found[mark] |= marked
    return found


def on_every_option(options: Options) -> set[str]:
    return set.intersection(*({*_label_marks(option), *_text_marks(option)} for option in options))


def is_marked_whole(line: TextLine) -> bool:
    looks = [look for words, look in line.runs() if re.search(r"\w", words)]
    return bool(looks) and all({"red", "highlight"} & {*_marks(look)} for look in looks)


def is_deliberate(mark: str) -> bool:
    return mark in _DELIBERATE


def mark_name(mark: str) -> str:
    names = {
        "red": tr("the red"),
        "highlight": tr("the highlight"),
        "underline": tr("the underline"),
        "circle": tr("the circle"),
        "bold": tr("the bold"),
        "italic": tr("the italics"),
    }
    if mark.startswith("#"):
        return tr("the colour")
    return names.get(mark) or tr("the sign {sign}", sign=mark.strip())


def remove_signs(option: LabelledOption, marking: Marking) -> None:
    for position, pattern, form in (
        (0, _OPENING_SIGN.match, "{} "),
        (-1, _CLOSING_SIGN.search, "{}"),
    ):
        line = option.content[position] if option.content else None
        sign = pattern(line.text) if isinstance(line, TextLine) else None
        if isinstance(line, TextLine) and sign and _sign_mark(sign[1], form) in marking.marks:
            option.content[position] = line.without(*sign.span())


def _sign_mark(sign: str, form: str) -> str:
    return " *" if sign == _STAR and form == "{}" else form.format(sign)


def _label_marks(option: LabelledOption) -> Iterator[str]:
    yield from _marks(option.label_look)
    if _STAR in option.signs:
        yield _STAR


def _text_marks(option: LabelledOption) -> Iterator[str]:
    lines = list(lines_of(option.content))
    if lines and (sign := _CLOSING_SIGN.search(lines[-1].text[-40:])):
        yield _sign_mark(sign[1], "{}")
    if lines and (sign := _OPENING_SIGN.match(lines[0].text)):
        yield _sign_mark(sign[1], "{} ")
    lengths: dict[str, int] = defaultdict(int)
    total = 0
    for words, look in (run for line in lines for run in line.runs()):
        length = 1 if words == INSET else sum(map(str.isalnum, words))
        total += length
        for mark in _marks(look):
            lengths[mark] += length
    yield from (
        m for m, length in lengths.items() if length and length >= _COVERING.get(m, 0.5) * total
    )


def _marks(look: Look) -> Iterator[str]:
    flags = {
        "bold": look.bold,
        "italic": look.italic,
        "underline": look.underline,
        "circle": look.circled,
        "highlight": _is_coloured(look.highlight),
    }
    yield from (mark for mark, is_set in flags.items() if is_set)
    if look.colour:
        red, green, blue = bytes.fromhex(look.colour)
        yield "red" if red > 150 and max(green, blue) < 0.45 * red else f"#{look.colour}"


def _is_coloured(fill: str) -> bool:
    """Text pasted from the web brings a nearly white background with it."""
    return bool(fill) and not re.fullmatch(r"([EF][0-9A-F]){3}", fill)
