from pathlib import Path

import click

from baitap.cli import options


@click.command("check", short_help="Check the canonical answers and fresh variants.")
@options.course
@options.variants
@click.option("--seed", metavar="S", help="Check other variants than the course's own.")
@options.only
@options.jobs
def command(
    course_folder: Path | None, variants: int, seed: str | None, only: list[str], jobs: int | None
) -> None:
    """Compare each generator with its textbook's printed answers, then draw variants and check
    their options, tolerances, formulas and translations, and read the blueprints. Writes nothing.
    """
    from baitap.checks import Sampling
    from baitap.cli.checking import course_flags, pick_questions, report
    from baitap.cli.terminal import counted, fail_on, track
    from baitap.course import Purpose, find_course, load_course
    from baitap.exam.selection import blueprint_problems
    from baitap.pipeline.build import Plan, prepare
    from baitap.pipeline.workers import Workers

    course = load_course(find_course(course_folder), only or None)
    used_seed = course.info.seed if seed is None else seed
    flags: dict[Purpose | None, list[str]] = {None: course_flags(course_folder)}
    flags |= {purpose: ["--seed", used_seed] for purpose in Purpose}
    seeds = dict.fromkeys(Purpose, used_seed)
    languages = tuple(course.info.languages)
    sampling = Sampling(course.info, seeds, variants, languages, flags, one_purpose=True)
    with Workers(Plan(sampling), jobs) as workers:
        progress = prepare(workers, pick_questions(course, only), track)
    for findings in progress.findings:
        if findings.printed_results is not None:
            verdict = "FAILED" if findings.problems else "ok"
            compared = counted(findings.printed_results, "printed result")
            click.echo(f"{findings.question_id:<30} {verdict:<7} {compared} compared")
    report(progress, sampling)
    of_blueprints = [] if only else blueprint_problems(course)
    fail_on([*course.problems, *progress.problems, *of_blueprints], "The check failed.")
    drawn = counted(sum(sum(f.drawn.values()) for f in progress.findings), "variant")
    questions = counted(len(progress.findings), "question")
    click.echo(f"All checks passed: {questions}, {drawn}, in {', '.join(languages)}.")
