"""Categories, file sizes and secrecy."""

import json
import random
import re
from io import BytesIO

from PIL import Image

from tests.exporters.moodle.moodle_model import by_category, questions
from tests.exporters.shared.lms.student import words
from tests.samples import STATIC, TEXT, sum_question
from tests.support import run, write_course


def build(root, files, *flags, languages=("en",), status=0):
    write_course(root, files, languages)
    out = root / "out"
    return out, run("build", "--course", root, "--out", out, "--jobs", 1, *flags, status=status)


def roots(out, language="en"):
    return {
        path.split("/")[2] for path in by_category(out / f"moodle/{language}/all-{language}.xml")
    }


def noise(side):
    output = BytesIO()
    Image.frombytes("L", (side, side), random.Random(1).randbytes(side**2)).save(output, "PNG")
    return output.getvalue()


def test_a_category_holds_the_variants_of_one_question_or_one_essay(exercises):
    for path, members in by_category(exercises[0] / "moodle/vi/all-vi.xml").items():
        names = {re.sub(r"\.L\d+\.\w+", "", member.findtext("name/text")) for member in members}
        assert len(names) == 1
        assert len({member.findtext("idnumber") for member in members}) == len(members)
        assert {member.get("type") == "essay" for member in members} == {"/Tự luận/" in path}


def test_a_slash_or_an_angle_bracket_in_a_title_does_not_cut_the_name(own):
    path = next(p for p in by_category(own[0] / "moodle/en/all-en.xml") if "[zero]" in p)
    assert path.endswith("/zero: I//O for n＜5 [zero]")


def test_the_root_changes_with_language_seed_and_wording_and_nothing_else(tmp_path):
    def built(seed, text=TEXT):
        files = sum_question(text=text, languages=("vi", "en"))
        flags = ("--format", "moodle", "--variants", 2, "--seed", seed)
        out, _ = build(tmp_path, files, *flags, languages=("vi", "en"))
        return [*roots(out, "vi"), *roots(out, "en")]

    first = built("a")
    assert built("a") == first
    assert len({*first, *built("b"), *built("a", TEXT.replace("plus", "and"))}) == 6


def test_a_large_chapter_is_split_into_files_under_the_upload_limit(tmp_path):
    files = {**sum_question(text=f"![Noise](noise.png)\n\n{TEXT}"), "noise.png": noise(500)}
    out, _ = build(tmp_path, files, "--format", "moodle", "--variants", 14)
    pieces = sorted((out / "moodle/en/chapters").iterdir())
    assert len(pieces) == 3
    assert all(piece.stat().st_size < 2_000_000 for piece in pieces)
    (category,) = by_category(out / "moodle/en/all-en.xml")
    ids = [q.findtext("idnumber") for piece in pieces for q in by_category(piece)[category]]
    assert sorted(ids) == sorted(questions(out))


def test_a_question_that_no_file_can_hold_is_reported(tmp_path):
    text = STATIC.replace("What is", "![Noise](noise.png) What is")
    _, result = build(tmp_path, {"big.md": text, "noise.png": noise(1300)}, "--format", "moodle")
    assert "upload limit of 2 MB: use smaller files. (big)" in result.output


def test_students_cannot_get_the_variants(tmp_path):
    def sums(out):
        statements = (words(q.findtext("questiontext/text")) for q in questions(out).values())
        return {re.match(r"What is (\d+) plus (\d+)", text).groups() for text in statements}

    lecturers, _ = build(tmp_path / "lecturer", sum_question(), "--format", "moodle,json")
    students, _ = build(tmp_path / "student", sum_question(), "--format", "moodle")
    (practice,) = json.loads((lecturers / "json/en/bank.json").read_bytes())["questions"]
    public = {(str(v["inputs"]["a"]), str(v["inputs"]["b"])) for v in practice["variants"]}
    assert len(sums(lecturers)) == 20
    assert not sums(lecturers) & public
    assert len(sums(lecturers) & sums(students)) < 4  # of some 80,000, one may meet by chance


def test_a_control_character_is_refused_before_moodle_sees_it(tmp_path):
    files = sum_question(values='{"word": "\\beta"}', text=f"<< word >>\n\n{TEXT}")
    out, result = build(tmp_path, files, "--format", "moodle", "--variants", 1, status=1)
    assert "control character" in result.output
    assert not (out / "moodle").exists()
