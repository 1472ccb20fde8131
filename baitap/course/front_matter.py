"""Read the settings at the top of a question's file."""

import re
from pathlib import Path

import yaml

from baitap.course.formula_lines import split_formulas
from baitap.course.question import Metadata
from baitap.errors import BaitapError, Problem
from baitap.messages import tr
from baitap.text.files import validate

_STRAIGHT = str.maketrans({"\t": "  ", "“": '"', "”": '"'})


def read_metadata(front: re.Match[str] | None, path: Path) -> Metadata:
    """`front` has the lines between the dashes as its first group."""
    if front is None:
        return Metadata()
    first_line = front.string.count("\n", 0, front.start(1)) + 1
    text, formulas = split_formulas(front[1].translate(_STRAIGHT), first_line, path)
    fix = tr("Write each key once, as `key: value` with a space after the colon.")
    try:
        # The base loader keeps every scalar as text, so the tag "no" is not False.
        settings = yaml.load(text, Loader=yaml.CBaseLoader) or {}
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        cause = tr("The front matter is not valid YAML: {why}", why=error.problem)
        raise BaitapError(
            Problem(cause, path, first_line + (mark.line if mark else 0), fix)
        ) from None
    except (yaml.YAMLError, RecursionError):
        settings = None
    if not isinstance(settings, dict):
        raise BaitapError(Problem(tr("The front matter has no keys."), path, first_line, fix))
    seen = set()
    for number, line in enumerate(text.split("\n"), first_line):
        if (key := line.partition(":")[0].strip()) in settings and key in seen:
            raise BaitapError(
                Problem(tr("The key '{key}' is repeated.", key=key), path, number, fix)
            )
        seen.add(key)
    return validate(Metadata, settings | formulas, path, front[0])
