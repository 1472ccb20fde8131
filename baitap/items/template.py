"""Fill a parametric question's text with a variant's values, in a sandbox."""

import re
import traceback
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, SupportsFloat

from jinja2 import StrictUndefined, Template, TemplateSyntaxError, Undefined, UndefinedError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from baitap.course import Question
from baitap.errors import BaitapError, Problem, nearest
from baitap.text.numbers import Notation, Precision, Printed, exact
from baitap.text.rich_text import slot

_TAG_ALONE = re.compile(r"^[ \t]*(<%(?:(?!%>).)*?|<#(?:(?!#>).)*?)(-?[%#]>)\n", re.MULTILINE)
_OTHER_BRACKETS = re.compile(r"(?<![\w^}])\{\{ *(\w+)[^{}]*\}\}|« *(\w+)[^«»]*»")
_MOST_DIGITS = 50
_SYNTAX = "Write a value as << name >>, a condition as <% if … %> … <% endif %>"


def fill(question: Question, code: str, notation: Notation, context: Mapping[str, object]) -> str:
    section = question.translations[code]
    for name, written in _never_printed(section.body):
        if name in context:
            cause, fix = f"'{written}' would print as it stands", f"Write << {name} >>."
            raise BaitapError(question.problem(cause, fix, language=code, near=written))
    try:
        return _compile(section.body, notation).render(context)
    except TemplateSyntaxError as error:
        fix = f'{_SYNTAX}, and << itself as << "<<" >>.'
        cause, line = f"bad template: {error.message}", error.lineno
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((f.lineno or 0 for f in reversed(frames) if f.filename == "<template>"), 0)
        cause, fix = f"bad template value: {error}", "Mend the expression on this line."
        if isinstance(error, UndefinedError):
            cause = f"undefined template value: {error}"
            if missing := re.fullmatch(r"'(\w+)' is undefined", str(error)):
                fix = nearest(missing[1], context)
    raise BaitapError(Problem(cause, question.path, section.line + line, fix))


@lru_cache(maxsize=64)
def _never_printed(body: str) -> list[tuple[str, str]]:
    """Names in other tools' brackets, or in a word processor's, and never in ours."""
    found = ((match[1] or match[2], match[0]) for match in _OTHER_BRACKETS.finditer(body))
    return [pair for pair in found if not re.search(rf"<<[^>]*\b{pair[0]}\b", body)]


@lru_cache(maxsize=64)
def _compile(body: str, notation: Notation) -> Template:
    # A tag alone on its line leaves no blank line. Its newline moves inside, so lines keep
    # their numbers; trim_blocks would also join the line after "… <% endif %>" to this one.
    return _environment(notation).from_string(_TAG_ALONE.sub(r"\1\n\2", body))


@lru_cache
def _environment(notation: Notation) -> ImmutableSandboxedEnvironment:
    # Delimiters that TeX cannot trip: it uses {{, {% and {#.
    environment = ImmutableSandboxedEnvironment(
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
        undefined=StrictUndefined,
        finalize=lambda value: _show(value, notation),
        optimized=False,
    )
    environment.globals["zip"] = zip
    environment.filters |= {name: _elementwise(f) for name, f in _filters(notation).items()}
    environment.filters["join"] = lambda values, between="": between.join(
        _show(value, notation) for value in values
    )
    return environment


def _show(value: Any, notation: Notation) -> str:
    if isinstance(value, str | Undefined):
        return str(value)
    if isinstance(value, Printed):
        return slot(value)
    if isinstance(value, list | tuple):
        shown = [_show(element, notation) for element in value]
        # Numbers always take the language's sign, since (1, 2) could be read as (1,2).
        has_numbers = not all(isinstance(element, str) for element in value)
        return f"{notation.list_sign if has_numbers else ','} ".join(shown)
    if isinstance(value, bool) or not hasattr(value, "__float__"):
        raise TypeError(f"{value!r} cannot be printed; choose the words with <% if %>")
    return slot(notation.number(value))


def _filters(notation: Notation) -> dict[str, Callable[..., Printed]]:
    def fixed(value: SupportsFloat, decimals: int) -> Printed:
        return notation.number(value, Precision(decimals=min(decimals, _MOST_DIGITS)))

    def sig(value: SupportsFloat, digits: int) -> Printed:
        return notation.number(value, Precision(digits=min(digits, _MOST_DIGITS)))

    def sci(value: SupportsFloat, digits: int | None = None) -> Printed:
        precision = Precision(digits=digits and min(digits, _MOST_DIGITS))
        return notation.number(value, precision, scientific=True)

    def percent(value: SupportsFloat, decimals: int | None = None) -> Printed:
        scaled = 100 * exact(value)
        number = notation.number(scaled) if decimals is None else fixed(scaled, decimals)
        return Printed(f"{number.text}%", rf"{number.tex}\%", number.is_rounded)

    def ungrouped(value: SupportsFloat) -> Printed:
        return Notation(notation.decimal_sign, "", notation.list_sign).number(value)

    def equals(value: SupportsFloat | Printed) -> Printed:
        number = value if isinstance(value, Printed) else notation.number(value)
        text, tex = ("≈", r"\approx") if number.is_rounded else ("=", "=")
        return Printed(f"{text} {number.text}", f"{tex} {number.tex}", number.is_rounded)

    filters: list[Callable[..., Printed]] = [fixed, sig, sci, percent, ungrouped, equals]
    return {function.__name__: function for function in filters} | {"frac": notation.fraction}


def _elementwise(function: Callable[..., Printed]) -> Callable[..., object]:
    def apply(value: object, *arguments: object, **keywords: object) -> object:
        if isinstance(value, list | tuple):
            return [apply(element, *arguments, **keywords) for element in value]
        return function(value, *arguments, **keywords)

    return apply
