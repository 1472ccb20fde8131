"""Find a blueprint, read it, and report all of its faults at once."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from pydantic import RootModel, ValidationError

from baitap.course import Course
from baitap.course.loading import in_language
from baitap.errors import BaitapError, Problem, nearest
from baitap.exam.blueprint import MAX_QUESTIONS, Blueprint, Header, Section
from baitap.text.files import FileModel, line_of, read_text, read_toml, validate
from baitap.text.images import BadImage, read_image
from baitap.text.numbers import plain_number
from baitap.text.pictures import Picture

FOLDER = Path("bank", "blueprints")
DEFAULT = "final"

Table = TypeVar("Table", bound=FileModel)
Place = tuple[str | int, ...]
_Fault = tuple[Place, str, str]  # with its cause and its fix


@dataclass(frozen=True)
class BlueprintFile:
    path: Path
    text: str
    blueprint: Blueprint
    logo: Picture | None

    def problem(self, place: Place, cause: str, fix: str) -> Problem:
        return Problem(cause, self.path, line_of(self.text, place), fix)


def blueprint_paths(root: Path) -> list[Path]:
    return sorted((root / FOLDER).glob("[!.~#]*.toml"))


def find_blueprint(given: str | None, root: Path) -> Path:
    """The file at this path, or else the course's blueprint of this name."""
    if given and Path(given).is_file():
        return Path(given)
    name, own = given or DEFAULT, {path.stem: path for path in blueprint_paths(root)}
    if found := own.get(name.removesuffix(".toml")):
        return found
    advice = nearest(name, own) if own else f"Write one as {FOLDER / DEFAULT}.toml."
    raise BaitapError.of_usage(f"no blueprint '{name}', as a file or in {FOLDER}. {advice}")


def read_blueprint(path: Path, course: Course, languages: Sequence[str] = ()) -> BlueprintFile:
    """Texts must exist in `languages`; by default, in those that the blueprint prints."""
    text, data = read_text(path), read_toml(path, RootModel[dict[str, Any]]).root
    problems: list[Problem] = []
    faults: list[_Fault] = []
    try:
        blueprint = validate(Blueprint, data, path, text)
        faults += _whole_faults(blueprint)
    except BaitapError as error:
        problems += map(_with_placing_advice, error.problems)
        blueprint = _sound_part(data)
    faults += _unknown(("languages",), blueprint.languages, course.info.languages, "language")
    printed = languages or blueprint.languages or course.info.languages
    printed = [code for code in printed if code in course.info.languages]
    faults += _untranslated(("header",), blueprint.header, printed)
    for index, section in enumerate(blueprint.section):
        faults += _untranslated(("section", index), section, printed)
        faults += _unknown_names(("section", index), section, course)
    try:
        logo = _logo(blueprint.header.logo, path, course.info.root)
    except BadImage as error:
        faults.append((("header", "logo"), error.cause, error.fix))
    problems += (Problem(cause, path, line_of(text, at), fix) for at, cause, fix in faults)
    if problems:
        raise BaitapError(*sorted(problems, key=lambda problem: problem.line or 0))
    return BlueprintFile(path, text, blueprint, logo)


def _with_placing_advice(problem: Problem) -> Problem:
    """In TOML a key belongs to the table above it, which surprises people."""
    if any(problem.cause == f"unknown key '{key}'" for key in Blueprint.model_fields):
        return replace(problem, fix="Move it to the top, before [header] and [[section]].")
    return problem


def _sound_part(data: Mapping[str, Any]) -> Blueprint:
    """A faulty blueprint without its faulty keys, so that the others can still be checked."""
    tables = data["section"] if isinstance(data.get("section"), list) else []
    sections = tuple(_without_faults(Section, table, points=1) for table in tables)
    header = _without_faults(Header, data.get("header"))
    rest = _without_faults(Blueprint, data, format_version=1, section=(), header=header)
    return rest.model_copy(update={"section": sections})


def _without_faults(model: type[Table], table: object, **sound: object) -> Table:
    given = {**table, **sound} if isinstance(table, dict) else sound
    try:
        return model.model_validate(given)
    except ValidationError as error:
        faulty = {finding["loc"][0] for finding in error.errors()}
        return model.model_validate({key: given[key] for key in given if key not in faulty})


def _whole_faults(blueprint: Blueprint) -> Iterator[_Fault]:
    for index, section in enumerate(blueprint.section):
        if not section.wanted:
            yield ("section", index), "the section asks for nothing", "Add `count` or `ids`."
        if section.parts and section.part_count:
            cause = "the section has both `parts` and `part_count`"
            yield ("section", index, "part_count"), cause, "Keep one of them."
    total = sum(section.wanted * section.points for section in blueprint.section)
    if sum(section.wanted for section in blueprint.section) > MAX_QUESTIONS:
        yield ("section",), f"an exam has at most {MAX_QUESTIONS} questions", "Ask for fewer."
    elif not blueprint.section:
        yield ("section",), "the blueprint has no section", "Add a [[section]]."
    elif total and total != blueprint.total and all(s.wanted for s in blueprint.section):
        terms = " + ".join(f"{s.wanted} × {plain_number(s.points):g}" for s in blueprint.section)
        found, stated = f"{plain_number(total):g}", f"{plain_number(blueprint.total):g}"
        fix = f"`points` is for each question. Change them, or put `total = {found}` at the top."
        yield ("total",), f"the points add up to {terms} = {found}, not {stated}", fix
    if len(set(blueprint.codes)) < len(blueprint.codes):
        yield ("codes",), "two versions have the same code", "Give each its own."
    if blueprint.codes and (blueprint.versions or 0) > len(blueprint.codes):
        cause = f"there are {blueprint.versions} versions but {len(blueprint.codes)} codes"
        yield ("codes",), cause, "List a code for each version."


def _unknown_names(at: Place, section: Section, course: Course) -> Iterator[_Fault]:
    tags = {tag for question in course.questions.values() for tag in question.metadata.tags}
    yield from _unknown((*at, "ids"), section.ids, course.ids, "question")
    yield from _unknown((*at, "exclude"), section.exclude, course.ids, "question")
    yield from _unknown((*at, "tags"), section.tags, sorted(tags), "tag")
    yield from _unknown((*at, "chapters"), section.chapters, course.info.chapters, "chapter")


def _unknown(
    at: Place, names: Collection[object], known: Collection[object], what: str
) -> Iterator[_Fault]:
    for name in dict.fromkeys(names):
        if name not in known:
            yield at, f"the course has no {what} '{name}'", nearest(str(name), map(str, known))


def _untranslated(at: Place, table: FileModel, languages: Sequence[str]) -> Iterator[_Fault]:
    for key, value in table:
        for words in value if isinstance(value, tuple) else [value]:
            for code in languages if isinstance(words, dict) else ():
                if in_language(words, code) is None:
                    cause = f"the translation '{code}' of '{key}' is missing"
                    yield (*at, key), cause, f'Add {code} = "…", or give one text for all.'


def _logo(address: str | None, path: Path, root: Path) -> Picture | None:
    folder = path.resolve().parent
    inside = root if folder.is_relative_to(root) else folder
    return read_image(address, folder, inside) if address else None
