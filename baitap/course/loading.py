"""Find a course and read all of its files, collecting every problem."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from baitap.course.model import Course, CourseInfo
from baitap.course.question import Listed, Question
from baitap.course.question_file import CANONICAL_SUFFIX, id_of, read_question
from baitap.errors import BaitapError, Problem, nearest
from baitap.text.files import FileModel, line_of, read_text, read_toml
from baitap.text.language import load_language

SETTINGS_FILE = Path("bank", "course.toml")
LANGUAGE_CODE = r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})?"

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds bank/ inside the package, a checkout beside it.
BUILT_IN = _PACKAGE if (_PACKAGE / "bank").is_dir() else _PACKAGE.parent

_CHAPTER_FOLDER = re.compile(r"\D*?(\d{1,4})[\s._-]*(.*)")
_EVERY_LANGUAGE = "*"

# Text by language code; a plain string serves every language.
Translated = Annotated[
    dict[str, str], BeforeValidator(lambda v: {_EVERY_LANGUAGE: v} if isinstance(v, str) else v)
]
_LanguageCode = Annotated[str, Field(pattern=f"^{LANGUAGE_CODE}$")]


class _Settings(FileModel):
    format_version: Literal[1]
    id: str = Field(min_length=1, max_length=60)
    seed: str = "practice"
    languages: Annotated[tuple[_LanguageCode, ...], Listed, Field(min_length=1)]
    title: Translated
    credit: Translated = Field(default={_EVERY_LANGUAGE: ""})
    chapters: dict[int, Translated] = Field(default_factory=dict)


def in_language(texts: Mapping[str, str], code: str) -> str | None:
    return texts.get(code, texts.get(_EVERY_LANGUAGE))


def find_course(given: Path | None) -> Path:
    """The given folder, else the current one if it is a course, else the built-in course."""
    if given is None:
        return Path.cwd() if SETTINGS_FILE.is_file() else BUILT_IN
    if not (given / SETTINGS_FILE).is_file():
        fix = "Name the folder that holds bank/, or make a course with `baitap init`."
        raise BaitapError(Problem(f"not a course: there is no {SETTINGS_FILE}", given, fix=fix))
    return given.resolve()


def surrounding_course() -> Path | None:
    """The course that the current folder lies inside, if `find_course` would give another."""
    here = Path.cwd()
    root = next((f for f in (here, *here.parents) if (f / SETTINGS_FILE).is_file()), here)
    return None if root in {here, BUILT_IN} else root


def load_course(root: Path, only: Collection[str] | None = None) -> Course:
    """Read all questions, or those with the ids in `only`.

    Raises if course.toml is bad; the faults of question files are kept in the result.
    """
    problems: list[Problem] = []
    files = sorted(_question_files(root / "bank", problems))
    info = _read_info(root, chapter_folders(root), problems)
    questions: list[Question] = []
    paths: dict[str, Path] = {}
    for chapter, path in files:
        if (first := paths.setdefault(id_of(path).casefold(), path)) != path:
            cause = f"duplicate id '{id_of(path)}': {first.relative_to(root)} has it too"
            problems.append(Problem(cause, path, fix="Rename one of the two files."))
        if only is None or id_of(path) in only:
            try:
                questions.append(read_question(path, root, chapter, info.languages))
            except BaitapError as error:
                problems += error.problems
    ids = tuple(id_of(path) for path in paths.values())
    problems += _unknown_references(questions, ids)
    questions.sort(key=lambda q: (q.chapter, q.metadata.number or 0, q.id))
    return Course(info, ids, {question.id: question for question in questions}, tuple(problems))


def chapter_folders(root: Path) -> dict[int, str]:
    """The name of each chapter's folder, by its number."""
    names = sorted(path.name for path in (root / "bank").iterdir() if path.is_dir())
    return {int(match[1]): name for name in names if (match := _CHAPTER_FOLDER.fullmatch(name))}


def _chapter_title(folder: str) -> str:
    words = _CHAPTER_FOLDER.sub(r"\2", unicodedata.normalize("NFC", folder)) or folder
    return words[0].upper() + words[1:].replace("-", " ")


def _read_info(root: Path, folder_names: Mapping[int, str], problems: list[Problem]) -> CourseInfo:
    path = root / SETTINGS_FILE
    settings = read_toml(path, _Settings)

    def translated(texts: Mapping[str, str], *place: str) -> dict[str, str]:
        found = {code: in_language(texts, code) for code in settings.languages}
        for code in (code for code, text in found.items() if text is None):
            cause = f"the translation '{code}' of {'.'.join(place)} is missing"
            line = line_of(read_text(path), place)
            problems.append(Problem(cause, path, line, f'Add {code} = "…".'))
        return {code: " ".join((text or "").split()) for code, text in found.items()}

    chapters = {n: {_EVERY_LANGUAGE: _chapter_title(name)} for n, name in folder_names.items()}
    chapters |= settings.chapters
    locales = root / "bank" / "locales"
    return CourseInfo(
        root=root,
        id=settings.id,
        seed=settings.seed,
        languages={c: load_language(c, locales / f"{c}.toml") for c in settings.languages},
        title=translated(settings.title, "title"),
        credit=translated(settings.credit, "credit"),
        chapters={n: translated(chapters[n], "chapters", str(n)) for n in sorted(chapters)},
    )


def _question_files(bank: Path, problems: list[Problem]) -> Iterator[tuple[int, Path]]:
    """Each question's chapter and file."""
    for path in sorted(bank.rglob("*")):
        folder, *_ = names = path.relative_to(bank).parts
        name = path.name.lower()
        # Editors and macOS leave lock files and forks beside the real ones.
        if any(part.startswith((".", "~", "#")) for part in names) or name == "readme.md":
            continue
        if name.endswith((".md.txt", ".markdown")):
            problems.append(Problem("the name does not end in .md", path, fix="Rename the file."))
        elif name.endswith(CANONICAL_SUFFIX):
            if not path.with_suffix("").with_suffix(".md").exists():
                fix = "Name it after its question's file."
                problems.append(Problem("no question has these canonical answers", path, fix=fix))
        elif name.endswith(".md"):
            if len(names) > 1 and (chapter := _CHAPTER_FOLDER.fullmatch(folder)):
                yield int(chapter[1]), path
            else:
                fix = "Move it into a folder with a number, such as bank/01-basics/."
                problems.append(Problem("the question is in no chapter", path, fix=fix))


def _unknown_references(questions: Sequence[Question], ids: Sequence[str]) -> Iterator[Problem]:
    known = set(ids)
    for question in questions:
        for other in question.metadata.gives_away:
            if other not in known:
                line = line_of(read_text(question.path), ["gives_away"])
                yield Problem(f"no question '{other}'", question.path, line, nearest(other, ids))
