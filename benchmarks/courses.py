"""The courses that are timed, besides the built-in one."""

import re
import shutil
from pathlib import Path

TWINS = Path(__file__).with_name("course")
ONE_FILE = TWINS / "one-file"

_BLUEPRINT = "format_version = 1\ntotal = 10\n\n[[section]]\ncount = 40\npoints = 0.25\n"


def large_course(folder: Path, questions: int) -> Path:
    """One question in ten is parametric. No two have the same text, so none shares parsing."""
    shutil.copytree(TWINS, folder, ignore=shutil.ignore_patterns("01-*", "one-file", ".*"))
    (folder / "bank" / "blueprints" / "final.toml").write_text(_BLUEPRINT, "utf-8")
    twins = [path.read_text("utf-8") for path in sorted(TWINS.glob("bank/*/*.md"))]
    for number in range(questions):
        text = _static(number)
        if number % 10 == 0:
            text = re.sub(r"\n\n(?=\w)", f"\n\n({number}) ", twins[number // 10 % 2])
        path = folder / "bank" / f"{number // 100 + 1:02}-chapter" / f"question-{number}.md"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
    return folder


def _static(number: int) -> str:
    a, b = number + 2, number % 7 + 3
    return f"""# vi: Đạo hàm {number}

Đạo hàm của hàm số $f(x) = {a}x^{b}$ theo $x$ là biểu thức nào dưới đây?

- [x] ${a * b}x^{b - 1}$
- [ ] ${a}x^{b - 1}$
  > Số mũ ${b}$ còn phải nhân vào hệ số ${a}$.
- [ ] ${a * b}x^{b}$
  > Số mũ ${b}$ còn phải giảm đi một.
- [ ] ${a * (b - 1)}x^{b - 1}$
  > Hệ số ${a}$ nhân với số mũ cũ, không phải số mũ mới.

## Solution

Theo quy tắc luỹ thừa, $f'(x) = {a} \\cdot {b} \\cdot x^{b - 1} = {a * b}x^{b - 1}$.
"""
