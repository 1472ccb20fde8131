import json
from collections import Counter
from itertools import islice

import pytest

from baitap.course import Purpose, load_course
from baitap.items.render import render, sample
from baitap.variants.drawing import draw_variants
from tests.samples import STATIC, TEXT, sum_question
from tests.support import run, show, write_course


def pairs(root, purpose=Purpose.PRACTICE, count=30, seed="s"):
    variants = draw_variants(load_course(root).question("sum"), seed, purpose)
    return [(v.inputs.a, v.inputs.b) for v in islice(variants, count)]


def test_rewording_and_other_questions_change_no_variant(tmp_path):
    before = pairs(write_course(tmp_path / "a", sum_question()))
    reworded = {**sum_question(text=f"More words.\n\n{TEXT}"), "a-first.md": STATIC}
    assert pairs(write_course(tmp_path / "b", reworded), count=60)[:30] == before
    assert pairs(tmp_path / "a", seed="other") != before


def test_purposes_split_the_variants_whatever_the_seed(tmp_path):
    root = write_course(tmp_path, sum_question(draw="rng.integer(1, 8), rng.integer(11, 18)"))
    pools = [pairs(root, purpose, 999, seed=purpose) for purpose in Purpose]
    everything = [(a, b) for a in range(1, 9) for b in range(11, 19)]
    assert sorted(pair for pool in pools for pair in pool) == everything


def test_a_tiny_pool_is_shared_and_the_summary_says_so(tmp_path):
    root = write_course(tmp_path, sum_question(draw="rng.integer(3, 7), 9"))
    assert [len(pairs(root, purpose)) for purpose in Purpose] == [5, 5, 5]
    output = run("build", "--course", root, "--format=json", "--out", root / "out").output
    assert "ran out early: sum (5)" in output
    assert "share them: sum" in output


def test_the_published_instance_is_never_drawn(tmp_path):
    files = sum_question(draw="rng.integer(1, 8), rng.integer(11, 18)")
    root = write_course(tmp_path, {**files, "sum.canonical.toml": "[inputs]\na = 4\nb = 12"})
    assert all((4, 12) not in pairs(root, purpose, 999) for purpose in Purpose)


def test_languages_share_numbers_and_order(tmp_path):
    answer = 'Number(a + b, options=3, mistakes={"product": a * b, "difference": a - b})'
    root = write_course(tmp_path, sum_question(answer=answer, languages=["vi", "en"]), ["vi", "en"])
    for number in (1, 2, 3):
        vi, en = (
            show("sum", "--course", root, f"--variant={number}", f"--lang={c}")
            for c in ("vi", "en")
        )
        assert vi["answers"] == en["answers"]


def test_the_key_takes_every_rank_and_position(tmp_path):
    mistakes = "{f'm{n}': a + b + n for n in (-3, -2, -1, 1, 2, 3)}"
    text = "Sum?\n\n- [?] total\n" + "".join(f"  - m{n}: Off.\n" for n in (-3, -2, -1, 1, 2, 3))
    files = sum_question(answer=f"Number(a + b, options=4, mistakes={mistakes})", text=text)
    course = load_course(write_course(tmp_path, files))
    question, ranks, positions = course.question("sum"), Counter(), Counter()
    for variant in islice(draw_variants(question, "s", Purpose.LMS), 400):
        options = next(render(question, variant, course.info.languages["en"]).answers).options
        total = variant.inputs.a + variant.inputs.b
        ranks[sum(option.value < total for option in options)] += 1
        positions[[option.value for option in options].index(total)] += 1
    assert all(70 < counts[n] < 130 for counts in (ranks, positions) for n in range(4))


def test_parts_have_their_keys_in_different_positions(tmp_path):
    part = "## Part p{}\n\nWhich?\n\n- [x] right\n- [ ] b\n- [ ] c\n- [ ] d\n\n"
    root = write_course(tmp_path, {"q.md": "# Q\n\n" + "".join(map(part.format, range(12)))})
    answers = show("q", "--course", root)["answers"]
    assert len({[o["correct"] for o in answer["options"]].index(True) for answer in answers}) >= 3


@pytest.mark.parametrize("last", ["None of the above", "Something else {last}"])
def test_a_pinned_option_stays_last(tmp_path, last):
    root = write_course(
        tmp_path, {"q.md": f"# Q\n\nWhich?\n\n- [ ] {last}\n- [x] a\n- [ ] b\n- [ ] c"}
    )
    orders = {
        tuple(
            o["text"] for o in show("q", "--course", root, f"--seed={n}")["answers"][0]["options"]
        )
        for n in range(10)
    }
    assert {order[-1] for order in orders} == {last.removesuffix(" {last}")}
    assert len(orders) > 1


def test_a_part_alone_is_told_what_it_needs(tmp_path):
    text = """
    Shared.

    ## Part first
    Divide << a >> by 3.
    - [?] third: A third [m]

    ## Part second
    Double it.
    - [?] double
    """
    answers = (
        '{"third": Number(Fraction(a, 3), decimals=1),'
        ' "double": Number(Fraction(2 * a, 3), decimals=0, follows="2 * third")}'
    )
    course = load_course(
        write_course(tmp_path, sum_question(draw="100, 1", answers=answers, text=text))
    )
    item = sample(course.question("sum"), course.info.languages["en"])
    assert item.only(["second"]).parts[0].prompt.markdown() == (
        "You are given that a third is 33.333\u00a0m.\n\nDouble it."
    )
    assert item.only(["first", "second"]).parts[1].prompt.markdown() == "Double it."


def test_show_finds_an_exported_variant_by_its_id(tmp_path):
    root = write_course(tmp_path, sum_question())
    run("build", "--course", root, "--format=json", "--out", root / "out")
    [question] = json.loads((root / "out/json/en/bank.json").read_text("utf-8"))["questions"]
    third = question["variants"][2]
    assert (
        show(third["id"], "--course", root) == third == show("sum", "--course", root, "--variant=3")
    )
    assert (
        "this seed gives" in run("show", third["id"], "--course", root, "--seed=x", status=2).output
    )


def test_set_reads_decimals_exactly_and_overrides_a_variant(tmp_path):
    files = sum_question(
        answer="Number(a + b, decimals=1)", values='{"is_exact": a + b == Fraction(3, 10)}'
    )
    files["sums.py"] = files["sums.py"].replace(": int", ": Fraction")
    root = write_course(tmp_path, files)
    assert show("sum", "--course", root, a=0.1, b=0.2)["values"] == {"is_exact": True}
    second = show("sum", "--course", root, "--variant=2")["inputs"]
    assert show("sum", "--course", root, "--variant=2", a=7)["inputs"] == {**second, "a": 7}


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("aa=3", "Did you mean 'a'"),
        ("a=three", "not JSON"),
        ("a", "not JSON"),
        ("a=1.5", "valid integer"),
        ("a=NaN", "not a finite number"),
        ("a=1e999999999", "power of ten"),
        ("b=0", "no well-defined answer"),
    ],
)
def test_settings_that_make_no_sense(tmp_path, setting, message):
    root = write_course(tmp_path, sum_question(answer="Number(Fraction(a, b), digits=3)"))
    assert message in run("show", "sum", "--course", root, "--set", setting, status=2).output
