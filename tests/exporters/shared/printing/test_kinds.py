import pytest

from tests.exporters.shared.printing.pdf_reading import words
from tests.support import run, write_course

QUESTIONS = {
    "cluster": "Judge.\n\n- [T] Ice floats.\n  > It is lighter.\n- [F] Lead floats.",
    "matching": "Pair.\n\n- [match] Hanoi -> Vietnam\n- [match] Paris -> France\n- [match] -> Laos",
    "ordering": "Sort.\n\n- [order] wake\n- [order] wash\n- [order] leave",
    "blanks": (
        "Visit [[a]] for [[b]] days.\n\n"
        '- [=] [[a]] "Vinh"\n- [ ] "Hue"\n  > Too far.\n- [=] [[b]] 417'
    ),
    "formula": "Differentiate $x^2$.\n\n- [=] $38x$",
    "grid": "Add.\n\n- [=] $(61; 62)$",
    "open": "Prove it.\n\n- [open]\n\n## Solution\n\nBy induction.",
}


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    root = tmp_path_factory.mktemp("kinds")
    files = {f"{name}.md": f"# en: Title\n\n{text}\n" for name, text in QUESTIONS.items()}
    run(
        "build",
        "--course",
        write_course(root, files),
        "--format=pdf",
        "--jobs=1",
        "--out",
        root / "out",
    )
    return [
        words(next(root.rglob(f"{name}.pdf")).read_bytes()) for name in ("workbook", "solutions")
    ]


def test_the_workbook_asks_each_kind_and_shows_no_key(books):
    workbook, _ = books
    for asked in ("a) Ice floats. b) Lead floats.", "1. Hanoi", "Laos", "wash", "Visit (1) …"):
        assert asked in workbook
    for key in ("Vinh", "417", "38", "61", "induction", "lighter"):
        assert key not in workbook


def test_the_solutions_give_each_key_with_the_workbooks_letters(books):
    workbook, solutions = books

    def letter(word):
        return workbook[workbook.index(f". {word}") - 1]

    assert f"1-{letter('Vietnam')} 2-{letter('France')}" in solutions
    assert " ".join(map(letter, ["wake", "wash", "leave"])) in solutions
    for key in ("a) True; b) False", "It is lighter.", "Vinh", "Hue: Too far.", "417", "38", "61"):
        assert key in solutions
    assert "By induction." in solutions
