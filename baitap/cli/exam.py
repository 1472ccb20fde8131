from pathlib import Path

import click

from baitap.cli import options
from baitap.limits import MAX_VERSIONS

_RECORD = click.Path(path_type=Path)


@click.command("exam", short_help="Print an exam: papers, answer sheet, keys and solutions.")
@click.argument("blueprint", required=False)
@options.course
@click.option(
    "--versions",
    type=click.IntRange(1, MAX_VERSIONS),
    metavar="N",
    help="How many versions. Default: the blueprint's, or 4.",
)
@click.option("--out", type=options.FOLDER, metavar="DIR", help="Default: a new folder in exams/.")
@click.option("--seed", metavar="S", help="Default: a fresh secret, kept only in the record.")
@options.languages
@click.option("--word", is_flag=True, help="Also write an editable Word copy of each paper.")
@click.option(
    "--avoid",
    type=_RECORD,
    multiple=True,
    metavar="RECORD",
    help="Use none of this earlier exam's variants. May be repeated.",
)
@click.option(
    "--reprint", type=_RECORD, metavar="RECORD", help="Print this exam again, without the course."
)
@click.option("--sample", is_flag=True, help="A public specimen, marked as one on every page.")
@options.jobs
def command(
    blueprint: str | None,
    course_folder: Path | None,
    versions: int | None,
    out: Path | None,
    seed: str | None,
    languages: list[str],
    word: bool,
    avoid: tuple[Path, ...],
    reprint: Path | None,
    sample: bool,
    jobs: int | None,
) -> None:
    """Write DIR/students/ and DIR/teacher/ from BLUEPRINT: a TOML file, or the name of one in
    bank/blueprints/. Default: final.

    An earlier exam is never overwritten. RECORD is its teacher/record.json.
    """
    from baitap.cli import exam_run
    from baitap.errors import BaitapError

    if reprint:
        drawing = {"a blueprint": blueprint, "--versions": versions, "--seed": seed}
        for name, value in {**drawing, "--avoid": avoid, "--sample": sample}.items():
            if value:
                raise BaitapError.of_usage(f"--reprint draws nothing, so it cannot go with {name}")
        exam_run.reprint(reprint, exam_run.Printing(out, languages, word, jobs))
    elif seed is not None and not seed.strip():
        raise BaitapError.of_usage("the seed is empty. Leave --seed off for a fresh, secret one.")
    else:
        request = exam_run.Drawing(course_folder, blueprint, versions, seed, avoid, sample)
        exam_run.draw(request, exam_run.Printing(out, languages, word, jobs))
