"""Make small exams, and read their files back without baitap's code."""

import json
import re
from pathlib import Path
from textwrap import dedent

import pypdfium2

from baitap.course import load_course
from baitap.exam.blueprint_file import read_blueprint
from baitap.exam.selection import ExamPlan
from baitap.exam.versions import Assembly
from tests.support import run


def blueprint(body, name="final"):
    return {f"bank/blueprints/{name}.toml": "format_version = 1\n" + dedent(body)}


def product_question(a, b, front="", languages=("en",)):
    """A static choice that a reader of the page can solve. By default it is for exams alone."""
    front += "" if "use:" in front else "\nuse: exam"
    options = f"- [x] {a * b}\n- [ ] {a * b + 1}\n- [ ] {a * b - 1}\n- [ ] {a * b + 10}\n"
    body = f"Secret title\n\nWhat is {a} times {b}?\n\n{options}\n## Solution\n\nSecret working.\n"
    return f"---\n{front}\n---\n" + "".join(f"# {code}: {body}" for code in languages)


def products(count, **settings):
    return {f"product-{n}.md": product_question(n + 3, 7, **settings) for n in range(count)}


def exam(course, out, *flags, status=0):
    return run("exam", "--course", course, "--out", out, "--jobs", 1, *flags, status=status)


def assemble(root, versions=1, seed="tests", **settings):
    """An exam that is drawn but not printed."""
    course = load_course(root)
    file = read_blueprint(root / "bank/blueprints/final.toml", course)
    plan = ExamPlan(course, file, seed, **settings)
    return Assembly(plan, file.blueprint.version_codes(versions), list(course.info.languages))


def picked(assembly):
    return [slot.question_id for slot in assembly.exam.slots]


def record(out):
    return json.loads((out / "teacher/record.json").read_text("utf-8"))


def files(folder):
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def pages(path):
    document = pypdfium2.PdfDocument(Path(path).read_bytes())
    texts = (page.get_textpage().get_text_bounded().replace("\u2060", "") for page in document)
    return [" ".join(text.split()) for text in texts]


def text(path):
    return " ".join(pages(path))


def questions(path):
    """The text of each question, by its printed number."""
    words = re.sub(r"(Version|Mã đề): \w+ · [^·]{10,30} (Page|Trang) \d+/\d+", "", text(path))
    _, *found = re.split(r"(?:Question|Câu) (\d+)(?=\.| \()", words)
    return dict(zip(map(int, found[::2]), found[1::2], strict=True))


def options(question):
    """Whole-number options by letter."""
    found = re.findall(r"\b([A-D])\. ?(−?\d+(?: \d{3})*)", question)
    return {letter: int(n.replace(" ", "").replace("−", "-")) for letter, n in found}
