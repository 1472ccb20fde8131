"""What `baitap exam` does, and what it tells the lecturer."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from baitap.cli.terminal import counted, fail_on, some, track, warn
from baitap.course import Course, find_course, load_course
from baitap.errors import BaitapError, nearest
from baitap.exam.blueprint_file import find_blueprint, read_blueprint
from baitap.exam.folder import new_folder, require_room, staged
from baitap.exam.model import Exam
from baitap.exam.record import RECORD, Record, recorded, used_variants
from baitap.exam.selection import Order
from baitap.exam.stored import store_version
from baitap.exam.versions import Assembly
from baitap.pipeline.formats import load_format
from baitap.pipeline.seeds import new_secret

_SAMPLE_SEED = "sample"


class Drawing(NamedTuple):
    course_folder: Path | None
    blueprint: str | None
    versions: int | None
    seed: str | None
    avoid: Sequence[Path]
    sample: bool


class Printing(NamedTuple):
    out: Path | None
    languages: Sequence[str]
    word: bool
    jobs: int | None


def draw(drawing: Drawing, printing: Printing) -> None:
    course = load_course(find_course(drawing.course_folder))
    path = find_blueprint(drawing.blueprint, course.info.root)
    out = printing.out or new_folder(path.stem + "-sample" * drawing.sample)
    require_room(out, drawing.sample)
    try:
        assembly = _assemble(course, path, drawing, printing.languages)
    except BaitapError as error:
        problems = dict.fromkeys([*course.problems, *error.problems])
        return fail_on(list(problems), "Nothing was written.")
    exam = assembly.exam
    lines = (store_version(version, exam) for version in assembly.versions())
    _print(exam, lines, out, printing._replace(languages=list(exam.wordings)), exam.sample)
    _report(assembly, drawing, out)
    for code in exam.wordings:
        if course.info.languages[code].untranslated:
            warn([f"some interface text is in English. Translate it in bank/locales/{code}.toml."])
    return None


def reprint(path: Path, printing: Printing) -> None:
    record = Record(path)
    for code in printing.languages:
        if code not in record.exam.wordings:
            advice = nearest(code, record.exam.wordings)
            raise BaitapError.of_usage(f"the record has no language '{code}'. {advice}")
    out = printing.out or new_folder("reprint")
    require_room(out, sample=False)
    languages = printing.languages or list(record.exam.wordings)
    _print(record.exam, record.lines(), out, printing._replace(languages=languages), False)


def _assemble(course: Course, path: Path, drawing: Drawing, languages: Sequence[str]) -> Assembly:
    file = read_blueprint(path, course, languages and course.info.pick_languages(languages))
    course.require_whole()
    codes = file.blueprint.version_codes(drawing.versions)
    if len(codes) < (drawing.versions or 0):
        raise BaitapError.of_usage(
            f"the blueprint lists {counted(len(codes), 'code')}; add more to it"
        )
    seed = drawing.seed or (_SAMPLE_SEED if drawing.sample else new_secret())
    order = Order(course, file, seed, drawing.sample, used_variants(map(Record, drawing.avoid)))
    return Assembly(order, codes, course.info.pick_languages(languages or file.blueprint.languages))


def _print(exam: Exam, lines: Iterable[str], out: Path, printing: Printing, replace: bool) -> None:
    _, languages, word, jobs = printing
    with staged(out, replace) as staging:
        lines = recorded(staging / RECORD, exam, lines)
        notes = load_format("exam").write(exam, lines, staging, languages, word, jobs, track)
    first, last = exam.codes[0], exam.codes[-1]
    versions = f"{counted(len(exam.codes), 'version')} ({first}{f' to {last}' * (first != last)})"
    questions = counted(len(exam.slots), "question")
    click.echo(
        f"Wrote {'a sample: ' * exam.sample}{versions} of {questions}, in {some(languages)}."
    )
    click.echo(f"  {out / 'students'}  Papers to print. Print all-versions.pdf double-sided.")
    click.echo(f"  {out / 'teacher'}   Keys, solutions and matrix: for the lecturer only.")
    click.echo("".join(f"{note}\n" for note in notes), nl=False)


def _report(assembly: Assembly, drawing: Drawing, out: Path) -> None:
    if drawing.sample:
        return
    click.echo(f"Back up {out / RECORD}: --reprint needs nothing else.")
    if drawing.seed:
        click.echo("Whoever knows the seed that you gave can rebuild this exam.")
    public = assembly.public_questions()
    seen = f"Students can already see {len(public)} of the {len(assembly.exam.slots)} questions"
    advice = f", in practice or the LMS: {some(public)}. `use: [exam]` keeps a question secret"
    click.echo(f"{seen}{advice * bool(public)}.")
    if repeated := assembly.repeated_questions():
        warn([f"variants ran out, so some versions share the numbers of: {some(repeated)}."])
    if kept := assembly.unavoided_questions():
        warn([f"nothing in the course can replace these of the earlier exam: {some(kept)}."])
