"""Each suite yields the rows of a table: the job, its cost, and a remark on its target."""

import shutil
import subprocess
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from baitap.course import BUILT_IN, load_course
from baitap.pipeline.formats import BUILD_FORMATS

from . import courses
from .measure import BAITAP, OUT, Cost, measure
from .preview import reload_seconds

Row = tuple[str, Cost | None, str]

_REXAMS = Path(__file__).with_name("rexams")
_BUILD = (BAITAP, "build", "--out", OUT)
_EXAM = (BAITAP, "exam", "--out", OUT)
_PAPERS = (*_EXAM, "--course", courses.TWINS, "--versions")


def peer(scratch: Path) -> Iterator[Row]:
    """Equal work, side by side with R/exams."""
    moodle = (*_BUILD, "--course", courses.TWINS, "--format", "moodle", "--variants")
    yield from _race("Moodle, 2 × 1,000 variants", [*moodle, 1000], ["moodle", 1000], 20, 10)
    yield from _race("100 papers with solutions", [*_PAPERS, 100], ["pdf", 100], 5, 2.5)
    yield from _race("1 paper with solutions", [*_PAPERS, 1], ["pdf", 1], 1, 0, peer_runs=3)


def commands(scratch: Path) -> Iterator[Row]:
    """Each command and each format, on the built-in course."""
    whole = measure(_BUILD, 3)
    yield "`build`", whole, _verdict("under 20 s, 500 MB", whole.wall < 20 and whole.peak_mb < 500)
    for name in sorted(BUILD_FORMATS):
        yield f"`build --format {name}`", measure([*_BUILD, "--format", name], 1), ""
    for flags in ([], ["--word"]):
        yield f"`{' '.join(['exam', *flags])}`", measure([*_EXAM, *flags], 1), ""
    for command in ("check", "list"):
        yield f"`{command}`", measure([BAITAP, command], 3), ""
    usage = measure([BAITAP, "--help"], 5)
    yield "`--help`", usage, _verdict("under 0.2 s", usage.wall < 0.2)
    exercises = [q.id for q in load_course(BUILT_IN).questions.values() if q.metadata.number]
    show, slowest = max((measure([BAITAP, "show", name], 3), name) for name in exercises)
    yield f"`show {slowest}`, the slowest exercise", show, _verdict("under 1 s", show.wall < 1)
    copy = courses.built_in_copy(scratch / "copy")
    seconds, slowest = max((reload_seconds(copy, name), name) for name in exercises)
    remark = f"{seconds:.2f} s; {_verdict('under 0.5 s', seconds < 0.5)}"
    yield f"Preview reload of `{slowest}`, the slowest", None, remark


def scaling(scratch: Path) -> Iterator[Row]:
    """Ten times the input."""
    twins = (*_BUILD, "--course", courses.TWINS)
    yield from _tenfold("variants of 2, all formats", 1000, lambda n: [*twins, "--variants", n])
    yield from _tenfold("variants of the course", 20, lambda n: [*_BUILD, "--variants", n])
    yield from _tenfold("versions", 50, lambda n: [*_PAPERS, n])
    yield from _tenfold(
        "questions, all formats",
        500,
        lambda n: [*_BUILD, "--course", courses.large_course(scratch / f"large-{n}", n)],
    )


def _race(
    job: str,
    ours: Sequence[object],
    theirs: Sequence[object],
    wall_target: float,
    cpu_target: float,
    peer_runs: int = 1,
) -> Iterator[Row]:
    cost = measure(ours, 3)
    if not _has_rexams():
        yield job, cost, "R/exams is not installed"
        return
    other = measure(["Rscript", "export.R", *theirs, OUT], peer_runs, _REXAMS)
    wall, cpu = other.wall / cost.wall, other.cpu / cost.cpu
    target = f"{wall_target}×" + (f" wall, {cpu_target}× CPU" if cpu_target else "")
    met = wall >= wall_target and cpu >= cpu_target
    yield job, cost, f"{wall:.1f}× wall, {cpu:.1f}× CPU; {_verdict(target, met)}"
    yield "The same in R/exams", other, ""


def _tenfold(what: str, count: int, command: Callable[[int], Sequence[object]]) -> Iterator[Row]:
    small, large = (measure(command(n), 1) for n in (count, 10 * count))
    time, memory, output = (
        getattr(large, name) / getattr(small, name) for name in ("wall", "peak_mb", "output_mb")
    )
    growth = f"{time:.1f}× time, {memory:.1f}× memory, {output:.1f}× output"
    yield f"{count:,} {what}", small, ""
    yield f"{10 * count:,}", large, f"{growth}; {_verdict('11×', time <= 11 and memory <= output)}"


def _has_rexams() -> bool:
    probe = ["Rscript", "-e", "library(exams)"]
    return (
        bool(shutil.which("Rscript")) and not subprocess.run(probe, capture_output=True).returncode
    )


def _verdict(target: str, is_met: bool) -> str:
    return f"target {target}: {'met' if is_met else 'MISSED'}"
