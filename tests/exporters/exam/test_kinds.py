"""Every kind of answer, on the paper, in Word and in the keys, from a blueprint left as it was."""

import re
from fractions import Fraction
from zipfile import ZipFile

import openpyxl
import pytest
from lxml import etree

from baitap.exam.numbering import entries
from baitap.exam.record import Record
from tests.exam.exam_reading import blueprint, exam, products, questions, text
from tests.support import run, write_course

QUESTIONS = {
    "choice": "Seven times six?\n\n- [x] 42\n- [ ] 41\n- [ ] 43\n- [ ] 48",
    "passage": "Lan keeps 3 hens and 5 ducks.\n\n"
    "## Part hens\n\nHow many hens?\n\n- [x] 3\n- [ ] 4\n- [ ] 5\n- [ ] 8\n\n"
    "## Part birds\n\nHow many birds?\n\n- [ ] 3\n- [ ] 4\n- [ ] 5\n- [x] 8",
    "cluster": "Take 12.\n\n- [T] Even.\n- [F] It is prime.\n- [F] Odd.\n- [T] Whole.",
    "short": "Halve minus three.\n\n- [=] -1.5",
    "long": "What is 3 to the 41st?\n\n- [=] 36472996377170786403",
    "formula": "Differentiate $x^3$.\n\n- [=] $3x^2$",
    "matrix": "Double the identity.\n\n- [=] $\\begin{pmatrix} 2 & 0 \\\\ 0 & 2 \\end{pmatrix}$",
    "words": 'The capital of Laos is [[a]].\n\n- [=] [[a]] "Vientiane"',
    "matching": "Match the young.\n\n- [match] cat -> kitten\n- [match] dog -> puppy\n"
    "- [match] cow -> calf",
    "ordering": "From the shortest.\n\n- [order] second\n- [order] minute\n- [order] hour",
    "essay": "Why is the sky blue?\n\n- [open]\n\n## Solution\n\nScattering.",
}


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    root = tmp_path_factory.mktemp("kinds")
    run("init", root, "--lang", "en")
    files = {
        f"bank/02-own/{name}.md": f"---\nuse: [lms, exam]\n---\n# en: Title\n\n{body}\n"
        for name, body in QUESTIONS.items()
    }
    files["bank/02-own/unfinished.md"] = "---\ndraft: no key\n---\n# en: Title\n\nWhat?\n"
    settings = (root / "bank/course.toml").read_bytes()
    write_course(root, {**files, "bank/course.toml": settings})
    return root / "out", exam(root, root / "out", "--word", "--approval", "--versions", 2).output


def keys_by_source(out, code):
    record = Record.read(out)
    labels = {e.source: e.label for e in entries(record.exam, record.version(code))}
    rows = openpyxl.load_workbook(out / "teacher/en/keys.xlsx")["Details"].values
    keys = {row[1]: row[2] for row in rows if row[0] == code}
    return {source: (int(label), keys[label]) for source, label in labels.items()}


def test_every_question_is_taken_and_ten_points_are_shared_out(result):
    out, output = result
    slots = Record.read(out).exam.slots
    assert {slot.question_id for slot in slots} == set(QUESTIONS)
    assert sum(slot.points for slot in slots) == 10
    points = {slot.question_id: slot.points / Fraction(10, 25) for slot in slots}
    assert [points[name] for name in ("choice", "passage", "cluster", "short")] == [1, 2, 4, 2]
    assert "'unfinished' is a draft" in output
    assert "no keys for phone graders" in output
    assert not (out / "teacher/en/zipgrade.csv").exists()


@pytest.mark.parametrize("code", ["101", "102"])
def test_each_key_fits_the_printed_page(result, code):
    out, _ = result
    path, keys = out / f"students/en/paper-{code}.pdf", keys_by_source(out, code)
    asked = questions(path)

    def lettered(source):
        number, key = keys[source]
        return dict(re.findall(r"\b([A-D])\. ?(\w+)", asked[number])), key

    for source, right in ("choice", "42"), ("passage/hens", "3"), ("passage/birds", "8"):
        options, key = lettered(source)
        assert options[key] == right
    first = keys["passage/hens"][0]
    lead = f"Questions {first} and {first + 1} refer to the following. Lan keeps"
    assert lead in text(path)
    options, key = lettered("matching")
    assert [options[x] for x in re.findall("[A-C]", key)] == ["kitten", "puppy", "calf"]
    options, key = lettered("ordering")
    assert [options[x] for x in key.split()] == ["second", "minute", "hour"]
    assert (keys["cluster"], keys["short"]) == ((4, "T F F T"), (5, -1.5))
    assert keys["long"][1] == "36472996377170786403"
    assert keys["words"][1] == "Vientiane"


def test_the_sheet_has_the_choices_the_cluster_and_the_number_that_fits(result):
    rows = Record.read(result[0]).exam.sheet.rows
    assert [row.kind for row in rows] == ["choices"] * 3 + ["clusters", "numbers"]


def test_word_has_every_statement_and_no_key(result):
    with ZipFile(result[0] / "teacher/en/paper-101.docx") as archive:
        words = "".join(etree.fromstring(archive.read("word/document.xml")).itertext())
    for shown in "Lan keeps", "It is prime.", "Double the", "kitten", "minute", "Why is the sky":
        assert shown in words
    for secret in "Vientiane", "Scattering", "786", "Title":
        assert secret not in words


def test_the_copy_for_approval_has_matrix_questions_solutions_and_signatures(result):
    words = text(result[0] / "teacher/en/approval.pdf")
    assert re.search("EXAM MATRIX.*Why is the sky blue.*Scattering.*Head of department", words)
    assert "Vientiane" in words


@pytest.mark.parametrize(
    "body",
    [
        "She [[a]] and they [[b]].\n\n- [x] [[a]] runs\n- [ ] run\n- [x] [[b]] walk\n- [ ] walks",
        "She (**8**) …… and they (9) …….\n\n## Part a\n\n(8) ___\n\n- [x] runs\n- [ ] run\n\n"
        "## Part b\n\n(9) ___\n\n- [x] walk\n- [ ] walks",
    ],
)
def test_the_gaps_of_a_passage_have_the_numbers_of_their_questions(tmp_path, body):
    plan = "versions = 1\n[[section]]\nids = ['product-0', 'gaps']\nshuffle = false"
    write_course(tmp_path, {"gaps.md": f"# en: T\n\n{body}\n", **products(1), **blueprint(plan)})
    exam(tmp_path, tmp_path / "out")
    paper = text(tmp_path / "out/students/en/paper-101.pdf")
    pattern = r"She \(2\).*they \(3\).*Question 2\. \(2\).*runs.*Question 3\. \(3\).*walks"
    assert re.search(pattern, paper)
