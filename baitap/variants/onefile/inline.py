"""Answers written inline, as `- [=] << a*b >> m {2 decimals}`, and their ordinary form.

A key becomes `- [?] name: label [unit]` and each mistake `- name:` under it, line for line.
Options stay as they are written, and are only noted, so that equal ones can be redrawn.
"""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from baitap.answers.tags import Tags, split_tags
from baitap.answers.units import read_unit
from baitap.course.entries import BULLET
from baitap.course.tree import Excerpt
from baitap.messages import tr
from baitap.text.fences import lines_and_code
from baitap.variants.onefile.definitions import Source
from baitap.variants.onefile.faults import FormulaFault, placed
from baitap.variants.onefile.template import (
    MARK,
    STATEMENT_MARK,
    Frame,
    Insertion,
    MarkedLine,
    TagReader,
)

_ENTRY = re.compile(
    rf"\s*{BULLET}?\s*\[\s*(?P<mark>[^\[\]]{{0,12}}?)\s*\](?!\()\s*"
    r"(?:\[\[(?P<blank>[\w-]+)\]\]\s*)?(?P<body>.*)"
)
_HEADING = re.compile(r"(?i) {0,3}#{2,6}[\s*]*(?:(?:part|phần)\b:?\s*([\w-]+))?")
_KEY_AFTER_STATEMENT = re.compile(rf"\s*{STATEMENT_MARK.pattern}\s*{BULLET}\s*\[=\]")
_NUMERAL = r"[-+−]?\d+(?:[.,]\d+)?"
_VALUE = rf"(?P<value>{MARK.pattern}|(?<![\w.,]){_NUMERAL}(?:/\d+)?(?![\d.,/]))"
_KEY = re.compile(
    rf"(?P<label>(?:.*[:=≈?]\$?)?)\s*(?P<open>\$?)\s*{_VALUE}"
    r"(?P<constant> *\+ *C\b)?(?P<close> *\$)?"
    rf"(?:\s*(?:±|\+/?-)\s*(?P<margin>{MARK.pattern}|{_NUMERAL})(?P<percent>%)?)?"
    r"(?P<unit>[^\ufde0\ufde2]*)"
)
_KEY_TAGS = (
    "decimals", "digits", "options", "up_to_constant", "positive", "form", "match_case",
)  # fmt: skip
_ROUNDINGS = {"fixed": "decimals", "percent": "decimals", "sig": "digits", "sci": "digits"}


@dataclass(frozen=True, slots=True)
class InlineMistake:
    name: str
    source: Source
    frames: tuple[Frame, ...]


@dataclass(slots=True)
class InlineKey:
    source: Source
    tags: Tags
    frames: tuple[Frame, ...]
    label: str = ""
    unit: str = ""
    margin: Source | None = None
    is_relative: bool = False  # the margin is a percentage
    is_fraction: bool = False  # asked exactly, whatever it rests on
    name: str = ""
    mistakes: list[InlineMistake] = field(default_factory=list)

    def likeness(self) -> object:
        """Equal in all languages."""
        own = (self.name, _dump(self.source), _dump(self.margin), self.is_relative, self.tags)
        mistakes = [(m.name, _dump(m.source), _frames_dump(m.frames)) for m in self.mistakes]
        return own, self.is_fraction, _frames_dump(self.frames), mistakes


@dataclass(frozen=True, slots=True)
class WrittenEntry:
    mark: str
    blank: str
    body: str
    line: MarkedLine
    index: int  # among the text's lines


@dataclass(slots=True)
class InlineText:
    """One language's text as an ordinary template, and the answers that stood in it."""

    template: str = ""
    keys: list[InlineKey] = field(default_factory=list)
    option_lists: list[list[WrittenEntry]] = field(default_factory=list)


def read_inline(tags: TagReader, body: str, first_line: int) -> InlineText:
    lines = list(tags.marked(body, first_line))
    for line in lines:
        if _KEY_AFTER_STATEMENT.match(line.text):
            with placed(tags.definitions.path, line.number):
                fix = tr("Put each <% … %> around a key on a line of its own.")
                raise FormulaFault(tr("a key does not start its line"), fix)
    texts, result = [line.text for line in lines], InlineText()
    for part, entries in _lists_of_entries(lines):
        if not any(MARK.search(entry.mark + entry.body) for entry in entries):
            continue
        if not any(entry.mark for entry in entries):
            with placed(tags.definitions.path, entries[0].line.number):
                fix = tr("Mark an option with [x], or put the key `- [=]` above its mistakes.")
                raise FormulaFault(tr("nothing here is right"), fix)
        if entries[0].mark != "=":
            result.option_lists += [entries] if entries[0].mark != "?" else []
        elif not entries[0].body.startswith(('"', "“", "`")):
            key = _key(tags, entries[0])
            key.name = _fresh(entries[0].blank or _name_of(key.source) or part, result.keys)
            unit = f" [{key.unit}]" if key.unit else ""
            texts[entries[0].index] = f"- [?] {key.name}: {key.label}{unit}"
            for entry in entries[1:]:
                texts[entry.index] = _add_mistake(tags, entry, key)
            result.keys.append(key)
    result.template = tags.unmarked("\n".join(texts))
    return result


def _lists_of_entries(lines: list[MarkedLine]) -> Iterable[tuple[str, list[WrittenEntry]]]:
    """The entries of each answer, with the name of its part."""
    found: list[tuple[str, list[WrittenEntry]]] = []
    part, current = "answer", list[WrittenEntry]()
    fences = lines_and_code("\n".join(line.text for line in lines))
    for index, (line, (_, is_code)) in enumerate(zip(lines, fences, strict=True)):
        if is_code:
            continue
        if heading := _HEADING.match(line.text):
            part, current = heading[1] or part, []
        elif match := _ENTRY.fullmatch(line.text):
            entry = WrittenEntry(match["mark"], match["blank"] or "", match["body"], line, index)
            is_other_blank = current and entry.blank not in {"", current[0].blank}
            if not current or entry.mark in {"=", "?"} or is_other_blank:
                found.append((part.replace("-", "_"), current := []))
            current.append(entry)
    return found


def _key(reader: TagReader, entry: WrittenEntry, allowed: tuple[str, ...] = _KEY_TAGS) -> InlineKey:
    """Reads a mistake's line too."""
    line = entry.line.number
    with placed(reader.definitions.path, line):
        if any(frame.names for frame in entry.line.frames):
            fix = tr("Write each key on a line of its own, or ask for a list as one key.")
            raise FormulaFault(tr("a computed key or mistake stands inside <% for %>"), fix)
        body, tags = split_tags(Excerpt(entry.body, (line,)), allowed)
        match = _KEY.fullmatch(body.text)
        unit = read_unit(match["unit"]) if match else None
        if not match or unit is None:
            fix = tr(
                "Write any label, one formula for the whole value, then any tolerance, unit and "
                "tags: `- [=] Speed: << s/t >> ± 1% km/h {{2 decimals}}`. Put an unusual unit in "
                "[brackets]."
            )
            raise FormulaFault(tr("cannot read this key or mistake"), fix)
        # In `$x = << a >>$`, the label ends inside the formula.
        label = match["label"] + ("$" if match["close"] and not match["open"] else "")
        tags = replace(tags, up_to_constant=True) if match["constant"] else tags
        key = InlineKey(_source(reader, match["value"], line), tags, entry.line.frames, label, unit)
        if match["margin"]:
            key.margin = _source(reader, match["margin"], line)
            key.is_relative = bool(match["percent"])
        if mark := MARK.fullmatch(match["value"]):
            _apply_filters(key, reader.insertions[int(mark[1])])
    return key


def _source(reader: TagReader, typed: str, line: int) -> Source:
    if mark := MARK.fullmatch(typed):
        if not isinstance(head := reader.insertions[int(mark[1])].head, Source):
            raise FormulaFault(tr("cannot read this key or mistake"), tr("Write a formula."))
        return head
    if re.fullmatch(r"\D?[1-9]\d{0,2}[.,]\d{3}", typed):
        cause = tr("'{typed}' could be a thousand or a decimal", typed=typed)
        raise FormulaFault(cause, tr("Write it between << and >>, with a point for decimals."))
    return reader.definitions.read(typed.replace(",", "."), line)


def _apply_filters(key: InlineKey, insertion: Insertion) -> None:
    """`| fixed(2)` on a key asks for two decimals."""
    for call in insertion.filters:
        places = [getattr(argument.tree, "value", None) for argument in call.arguments]
        is_rounded = key.tags.decimals is not None or key.tags.digits is not None
        if call.name == "frac":
            key.is_fraction = True
        elif call.name in _ROUNDINGS and [*map(type, places)] == [int] and not is_rounded:
            key.tags = replace(key.tags, **{_ROUNDINGS[call.name]: places[0]})  # type: ignore[arg-type]
        else:
            fix = tr("Ask for its rounding once, with a tag such as {{2 decimals}}.")
            raise FormulaFault(tr("a key cannot take the filter '{name}'", name=call.name), fix)
        if call.name == "percent":
            percentage = ast.BinOp(ast.Constant(100), ast.Mult(), key.source.tree)
            key.source, key.unit = replace(key.source, tree=percentage), "%"


def _add_mistake(reader: TagReader, entry: WrittenEntry, key: InlineKey) -> str:
    """Gives the line's ordinary form."""
    wrong = _key(reader, entry, ("credit",))
    label, own = (MARK.sub("", text) for text in (wrong.label, key.label))
    with placed(reader.definitions.path, entry.line.number):
        if entry.mark:
            fix = tr("Give each answer a `## Part` of its own. Under a key, write `- [ ]`.")
            raise FormulaFault(tr("only mistakes can follow a key"), fix)
        if wrong.margin or wrong.unit not in {"", key.unit} or label not in {"", own}:
            fix = tr("Write the value alone, and its feedback on the next line, after >.")
            raise FormulaFault(tr("a mistake has the label, tolerance and unit of its key"), fix)
    name = _fresh(_name_of(wrong.source) or f"mistake_{len(key.mistakes) + 1}", key.mistakes)
    key.mistakes.append(InlineMistake(name, wrong.source, wrong.frames))
    credit = f"{{{float(100 * wrong.tags.credit):.7g}%}}" if wrong.tags.credit else ""
    return f"  - {name}: {credit}"


def _name_of(source: Source) -> str:
    return source.tree.id if isinstance(source.tree, ast.Name) else ""


def _fresh(wanted: str, others: Iterable[InlineKey | InlineMistake]) -> str:
    taken = {other.name for other in others}
    names = [wanted, *(f"{wanted}_{n}" for n in range(2, len(taken) + 2))]
    return next(name for name in names if name not in taken)


def _dump(source: Source | None) -> str:
    return ast.dump(source.tree) if source else ""


def _frames_dump(frames: tuple[Frame, ...]) -> list[tuple[str, bool]]:
    return [(_dump(frame.source), frame.wanted) for frame in frames]
