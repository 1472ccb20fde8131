"""What a build wrote, what to do with it, and who may see it."""

from collections.abc import Sequence
from pathlib import Path

import click

from baitap.cli.terminal import counted
from baitap.course import Purpose
from baitap.pipeline.build import Plan, Progress, exporter
from baitap.pipeline.seeds import SEED_FILE

_AUDIENCES = {
    Purpose.PRACTICE: "Safe to give to students",
    Purpose.LMS: "For the lecturer only: these hold the keys of graded quizzes",
}


def summarise(
    plan: Plan, progress: Progress, out: Path, removed: Sequence[str], *, seed_was_given: bool
) -> None:
    questions = counted(sum(bool(findings.drawn) for findings in progress.findings), "question")
    click.echo(f"Built {questions} in {', '.join(plan.sampling.languages)}.")
    if compared := [f.printed_results for f in progress.findings if f.printed_results]:
        click.echo(f"The canonical check matched {counted(sum(compared), 'printed result')}.")
    for purpose, audience in _AUDIENCES.items():
        names = [name for name in sorted(plan.formats) if exporter(name).purpose is purpose]
        if written := [name for name in names if name not in progress.failures]:
            click.secho(f"\n{audience}", bold=True)
        for name in written:
            empty = not any(purpose in findings.drawn for findings in progress.findings)
            advice = (
                f"Nothing: no question's `use` has {purpose}." if empty else exporter(name).advice
            )
            click.echo(f"  {out / name!s:<{len(str(out)) + 8}} {advice}")
        if written and purpose is Purpose.LMS:
            _explain_secrecy(progress, out, seed_was_given)
    if removed:
        click.echo(f"\nRemoved {counted(len(removed), 'stale file')} of earlier builds.")
    if progress.notes:
        click.secho("\nNotes", bold=True)
    for (name, note), codes in progress.notes.items():
        scope = name if len(codes) == len(plan.sampling.languages) else f"{name}/{','.join(codes)}"
        click.echo(f"  {scope}: {note}")


def _explain_secrecy(progress: Progress, out: Path, seed_was_given: bool) -> None:
    if seed_was_given:
        click.echo("  Whoever knows the seed that you gave can rebuild these variants.")
    else:
        click.echo(f"  {out / SEED_FILE} is their secret seed. Keep it to rebuild or look them up.")
    if public := sum(f.is_public_in_lms for f in progress.findings):
        advice = "`use: [lms]` keeps one out of practice."
        click.echo(
            f"  Students can see {counted(public, 'static question')} in practice too; {advice}"
        )
