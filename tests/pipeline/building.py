"""Build a course into its folder out/, and read what is there."""

import json
import subprocess
import sys

from tests.support import run


def build(course, *flags, status=0):
    return run(
        "build", "--course", course, "--out", course / "out", "--jobs=1", *flags, status=status
    )


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def variants_in(bank_json):
    """The ids of each question's variants."""
    questions = json.loads(bank_json.read_text("utf-8"))["questions"]
    return {question["id"]: [v["id"] for v in question["variants"]] for question in questions}


def python(code, *arguments, **options):
    """The command line in another process, after `code` has run there."""
    program = f"{code}\nfrom baitap.cli import main; main()"
    command = [sys.executable, "-c", program, *map(str, arguments)]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )
