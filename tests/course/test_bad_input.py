"""Each fault is reported with its file, line, cause and fix."""

import pytest

from tests.samples import STATIC, sum_question
from tests.support import run, write_course

SETTINGS = 'format_version = 1\nid = "x"\ntitle = "X"\nlanguages = ["en"]\n'
PLAIN_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>'
RANDOM = "__import__('random').randrange(10**9)"
SCRIPTED_SVG = '<svg xmlns="http://www.w3.org/2000/svg"><script>1</script></svg>'


def edited(old, new):
    assert old in STATIC
    return {"q.md": STATIC.replace(old, new)}


def generator_with(old, new):
    files = sum_question()
    return {name: text.replace(old, new) for name, text in files.items()}


@pytest.mark.parametrize(
    ("files", "place", "cause", "fix"),
    [
        (
            {"q.md": f"---\ntags: [a]\ndificulty: basic\n---\n{STATIC}"},
            "q.md:3",
            "unknown key",
            "'difficulty'",
        ),
        (
            {"q.md": f"---\ndifficulty: Advanced\n---\n{STATIC}"},
            "q.md:2",
            "cannot be",
            "'advanced'",
        ),
        ({"q.md": f"---\nuse: [exams]\n---\n{STATIC}"}, "q.md:2", "cannot be", "'exam'"),
        ({"q.md": f"---\nuse: exam\nuse: lms\n---\n{STATIC}"}, "q.md:3", "repeated", "once"),
        ({"q.md": f"---\ntags: [a\n---\n{STATIC}"}, "q.md:2", "not valid YAML", "key: value"),
        ({"q.md": f"---\nuse: exam\n{STATIC}"}, "q.md:1", "not closed", "---"),
        (edited("[x]", "[ ]"), "q.md:5", "no right option", "[x]"),
        (edited("[ ] Da Nang", "[ ] Hanoi"), "q.md:8", "equal as displayed", "Change"),
        (edited("## Solution", "## Solutoin"), "q.md:10", "unknown heading", "'solution'"),
        (edited("## Solution\n", ""), "q.md:11", "text follows the answers", "## Solution"),
        (edited("- [ ] Da", "- Da"), "q.md:8", "text follows the answers", "- [ ]"),
        (edited("It is Hanoi.", r"It is $\alhpa$."), "q.md:12", "bad TeX", "commands"),
        (edited("It is Hanoi.", r"It is $\alpha."), "q.md:12", "not closed", "$x$"),
        (
            edited("It is Hanoi.", "![map](mapp.png)") | {"map.png": b""},
            "q.md:12",
            "missing",
            "'map.png'",
        ),
        (
            edited("It is Hanoi.", "![map](map.png)") | {"map.png": b"text"},
            "q.md:12",
            "not a readable",
            "PNG",
        ),
        (
            edited("It is Hanoi.", "![map](map.svg)") | {"map.svg": SCRIPTED_SVG},
            "q.md:12",
            "script",
            "PNG",
        ),
        (
            edited("It is Hanoi.", "![map](../../../map.png)"),
            "q.md:12",
            "outside the course",
            "Copy",
        ),
        (
            edited("It is Hanoi.", "![map](http://127.0.0.1/map.png)"),
            "q.md:12",
            "outside the course",
            "Copy",
        ),
        (edited("It is Hanoi.", "![map](my map.png)"), "q.md:12", "missing", "Copy"),
        (
            edited("It is Hanoi.", "![map](map.svg){height=3cm}") | {"map.svg": PLAIN_SVG},
            "q.md:12",
            "size of the image",
            "width",
        ),
        (edited("It is Hanoi.", "a | b\n-|-\n1 | 2 | 3"), "q.md:14", "does not fit", "cells"),
        (edited("It is Hanoi.", "|a|b|c|\n|-|-|\n|1|2|3|"), "q.md:12", "does not fit", "cells"),
        (edited("\n\nWhat", "\n---\nuse: [exam]\n---\nWhat"), "q.md:3", "outside", "very top"),
        (edited("It is Hanoi.", "use: exam"), "q.md:12", "outside the front matter", "very top"),
        (
            {"q.md": "# Q\n\nWhy?\n\n**Solution:** Because.\n\n## Rubric\n\n- Says why."},
            "q.md:5",
            "students would see",
            "## Solution",
        ),
        ({"q.md": "# Q\n\nHow many?\n\n- [=] 1.2 - 3.4"}, "q.md:5", "not a number", "one number"),
        (edited("It is Hanoi.", "It is \x0crac."), "q.md:12", "U+000C", "Remove"),
        ({"q.md": "# Q\n\nHow many?\n\n- a\n- b"}, "q.md:3", "no answer", "- [x]"),
        ({"q.md": "# Q\n\nHow many?\n\n- [=] 1,024"}, "q.md:5", "ambiguous", "1024 or 1.024"),
        ({"q.md": "# Q\n\nHow many?\n\n- [=] 2 or 3"}, "q.md:5", "not a number", "9.81"),
        ({"q.md": "# Q\n\nHow many?\n\n- [=] 0.5 ± 0"}, "q.md:5", "tolerance 0", "tolerance"),
        ({"q.md": STATIC, "bank/02-more/Q.md": STATIC}, "Q.md", "duplicate id", "Rename"),
        ({"bank/q.md": STATIC}, "q.md", "no chapter", "01-basics"),
        ({"q.md.txt": STATIC}, "q.md.txt", "does not end in .md", "Rename"),
        ({"Câu 1.md": STATIC}, "Câu 1.md", "cannot serve as an id", "as in cau-1."),
        ({"q.md": STATIC + "x" * 10**6}, "q.md", "limit of 1 MB", "Shorten"),
        ({"q.md": STATIC.encode("utf-16")}, "q.md:1", "not UTF-8", "UTF-8"),
        ({"q.md": STATIC.replace("Hue", "Huê").encode("cp1258")}, "q.md:6", "not UTF-8", "UTF-8"),
        (generator_with("sums.Sum", "sum.Sum"), "sum.md:2", "no generators/sum.py", "'sums'"),
        (generator_with("sums.Sum", "sums.Summ"), "sum.md:2", "no generator 'Summ'", "'Sum'"),
        (generator_with("<< b >>", "<< b >"), "sum.md:6", "bad template", "<< name >>"),
        (sum_question(answer="Number(a / 0)"), "sums.py:17", "ZeroDivisionError", "require()"),
        (sum_question(draw="rng.pick([]), 1"), "sums.py:12", "nothing to pick", "Mend"),
        (sum_question(draw="require(1 > 2), 1"), "sums.py:12", "redraws ran out", "Widen"),
        (generator_with("<< b >>", "{{ b }}"), "sum.md:6", "as it stands", "<< b >>"),
        (generator_with("<< b >>", "« b »"), "sum.md:6", "as it stands", "<< b >>"),
        (sum_question(draw="rng.choice([1]), 1"), "sums.py:12", "no attribute", "pick"),
        (sum_question(draw="__import__('nowhere'), 1"), "sums.py:12", "No module", "pip"),
        (sum_question(draw="0.5^2, 1"), "sums.py:12", "TypeError", "**"),
        (sum_question(draw=f"{RANDOM}, 1"), "sums.py:10", "two different draws", "`rng`"),
        (sum_question(answer=f"Number({RANDOM})"), "sums.py:15", "two different keys", "`rng`"),
        (sum_question(answer="a + b"), "sums.py:15", "neither a Number", "Number("),
        (generator_with("return Sol", "Sol"), "sums.py:15", "no Solution", "return Solution"),
        (generator_with("return cls", "cls"), "sums.py:10", "draw gave None", "return cls"),
        (generator_with("@classmethod", ""), "sums.py:11", "class method", "@classmethod"),
        (sum_question(draw="1 1"), "sums.py:12", "invalid syntax", "Mend"),
        (sum_question(draw="0.5, 1"), "sums.py:13", "invalid inputs", "fields"),
        ({"bank/course.toml": SETTINGS + 'titel = "X"'}, "course.toml:5", "unknown key", "'title'"),
        (
            {"bank/course.toml": SETTINGS.replace('"X"', "“X”")},
            "course.toml:3",
            "not valid TOML",
            "straight quotes",
        ),
        ({"bank/course.toml": SETTINGS + "seed = 15/06/2027"}, "course.toml:5", "TOML", "date"),
        ({"bank/course.toml": SETTINGS + r'seed = "C:\Users"'}, "course.toml:5", "TOML", "path"),
        ({"bank/locales/en.toml": '[term]\nchapter = "{n}"'}, "en.toml:2", "no field", "{number}"),
        ({"bank/course.toml": SETTINGS.replace("= 1", "= 2")}, "course.toml:1", "newer", "Upgrade"),
        (
            {"bank/locales/en.toml": '[term]\nhnt = "Tip"'},
            "en.toml:2",
            "unknown key",
            "'term.hint'",
        ),
    ],
)
def test_a_fault_is_explained(tmp_path, files, place, cause, fix):
    output = run("check", "--course", write_course(tmp_path, files), "--jobs=1", status=1).output
    first, second, *_ = output.splitlines()
    assert f"{place}: " in first
    assert cause.lower() in first.lower()
    assert fix in second


def test_all_problems_are_reported_in_one_run(tmp_path):
    files = {
        "a.md": f"---\ndificulty: basic\n---\n{STATIC}",
        "b.md": STATIC.replace("[x]", "[ ]").replace("It is", r"$\oops$ ![m](m.png)"),
        **sum_question(answer="Number(a / 0)"),
    }
    output = run("check", "--course", write_course(tmp_path, files), "--jobs=1", status=1).output
    for cause in ("unknown key", "no right option", "bad TeX", "missing", "ZeroDivisionError"):
        assert cause in output
    assert "5 problems" in output


def test_a_link_cannot_bring_an_image_from_outside(tmp_path):
    root = write_course(tmp_path / "course", edited("It is Hanoi.", "![m](m.svg)"))
    (tmp_path / "m.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    (root / "bank/01-basics/m.svg").symlink_to(tmp_path / "m.svg")
    assert "outside the course" in run("check", "--course", root, status=1).output


def test_a_numeric_key_is_the_same_in_each_language(tmp_path):
    text = "# en: Q\n\nWhich?\n\n- [x] 1.5\n- [ ] 9\n\n# vi: Q\n\nSố nào?\n\n- [x] {}\n- [ ] 7"
    for key, status in (("$1,5$", 0), ("một rưỡi", 0), ("9", 1)):
        root = write_course(tmp_path, {"q.md": text.format(key)}, ["en", "vi"])
        output = run("check", "--course", root, status=status).output
    assert "disagree on the number that is the key" in output
