"""Check a course, and write its formats."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from baitap.checks import Sampling
from baitap.course import Course, CourseInfo, Purpose, find_course, load_course
from baitap.course.loading import default_output
from baitap.errors import BaitapError, Problem, nearest, short_path
from baitap.messages import tr
from baitap.pipeline.checking import (
    DEFAULT_VARIANTS,
    CheckResult,
    check_result,
    chosen_ids,
    course_flags,
    require_questions,
    require_within_limits,
)
from baitap.pipeline.contents import Contents, outdated
from baitap.pipeline.converting import (
    BuildPlan,
    Conversion,
    Converted,
    convert_all,
    exporter,
    write_all,
)
from baitap.pipeline.copies import remember_course
from baitap.pipeline.exporting import Target
from baitap.pipeline.formats import BUILD_FORMATS
from baitap.pipeline.hashes import QuestionHashes
from baitap.pipeline.manifest import HeldQuestion, Holdings
from baitap.pipeline.output import Output, StaleFiles
from baitap.pipeline.private import short_hash
from baitap.pipeline.published import remember_build, students_folder
from baitap.pipeline.seeds import LmsSeeds, Notify
from baitap.pipeline.workers import Track, Workers, untracked

_FRONT_PAGE = "index.html"


@dataclass(frozen=True)
class BuildResult:
    out: Path
    checked: CheckResult  # with all warnings
    written: Mapping[str, int]  # how many questions each format holds
    failures: Mapping[str, BaitapError]  # why a format was not written
    kept: Sequence[str]  # questions that were not asked for, but stay in the files with them
    removed: Sequence[str]  # files of earlier builds that have no successor
    notes: Mapping[tuple[str, str], Sequence[str]]  # the languages of each format's note
    seed_file: Path | None  # of the LMS seed, if that was used


def build(
    course: Path | None = None,
    *,
    out: Path | None = None,
    formats: Sequence[str] = (),
    languages: Sequence[str] = (),
    only: Sequence[str] = (),
    chapters: Sequence[int] = (),
    replace_all: bool = False,
    variants: int | None = None,
    workbook_variants: int | None = None,
    seed: str | None = None,
    jobs: int | None = None,
    track: Track = untracked,
    notify: Notify = lambda _: None,
) -> BuildResult:
    """As `baitap build`. If a check fails, raises BaitapError and leaves the output as it was.

    `notify` is told at once of a new LMS seed, and of why the build will take longer.
    """
    require_within_limits(variants, jobs)
    root, names = find_course(course), _format_names(formats)
    info, chosen = load_course(root, only=[]).info, chosen_ids(root, only, chapters)
    codes, out = info.pick_languages(languages), out or default_output(root, "build")
    purposes = {f"{name}/{code}": exporter(name).purpose for name in names for code in codes}
    if Purpose.LMS in purposes.values():
        _refuse_students_folder(out)
    waiting = tr("Waiting for another run that writes to {folder}…", folder=out)
    with Output(out, lambda: notify(waiting)) as output:
        contents = _contents(output, () if replace_all else purposes, chosen, variants)
        loaded = load_course(root, contents.ids_to_read())
        require_questions(loaded)
        lms_seeds = LmsSeeds(info, out)
        lms_seeds.adopt(notify)
        seeds = _seeds(info, {*purposes.values()}, seed, lms_seeds, notify)
        marks = {f: short_hash(f"{info.id}\0{seeds[purpose]}") for f, purpose in purposes.items()}
        contents.require_same_seeds(marks, out)
        sampling = Sampling(info, seeds, DEFAULT_VARIANTS, codes, _show_flags(course, seed, out))
        run = _BuildRun(output, loaded, contents, names, sampling, workbook_variants)
        if contents.keeps_others:
            notify(_keeping_others(out))
        checked = run.convert_and_write(jobs, track)
        remember_build(info, out)
        remember_course(root)
        stale, warnings = run.commit(marks, is_every_language=not languages)
    return BuildResult(
        out,
        checked=replace(checked, warnings=[*checked.warnings, *warnings]),
        written=run.written(),
        failures=run.converted.failures,
        kept=[f.question_id for f in checked.findings if not contents.is_chosen(f.question_id)],
        removed=stale.removed,
        notes=run.converted.notes,
        seed_file=lms_seeds.file if Purpose.LMS in seeds and seed is None else None,
    )


class _BuildRun:
    def __init__(
        self,
        output: Output,
        course: Course,
        contents: Contents,
        formats: Sequence[str],
        sampling: Sampling,
        workbook_variants: int | None,
    ) -> None:
        self._output, self._course, self._contents = output, course, contents
        self._formats, self._codes = formats, sampling.languages
        self._hashes = {name: QuestionHashes.of(q) for name, q in course.questions.items()}
        targets = {
            f"{name}/{code}": self._target(name, code, workbook_variants)
            for name in formats
            for code in self._codes
        }
        self._plan = BuildPlan(sampling, targets, output.staging, output.scratch)
        self.converted = Converted()

    def convert_and_write(self, jobs: int | None, track: Track) -> CheckResult:
        conversions = [
            Conversion(question, {f: self._contents.count(name, f) for f in self._plan.targets})
            for name, question in self._course.questions.items()
        ]
        conversions = [wanted for wanted in conversions if any(wanted.counts.values())]
        with Workers(self._plan, jobs) as workers:
            self.converted = convert_all(workers, conversions, track)
            checked = check_result(self._course, self.converted.findings, self._codes)
            if not checked.passed:
                raise BaitapError(*checked.problems)
            workers.close()  # the writers need none of what the checks have left in memory
            write_all(workers, self._plan, self.converted, track)
        return checked

    def written(self) -> dict[str, int]:
        return {
            name: max(len(self.converted.tickets[f"{name}/{code}"]) for code in self._codes)
            for name in self._formats
            if name not in self.converted.failures
        }

    def commit(
        self, seed_marks: Mapping[str, str], *, is_every_language: bool
    ) -> tuple[StaleFiles, list[Problem]]:
        """Put the written formats in place. Also returns what to warn of."""
        names, out = list(self.written()), self._output.folder
        folders = [f"{name}/{code}" for name in names for code in self._codes]
        holdings = {folder: self._holdings(folder, seed_marks[folder]) for folder in folders}
        front_pages = [page for name in names if (page := self._write_front_page(name))]
        # Only a whole build clears away a language that the course no longer has.
        parts = names if is_every_language and self._contents.chosen is None else folders
        stale = self._output.commit([*parts, *front_pages], holdings)
        warnings = [*self._contents.surprises(holdings)]
        rebuilt = [f for f in self._output.earlier.holdings if {f, f.partition("/")[0]} & {*parts}]
        warnings += outdated(self._course.info.root, self._output.earlier, rebuilt, out)
        cause = tr("this file is out of date, but stays because it was edited")
        return stale, warnings + [Problem(cause, out / name) for name in stale.edited]

    def _target(self, name: str, code: str, workbook_variants: int | None) -> Target:
        info, standing = self._course.info, self._output.earlier.folders()
        codes = [c for c in info.languages if c in self._codes or f"{name}/{c}" in standing]
        if workbook_variants is None:
            held = self._contents.kept.get(f"{name}/{code}")
            workbook_variants = held.workbook_variants if held else 1
        return Target(info, info.languages[code], codes, workbook_variants)

    def _holdings(self, folder: str, seed_mark: str) -> Holdings:
        questions = {
            name: HeldQuestion(
                hashes=self._hashes[name], variants=self._contents.count(name, folder)
            )
            for name in self.converted.tickets[folder]
        }
        printed = self._plan.targets[folder].workbook_variants
        return Holdings(seed_mark=seed_mark, workbook_variants=printed, questions=questions)

    def _write_front_page(self, name: str) -> str | None:
        """Returns its path, if the format has one. One of the lecturer's own stays."""
        path, front_page = f"{name}/{_FRONT_PAGE}", exporter(name).front_page
        is_own = (self._output.folder / path).exists() and path not in self._output.earlier.files
        if front_page is None or is_own:
            return None
        codes = self._plan.targets[f"{name}/{self._codes[0]}"].languages
        standing = [
            c for c in codes if c not in self._codes or self.converted.tickets[f"{name}/{c}"]
        ]
        if standing:
            page = front_page([self._target(name, code, None) for code in standing])
            (self._output.staging / name).mkdir(exist_ok=True)
            (self._output.staging / path).write_bytes(page.encode())
        return path


def _contents(
    output: Output, folders: Collection[str], chosen: Sequence[str] | None, variants: int | None
) -> Contents:
    """A build of some questions keeps the others that these folders hold."""
    if chosen is None:
        return Contents(None, variants, {}, ())
    earlier = output.earlier
    kept = {f: earlier.holdings.get(f) for f in earlier.folders() if f in folders}
    return Contents(set(chosen), variants, kept, earlier.unnoted_ids(output.folder))


def _refuse_students_folder(out: Path) -> None:
    if folder := students_folder(out):
        cause = tr("this is for students, so graded quizzes cannot be written inside it")
        raise BaitapError.of_usage(Problem(cause, folder, fix=tr("Give another --out.")))


def _keeping_others(out: Path) -> str:
    return tr(
        "{folder} holds other questions too, which are built again so that none is lost. "
        "For files without them, give --replace or another --out.",
        folder=short_path(out),
    )


def _format_names(given: Sequence[str]) -> list[str]:
    for name in given:
        if name not in BUILD_FORMATS:
            cause = tr("no format '{name}'", name=name)
            raise BaitapError.of_usage(Problem(cause, fix=nearest(name, BUILD_FORMATS)))
    return [name for name in BUILD_FORMATS if name in given or not given]


def _seeds(
    course: CourseInfo, purposes: set[Purpose], given: str | None, lms: LmsSeeds, notify: Notify
) -> dict[Purpose, str]:
    if given is not None and not given.strip():
        raise BaitapError.of_usage(tr("the seed is empty. Leave --seed off to use the course's."))
    return {
        purpose: given or (lms.ensure(notify) if purpose is Purpose.LMS else course.seed)
        for purpose in Purpose
        if purpose in purposes
    }


def _show_flags(
    course: Path | None, seed: str | None, out: Path
) -> dict[Purpose | None, Sequence[str]]:
    """By which `baitap show` finds a variant; never a secret that is in use."""
    if seed is not None:
        return {None: course_flags(course), **{purpose: ["--seed", seed] for purpose in Purpose}}
    return {None: course_flags(course), Purpose.LMS: ["--out", str(out)]}
