from functools import cache

import pytest

from tests.exporters.shared.lms.kinds_course import write_kinds_course
from tests.exporters.shared.lms.own_course import write_own_course
from tests.exporters.shared.lms.student import lms_items
from tests.support import built_in, run

SEED = "tests"
VARIANTS = 2


@pytest.fixture(scope="session")
def own(tmp_path_factory):
    """A build of the lecturer's own course, and its summary."""
    root = write_own_course(tmp_path_factory.mktemp("own"))
    flags = ("--format", "moodle,qti", "--jobs", 1, "--out", root / "out")
    return root / "out", run("build", "--course", root, *flags).output


@pytest.fixture(scope="session")
def exercises(tmp_path_factory):
    """A build of the built-in exercises, and a function that gives its items in a language."""
    course, out = built_in(), tmp_path_factory.mktemp("exercises")
    ids = [name for name, question in course.questions.items() if question.metadata.number]
    flags = ("--variants", VARIANTS, "--seed", SEED, "--only", ",".join(ids), "--jobs", 1)
    run("build", "--course", course.info.root, "--format", "moodle,qti", "--out", out, *flags)
    return out, cache(lambda language: lms_items(course, language, SEED, VARIANTS, ids))


@pytest.fixture(scope="session")
def kinds(tmp_path_factory):
    """A build of a question of every kind, and its summary."""
    root = write_kinds_course(tmp_path_factory.mktemp("kinds"))
    flags = ("--format", "moodle,qti", "--jobs", 1, "--out", root / "out")
    return root / "out", run("build", "--course", root, *flags).output
