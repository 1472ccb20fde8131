"""Each question is checked and converted in a worker; then each format is written."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from baitap.checks import Findings, Sampling, examine, guessable_bank
from baitap.course import Purpose, Question
from baitap.errors import BaitapError, Problem
from baitap.pipeline.exporting import Entry, Exporter, Target
from baitap.pipeline.formats import load_format
from baitap.pipeline.workers import Workers

Track = Callable[[Iterable[Any], str, int], Iterable[Any]]  # results, caption, how many
Folder = tuple[str, str]  # format and language

_BATCHES_PER_JOB = 100


@dataclass(frozen=True)
class Plan:
    sampling: Sampling
    formats: Sequence[str] = ()
    workbook_variants: int = 1

    def target(self, code: str) -> Target:
        course = self.sampling.course
        return Target(
            course, course.languages[code], self.sampling.languages, self.workbook_variants
        )


@dataclass
class Progress:
    """What a run has found and made so far."""

    findings: list[Findings] = field(default_factory=list)
    fragments: defaultdict[Folder, list[object]] = field(default_factory=lambda: defaultdict(list))
    failures: dict[str, str] = field(default_factory=dict)  # why a format cannot be written
    notes: dict[tuple[str, str], list[str]] = field(default_factory=dict)  # languages of each

    @property
    def problems(self) -> list[Problem]:
        return [problem for findings in self.findings for problem in findings.problems]

    def warnings(self, languages: Iterable[str]) -> Iterator[Problem]:
        for findings in self.findings:
            yield from findings.warnings
        for code in languages:
            yield from guessable_bank((f.guessing.get(code, {}) for f in self.findings), code)


def exporter(name: str) -> Exporter[Any]:
    found: Exporter[Any] = load_format(name).EXPORTER
    return found


def prepare(workers: Workers[Plan], questions: Sequence[Question], track: Track) -> Progress:
    progress = Progress()
    batch = len(questions) // (workers.jobs * _BATCHES_PER_JOB) + 1
    results = workers.map(_prepare_one, questions, batch=batch, ahead=_BATCHES_PER_JOB)
    for findings, fragments in track(results, "Checking", len(questions)):
        progress.findings.append(findings)
        for folder, fragment in fragments.items():
            if isinstance(fragment, BaitapError):
                progress.failures.setdefault(folder[0], str(fragment))
            else:
                progress.fragments[folder].append(fragment)
    return progress


def write(workers: Workers[Plan], plan: Plan, progress: Progress, root: Path, track: Track) -> None:
    folders = [
        (name, code)
        for name in plan.formats
        for code in plan.sampling.languages
        if name not in progress.failures and (name, code) in progress.fragments
    ]
    tasks = ((folder, progress.fragments.pop(folder), root) for folder in folders)
    results = track(
        workers.map(_write_one, tasks, ahead=len(folders) or 1), "Writing", len(folders)
    )
    for (name, code), result in zip(folders, results, strict=True):
        if isinstance(result, BaitapError):
            progress.failures.setdefault(name, str(result))
        else:
            for note in result:
                progress.notes.setdefault((name, note), []).append(code)


def _prepare_one(plan: Plan, question: Question) -> tuple[Findings, dict[Folder, object]]:
    examined = examine(plan.sampling, question)
    fragments: dict[Folder, object] = {}
    for name in () if examined.findings.problems else plan.formats:
        purpose, convert = exporter(name).purpose, exporter(name).convert
        for code, items in examined.items.get(purpose, {}).items():
            canonical = examined.canonical.get(code) if purpose is Purpose.PRACTICE else None
            try:
                fragments[name, code] = convert(
                    Entry(question, items, canonical), plan.target(code)
                )
            except BaitapError as error:
                fragments[name, code] = error
    return examined.findings, fragments


def _write_one(plan: Plan, task: tuple[Folder, list[object], Path]) -> Sequence[str] | BaitapError:
    (name, code), fragments, root = task
    (folder := root / name / code).mkdir(parents=True)
    try:
        return exporter(name).write(fragments, plan.target(code), folder)
    except BaitapError as error:
        return error
