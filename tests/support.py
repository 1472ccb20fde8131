"""Helpers for tests: small courses, the command line, and variants of the built-in course."""

import json
from functools import cache
from itertools import islice
from textwrap import dedent

from click.testing import CliRunner

from baitap.cli import baitap
from baitap.course import BUILT_IN, Purpose, load_course
from baitap.variants.drawing import draw_variants


def write_course(root, files, languages=("en",)):
    """A bare file name goes into chapter 1, or into generators/ if it ends in .py."""
    settings = f'format_version = 1\nid = "test"\ntitle = "Test"\nlanguages = {list(languages)}\n'
    for name, content in {"bank/course.toml": settings, **files}.items():
        folder = "" if "/" in name else "generators" if name.endswith(".py") else "bank/01-basics"
        path = root / folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(dedent(content).encode() if isinstance(content, str) else content)
    return root


def run(*arguments, status=0):
    """Run the command line in this process and check its exit status."""
    result = CliRunner().invoke(baitap, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def show(question_id, *flags, **inputs):
    """`baitap show --json`, with each keyword as a --set."""
    settings = [f"--set={name}={json.dumps(value)}" for name, value in inputs.items()]
    return json.loads(run("show", question_id, "--json", *flags, *settings).stdout)


@cache
def built_in():
    return load_course(BUILT_IN)


def fresh(question_id, count, purpose=Purpose.PRACTICE):
    """Seeded variants of a built-in question; each has `inputs` and `solution`."""
    variants = list(
        islice(draw_variants(built_in().question(question_id), "tests", purpose), count)
    )
    assert variants
    return variants
