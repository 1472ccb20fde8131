"""Answers that a generator computes, joined with their words from a `- [?] name` entry."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from baitap.answers.carry import Carry, names_in
from baitap.answers.choice import Choice, ChoiceAnswer
from baitap.answers.number import Mistake, Number, NumberAnswer
from baitap.errors import nearest
from baitap.items.outline import Entry, Misread
from baitap.items.scope import Scope
from baitap.items.written import arranged, option
from baitap.text.numbers import exact
from baitap.text.rich_text import Text

_ENTRY = re.compile(r"(\w*):?\s*(.*?)\s*(?:(?<!\S)\[([^\[\]$]*)\])?", re.DOTALL)


def computed_answer(
    scope: Scope, entry: Entry, earlier: Collection[str]
) -> NumberAnswer | ChoiceAnswer:
    match = _ENTRY.fullmatch(entry.text)
    assert match is not None
    name, label, unit = match[1], scope.text(match[2]), match[3] or ""
    answers = scope.variant.solution.answers
    if name not in answers:
        fix = nearest(name, answers) if answers else "Name a generator in the front matter."
        raise Misread(f"the generator has no answer '{name}'", fix, entry.line)
    answer = answers[name]
    named = {child.mark: child for child in entry.named}
    if len(named) < len(entry.named):
        raise Misread(f"a name is repeated under '{name}'", "Name each once.", entry.line)
    if isinstance(answer, Choice):
        return _choice(scope, name, label, answer, named, entry)
    _require_words(answer.mistakes, named, "mistake", entry)
    mistakes = tuple(
        Mistake(mistake, band, scope.text(named[mistake].text or named[mistake].feedback))
        for mistake, band in answer.mistakes.items()
    )
    carry = _carry(scope, name, answer, earlier, entry)
    number = NumberAnswer(name, label, unit, answer.key, answer.precision, mistakes, carry)
    if answer.options is None:
        return number
    return number.as_choice(scope.language, scope.variant.stream("options", name), answer.options)


def _choice(
    scope: Scope, name: str, label: Text, choice: Choice, named: Mapping[str, Entry], entry: Entry
) -> ChoiceAnswer:
    if not choice.right:
        raise Misread(f"'{name}' has no right option", "Give Choice at least one.", entry.line)
    wrong = sorted(set(named if choice.wrong is None else choice.wrong) - set(choice.right))
    _require_words([*choice.right, *wrong], named, "option", entry)
    if choice.options is not None:
        wanted = max(choice.options - len(choice.right), 0)
        wrong = scope.variant.stream("options", name).sample(wrong, min(wanted, len(wrong)))
    options = []
    for option_id in (n for n in named if n in choice.right or n in wrong):
        shown = option(scope, option_id, named[option_id], option_id in choice.right)
        # The feedback of a named option says why it is wrong.
        options.append(replace(shown, feedback=Text()) if shown.correct else shown)
    answer = ChoiceAnswer(name, label, tuple(options), choice.multiple)
    return arranged(scope, answer, choice.shuffle)


def _require_words(
    names: Collection[str], named: Mapping[str, Entry], what: str, entry: Entry
) -> None:
    for name in names:
        if name not in named:
            fix = f"Add an indented line `- {name}: …` under it."
            raise Misread(f"the {what} '{name}' has no text", fix, entry.line)


def _carry(
    scope: Scope, name: str, number: Number, earlier: Collection[str], entry: Entry
) -> Carry | None:
    if number.follows is None:
        return None
    known: Mapping[str, Any] = scope.known
    numbers = [n for n in earlier if isinstance(scope.variant.solution.answers.get(n), Number)]
    try:
        names = names_in(number.follows)
        sources = tuple(n for n in names if n in numbers)
        if not sources:
            raise ValueError("it names no earlier numeric answer")
        constants = {n: exact(known[n]) for n in names if n not in sources}
    except (KeyError, TypeError, ValueError) as error:
        reason = f"{error} is unknown" if isinstance(error, KeyError) else error
        fix = "Write it in terms of earlier answers, inputs and values."
        raise Misread(f"bad `follows` of '{name}': {reason}", fix, entry.line) from None
    return Carry(number.follows, sources, constants)
