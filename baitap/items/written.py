"""Answers that a question's file gives in full: ticked options, or a typed number."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from baitap.answers.choice import ChoiceAnswer, Option
from baitap.answers.number import Mistake, Number, NumberAnswer
from baitap.items.outline import Entry, Misread
from baitap.items.scope import Scope
from baitap.text.language import Language
from baitap.text.numbers import Precision, exact
from baitap.text.rich_text import Text, without_slots

_LAST = "{last}"
_NUMERAL = r"[-+−–]?[.,]?\d(?:[\d.,]| (?=\d{3}\b))*(?:(?:[eE]|\s*[x×*]\s*10\^)[-+−]?\d{1,3})?"
_QUANTITY = re.compile(
    rf"({_NUMERAL})(?:\s*/\s*(\d+))?(?:\s*(?:±|\+/?-)\s*({_NUMERAL})(%?))?\s*\[?([^\d\s\]±+][^\]±]*)?\]?"
)
_NOT_A_UNIT = re.compile(r"[\^*×·/]|(?:[-−–—~…;]|\.\.+|to|or|đến|hoặc) *[-−–]?\d")
_LETTERS = re.compile(
    r"(?i:both|cả) [A-D](, [A-D])* (and|và) [A-D]\b.*"
    r"|[A-D](, | và | and )[A-D] (đều )?(đúng|sai|are \w+)\.?"
)
_FRACTION_DIGITS = 3


def written_answer(
    scope: Scope, answer_id: str, entries: Sequence[Entry]
) -> ChoiceAnswer | NumberAnswer:
    if any(entry.mark == "=" for entry in entries):
        return _number(scope, answer_id, entries)
    right = sum(entry.mark == "x" for entry in entries)
    if not right:
        raise Misread("no right option", "Mark the right one with [x].", entries[0].line)
    options = [
        option(scope, str(position), entry, entry.mark == "x")
        for position, entry in enumerate(entries, 1)
    ]
    return arranged(scope, ChoiceAnswer(answer_id, Text(), tuple(options), right > 1))


def option(scope: Scope, option_id: str, entry: Entry, correct: bool) -> Option:
    source = entry.text.removesuffix(_LAST).rstrip()
    if not source:
        raise Misread("an option is empty", "Write its text, or remove it.", entry.line)
    last = source != entry.text or source.lower().startswith(_phrases(scope.language, "last"))
    return Option(option_id, scope.text(source), correct, scope.text(entry.feedback), last)


def arranged(scope: Scope, answer: ChoiceAnswer, shuffle: bool = True) -> ChoiceAnswer:
    """The options in the order that this variant shows in every language."""
    words = {option.text.source.lower().rstrip(".") for option in answer.options}
    true_or_false = words <= set(_phrases(scope.language, "in_order"))
    if true_or_false or not (shuffle and scope.question.metadata.shuffle):
        return replace(answer, options=tuple(replace(o, pinned=True) for o in answer.options))
    for shown in answer.options:
        if shown.id.isdigit() and _LETTERS.fullmatch(shown.text.source):
            cause = "an option names others by letter, but options are shuffled"
            fix = "Mark each right one with [x], or put `shuffle: false` in the front matter."
            raise Misread(cause, fix, shown.text.source)
    pinned_last = tuple(sorted(answer.options, key=lambda option: option.pinned))
    return replace(answer, options=pinned_last).shuffled(scope.variant.stream("order", answer.id))


def _phrases(language: Language, kind: str) -> tuple[str, ...]:
    return tuple(filter(None, language.catalogue["pinned"][kind].split("|")))


def _number(scope: Scope, answer_id: str, entries: Sequence[Entry]) -> NumberAnswer:
    key, *others = sorted(entries, key=lambda entry: entry.mark != "=")
    if extra := next((entry for entry in others if entry.mark), None):
        fix = "Give each number a `## Part` of its own. Mark a usual mistake with [ ]."
        raise Misread("a part with a typed key has one key", fix, extra.line)
    numeral, divisor, margin, percent, unit = _quantity(key)
    written = _decimal(numeral, key, scope.language)
    value = exact(written) / int(divisor or 1)
    precision = _precision(written, numeral, is_fraction=value != exact(written))
    if margin:
        tolerance = exact(_decimal(margin, key, scope.language))
        # "50 ± 2%" is relative; "50 ± 2 %" has the unit percent.
        tolerance *= abs(value) / 100 if percent else 1
        precision = Precision(decimals=0) if precision.is_exact and tolerance else precision
    else:
        tolerance = precision.step(value) / 2
    wrong = {}
    for position, entry in enumerate(others, 1):
        numeral, divisor, *_ = _quantity(entry)
        wrong[str(position)] = exact(_decimal(numeral, entry, scope.language)) / int(divisor or 1)
    try:
        number = Number(
            value,
            decimals=precision.decimals,
            digits=precision.digits,
            tolerance=tolerance,
            mistakes=wrong,
        )
    except ValueError as error:
        raise Misread(str(error), "Use a larger unit.", key.line) from None
    for name in number.mistakes_on_key:
        fix = "Narrow the tolerance, or remove the mistake."
        raise Misread(
            "the mistake lies within tolerance of the key", fix, others[int(name) - 1].line
        )
    mistakes = tuple(
        Mistake(name, band, scope.text(others[int(name) - 1].feedback))
        for name, band in number.mistakes.items()
    )
    return NumberAnswer(answer_id, Text(), (unit or "").strip(), number.key, precision, mistakes)


def _quantity(entry: Entry) -> tuple[str, ...]:
    if len(without_slots(entry.text)) > 1:
        fix = "Return a Number from solve, and place it with `- [?] name`."
        raise Misread("a typed key cannot hold a computed value", fix, entry.line)
    match = _QUANTITY.fullmatch(entry.text)
    if not match or not int(match[2] or 1) or _NOT_A_UNIT.match(match[5] or ""):
        fix = "Write one number, then any tolerance and unit: `- [=] 9.81 ± 0.05 m/s²`."
        raise Misread(f"'{entry.text}' is not a number", fix, entry.line)
    return match.groups()


def _decimal(numeral: str, entry: Entry, language: Language) -> Decimal:
    """Either decimal sign is read, unless it could as well separate thousands."""
    tidy = re.sub(r"[x×*]10\^", "e", re.sub("[−–]", "-", numeral).replace(" ", "").lower())
    mantissa, _, power = tidy.partition("e")
    own = language.notation.decimal_sign
    other = "." if own == "," else ","
    if re.fullmatch(rf"[-+]?[1-9]\d{{0,2}}[{other}]\d{{3}}", mantissa) and not power:
        fix = f"Write {mantissa.replace(other, '')} or {mantissa.replace(other, own)}."
        raise Misread(f"'{numeral}' is ambiguous: a thousand or a decimal", fix, entry.line)
    if groups := re.fullmatch(
        r"[-+]?[1-9]\d{0,2}([.,])\d{3}(?:(?:\1\d{3})+|(?:\1\d{3})*(?!\1)[.,]\d+)", mantissa
    ):
        mantissa = mantissa.replace(groups[1], "")
    if len(re.findall("[.,]", mantissa)) > 1:
        raise Misread(f"'{numeral}' is not a number", "Use one decimal sign.", entry.line)
    return Decimal(f"{mantissa.replace(',', '.')}e{power or 0}")


def _precision(written: Decimal, numeral: str, is_fraction: bool) -> Precision:
    """The student is asked for as many digits as the author wrote."""
    if is_fraction:
        return Precision(digits=_FRACTION_DIGITS)
    _, digits, exponent = written.as_tuple()
    if re.search(r"[eE^]", numeral):
        return Precision(digits=len(digits))
    return Precision(decimals=-int(exponent)) if exponent else Precision()
