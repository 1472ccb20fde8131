"""The manual's files and commands work as shown, and its links lead somewhere."""

import re
import shlex
from itertools import chain
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt
from openpyxl import Workbook
from pypdfium2 import PdfDocument

from baitap.messages import choose_language
from tests.importers.making import word_file
from tests.support import run, show

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def follow(page, monkeypatch):
    """Save each block that names a file, and run each baitap command, in order."""
    outputs = []
    for token in MarkdownIt().parse((ROOT / "docs" / page).read_text("utf-8")):
        language, _, name = token.info.partition(" ")
        if name:
            Path(name).write_text(token.content, "utf-8")
        for line in token.content.splitlines() if language == "sh" else ():
            program, *arguments = shlex.split(line, comments=True)
            if program == "cd":
                monkeypatch.chdir(*arguments)
            elif program == "baitap":
                outputs.append(run(*arguments).output)
    return "".join(outputs)


def test_the_tutorial(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "Warning" not in follow("tutorial.md", monkeypatch)
    resistance, current, _ = show("parallel-resistors", r1=10, r2=40, volts=4)["answers"]
    assert (resistance["value"], current["value"]) == (8, 500)
    assert Path("build/html/en/index.html").is_file()
    assert len(list(Path("exams/final/students").rglob("*.pdf"))) > 3


def test_the_vietnamese_quick_start(tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    request.addfinalizer(lambda: choose_language(None))
    paper = (
        (f"Câu {n}. Số liền sau của {n}0 là", f"A. {n}2\t«red:B. {n}1»\tC. {n}9\tD. {n}0")
        for n in range(1, 5)
    )
    word_file(Path("de-thi.docx"), *chain(*paper))
    office = Workbook()
    for row in [("MSSV", "Họ và tên"), ("20270001", "Sinh Viên Một")]:
        office.active.append(row)
    office.save("danh-sach.xlsx")
    assert "Cảnh báo" not in follow("quick-start.vi.md", monkeypatch)
    assert Path("exams/tuan-5/students/vi/paper-104.pdf").is_file()
    assert Path("build/moodle/vi/all-vi.xml").is_file()
    assert show("dao-ham", a=3, b=5, c=4)["answers"][0]["value"] == 29

    # The marking commands stand in `shell` blocks, since they need the printed sheet.
    (tmp_path / "bai-quet").mkdir()
    with PdfDocument("exams/giua-ky/students/vi/class.pdf") as printed:
        printed[0].render(scale=2).to_pil().save(tmp_path / "bai-quet/1.png")
    page = (ROOT / "docs/quick-start.vi.md").read_text("utf-8")
    for line in re.findall(r"```shell\nbaitap (.*)", page):
        run(*shlex.split(line))
    results = {path.name for path in Path("exams/giua-ky/teacher/marking").iterdir()}
    assert {"grades.xlsx", "graded-danh-sach.xlsx", "written.xlsx", "corrections.toml"} <= results


def test_the_command_reference(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "All checks passed" in follow("commands.md", monkeypatch)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    tokens = (
        t for block in MarkdownIt().parse(page.read_text("utf-8")) for t in block.children or ()
    )
    for address in filter(None, (t.attrGet("href") or t.attrGet("src") for t in tokens)):
        if not address.startswith("http"):
            name, _, anchor = unquote(address).partition("#")
            target = page.parent / name if name else page
            assert target.exists(), address
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
                assert anchor in [re.sub(r"[^\w-]", "", h.replace(" ", "-")) for h in headings]
