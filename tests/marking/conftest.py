from functools import cache

import pytest

from baitap.pipeline.formats import load_format
from tests.marking.classroom import Classroom, make_record


@pytest.fixture(scope="session")
def records(tmp_path_factory):
    return cache(lambda *plan: make_record(tmp_path_factory.mktemp("course"), *plan))


@pytest.fixture
def printing_room(records, tmp_path):
    """From a blueprint's sections, and perhaps a count of versions, to a Classroom."""
    return lambda *plan: Classroom(tmp_path, records(*plan))


@pytest.fixture
def room(printing_room, monkeypatch):
    """The same without the slips and analysis.pdf, which take most of the time."""
    monkeypatch.setattr(load_format("marking"), "write_pdfs", lambda *_: [])
    return printing_room
