"""Read a question's file: its front matter, and a section for each language."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path

import yaml

from baitap.course.question import Canonical, Metadata, Question, Translation
from baitap.errors import BaitapError, Problem
from baitap.text.fences import lines_and_code
from baitap.text.files import read_text, read_toml, validate

CANONICAL_SUFFIX = ".canonical.toml"

_ID = re.compile(r"\w[\w-]{0,59}")
_FRONT_MATTER = re.compile(r"\n*-{3,}\n(.*?)^-{3,}$", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r" {0,3}#(?: +|(?=[A-Za-z]{2,3} ?:))(.*)")
_CODE_OR_COMMENT = re.compile(r"(```.*?```|~~~.*?~~~|`[^`\n]*`)|<!--.*?-->", re.DOTALL)
_SETTING = re.compile(
    r"\s*(use: *\[? *(practice|lms|exam)\b|generator: *\w+\.\w"
    r"|(difficulty|gives_away|shuffle|tags): )"
)
_STRAIGHT = str.maketrans({"\t": "  ", "“": '"', "”": '"'})
_LANGUAGE = re.compile(r"([A-Za-z]{2,3}(?:-\w+)?) ?: *(.*)")


def is_valid_id(name: str) -> bool:
    return _ID.fullmatch(name) is not None


def id_advice(name: str) -> str:
    example = ascii_words(name)[:60] or "kv-cache"
    return f"Use at most 60 letters, digits, hyphens and underscores, as in {example}."


def ascii_words(name: str) -> str:
    """Câu 1 gives cau-1."""
    bare = unicodedata.normalize("NFD", name.lower().replace("đ", "d")).encode("ascii", "ignore")
    return "-".join(re.findall(r"[a-z0-9]+", bare.decode()))


def id_of(path: Path) -> str:
    return unicodedata.normalize("NFC", path.stem)


def read_question(path: Path, root: Path, chapter: int, languages: Collection[str]) -> Question:
    text = read_text(path)
    front = _FRONT_MATTER.match(text)
    problems: list[Problem] = []
    if not is_valid_id(id_of(path)):
        fix = id_advice(path.stem)
        problems.append(Problem("the file's name cannot serve as an id", path, fix=fix))
    try:
        metadata = _read_metadata(front, path)
    except BaitapError as error:
        problems += error.problems
    first_line = front[0].count("\n") + 1 if front else 1
    try:
        body = _without_comments(text[front.end() :] if front else text)
        sections = _read_sections(body, first_line, path, languages)
        canonical_path = path.with_suffix(CANONICAL_SUFFIX)
        canonical = read_toml(canonical_path, Canonical) if canonical_path.exists() else None
    except BaitapError as error:
        problems += error.problems
    if problems:
        raise BaitapError(*problems)
    return Question(id_of(path), chapter, path, root, metadata, sections, canonical)


def _without_comments(text: str) -> str:
    """Editors hide <!-- notes -->, so students must not see them. Lines keep their numbers."""
    return _CODE_OR_COMMENT.sub(lambda match: match[1] or "\n" * match[0].count("\n"), text)


def _read_metadata(front: re.Match[str] | None, path: Path) -> Metadata:
    if front is None:
        return Metadata()
    first_line = front.string.count("\n", 0, front.start(1)) + 1
    fix = "Write each key once, as `key: value` with a space after the colon."
    try:
        # The base loader keeps every scalar as text, so the tag "no" is not False.
        settings = yaml.load(front[1].translate(_STRAIGHT), Loader=yaml.CBaseLoader) or {}
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark or error.problem_mark
        cause = f"the front matter is not valid YAML: {error.problem}"
        raise BaitapError(
            Problem(cause, path, first_line + (mark.line if mark else 0), fix)
        ) from None
    if not isinstance(settings, dict):
        raise BaitapError(Problem("the front matter has no keys", path, first_line, fix))
    keys = [line.partition(":")[0].strip() for line in front[1].split("\n")]
    for offset, key in enumerate(keys):
        if key in settings and key in keys[:offset]:
            raise BaitapError(
                Problem(f"the key '{key}' is repeated", path, first_line + offset, fix)
            )
    return validate(Metadata, settings, path, front[0])


def _read_sections(
    text: str, first_line: int, path: Path, languages: Collection[str]
) -> dict[str, Translation]:
    lines = text.split("\n")
    headings = list(_headings(text, languages))
    example = f"Start each language with a heading such as `# {next(iter(languages))}: Title`."
    problems = []
    stray = next((n for n, line in enumerate(lines) if line.strip()), None)
    if stray is not None and (not headings or stray < headings[0][0]):
        cause = "text stands before the first heading"
        if lines[stray].startswith("---"):
            cause, example = "the front matter is not closed", "End it with a line of ---."
        raise BaitapError(Problem(cause, path, first_line + stray, example))
    # Taken for text, a misplaced `use: [exam]` would publish the question.
    for number, (words, is_code) in enumerate(lines_and_code(text)):
        if not is_code and _SETTING.match(words):
            fix = "Put it at the very top of the file, between two lines of ---."
            cause = "a setting stands outside the front matter"
            problems.append(Problem(cause, path, first_line + number, fix))
    sections: dict[str, Translation] = {}
    ends = [start for start, _, _ in headings[1:]] + [len(lines)]
    for (start, code, title), end in zip(headings, ends, strict=False):
        line = first_line + start
        if not code or not title:
            problems.append(
                Problem("the heading needs a language and a title", path, line, example)
            )
        elif code in sections:
            fix = "Give each question a file of its own. Headings inside a question start with ##."
            problems.append(Problem(f"a second heading for '{code}'", path, line, fix))
        else:
            sections[code] = Translation(title, "\n".join(lines[start + 1 : end]), line)
    for code in languages:
        if code not in sections and not problems:
            fix = f"Add a section `# {code}: Title`, or take '{code}' out of course.toml."
            problems.append(Problem(f"the translation '{code}' is missing", path, first_line, fix))
    if problems:
        raise BaitapError(*problems)
    return {code: sections[code] for code in languages}


def _headings(text: str, languages: Collection[str]) -> Iterator[tuple[int, str, str]]:
    """Line, language and title. A course of one language may leave the language out."""
    by_lower_case = {code.lower(): code for code in languages}
    for number, (line, is_code) in enumerate(lines_and_code(text)):
        if is_code or not (heading := _HEADING.match(line)):
            continue
        named = _LANGUAGE.match(heading[1])
        if named and (named[1].lower() in by_lower_case or named[1].islower()):
            yield number, by_lower_case.get(named[1].lower(), named[1]), named[2]
        else:
            yield number, next(iter(languages)) if len(languages) == 1 else "", heading[1]
