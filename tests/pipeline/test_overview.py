from pathlib import Path

import pytest

from baitap.course import BUILT_IN, load_course, starter
from baitap.items.render import sample
from baitap.pipeline.overview import overview


@pytest.mark.parametrize("root", [BUILT_IN, Path(starter.__file__).with_name("gallery")])
def test_the_kinds_are_those_of_rendered_questions(root):
    language = next(iter(load_course(root, only=[]).info.languages.values()))
    listed = overview(root)
    assert not listed.problems
    assert {line.kind for line in listed.lines} == {"choice", "exercise"}
    for question, _, kind in listed.lines:
        assert kind == sample(question, language).kind, question.id
