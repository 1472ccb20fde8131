"""Word copies: formulas that every word processor shows, and an exam without Pango."""

import subprocess
import sys
from zipfile import ZipFile

import pytest
from lxml import etree

from tests.exam.exam_reading import blueprint, exam, files, products
from tests.support import write_course

NAMES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
    "wp": "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
}
RULED = r"\begin{array}{c|c} 1 & 2 \\ \hline 3 & 4 \end{array}"
QUESTION = rf"""# en: Title

Is $P(A|B) \in [0; 1)$ in $\mathbb{{R}}$, or ${{1 \over 2}}$, or `"a   b"`?

$${RULED}$$

- [x] | p |
  |---|
  | 1 |
- [ ] | p |
  |---|
  | 0 |
"""
WITHOUT_PANGO = """
import sys
class NoPango:
    def find_spec(self, name, *_):
        if name == "weasyprint":
            raise OSError("cannot load library 'libpango-1.0-0'")
sys.meta_path.insert(0, NoPango())
from baitap.cli import main
main()
"""


def document(path):
    with ZipFile(path) as archive:
        return etree.fromstring(archive.read("word/document.xml"))


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    root = tmp_path_factory.mktemp("word")
    plan = blueprint("versions = 1\n[[section]]\nids = 'q'\npoints = 10")
    exam(write_course(root, {"q.md": QUESTION, **plan}), root / "out", "--word")
    tree = document(root / "out/teacher/en/paper-101.docx")
    return lambda path: tree.xpath(path, namespaces=NAMES)


def test_signs_that_libreoffice_would_read_as_commands_are_plain_text(found):
    assert {"|", "[", ")"} <= set(found("//m:r[m:rPr/m:nor]/m:t/text()"))
    assert "ℝ" in found("//m:t/text()")


def test_what_no_equation_can_show_is_a_picture(found):
    assert found("//wp:docPr/@descr") == [r"{1 \over 2}", RULED]
    assert "\\" not in "".join(found("//w:t/text()"))


def test_code_keeps_its_spaces_and_a_table_stands_beside_its_letter(found):
    assert '"a   b"' in "".join(found("//w:t/text()")).replace("\u00a0", " ")
    assert found("//w:tr[w:tc/w:tbl]/w:tc[1]//w:t/text()") == ["A.", "B."]


def test_without_pango_word_still_gives_papers_keys_and_record(tmp_path):
    write_course(tmp_path, products(2) | blueprint("versions = 2\n[[section]]\ncount = 2"))
    command = [sys.executable, "-c", WITHOUT_PANGO, "exam", "--jobs", "1", "--out", "out"]
    refused = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (refused.returncode, "--word" in refused.stderr) == (1, True)
    subprocess.run([*command, "--word"], cwd=tmp_path, check=True, capture_output=True)
    names = {name.rpartition("/")[2] for name in files(tmp_path / "out")}
    assert {"paper-101.docx", "paper-102.docx", "key.docx", "keys.xlsx", "record.json"} <= names
    assert "102" in "".join(document(tmp_path / "out/teacher/en/key.docx").itertext())
