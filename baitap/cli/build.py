from pathlib import Path

import click

from baitap.cli import options
from baitap.pipeline.formats import BUILD_FORMATS


@click.command("build", short_help="Check the course, then write every format.")
@options.course
@click.option("--out", type=options.FOLDER, default="build", show_default=True, metavar="DIR")
@click.option(
    "--format",
    "formats",
    multiple=True,
    callback=options.comma_separated,
    metavar="NAME,…",
    help=f"Any of {', '.join(sorted(BUILD_FORMATS))}. Default: all.",
)
@options.languages
@options.variants
@click.option(
    "--workbook-variants",
    type=click.IntRange(0, 100),
    default=1,
    show_default=True,
    metavar="N",
    help="How many of each exercise's variants the PDF workbook prints.",
)
@click.option(
    "--seed",
    metavar="S",
    help="Seed of all variants. Default: the course's own for practice, a secret for the LMS.",
)
@options.only
@options.jobs
def command(
    course_folder: Path | None,
    out: Path,
    formats: list[str],
    languages: list[str],
    variants: int,
    workbook_variants: int,
    seed: str | None,
    only: list[str],
    jobs: int | None,
) -> None:
    """Check the course, then write DIR/<format>/<language>/.

    Each format that is built replaces its earlier files, in every language. A build that
    fails or is interrupted leaves the earlier output whole.
    """
    from baitap.checks import Sampling
    from baitap.cli.checking import course_flags, pick_questions, report
    from baitap.cli.summary import summarise
    from baitap.cli.terminal import fail_on, track
    from baitap.course import Purpose, find_course, load_course
    from baitap.errors import BaitapError, nearest
    from baitap.pipeline import build as pipeline
    from baitap.pipeline import seeds
    from baitap.pipeline.output import Output
    from baitap.pipeline.workers import Workers

    for name in formats:
        if name not in BUILD_FORMATS:
            raise BaitapError.of_usage(f"no format '{name}'. {nearest(name, BUILD_FORMATS)}")
    formats = [name for name in BUILD_FORMATS if name in formats or not formats]
    course = load_course(find_course(course_folder), only or None)
    codes = course.info.pick_languages(languages)
    purposes = {pipeline.exporter(name).purpose for name in formats}
    used = {p: seeds.seed_of(p, seed, course.info, out) for p in Purpose if p in purposes}
    flags: dict[Purpose | None, list[str]] = {None: course_flags(course_folder)}
    flags |= {purpose: chosen.show_flags for purpose, chosen in used.items()}
    sampling = Sampling(course.info, {p: s.value for p, s in used.items()}, variants, codes, flags)
    plan = pipeline.Plan(sampling, formats, workbook_variants)
    with Workers(plan, jobs) as workers:
        progress = pipeline.prepare(workers, pick_questions(course, only), track)
        report(progress, sampling)
        fail_on([*course.problems, *progress.problems], "Nothing was written.")
        with Output(out) as output, workers:
            pipeline.write(workers, plan, progress, output.staging, track)
            if Purpose.LMS in used and used[Purpose.LMS].is_new:
                seeds.keep_seed(out, used[Purpose.LMS].value)
            removed = output.commit(name for name in formats if name not in progress.failures)
    summarise(plan, progress, out, removed, seed_was_given=seed is not None)
    if progress.failures:
        failures = (f"{name} was not written: {why}" for name, why in progress.failures.items())
        raise BaitapError("\n".join(failures))
