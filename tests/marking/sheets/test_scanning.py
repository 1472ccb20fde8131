import json

from baitap.exam.record import Record
from benchmarks.scan_filling import filled_pages
from tests.exam.exam_reading import blueprint, exam, products
from tests.support import run, write_course


def test_an_exam_is_printed_filled_and_scanned(tmp_path):
    ids = json.dumps([f"product-{number}" for number in range(3)])
    write_course(
        tmp_path, products(3) | blueprint(f"total = 3\n[[section]]\nids = {ids}\npoints = 1")
    )
    exam(tmp_path, out := tmp_path / "out", "--versions", 1)
    record = Record.read(out).exam
    answers = {"student": "20231", "code": record.codes[0], "choices.1": "D", "choices.3": "A"}
    pdf = (out / "students/en/answer-sheet.pdf").read_bytes()
    [page] = filled_pages(pdf, record.sheet, [answers])
    page.save(scan := tmp_path / "scan.png")
    (broken := tmp_path / "broken.pdf").write_text("%PDF-")
    result = run("scan", scan, broken, "--exam", out, "--jobs", 1, "--json")
    read, refused = json.loads(result.stdout)
    assert (read["student"], read["code"]) == ("20231_____", record.codes[0])
    assert (read["choices"], read["doubts"]) == (["D", "", "A"], [])
    assert (refused["file"], "damaged" in refused["refused"]) == (str(broken), True)
    assert "1 page read, 1 refused" in result.stderr
