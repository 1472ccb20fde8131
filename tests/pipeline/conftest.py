import pytest

from tests.samples import STATIC, sum_question
from tests.support import write_course


@pytest.fixture
def course(tmp_path):
    return write_course(tmp_path / "khoá học", {**sum_question(), "capital.md": STATIC})
