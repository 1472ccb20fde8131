"""Keys that the teacher supplies afterwards, as a list."""

import re
from collections.abc import Mapping, Sequence

from baitap.errors import BaitapError
from baitap.importers.keys.lists import KeyList, pairs_in
from baitap.importers.keys.matching import KeyKind, Numbered, match_keys
from baitap.importers.keys.values import key_for, key_of, same_key, set_key
from baitap.importers.record import (
    ImportedPart,
    ImportedQuestion,
    OptionList,
    StatementList,
    TypedKeys,
)
from baitap.importers.wording import section_in
from baitap.messages import tr

_NAMED = re.compile(r"(?<![\w-])(\w+(?:-\w+)+)\s*[:=\s]")
_KINDS: dict[type, KeyKind] = {OptionList: "letters", StatementList: "verdicts", TypedKeys: "short"}


def supply_keys(
    questions: Sequence[ImportedQuestion], listed: str, by_id: Mapping[str, ImportedQuestion]
) -> None:
    """Give each question that lacks a sure key the one that the list has for it.

    A list that contradicts a key of the source may be another paper's, and is refused whole.
    """
    listed, problems = _supply_by_id(listed, by_id)
    parts = [(question, part) for question in questions for part in question.parts]
    lists = _read(listed, [part for _, part in parts]) if listed.strip() else []
    matched = match_keys(lists, [_numbered(part) for _, part in parts])
    if matched.unused:
        cause = tr(
            "the list of keys names questions that the source lacks, or has more than once: "
            "{numbers}. Put a line such as PHẦN II before each part's keys, or name each "
            "draft by its id, as in de-07: B.",
            numbers=", ".join(str(number) for number, _ in matched.unused[:20]),
        )
        problems.append(cause)
    for position, keys in sorted(matched.keys.items()):
        question, part = parts[position]
        for written in keys:
            if fault := _supply(part, written, question.place):
                problems.append(fault)
    if problems:
        raise BaitapError(*problems)


def _supply_by_id(listed: str, by_id: Mapping[str, ImportedQuestion]) -> tuple[str, list[str]]:
    """Takes entries such as 'de-07: B', with a key for each part of a passage.

    Returns the rest of the list, and the faults.
    """
    named = [entry for entry in _NAMED.finditer(listed) if entry[1] in by_id]
    faults: list[str] = []
    for entry, following in zip(named, [*named[1:], None], strict=False):
        written = listed[entry.end() : following.start() if following else None].split("\n")[0]
        parts, key = by_id[entry[1]].parts, written.strip(" \t,;")
        keys = key.replace(",", " ").split() if len(parts) > 1 else [key]
        if len(keys) == len(parts):
            faults += map(_supply, parts, keys, [entry[1]] * len(parts))
        else:
            faults.append(
                tr("{id} needs {count} keys, with spaces between.", id=entry[1], count=len(parts))
            )
    rest = [
        line
        for line in listed.split("\n")
        if not ((m := _NAMED.match(line.strip())) and m[1] in by_id)
    ]
    return "\n".join(rest), list(filter(None, faults))


def _supply(part: ImportedPart, written: str, place: str) -> str:
    key, own = key_for(part.responses[0], written), key_of(part.responses[0])
    if key is None or len(part.responses) > 1:
        return tr("'{key}' cannot be the key of {place}.", key=written, place=place)
    if part.key_doubt:
        set_key(part, key)
    elif not same_key(key, own):
        return tr(
            "the list gives {place} the key {key}, but the source gives it {own}.",
            place=place,
            key=key,
            own=own,
        )
    return ""


def _read(listed: str, parts: Sequence[ImportedPart]) -> list[KeyList]:
    if re.fullmatch(r"[A-Ha-h?\s,]+", listed):
        letters = re.sub(r"[\s,]", "", listed)
        if len(letters) != len(parts):
            raise BaitapError(
                tr(
                    "the list has {letters} letters, but the source has {questions} questions. "
                    "Number the keys, as in 1A 2C 3B.",
                    letters=len(letters),
                    questions=len(parts),
                )
            )
        for number, part in enumerate(parts, 1):
            part.number, part.section = number, None
        return [KeyList([(n, key.strip("?")) for n, key in enumerate(letters, 1)], len(parts))]
    lists, section = [], None
    for line in filter(str.strip, listed.split("\n")):
        if entries := pairs_in(line, with_short_answers=True):
            lists.append(KeyList(entries, len(parts), section))
        elif heading := section_in(line):
            section = heading.number
        else:
            raise BaitapError(
                tr(
                    "cannot read the keys in '{line}'. Write them as 1A 2C 3B, or one on each "
                    "line, as in 13: ĐSĐS and 17: 2,5.",
                    line=line.strip()[:60],
                )
            )
    return lists


def _numbered(part: ImportedPart) -> Numbered:
    kind = _KINDS.get(type(part.responses[0]))
    return Numbered(part.number, part.section, frozenset([kind] if kind else []))
