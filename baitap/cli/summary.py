"""What a check found, what a build wrote, what to do with it, and who may see it."""

import click

from baitap.cli.terminal import fail_on, warn
from baitap.course import Purpose
from baitap.errors import short_path
from baitap.messages import tr, tr_count
from baitap.pipeline.build import BuildResult
from baitap.pipeline.checking import CheckResult
from baitap.pipeline.converting import exporter
from baitap.pipeline.naming import some


def summarise_check(result: CheckResult) -> None:
    for findings in result.findings:
        if (count := findings.printed_results) is not None:
            verdict = tr("FAILED") if findings.problems else tr("ok")
            compared = tr_count(
                "{count} printed result compared", "{count} printed results compared", count
            )
            click.echo(f"{findings.question_id:<30} {verdict:<7} {compared}")
    _report(result)
    fail_on(result.problems, tr("The check failed."))
    drawn = sum(sum(findings.drawn.values()) for findings in result.findings)
    click.echo(
        tr(
            "All checks passed: {questions}, {variants}, in {languages}.",
            questions=tr_count("{count} question", "{count} questions", len(result.findings)),
            variants=tr_count("{count} variant", "{count} variants", drawn),
            languages=", ".join(result.languages),
        )
    )


def summarise_build(result: BuildResult) -> None:
    findings, languages = result.checked.findings, result.checked.languages
    _report(result.checked)
    built = len({f.question_id for f in findings if f.drawn} - {*result.kept})
    click.echo(
        tr_count(
            "Built {count} question in {languages}.",
            "Built {count} questions in {languages}.",
            built,
            languages=", ".join(languages),
        )
    )
    _list_formats(result, Purpose.PRACTICE, tr("Safe to give to students"))
    heading = tr("For the lecturer only: these hold the keys of graded quizzes")
    if _list_formats(result, Purpose.LMS, heading):
        _explain_secrecy(result)
    if result.notes:
        click.secho("\n" + tr("Notes"), bold=True)
    for (name, note), codes in result.notes.items():
        scope = name if len(codes) == len(languages) else f"{name}/{','.join(codes)}"
        click.echo(f"  {scope}: {note}")


def _report(result: CheckResult) -> None:
    """Warnings, the questions that have few variants, and those that were left out."""
    warn(result.warnings)
    findings = result.findings
    if short := [f"{f.question_id} ({min(f.drawn.values())})" for f in findings if f.has_run_out]:
        click.echo(tr("Variants ran out early: {ids}.", ids=some(short)))
    if shared := [f.question_id for f in findings if f.is_shared]:
        ids = some(shared)
        click.echo(tr("Too few variants, so practice, LMS and exams share them: {ids}.", ids=ids))
    if result.drafts:
        click.echo(
            tr_count(
                "{count} draft is left out until you mend it: {ids}.",
                "{count} drafts are left out until you mend them: {ids}.",
                len(result.drafts),
                ids=some(result.drafts),
            )
        )
    if count := len(result.retired):
        click.echo(
            tr_count("{count} question is retired.", "{count} questions are retired.", count)
        )


def _list_formats(result: BuildResult, purpose: Purpose, heading: str) -> bool:
    """Returns whether any format of this purpose holds questions."""
    names = sorted(name for name in result.written if exporter(name).purpose is purpose)
    if names:
        click.secho(f"\n{heading}", bold=True)
    empty = tr("Nothing: no question in use is for {purpose}.", purpose=purpose)
    for name in names:
        advice = exporter(name).advice if result.written[name] else empty
        width = len(short_path(result.out)) + 8
        click.echo(f"  {short_path(result.out / name):<{width}} {advice}")
    return any(result.written[name] for name in names)


def _explain_secrecy(result: BuildResult) -> None:
    if result.seed_file is None:
        click.echo("  " + tr("Whoever knows the seed that you gave can rebuild these variants."))
    if public := sum(findings.is_public_in_lms for findings in result.checked.findings):
        note = tr_count(
            "Students can see {count} static question in practice too; "
            "`use: [lms]` keeps it out of practice.",
            "Students can see {count} static questions in practice too; "
            "`use: [lms]` keeps one out of practice.",
            public,
        )
        click.echo(f"  {note}")
