"""Find a blueprint, read it, and report all of its faults at once."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

from pydantic import RootModel, ValidationError

from baitap.course import BUILT_IN, Course, CourseInfo, starter
from baitap.course.loading import in_language
from baitap.errors import BaitapError, Problem, nearest
from baitap.exam.blueprint import MAX_QUESTIONS, Blueprint, Header, Section
from baitap.messages import tr
from baitap.text.files import FileModel, line_of, read_text, read_toml, validate
from baitap.text.images import read_image
from baitap.text.numbers import plain_number
from baitap.text.pictures import Picture

FOLDER = Path("bank", "blueprints")
DEFAULT = "final"
# It serves any course that has no blueprint of this name.
MINISTRY = Path(starter.__file__).with_name("ministry.toml")
_INCOMPATIBLE = (
    ("parts", "part_count"),
    ("as_choice", "bubbled"),
    ("as_choice", "written"),
    ("bubbled", "written"),
)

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

    def warnings(self, course: Course) -> Iterator[Problem]:
        """To delete a question that is excluded is no fault, but a mistyped id looks the same."""
        for index, section in enumerate(self.blueprint.section):
            for name in sorted({*section.exclude} - {*course.ids}):
                at = ("section", index, "exclude")
                yield self.problem(at, _no_such("exclude", name), nearest(name, course.ids))


def blueprint_paths(root: Path) -> list[Path]:
    return sorted((root / FOLDER).glob("[!.~#]*.toml"))


def find_blueprint(given: str | None, course: CourseInfo) -> Path:
    """The file at this path, or else the course's blueprint of this name."""
    if given and Path(given).is_file():
        return Path(given)
    roots = [BUILT_IN, course.root] if course.extends_built_in else [course.root]
    name, own = given or DEFAULT, {p.stem: p for root in roots for p in blueprint_paths(root)}
    if found := ({MINISTRY.stem: MINISTRY} | own).get(name.removesuffix(".toml")):
        return found
    cause = tr("no blueprint '{name}', as a file or in {folder}", name=name, folder=FOLDER)
    advice = tr("Write one as {path}.", path=FOLDER / f"{DEFAULT}.toml")
    raise BaitapError.of_usage(Problem(cause, fix=nearest(name, own) if own else advice))


def read_blueprint(path: Path, course: Course, languages: Sequence[str] = ()) -> BlueprintFile:
    """Texts must exist in `languages`; by default, in those that the blueprint prints."""
    text, data = read_text(path), read_toml(path, RootModel[dict[str, Any]]).root
    problems: list[Problem] = []
    faults = _remove_misplaced(data)
    try:
        blueprint = validate(Blueprint, data, path, text)
        faults += _whole_faults(blueprint)
    except BaitapError as error:
        problems += error.problems
        blueprint = _sound_part(data)
    for code in sorted({*blueprint.languages} - {*course.info.languages}):
        cause = tr("the course has no language '{code}'", code=code)
        faults.append((("languages",), cause, nearest(code, course.info.languages)))
    printed = languages or blueprint.languages or course.info.languages
    printed = [code for code in printed if code in course.info.languages]
    faults += _untranslated(("header",), blueprint.header, printed)
    for index, section in enumerate(blueprint.section):
        faults += _untranslated(("section", index), section, printed)
        faults += _unknown_names(("section", index), section, course)
    try:
        logo = _logo(blueprint.header.logo, path, course.info.root)
    except BaitapError as error:
        faults += ((("header", "logo"), problem.cause, problem.fix) for problem in error.problems)
    problems += (Problem(cause, path, line_of(text, at), fix) for at, cause, fix in faults)
    if problems:
        raise BaitapError(*sorted(problems, key=lambda problem: problem.line or 0))
    return BlueprintFile(path, text, blueprint, logo)


def _remove_misplaced(data: dict[str, Any]) -> list[_Fault]:
    """In TOML a key belongs to the table above it, which surprises people."""
    sections = data["section"] if isinstance(data.get("section"), list) else []
    tables: dict[Place, object] = {("section", n): table for n, table in enumerate(sections)}
    faults: list[_Fault] = []
    for at, table in {("header",): data.get("header"), **tables}.items():
        for key in Blueprint.model_fields:
            if isinstance(table, dict) and key in table:
                data.setdefault(key, table.pop(key))
                cause = tr("'{key}' is a setting of the whole exam", key=key)
                fix = tr("Move it to the top, before [header] and [[section]].")
                faults.append(((*at, key), cause, fix))
    return faults


def _sound_part(data: Mapping[str, Any]) -> Blueprint:
    """A faulty blueprint without its faulty keys, so that the others can still be checked."""
    tables = data["section"] if isinstance(data.get("section"), list) else []
    sections = tuple(_without_faults(Section, table) for table in tables)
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
        yield from _section_faults(("section", index), section)
    if sum(section.wanted for section in blueprint.section) > MAX_QUESTIONS:
        cause = tr("an exam has at most {most} questions", most=MAX_QUESTIONS)
        yield ("section",), cause, tr("Ask for fewer.")
    elif not blueprint.section:
        yield ("section",), tr("the blueprint has no section"), tr("Add a [[section]].")
    elif all(section.wanted and section.points for section in blueprint.section):
        yield from _total_faults(blueprint)
    if len(set(blueprint.codes)) < len(blueprint.codes):
        yield ("codes",), tr("two versions have the same code"), tr("Give each its own.")
    if blueprint.codes and (blueprint.versions or 0) > len(blueprint.codes):
        cause = tr(
            "there are {versions} versions but {codes} codes",
            versions=blueprint.versions,
            codes=len(blueprint.codes),
        )
        yield ("codes",), cause, tr("List a code for each version.")


def _section_faults(at: Place, section: Section) -> Iterator[_Fault]:
    if not section.wanted and not section.is_open_ended:
        yield at, tr("the section asks for nothing"), tr("Add `count` or `ids`.")
    for one, other in _INCOMPATIBLE:
        if getattr(section, one) and getattr(section, other):
            cause = tr("the section has both `{one}` and `{other}`", one=one, other=other)
            yield (*at, other), cause, tr("Keep one of them.")
    if "columns" in section.model_fields_set and not section.bubbled:
        cause = tr("`columns` is for numbers that are bubbled")
        yield (*at, "columns"), cause, tr("Add `bubbled = true`.")
    if section.scoring and (
        section.scoring[-1] != 1 or [*section.scoring] != sorted(section.scoring)
    ):
        cause = tr("the shares of `scoring` must rise to 1")
        fix = tr("Give one for each number of right statements, as in [0.1, 0.25, 0.5, 1].")
        yield (*at, "scoring"), cause, fix


def _total_faults(blueprint: Blueprint) -> Iterator[_Fault]:
    if blueprint.stated_points == blueprint.total:
        return
    terms = (f"{s.wanted} × {typed(s.points)}" for s in blueprint.section if s.points)
    found = typed(blueprint.stated_points)
    cause = tr(
        "the points add up to {terms} = {found}, not {total}",
        terms=" + ".join(terms),
        found=found,
        total=typed(blueprint.total),
    )
    fix = tr(
        "`points` is for each question. Change them, or put `total = {found}` at the top.",
        found=found,
    )
    yield ("total",), cause, fix


def typed(points: Fraction) -> str:
    """Points as a blueprint writes them."""
    return f"{plain_number(points):g}"


def _unknown_names(at: Place, section: Section, course: Course) -> Iterator[_Fault]:
    described = [question.metadata for question in course.questions.values()]
    known: dict[str, Collection[object]] = {
        "ids": {*course.ids},
        "chapters": course.info.chapters,
        "tags": {tag for metadata in described for tag in metadata.tags},
        "outcomes": {outcome for metadata in described for outcome in metadata.outcomes},
        "level": {
            *course.info.levels,
            *(metadata.level for metadata in described if metadata.level),
        },
    }
    for key, names in known.items():
        for name in dict.fromkeys(getattr(section, key)):
            if name not in names:
                advice = nearest(str(name), sorted(map(str, names)))
                yield (*at, key), _no_such(key, name), advice


def _no_such(key: str, name: object) -> str:
    causes = {
        "chapters": tr("the course has no chapter '{name}'", name=name),
        "tags": tr("no question has the tag '{name}'", name=name),
        "outcomes": tr("no question has the outcome '{name}'", name=name),
        "level": tr("no question has the level '{name}'", name=name),
    }
    return causes.get(key) or tr("the course has no question '{name}'", name=name)


def _untranslated(at: Place, table: FileModel, languages: Sequence[str]) -> Iterator[_Fault]:
    for key, value in table:
        for words in value if isinstance(value, tuple) else [value]:
            for code in languages if isinstance(words, dict) else ():
                if in_language(words, code) is None:
                    cause = tr("the translation '{code}' of '{key}' is missing", code=code, key=key)
                    fix = tr('Add {code} = "…", or give one text for all.', code=code)
                    yield (*at, key), cause, fix


def _logo(address: str | None, path: Path, root: Path) -> Picture | None:
    folder = path.resolve().parent
    inside = root if folder.is_relative_to(root) else folder
    return read_image(address, folder, inside) if address else None
