"""Find a question's options: on lines of their own or several to a line, in any order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

from baitap.importers.content import INSET, PLAIN, Block, Illustration, Line, Look, filled, lines_of
from baitap.importers.paper.labels import BARE_LETTERS, OPTION_LABEL, leading_letter
from baitap.messages import tr

_UNPUNCTUATED = re.compile(r"\s*(?P<signs>\*?)(?P<letter>[A-E])\s+(?=\S)")


class _Setting(IntEnum):
    """How surely its surroundings make a letter a label."""

    AFTER_SPACE = 1
    SET_APART = 2  # by a tab, several spaces or bold
    LEADING = 3


@dataclass(frozen=True, order=True)
class _Label:
    block: int
    start: int
    end: int
    letter: str
    signs: str
    setting: _Setting
    look: Look = field(compare=False)


@dataclass
class LabelledOption:
    letter: str
    label_look: Look
    signs: str  # * for a key, # for a pinned option
    content: list[Block]


@dataclass
class Layout:
    stem: list[Block]
    options: list[LabelledOption] = field(default_factory=list)  # in the order of their labels
    after: list[Block] = field(default_factory=list)  # what follows the last, and is not of it
    doubts: list[str] = field(default_factory=list)
    unsound_letters: str = ""  # a key that has one of these may mean another option
    keeps_order: bool = False


def lay_out(body: Sequence[Block]) -> Layout:
    if layout := _underlined_phrases(body):
        return layout
    found = [label for n, b in enumerate(body) if isinstance(b, Line) for label in _labels(n, b)]
    for weakest in (_Setting.SET_APART, _Setting.AFTER_SPACE):
        for first in "Aa":
            candidates = [label for label in found if label.letter.isupper() == first.isupper()]
            run, is_sure = _run(body, candidates, first, weakest)
            if len(run) >= (2 if weakest == _Setting.SET_APART else 3):
                layout = _cut(body, run)
                layout.doubts += [] if is_sure else [tr("it is unclear where an option starts")]
                return layout
    return Layout(list(body))


def _labels(position: int, line: Line) -> Iterator[_Label]:
    is_leading = bool(leading_letter(line))
    for match in OPTION_LABEL.finditer(line.text):
        before = line.text[max(match.start() - 2, 0) : match.start()]
        look = line.looks[match.start("letter")]
        after = line[match.end() : match.end() + 4].stripped()
        is_bold = look.bold and bool(after) and not after.looks[0].bold
        if is_leading:
            setting, is_leading = _Setting.LEADING, False
        elif look.script or before[-1:].isalnum() or (match["end"] in ":/" and "\t" not in before):
            continue
        elif "\t" in before or before == "  " or (is_bold and not match["open"]):
            setting = _Setting.SET_APART
        elif before[-1:] in {" ", INSET} and not match["open"]:
            setting = _Setting.AFTER_SPACE
        else:
            continue
        yield _Label(position, *match.span(), match["letter"], match["signs"], setting, look)


def _run(
    body: Sequence[Block], candidates: list[_Label], first: str, weakest: _Setting
) -> tuple[list[_Label], bool]:
    """The labels of the options in the order of the page, and whether there is no doubt."""
    sure = [label for label in candidates if label.setting >= _Setting.SET_APART]
    if not (opening := _opening(body, candidates, first, weakest)):
        return [], True
    leading = {ln.letter for ln in sure if ln >= opening and ln.setting == _Setting.LEADING}
    run = [opening]
    for label in (label for label in sure if label > opening):
        is_new = label.letter not in leading and all(label.letter != seen.letter for seen in run)
        line = body[label.block]
        after_tab = isinstance(line, Line) and "\t" in line.text[label.start - 2 : label.start]
        is_in_reach = ord(label.letter) - ord(first) <= len(run) + 2
        if label.letter == run[-1].letter and not _between(body, run[-1], label):
            run[-1] = replace(run[-1], end=label.end) if label.block == run[-1].block else label
        elif is_in_reach and (label.setting == _Setting.LEADING or is_new or after_tab):
            run.append(label)
    return _filled_in(body, run, candidates, first)


def _opening(
    body: Sequence[Block], candidates: list[_Label], first: str, weakest: _Setting
) -> _Label | None:
    """The first option's label: a stem may hold an 'A.' too, so the last that leads a line."""
    firsts = [label for label in candidates if label.letter == first and label.setting >= weakest]
    second = next((label for label in candidates if label.letter == chr(ord(first) + 1) and label.setting >= _Setting.SET_APART), None)
    leading = [label for label in firsts if label.setting == _Setting.LEADING]
    if leading:
        opening, seen = leading[-1], {label.letter for label in candidates if label >= leading[-1] and label.setting >= _Setting.SET_APART}
        for label in reversed([c for c in candidates if c < opening and c.setting == _Setting.LEADING]):
            if label.block == opening.block - 1 and label.block and label.letter not in seen:
                opening = label  # the options start with another letter
        return opening
    second = second or next((c for c in reversed(candidates) if c.letter == chr(ord(first) + 1)), None)
    if second is None:
        return None
    before = [label for label in firsts if label < second]
    return max(before, key=lambda label: (label.setting, label)) if before else _unpunctuated(body, first, range(1, second.block))


def _filled_in(
    body: Sequence[Block], run: list[_Label], candidates: list[_Label], first: str
) -> tuple[list[_Label], bool]:
    """Look harder for each letter that is missing."""
    is_sure = True
    for letter in map(chr, range(ord(first) + 1, ord(first) + 5)):
        previous = next((label for label in run if ord(label.letter) == ord(letter) - 1), None)
        if previous is None or any(label.letter == letter for label in run):
            continue
        following = min((label for label in run if label > previous), default=None)
        shares_lines = len(run) == 1 or any(label.setting < _Setting.LEADING for label in run)
        is_fifth = ord(letter) - ord(first) == 4
        found = [
            label
            for label in candidates
            if label.letter == letter
            and previous < label
            and (label < following if following else label.block == previous.block and shares_lines)
            and _between(body, previous, label)
            and _between(body, label, following)
            and not (is_fifth and previous.setting > _Setting.AFTER_SPACE)
        ]
        lines = range(previous.block + 1, following.block if following else previous.block + 2)
        if not found and not is_fifth:
            bare = _unpunctuated(body, letter, lines) or _bare_after(body, previous, letter)
            found = [bare] if bare and (not following or bare < following) else []
        if label := found[-1] if found else None:
            is_sure &= len(found) < 2 or not _between(body, found[-2], label)
            run = sorted([*run, label])
    return run, is_sure


def _between(body: Sequence[Block], first: _Label, second: _Label | None) -> bool:
    """Whether anything stands after one label and before the next."""
    line = body[first.block]
    end = second.start if second and second.block == first.block else None
    return isinstance(line, Line) and bool(line[first.end : end])


def _unpunctuated(body: Sequence[Block], letter: str, positions: range) -> _Label | None:
    """A label whose full stop was forgotten, at the start of a line."""
    for position in reversed(positions):
        line = body[position] if position < len(body) else None
        if isinstance(line, Line) and (match := _UNPUNCTUATED.match(line.text)):
            if match["letter"] == letter:
                look = line.looks[match.start("letter")]
                return _Label(position, 0, match.end(), letter, match["signs"], _Setting.LEADING, look)
    return None


def _bare_after(body: Sequence[Block], previous: _Label, letter: str) -> _Label | None:
    """A label with no full stop further along a line, set like the one before it."""
    line = body[previous.block]
    assert isinstance(line, Line)
    for match in re.compile(rf"(?<!\w){letter}(?!\w)(?=\s*\S)").finditer(line.text, previous.end):
        look = line.looks[match.start()]
        stands_out = look.bold and previous.look.bold and previous.setting < _Setting.LEADING
        is_plain_text = stands_out and any(seen.inset or not seen.bold for seen in line.looks[previous.end : match.start()])
        if _between(body, previous, label := _Label(previous.block, *match.span(), letter, "", _Setting.SET_APART, look)) and (is_plain_text or line.text[match.start() - 1] == "\t"):
            return label
    return None


def _cut(body: Sequence[Block], run: list[_Label]) -> Layout:
    edges = [(0, 0), *((label.block, n) for label in run for n in (label.start, label.end))]
    edges.append((len(body), 0))
    stem, *contents = (_span(body, *edges[n : n + 2]) for n in range(0, len(edges), 2))
    after = _beyond_last(contents)
    _move_pictures(stem, contents, after)
    options = [
        LabelledOption(label.letter, label.look, label.signs, content)
        for label, content in zip(run, contents, strict=True)
    ]
    layout = Layout(stem, options, after)
    letters = [label.letter.upper() for label in run]
    expected = [chr(ord("A") + n) for n in range(len(run))]
    if sorted(letters) == expected:
        options.sort(key=lambda option: option.letter)
    else:
        pairs = zip(letters, expected, strict=True)
        layout.unsound_letters = "".join(own + due for own, due in pairs if own != due)
        if len(set(letters)) == len(letters) or len(letters) > 4:
            layout.doubts.append(tr("its options are labelled {labels}", labels=", ".join(letters)))
    return layout


def _span(body: Sequence[Block], start: tuple[int, int], end: tuple[int, int]) -> list[Block]:
    blocks = []
    for position in range(start[0], min(end[0] + 1, len(body))):
        block = body[position]
        left = start[1] if position == start[0] else 0
        right = end[1] if position == end[0] else None
        is_cut = isinstance(block, Line) and (left or right is not None)
        blocks.append(block[left:right].stripped() if isinstance(block, Line) and is_cut else block)
    return filled(blocks)


def _beyond_last(contents: list[list[Block]]) -> list[Block]:
    """Take from the last option the lines that do not go on with it."""
    last = contents[-1]
    longest = max(map(len, contents[:-1]))
    kept = 1
    while kept < len(last) and ((longest > 1 and kept < 2 * longest) or _goes_on(last[kept - 1], last[kept])):
        kept += 1
    if longest > 1 and kept < len(last):
        kept = 1
    contents[-1] = last[:kept]
    return last[kept:]


def _goes_on(before: Block, line: Block) -> bool:
    if not (isinstance(before, Line) and isinstance(line, Line)):
        return False
    return line.text.lstrip()[:1].islower() and before.text.rstrip()[-1:] not in ".?!"


def _move_pictures(stem: list[Block], contents: list[list[Block]], after: list[Block]) -> None:
    """A picture beside or under options that are words is the stem's."""
    def pictures(content: Sequence[Block]) -> int:
        return sum(isinstance(i, Illustration) for line in lines_of(content) for i in line.insets)

    are_pictures = all(map(pictures, contents))
    for content in (*contents, after):
        for position, line in enumerate(content):
            if not isinstance(line, Line) or (are_pictures and content is not after):
                continue
            is_alone = not line.text.replace(INSET, "").strip() and (position > 0 or content is after)
            for n in reversed(range(len(line.text) if INSET in line.text else 0)):
                inset = line.looks[n].inset
                if isinstance(inset, Illustration) and (inset.floats or is_alone):
                    stem.append(line[n : n + 1])
                    content[position] = line = line.without(n, n + 1)
        content[:] = filled(content)


def _underlined_phrases(body: Sequence[Block]) -> Layout | None:
    """Find-the-error questions have the letters A to D under underlined words."""
    *stem, last = body or [Line()]
    if not isinstance(last, Line) or not BARE_LETTERS.fullmatch(last.text):
        return None
    phrases = []
    for line in lines_of(stem):
        underlines = "".join("u" if look.underline else " " for look in line.looks)
        phrases += [line.text[slice(*m.span())].strip() for m in re.finditer("u+", underlines)]
    letters = list(re.finditer(r"(\*?)([A-D])", last.text))
    if len(phrases := list(filter(None, phrases))) != len(letters):
        return None
    options = [
        LabelledOption(m[2], last.looks[m.start(2)], m[1], [Line.of(phrase, PLAIN, last.origin)])
        for m, phrase in zip(letters, phrases, strict=True)
    ]
    return Layout(list(stem), options, keeps_order=True)
