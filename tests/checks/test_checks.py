import shlex
import shutil

import pytest

from baitap.course import BUILT_IN
from tests.samples import STATIC, TEXT, sum_question
from tests.support import run, write_course

TWO_PARTS = "## Part one\nFirst?\n- [?] first\n\n## Part two\nSecond?\n- [?] second"


def failure(root, *flags):
    output = run("check", "--course", root, "--jobs=1", *flags, status=1).output
    assert "Traceback" not in output
    return output


def chained(second):
    answers = f'{{"first": Number(Fraction(a, 7), decimals=1), "second": {second}}}'
    return sum_question(answers=answers, text=TWO_PARTS)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            sum_question(answer='Number(a + b, mistakes={"doubled": b + a})'),
            "'doubled' of 'total' always lies within tolerance",
        ),
        (sum_question(answer="Number(Fraction(2 * a + 1, 2))"), "tolerance 0 on a non-integer"),
        (sum_question(answer="Number(Fraction(a, 10**7), decimals=3)"), "tolerance accepts 0"),
        (sum_question(answer="Number(-Fraction(a, 10**7), decimals=3)"), "tolerance accepts 0"),
        (
            sum_question(answer="Number(a + 0.44, decimals=1, tolerance=0.001)"),
            "rounded as asked, is marked wrong",
        ),
        (sum_question(answer='Number(float("nan"), digits=2)'), "nan is not a finite number"),
        (sum_question(values='{"big": [float("inf")]}'), "bad value 'big': inf is not a finite"),
        (
            sum_question(answer='Number(a, options=4, mistakes={"product": 0})'),
            "'total' runs short of options",
        ),
        (sum_question(draw="require(False), 1"), "redraws ran out"),
        (
            sum_question(text=f"<< totl >>\n{TEXT}"),
            "undefined template value: 'totl' is undefined\n  Fix: Did you mean 'total'?",
        ),
        (sum_question(text=f"<< totl | fixed(2) >>\n{TEXT}"), "undefined template value"),
        (sum_question(text=f"$\\frac{{<< a >>$\n{TEXT}"), "bad TeX"),
        (sum_question(text=f"$\\nosuch{{x}}$\n{TEXT}"), "nosuch"),
        (
            sum_question(
                text="Which?\n- [x] << (a / 1000) | fixed(1) >>\n"
                "- [ ] $<< (a / 1001) | fixed(1) >>$\n",
                answers="{}",
            ),
            "equal as displayed",
        ),
        (
            sum_question(text="Sum?\n- [?] total\n  - product: No."),
            "'difference' has no text",
        ),
        (sum_question(text="Sum?\n- [?] totl"), "Did you mean 'total'"),
        (sum_question(text="Sum?\n- [x] a\n- [ ] b"), "'total' is never asked"),
        (sum_question(text=f"<< a.__class__.__mro__ >>\n{TEXT}"), "unsafe"),
        (chained('Number(a, follows="first * 8")'), "`follows` gives"),
        (chained('Number(100 * a, follows="first * 700")'), "goes on from the earlier answers"),
        (chained('Number(a, follows="open(first)")'), "may use only"),
    ],
)
def test_a_fault_fails_the_check(tmp_path, files, message):
    assert message in failure(write_course(tmp_path, files))


def test_the_printed_command_reproduces_a_rare_fault(tmp_path):
    text = f"<% if a % 7 == 0 %><< missing >><% endif %>\n{TEXT}"
    output = failure(
        write_course(tmp_path / "my course", sum_question(text=text)), "--variants=200"
    )
    command = shlex.split(output.partition("See: ")[2].splitlines()[0])
    assert command[:3] == ["baitap", "show", "sum"]
    assert "sum.md:6: undefined template value" in run(*command[1:], status=1).output


def test_a_mistake_that_only_sometimes_meets_the_key_passes(tmp_path):
    answer = 'Number(a + b, mistakes={"doubled": a + b + (a % 9 == 0)})'
    root = write_course(tmp_path, sum_question(answer=answer))
    assert "All checks passed" in run("check", "--course", root, "--variants=1").output


@pytest.mark.parametrize(
    ("translation", "aspect"),
    [
        ("- [ ] a\n- [x] b\n- [ ] c", "the key"),
        ("- [x] a\n- [ ] b", "the options"),
        ("- [=] 3", "the answers"),
        ("## Part one\nP\n- [x] a\n- [ ] b\n- [ ] c", "the parts"),
    ],
)
def test_languages_must_agree(tmp_path, translation, aspect):
    text = f"# vi: Q\n\nHỏi?\n\n- [x] a\n- [ ] b\n- [ ] c\n\n# en: Q\n\nAsk?\n\n{translation}"
    root = write_course(tmp_path, {"q.md": text}, ["vi", "en"])
    assert f"vi and en disagree on {aspect}" in failure(root)
    build = run(
        "build", "--course", root, "--lang=vi", "--format=json", "--out", root / "o", status=1
    )
    assert "disagree" in build.output


def test_a_missing_translation(tmp_path):
    root = write_course(tmp_path, {"q.md": STATIC}, ["en", "vi"])
    assert "translation 'vi' is missing" in failure(root)


def test_a_false_identity(tmp_path):
    files = sum_question()
    files["sums.py"] += """
    @classmethod
    def identities(cls):
        from sympy.abc import x
        return {"true": ((x + 1) ** 2, x**2 + 2 * x + 1), "false": ((x + 1) ** 2, x**2 + 1)}
"""
    output = failure(write_course(tmp_path, files))
    assert "the identity 'false'" in output
    assert "the identity 'true'" not in output


@pytest.mark.parametrize(
    ("files", "warning"),
    [
        (sum_question(answer="Number(7)"), "'total' hardly changes"),
        (
            sum_question(
                answer='Number(a, options=3, mistakes={"product": a + 1, "doubled": a + 2})'
            ),
            "guessable key: 'rank 1",
        ),
        (
            {
                "q.md": STATIC.replace(
                    "[x] Hanoi", "[x] Hanoi, the city on the banks of the Red River"
                )
            },
            "by far the longest",
        ),
        (
            {f"q{n}.md": STATIC.replace("[x] Hanoi", "[x] Thang Long") for n in range(20)},
            "'the longest option' scores 100%",
        ),
    ],
)
def test_warnings_do_not_fail(tmp_path, files, warning):
    assert warning in run("check", "--course", write_course(tmp_path, files), "--jobs=1").stderr


@pytest.mark.parametrize(
    ("printed", "agrees"),
    [
        ("0.167", True),
        ("0.17", True),
        ("0.166", False),
        ('"1/6"', True),
        ('"1/7"', False),
        ('"16.7%"', True),
        ('"16.6%"', False),
        ("1.7e-1", True),
        ("[1]", False),
    ],
)
def test_canonical_values_agree_to_the_printed_precision(tmp_path, printed, agrees):
    canonical = f"[inputs]\na = 1\nb = 6\n[values]\nratio = {printed}"
    files = {**sum_question(values='{"ratio": Fraction(a, b)}'), "sum.canonical.toml": canonical}
    output = run(
        "check", "--course", write_course(tmp_path, files), status=0 if agrees else 1
    ).output
    assert ("sum.canonical.toml:5" in output) != agrees


def test_a_broken_formula_fails_the_textbook_and_stops_the_build(tmp_path):
    for folder in ("bank", "generators"):
        shutil.copytree(
            BUILT_IN / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc")
        )
    generator = tmp_path / "generators/kv_cache.py"
    source = generator.read_text("utf-8")
    assert "2 * self.n_layers" in source
    generator.write_text(source.replace("2 * self.n_layers", "3 * self.n_layers"), "utf-8")
    expected = "kv-cache: mha_bytes should be 85899345920, but is computed as 128849018880"
    assert expected in failure(tmp_path, "--only=kv-cache")
    out = tmp_path / "out"
    assert (
        expected
        in run("build", "--course", tmp_path, "--only=kv-cache", "--out", out, status=1).output
    )
    assert not out.exists()
