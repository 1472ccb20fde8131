"""Find a course and read all of its files, collecting every problem."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from baitap.course.listing import CHAPTER_FOLDER, BankListing, QuestionFile, list_bank
from baitap.course.model import Course, CourseInfo
from baitap.course.question import Listed, Question
from baitap.course.question_file import read_question
from baitap.errors import BaitapError, Problem, nearest
from baitap.messages import tr
from baitap.text.files import FileModel, line_of, read_text, read_toml
from baitap.text.language import load_language

SETTINGS_FILE = Path("bank", "course.toml")
LANGUAGE_CODE = r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})?"

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds bank/ inside the package, a checkout beside it.
BUILT_IN = _PACKAGE if (_PACKAGE / "bank").is_dir() else _PACKAGE.parent

_EVERY_LANGUAGE = "*"

# Text by language code; a plain string serves every language.
Translated = Annotated[
    dict[str, str], BeforeValidator(lambda v: {_EVERY_LANGUAGE: v} if isinstance(v, str) else v)
]
_LanguageCode = Annotated[str, Field(pattern=f"^{LANGUAGE_CODE}$")]


class _CourseSettings(FileModel):
    format_version: Literal[1]
    id: str = Field(min_length=1, max_length=60)
    seed: str = "practice"
    languages: Annotated[tuple[_LanguageCode, ...], Listed, Field(min_length=1)]
    title: Translated
    credit: Translated | None = None
    chapters: dict[int, Translated] = Field(default_factory=dict)
    extends: Literal["built-in"] | None = None
    without: Annotated[tuple[str, ...], Listed] = ()  # ids of the built-in course
    levels: Annotated[tuple[str, ...], Listed] = ()
    macros: dict[str, str] = Field(default_factory=dict)
    plain_decimals: bool = False


def in_language(texts: Mapping[str, str], code: str) -> str | None:
    return texts.get(code, texts.get(_EVERY_LANGUAGE))


def find_course(given: Path | None) -> Path:
    """The course that holds the given folder, or the current one; else the built-in course."""
    if given is None:
        return surrounding_course(Path.cwd()) or BUILT_IN
    if given.is_dir() and (root := surrounding_course(given)):
        return root
    cause = tr("not a course: there is no {file}", file=SETTINGS_FILE)
    fix = tr("Name the folder that holds bank/, or make a course with `baitap init`.")
    raise BaitapError(Problem(cause, given, fix=fix))


def surrounding_course(folder: Path = Path()) -> Path | None:
    """The course that this folder is, or lies inside."""
    folder = folder.resolve()
    return next((f for f in (folder, *folder.parents) if (f / SETTINGS_FILE).is_file()), None)


def default_output(root: Path, name: str) -> Path:
    """The folder `name` at the top of the course, for one who works inside it; else here."""
    here = Path.cwd().resolve()
    return root / name if root in here.parents and surrounding_course() == root else Path(name)


def load_course(root: Path, only: Collection[str] | None = None) -> Course:
    """Read all questions, or those with the ids in `only`.

    Raises if course.toml is bad; the faults of question files are kept in the result.
    """
    settings, listing = read_toml(root / SETTINGS_FILE, _CourseSettings), list_bank(root)
    problems = listing.problems
    info = _course_info(root, settings, problems)
    files = listing.files + _inherited_files(root, settings, listing)
    files.sort(key=lambda file: file.chapter)
    questions: list[Question] = []
    wanted = None if only is None else set(only)
    for file in files:
        if wanted is None or file.id in wanted:
            try:
                questions.append(_read(file, info))
            except BaitapError as error:
                problems += error.problems
    questions.sort(key=teaching_order)
    warnings = [*listing.warnings, *_unknown_references(questions, files, root)]
    warnings += listing.unread_sources() if only is None else ()
    return Course(
        info,
        files={file.id: file for file in files},
        questions={question.id: question for question in questions if question.is_in_use},
        shelved={question.id: question for question in questions if not question.is_in_use},
        problems=tuple(problems),
        warnings=tuple(warnings),
    )


def teaching_order(question: Question) -> tuple[int, int, str]:
    return question.chapter, question.metadata.number or 0, question.id


def course_id_at(root: Path) -> str | None:
    """The id of the course in this folder, if there is one that can be read."""
    try:
        return read_toml(root / SETTINGS_FILE, _CourseSettings).id
    except BaitapError:
        return None


def chapter_folders(root: Path) -> dict[int, str]:
    """The name of each chapter's folder, by its number."""
    names = sorted(path.name for path in (root / "bank").iterdir() if path.is_dir())
    return {int(match[1]): name for name in names if (match := CHAPTER_FOLDER.fullmatch(name))}


def _read(file: QuestionFile, info: CourseInfo) -> Question:
    question = read_question(file.path, file.root, file.chapter, info.languages, info.macros)
    level = question.metadata.level
    if question.is_in_use and info.levels and level is not None and level not in info.levels:
        cause = tr("course.toml has no level '{level}'", level=level)
        raise BaitapError(_at_key(file.path, "level", cause, nearest(level, info.levels)))
    return question


def _inherited_files(root: Path, settings: _CourseSettings, own: BankListing) -> list[QuestionFile]:
    """A question of the course's own takes the place of a built-in one with its id."""
    inherited = {file.id: file for file in list_bank(BUILT_IN).files} if settings.extends else {}
    for name in settings.without:
        if name not in inherited:
            cause = tr("the course inherits no question '{id}'", id=name)
            fix = nearest(name, inherited)
            own.problems.append(_at_key(root / SETTINGS_FILE, "without", cause, fix))
    left_out = {name.casefold() for name in (*settings.without, *(f.id for f in own.files))}
    return [file for file in inherited.values() if file.id.casefold() not in left_out]


def _base_settings(root: Path, settings: _CourseSettings) -> _CourseSettings:
    """Those of the course that this one extends; without one, its own."""
    if not settings.extends:
        return settings
    base = read_toml(BUILT_IN / SETTINGS_FILE, _CourseSettings)
    for code in settings.languages:
        if code not in base.languages:
            cause = tr("the built-in course has no language '{code}'", code=code)
            fix = tr("Remove the language, or copy the course with `init --from-built-in`.")
            raise BaitapError(_at_key(root / SETTINGS_FILE, "languages", cause, fix))
    return base


def _course_info(root: Path, settings: _CourseSettings, problems: list[Problem]) -> CourseInfo:
    path, base = root / SETTINGS_FILE, _base_settings(root, settings)

    def translated(texts: Mapping[str, str], *place: str) -> dict[str, str]:
        found = {code: in_language(texts, code) for code in settings.languages}
        for code in (code for code, text in found.items() if text is None):
            key = ".".join(place)
            cause = tr("the translation '{code}' of {key} is missing", code=code, key=key)
            fix = tr('Add {code} = "…".', code=code)
            problems.append(Problem(cause, path, line_of(read_text(path), place), fix))
        return {code: " ".join((text or "").split()) for code, text in found.items()}

    problems += _macro_faults(path, settings.macros) if settings.macros else ()
    folders = chapter_folders(root)
    chapters = {n: {_EVERY_LANGUAGE: _chapter_title(name)} for n, name in folders.items()}
    chapters |= base.chapters | settings.chapters
    locales = root / "bank" / "locales"
    return CourseInfo(
        root=root,
        id=settings.id,
        seed=settings.seed,
        languages={c: load_language(c, locales / f"{c}.toml") for c in settings.languages},
        title=translated(settings.title, "title"),
        credit=translated(settings.credit or base.credit or {_EVERY_LANGUAGE: ""}, "credit"),
        chapters={n: translated(chapters[n], "chapters", str(n)) for n in sorted(chapters)},
        extends_built_in=settings.extends is not None,
        levels=settings.levels,
        macros=base.macros | settings.macros,
        plain_decimals=settings.plain_decimals,
    )


def _macro_faults(path: Path, macros: Mapping[str, str]) -> Iterator[Problem]:
    from baitap.text.macros import macro_fault

    for name, body in macros.items():
        if cause := macro_fault(name, body, macros):
            yield Problem(cause, path, line_of(read_text(path), ["macros", name]))


def _chapter_title(folder: str) -> str:
    words = CHAPTER_FOLDER.sub(r"\2", unicodedata.normalize("NFC", folder)) or folder
    return words[0].upper() + words[1:].replace("-", " ")


def _unknown_references(
    questions: Sequence[Question], files: Sequence[QuestionFile], root: Path
) -> Iterator[Problem]:
    """Only warnings, since deleting a question must not break another."""
    known = {file.id for file in files}
    for question in questions:
        for other in question.metadata.gives_away:
            if other not in known and question.root == root:
                cause = tr("no question '{id}'", id=other)
                yield _at_key(question.path, "gives_away", cause, nearest(other, sorted(known)))


def _at_key(path: Path, key: str, cause: str, fix: str) -> Problem:
    return Problem(cause, path, line_of(read_text(path), [key]), fix)
