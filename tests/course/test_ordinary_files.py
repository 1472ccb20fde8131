"""A file as people save or type it gives the same result as a clean one."""

import re
import unicodedata
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from tests.support import run, show, write_course

CLEAN = {
    "bank/course.toml": 'format_version = 1\nid = "x"\ntitle = "Địa lý"\nlanguages = ["vi"]\n',
    "thủ-đô.md": """\
---
difficulty: basic
tags: [địa lý]
---
# vi: Thủ đô

Vé đến thủ đô giá $5, khứ hồi $9. Thủ đô ở đâu?

- [x] Hà Nội
- [ ] Huế
  > Huế là cố đô.
- [ ] Đà Nẵng

## Lời giải

Ở Hà Nội.
""",
}
HABITS = {
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "NFD": lambda text: unicodedata.normalize("NFD", text),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "zero-width spaces": lambda text: text.replace("]", "]\u200b"),
    "trailing spaces": lambda text: text.replace("\n", "  \t\n"),
    "no final newline": str.rstrip,
    "blank first line": lambda text: "\n" + text,
    "capital X": lambda text: text.replace("[x]", "[X]"),
    "star bullets": lambda text: text.replace("- [", "* ["),
    "numbered options": lambda text: text.replace("- [", "1. ["),
    "tight boxes": lambda text: text.replace("- [ ] ", "-[]"),
    "loose list": lambda text: text.replace("\n- [", "\n\n- ["),
    "no blank lines": lambda text: re.sub("\n+", "\n", text),
    "flush feedback": lambda text: text.replace("  > ", ">"),
    "tab indent": lambda text: text.replace("  > ", "\t> "),
    "tight headings": lambda text: text.replace("# ", "#"),
    "capital headings": lambda text: text.replace("vi:", "VI:").replace("Lời giải", "LỜI GIẢI:"),
    "bold heading": lambda text: text.replace("Lời giải", "**Lời giải**"),
    "a comment": lambda text: text.replace("Thủ đô ở", "<!-- đáp án: Hà Nội -->Thủ đô ở"),
    "curly quotes": lambda text: text.replace("[địa lý]", "[“địa lý”]"),
    "no language": lambda text: text.replace("# vi: ", "# "),
}


def exported(root, files):
    run("build", "--course", write_course(root, files), "--format=json", "--out", root / "out")
    return (root / "out/json/vi/bank.json").read_text("utf-8")


@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_changes_nothing(tmp_path, habit):
    clean = exported(tmp_path / "clean", CLEAN)
    assert "giá $5, khứ hồi $9. Thủ đô ở đâu?" in clean
    typed = {unicodedata.normalize("NFD", n): HABITS[habit](t).encode() for n, t in CLEAN.items()}
    assert exported(tmp_path / "bài của tôi", typed) == clean


@pytest.mark.parametrize(
    ("key", "value", "tolerance", "unit"),
    [
        ("42", 42, 0, ""),
        ("9,81 m/s²", 9.81, 0.005, "m/s²"),
        ("9.81 +- 0.05 [m/s²]", 9.81, 0.05, "m/s²"),
        ("250 ± 2% kg", 250, 5, "kg"),
        ("37,5%", 37.5, 0.05, "%"),
        ("−0,5", -0.5, 0.05, ""),
        ("–1,96", -1.96, 0.005, ""),
        ("1,024", 1.024, 0.0005, ""),
        ("1 024", 1024, 0, ""),
        ("6.738.415.616", 6738415616, 0, ""),
        ("1.234,5", 1234.5, 0.05, ""),
        ("1/8", 0.125, 0.0005, ""),
        ("6,02e23", 602 * 10**21, 5 * 10**20, ""),
        ("2.5 × 10^-14", 2.5e-14, 5e-16, ""),
    ],
)
def test_a_typed_key(tmp_path, key, value, tolerance, unit):
    root = write_course(tmp_path, {"q.md": f"# Q\n\nBao nhiêu?\n\n- [=] {key}"}, ["vi"])
    [answer] = show("q", "--course", root)["answers"]
    assert (answer["value"], answer["tolerance"], answer["unit"]) == (value, tolerance, unit)


def test_code_is_not_structure_and_a_static_question_is_not_a_template(tmp_path):
    code = "```python\n# a comment\n## another\n- [x] 1\ncout << x >> y\n```"
    text = f"# Q\n\n{code}\n\n- [x] True\n- [ ] False\n"
    shown = show("q", "--course", write_course(tmp_path, {"q.md": text}))
    assert shown["statement"] == code
    assert [option["text"] for option in shown["answers"][0]["options"]] == ["True", "False"]


@pytest.mark.parametrize(
    ("points", "weights"),
    [
        (["(2) Ý một", "Ý hai"], [2, 1]),
        (["(0,5) Ý một", "(1.5) Ý hai"], [1, 3]),
        (["(0,25 điểm) Ý một", "Ý hai"], [1, 4]),
        (["Ý một (1 điểm)", "Ý hai (0,5đ)"], [2, 1]),
    ],
)
def test_a_rubric_with_points(tmp_path, points, weights):
    text = "# Q\n\nVì sao?\n\n## Hướng dẫn chấm\n" + "".join(f"\n- {point}" for point in points)
    [answer] = show("q", "--course", write_course(tmp_path, {"q.md": text}, ["vi"]))["answers"]
    expected = zip(["Ý một", "Ý hai"], weights, strict=True)
    assert [(point["text"], point["weight"]) for point in answer["rubric"]] == list(expected)


def test_a_phone_photo_is_upright_small_and_anonymous(tmp_path):
    photo = Image.new("RGB", (4000, 3000), "white")
    photo.paste("red", (0, 0, 1000, 1000))
    details = Image.Exif()
    details.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Make: "SecretPhone"})
    photo.save(saved := BytesIO(), "JPEG", exif=details, comment="SecretPlace")
    text = "# Q\n\n![A board](Ảnh chụp (1).JPG)\n\n- [x] True\n- [ ] False"
    root = write_course(tmp_path, {"q.md": text, "Ảnh chụp (1).JPG": saved.getvalue()})
    run("build", "--course", root, "--format=json", "--out", root / "out")
    [path] = (root / "out").rglob("*.jpg")
    assert b"Secret" not in path.read_bytes()
    with Image.open(path) as published:
        assert published.size == (1350, 1800)
        red, green, _ = published.getpixel((1300, 50))  # orientation 6 is a clockwise turn
        assert red > 200 > green
