import os
import subprocess
import sys

from tests.importers.making import word_file
from tests.support import run


def test_a_pandoc_that_cannot_run_gives_advice_and_no_traceback(tmp_path):
    foreign = tmp_path / "pandoc"
    foreign.write_bytes(b"\xcf\xfa\xed\xfe for another processor")
    foreign.chmod(0o755)
    equation = "‹<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>›"
    word_file(tmp_path / "paper.docx", f"Câu 1. Tìm {equation}.", "A. 1\tB. 2", "Đáp án: B")
    run("init", str(tmp_path / "course"), "--lang", "vi")
    done = subprocess.run(
        [sys.executable, "-m", "baitap", "import", "../paper.docx"],
        cwd=tmp_path / "course",
        env={**os.environ, "PYPANDOC_PANDOC": str(foreign)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "brew install pandoc" in done.stderr
    assert "Traceback" not in done.stderr
