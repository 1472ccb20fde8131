import pytest

from tests.exporters.html.quiz_course import build_site
from tests.exporters.html.student import PHONE, Student


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("quiz"), "--variants=3")


@pytest.fixture
def new_student(browser, site):
    """Each student is a tab of one browser profile. An error in a script fails the test."""
    context = browser.new_context(viewport=PHONE, has_touch=True, reduced_motion="reduce")
    students = []

    def new(root=None):
        students.append(Student(context.new_page(), root or site.as_uri()))
        return students[-1]

    yield new
    context.close()
    assert [error for student in students for error in student.errors] == []


@pytest.fixture
def student(new_student):
    return new_student()
