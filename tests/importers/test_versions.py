"""Files with several papers, or with the keys of several versions."""

import pytest

from baitap.importers.word import read_word
from tests.importers.making import keys, paragraph, shape, table, word_file

OWN, OTHER = "BDAC", "CABD"


@pytest.fixture
def read(tmp_path):
    return lambda *blocks: "".join(keys(read_word(word_file(tmp_path / "de.docx", *blocks))))


def paper(topic="Màu"):
    return [b for n in "1234" for b in (f"Câu {n}. {topic} {n}?", "A. đỏ\tB. cam\tC. lam\tD. lục")]


def listed(right):
    return " ".join(f"{n}{key}" for n, key in enumerate(right, 1))


def solutions(right):
    return [b for n, key in enumerate(right, 1) for b in (f"Câu {n}. Chọn {key}", "Vì thế.")]


def by_code(code, right):
    return [["X", code, number, key] for number, key in zip("1234", right, strict=True)]


@pytest.mark.parametrize(
    "closing",
    [
        ["Mã đề 101", table("1234", OTHER), "Mã đề 102", table("1234", OWN)],
        [f"Mã đề 101: {listed(OTHER)}", f"Mã đề 102: {listed(OWN)}"],
        [table(["Câu", "101", "102"], *zip("1234", OTHER, OWN, strict=True))],
        [
            table(
                ["mamon", "made", "cautron", "dapan"], *by_code("101", OTHER), *by_code("102", OWN)
            )
        ],
    ],
)
def test_a_paper_takes_the_keys_of_its_own_code(read, closing):
    boxed = shape("rect", inside=f"<w:txbxContent>{paragraph('Mã đề 102')}</w:txbxContent>")
    assert read("Mã đề thi: 102", *paper(), "ĐÁP ÁN", *closing) == OWN
    assert read(boxed, *paper(), "ĐÁP ÁN", *closing) == OWN
    assert read("Mã đề 103", *paper(), "ĐÁP ÁN", *closing) == "????"
    assert read(*paper(), "ĐÁP ÁN", *closing) == "????"


@pytest.mark.parametrize(("other", "own"), [("1", "2"), ("A", "B"), ("chẵn", "lẻ")])
def test_a_version_may_have_a_title_for_a_name(read, other, own):
    grid = table(["Câu", *"1234"], [f"Đề {other}", *OTHER], [f"Đề {own}", *OWN])
    assert read(f"ĐỀ {own.upper()}", *paper(), "ĐÁP ÁN", grid) == OWN


@pytest.mark.parametrize(
    "closing",
    [
        ["ĐÁP ÁN", "Mã đề 101", table("1234", OTHER)],
        ["Mã đề 101", table("1234", OTHER)],
        ["ĐÁP ÁN", table(["Câu", *"1234"], ["101", *OTHER])],
    ],
)
def test_the_only_list_may_be_another_versions(read, closing):
    assert read("Mã đề 103", *paper(), *closing) == "????"


@pytest.mark.parametrize("between", [[], ["HẾT"]])
@pytest.mark.parametrize(
    ("title", "form"), [("ĐÁP ÁN", lambda right: [listed(right)]), ("HƯỚNG DẪN GIẢI", solutions)]
)
def test_keys_after_two_papers_go_to_the_one_that_they_name(read, between, title, form):
    papers = ["ĐỀ SỐ 01", *paper(), *between, "ĐỀ SỐ 02", *paper("Sắc"), *between]
    first, second = [f"{title} ĐỀ 1", *form(OWN)], [f"{title} ĐỀ 2", *form(OTHER)]
    assert read(*papers, *second, *first) == OWN + OTHER
    assert read(*papers, *first) == OWN + "????"
