"""Sort a part's entries into answers, and put their blanks into its prompt."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from baitap.answers.base import Asked
from baitap.answers.kinds import Answer, as_listed, read_written
from baitap.answers.open import OpenAnswer, Step
from baitap.answers.units import plain_unit
from baitap.course.tree import AnswerEntry, Excerpt, PartNode, fault
from baitap.errors import nearest
from baitap.items.scope import Scope
from baitap.limits import MAX_OPTIONS
from baitap.messages import tr
from baitap.text.rich_text import Text, blank

_BLANK = re.compile(r"`[^`\n]*`|\[\[ *(\w+) *\]\]")  # not in code
_NAME = re.compile(r"(?:\[\[)?(\w*)(?:\]\])?:?")
_UNIT = re.compile(r"(?<!\S)\[([^\[\]]*)\]\Z")
# "Area: 12", "x = 5" or "$x$ = 5" before a key
_LABEL = re.compile(r"""(?!["“`\d])(?:[^:=$"“]|\$[^$]*\$)+?(?::(?=\s)|=)|\$[^$=]*=\s*\$""")
_EQUATION = re.compile(r"\$([^$=]+=)")


@dataclass(slots=True)
class _Group:
    """The entries of one answer."""

    name: str  # of its blank, or of the generator's answer
    entries: list[AnswerEntry]


def read_answers(scope: Scope, part: PartNode) -> tuple[Excerpt, tuple[Answer, ...]]:
    """The prompt with its blanks, and the answers."""
    if part.rubric:
        if extra := next(
            (entry for entry in part.entries if entry.mark != "open" or entry.body), None
        ):
            fix = tr("Give the rubric a `## Part` of its own.")
            raise fault(extra.line, tr("A part mixes kinds of answer."), fix)
        rubric = tuple(Step(scope.text(body), weight) for weight, body in part.rubric)
        return part.prompt, (OpenAnswer(part.id, rubric, line=part.line),)
    if not part.entries:
        fix = tr("Add options (`- [x]`, `- [ ]`), a key (`- [=] 42`), or `- [open]`.")
        raise fault(part.line, tr("The question has no answer."), fix)
    groups = list(_groups(part.entries))
    numbers = _blank_numbers(part.prompt, groups)
    answers = []
    for position, group in enumerate(groups, 1):
        line, is_inline = group.entries[0].line, group.name in numbers
        if max(position, len(group.entries)) > MAX_OPTIONS:
            cause = tr("There are more than {most} options or answers.", most=MAX_OPTIONS)
            raise fault(line, cause, tr("Split the question."))
        if group.entries[0].mark == "?":
            answer = _computed(scope, group)
        else:
            own_id = group.name or (part.id if len(groups) == 1 else f"{part.id}_{position}")
            answer = _written(scope, own_id, group)
            if (len(groups) > 1 and not (answer.label or is_inline)) or (
                len(groups) > 1 and isinstance(answer, OpenAnswer)
            ):
                fix = tr("Give it a `## Part` of its own, a label (`- [=] Area: 12`) or a blank.")
                raise fault(
                    line,
                    tr("This part has several answers, and nothing says what this one is."),
                    fix,
                )
        if answer.id in scope.earlier:
            cause = tr("There is a second answer '{name}'.", name=answer.id)
            raise fault(line, cause, tr("Give each its own name."))
        scope.earlier.append(answer.id)
        label = Text(f"({numbers[group.name]})") if is_inline else answer.label
        if is_inline and answer.label:
            label = Text(f"{label.source} {answer.label.source}", answer.label.pictures)
        answers.append(replace(answer, label=label, is_inline=is_inline, line=line))
    prompt = _BLANK.sub(
        lambda m: blank(m[1], numbers[m[1]]) if m[1] in numbers else m[0], part.prompt.text
    )
    return part.prompt._replace(text=prompt), tuple(answers)


def _groups(entries: Sequence[AnswerEntry]) -> Iterator[_Group]:
    """An answer starts at a [?], at a [[blank]], or at a second key."""
    group = None
    for entry in entries:
        named = _NAME.match(entry.body.text) if entry.mark == "?" else _BLANK.match(entry.body.text)
        name = (named[1] or "") if named else ""
        marks = {other.mark for other in group.entries} if group else {"?"}
        is_new = entry.mark == "?" or "?" in marks or entry.mark == "=" in marks
        if group is None or is_new or (name and name != group.name):
            yield from [group] if group else []
            group = _Group(name, [])
        group.entries.append(
            replace(entry, body=entry.body.cut(named.end())) if named and name else entry
        )
    yield from [group] if group else []


def _blank_numbers(prompt: Excerpt, groups: Sequence[_Group]) -> dict[str, str]:
    """The number that each blank shows, by its name."""
    numbers: dict[str, str] = {}
    names = [group.name for group in groups if group.name]
    for match in _BLANK.finditer(prompt.text):
        if match[1] in names and match[1] not in numbers:
            numbers[match[1]] = str(len(numbers) + 1)
        elif (match[1] and (numbers or names) and not match[1].isdigit()) or match[1] in numbers:
            cause = tr("The blank {blank} has no answer of its own.", blank=match[0])
            raise fault(
                prompt.line_at(match.start()), cause, tr("Give each blank its own name and key.")
            )
    for group in groups:
        if group.name and group.name not in numbers and group.entries[0].mark != "?":
            cause = tr("The text of this part has no blank [[{name}]].", name=group.name)
            raise fault(group.entries[0].line, cause, tr("Put it where the answer belongs."))
    return numbers


def _computed(scope: Scope, group: _Group) -> Answer:
    [entry] = group.entries
    if (computed := scope.computed(group.name)) is None:
        known = scope.variant.solution.answers
        fix = nearest(group.name, known) if known else tr("Name a generator in the front matter.")
        raise fault(entry.line, tr("The generator has no answer '{name}'.", name=group.name), fix)
    for position, named in enumerate(entry.named):
        if any(named.mark == other.mark for other in entry.named[:position]):
            raise fault(
                named.line,
                tr("The name '{name}' is repeated.", name=named.mark),
                tr("Name each once."),
            )
    label, unit = entry.body, ""
    if (match := _UNIT.search(label.text)) and label.text.count("$", 0, match.start()) % 2 == 0:
        label, unit = label.cut(0, match.start()), plain_unit(match[1]) or ""
        if match[1].strip() and not unit:
            cause = tr("The unit '{unit}' cannot be written in plain characters.", unit=match[1])
            raise fault(entry.line, cause, tr("Write it as in [m/s²], or put it in the label."))
    return as_listed(
        computed.ask(Asked(group.name, scope.phrase(label), entry.named, entry.line, unit), scope)
    )


def _written(scope: Scope, answer_id: str, group: _Group) -> Answer:
    entries = sorted(group.entries, key=lambda entry: entry.mark != "=")
    label = Excerpt()
    if entries[0].mark == "=":
        labels, bodies = zip(*(_without_label(entry.body) for entry in entries), strict=True)
        label, entries = (
            labels[0],
            [replace(e, body=body) for e, body in zip(entries, bodies, strict=True)],
        )
    return read_written(Asked(answer_id, scope.phrase(label), entries, entries[0].line), scope)


def _without_label(body: Excerpt) -> tuple[Excerpt, Excerpt]:
    if match := _LABEL.match(body.text):
        return body.cut(0, match.end()), body.cut(match.end())
    if match := _EQUATION.match(body.text):  # $y = 2x$
        return body._replace(text=f"${match[1].strip()}$"), body._replace(
            text=f"${body.text[match.end() :].lstrip()}"
        )
    return Excerpt(), body
