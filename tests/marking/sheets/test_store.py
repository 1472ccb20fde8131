import pytest

from baitap.errors import BaitapError
from baitap.marking.sheets.store import ScanStore
from tests.marking.sheets.papers import ANSWERS, SHEET, doubted, filled, painted


@pytest.fixture
def store(tmp_path):
    painted(filled(), "choices.1", "C", 170).save(tmp_path / "one.jpg")
    store = ScanStore(tmp_path / "marking")
    list(store.add([tmp_path / "one.jpg"], SHEET, jobs=1))
    return store


def test_a_decision_survives_more_scans_and_a_new_file_name(store, tmp_path):
    [page] = store.pages()
    assert doubted(page) == ["choices.1"]
    store.decide(page, {"choices.1": "C"})
    filled(student="A1111").save(tmp_path / "two.jpg")
    files = [(tmp_path / "one.jpg").rename(tmp_path / "again.jpg"), tmp_path / "two.jpg"]
    list(store.add(files, SHEET, jobs=1))
    first, second = ScanStore(tmp_path / "marking").pages()
    assert (first.fields, first.doubts) == (ANSWERS | {"choices.1": "C"}, ())
    assert second.fields == ANSWERS | {"student": "A1111"}


def test_a_repaired_file_replaces_its_refusal(store, tmp_path):
    (path := tmp_path / "two.jpg").touch()
    list(store.add([path], SHEET, jobs=1))
    assert [bool(page.refused) for page in store.pages()] == [False, True]
    filled().save(path)
    list(store.add([path], SHEET, jobs=1))
    assert [bool(page.refused) for page in store.pages()] == [False, False]


@pytest.mark.parametrize(
    ("field", "typed", "meant"),
    [("choices.1", "c a", "AC"), ("clusters.1", "đs-Đ", "TF-T"), ("numbers.1", "−0.5", "-0,5")],
)
def test_a_decision_may_be_written_as_people_write(store, field, typed, meant):
    store.decide(store.pages()[0], {field: typed})
    assert store.pages()[0].fields[field] == meant


@pytest.mark.parametrize(
    "fields",
    [{"choices.1": "E"}, {"choices.7": "A"}, {"clusters.1": "TF"}, {"numbers.1": "12345"}],
)
def test_an_impossible_decision_is_an_error_and_not_a_wrong_answer(store, fields):
    store.decide(store.pages()[0], fields)
    with pytest.raises(BaitapError, match=r"decisions\.json.*cannot be"):
        store.pages()


def test_a_damaged_file_of_decisions_is_never_overwritten(store):
    store.decisions_file.write_text("{")
    with pytest.raises(BaitapError, match="damaged"):
        store.decide(store.readings()[0], {"choices.1": "A"})
    assert store.decisions_file.read_text() == "{"
