"""One-file questions, from the file to the item."""

import subprocess
import sys
from fractions import Fraction
from itertools import islice

import pytest

from baitap import time_limit
from baitap.checks.examination import render_checked
from baitap.course import Purpose, load_course
from baitap.errors import BaitapError
from baitap.variants.drawing import draw_variants
from tests.support import run, show, write_course

SKETCH = """\
---
draw:
  a: integer(2, 9)
  b: integer(-9, 9)
require: b != 0
let:
  f: a*x^3 + b*x
---
# vi: Đạo hàm của đa thức

Tính đạo hàm của $f(x) = << f >>$.

- [=] << diff(f, x) >>
- [ ] << a*x^2 + b >>
  > Số mũ phải được nhân xuống làm hệ số.
"""
TWO = "draw:\n  a: integer(2, 9)\n  b: integer(11, 99)"  # the body then starts at line 7


def file(front, body):
    return f"---\n{front}\n---\n# en: Title\n{body}\n"


def items(root, text, count=10, languages=("en",)):
    course = load_course(write_course(root, {"q.md": text}, languages))
    question, every = course.question("q"), course.info.languages.values()
    variants = islice(draw_variants(question, "tests", Purpose.PRACTICE), count)
    found = [render_checked(question, variant, every)[languages[0]] for variant in variants]
    assert found
    return found


def statement(root, front, body, language="en"):
    text = file(front, f"{body}\n\n- [=] 1").replace("# en:", f"# {language}:")
    [item] = items(root, text, 1, (language,))
    return item.parts[0].prompt.markdown()


def test_a_derivative_in_one_file(tmp_path):
    for item in items(tmp_path, SKETCH, languages=("vi",)):
        [answer], a, b = item.answers, item.inputs["a"], item.inputs["b"]
        assert b and answer.grade(f"({b}) + {3 * a}x²").share == 1
        assert answer.grade(f"{a}x^2 + ({b})") == (0, "mistake_1", False)
        assert answer.mistakes[0].feedback.markdown().startswith("Số mũ phải")
    shown = show("q", "--course", tmp_path, a=1, b=-1)
    assert "$f(x) = x^{3} - x$" in shown["statement"]


@pytest.mark.parametrize(
    ("key", "kind", "typed"),
    [
        ("<< a*b >>", "number", lambda a, b: Fraction(a * b)),
        ("<< b/a >>", "formula", lambda a, b: f"{b}/{a}"),
        ("<< sqrt(b) >>", "formula", lambda a, b: f"√{b}"),
        ("<< 0.25*b >> kg", "number", lambda a, b: Fraction(b, 4)),
        ("<< 0.25*b | frac >>", "formula", lambda a, b: f"{b}/4"),
        ("<< b/a >> {2 decimals}", "number", lambda a, b: round(Fraction(b, a), 2)),
        ("$v = << b/a | fixed(1) >>$ m/s", "number", lambda a, b: round(Fraction(b, a), 1)),
        ("<< a/b | percent(1) >>", "number", lambda a, b: round(Fraction(100 * a, b), 1)),
        ("<< 100*b >> ± 5% cm", "number", lambda a, b: Fraction(104 * b)),
        ("Area: << b >> ± << a >>", "number", lambda a, b: Fraction(b - a)),
        ("<< b*x^2 >> + C", "formula", lambda a, b: f"{b}x^2 + 7"),
        ("<< 0.1*b*x >>", "formula", lambda a, b: f"{b}x/10"),
        ("<< [a, b/2] >>", "matrix", lambda a, b: [str(a), f"{b}/2"]),
        ('<< "odd" if b % 2 == 1 else "even" >>', "text", lambda a, b: ["Even", "ODD"][b % 2]),
    ],
)
def test_a_key_has_one_kind_in_every_variant(tmp_path, key, kind, typed):
    for item in items(tmp_path, file(TWO, f"Find it.\n\n- [=] {key}")):
        [answer] = item.answers
        assert answer.type == kind
        assert answer.grade(typed(**item.inputs)).share == 1
        assert answer.grade(typed(item.inputs["a"] + 11, item.inputs["b"] + 41)).share < 1


def test_mistakes_have_names_credit_and_conditions(tmp_path):
    body = """Multiply.

- [=] Product: << a*b >> N
- [ ] << total >> N {25%}
  > You added << a >>.
- [ ] 0
- [ ] << b/(a - 5) + 1000 >>
<% if a > 5 %>
- [ ] << -a >>
<% endif %>"""
    for item in items(tmp_path, file(f"{TWO}\nlet:\n  total: a + b", body), 30):
        [answer], a, b = item.answers, item.inputs["a"], item.inputs["b"]
        assert (answer.label.markdown(), answer.unit) == ("Product:", "N")
        assert answer.grade(Fraction(a + b))[:2] == (Fraction(1, 4), "total")
        assert answer.mistakes[0].feedback.markdown() == f"You added {a}."
        assert len(answer.mistakes) == 2 + (a != 5) + (a > 5)


CHAIN = file(
    f"{TWO}\nlet:\n  speed: b/a\n  energy: 0.5*a*speed^2",
    """## Part one
Speed?
- [=] << speed >> {2 decimals}
## Part two
Energy?
- [=] << 2*energy >> {1 decimal}""",
)


def test_an_error_carries_through_the_derived_names(tmp_path):
    for item in items(tmp_path, CHAIN, 30):
        (speed, energy), a = item.answers, item.inputs["a"]
        assert item.parts[1].needs == ("one",)
        assert energy.grade(Fraction(a * 100**2), {"speed": Fraction(100)}).is_carried
        assert not energy.grade(Fraction(a * 100**2), {"speed": Fraction(90)}).share
        assert energy.grade(round(a * speed.key_as_asked**2, 1)).share == 1
        assert energy.key.tolerance <= max(Fraction(2, 10), energy.key.value / 49)


def test_the_canonical_instance_and_set(tmp_path):
    canonical = "[inputs]\na = 4\nb = 10\n[answers]\nspeed = 2.5\ntwo = 25\n[values]\nenergy = {}\n"
    write_course(tmp_path, {"q.md": CHAIN, "q.canonical.toml": canonical.format(12.5)})
    run("check", "--course", tmp_path, "--variants=1")
    assert show("q", "--course", tmp_path, a=0.1, b="1/2")["values"]["speed"] == 5
    for setting, advice in [
        ("speed=1", "not under `draw`"),
        ("a=[1]", "must be like"),
        ("a=0", "division by zero"),
        ('a="9^9^9"', "too large"),
    ]:
        assert advice in run("show", "q", "--course", tmp_path, "--set", setting, status=2).output
    write_course(tmp_path, {"q.canonical.toml": canonical.format(13.5)})
    assert "should be 13.5" in run("check", "--course", tmp_path, status=1).output


def test_a_drawn_matrix_can_be_set(tmp_path):
    front = "draw:\n  A: matrix(repeat(2, repeat(2, integer(1, 9))))"
    write_course(tmp_path, {"q.md": file(front, "$<< A >>$\n\n- [=] << det(A) >>")})
    shown = show("q", "--course", tmp_path, A=[[1, 2], [3, 4]])
    assert (shown["inputs"], shown["answers"][0]["value"]) == ({"A": [[1, 2], [3, 4]]}, -2)


@pytest.mark.parametrize(
    ("options", "clashes"),
    [
        ("- [x] << 2*a >>\n- [ ] $<< a^2 >>$\n- [ ] 6", {2, 3}),
        ("- [x] << 1/a | fixed(1) >>\n- [ ] << 0.1 >>", {7, 8, 9}),
        ("- [x] $<< (x + a)^2 >>$\n- [ ] $<< x^2 + 8*x + 16 >>$", {4}),
        ("- [x if a < 5] small\n- [x if a > 5] large", {5}),
        ("- [x] 4\n<% for k in [a, a + 1] %>\n- [ ] << k >>\n<% endfor %>", {3, 4}),
    ],
)
def test_an_unfair_choice_is_drawn_again(tmp_path, options, clashes):
    drawn = {
        item.inputs["a"]
        for item in items(tmp_path, file(TWO, f"Which, of << b >>?\n\n{options}"), 60)
    }
    assert drawn == set(range(2, 10)) - clashes


def test_conditions_tick_options_and_statements(tmp_path):
    body = """## Part one
Which hold?
- [x if a in [2, 3, 5, 7]] prime {choose all}
- [x if a % 2 == 0] even
- [ ] negative
## Part two
True or false?
- [T if b > 50] large
- [F] never"""
    for item in items(tmp_path, file(TWO, body), 20):
        (choice, cluster), a, b = item.answers, item.inputs["a"], item.inputs["b"]
        right = {option.text.markdown() for option in choice.options if option.correct}
        assert choice.multiple and ("even" in right, "prime" in right) == (
            a % 2 == 0,
            a in {2, 3, 5, 7},
        )
        assert [s.is_true for s in cluster.statements] == [b > 50, False]


def test_a_number_as_a_choice_has_every_rank(tmp_path):
    ranks = set()
    for item in items(tmp_path, file(TWO, "Multiply.\n\n- [=] << a*b >> {4 options}"), 40):
        options = sorted(item.parts[0].answers[0].options, key=lambda option: option.value)
        [rank] = (n for n, option in enumerate(options) if option.correct)
        assert len(options) == 4 and options[rank].value == item.inputs["a"] * item.inputs["b"]
        ranks.add(rank)
    assert ranks == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("body", "printed"),
    [
        ("$<< 1/3 >>$, << 1/3 | fixed(2) >>, << 0.5/2 >>", r"$\frac{1}{3}$, 0,33, 0,25"),
        ("$<< 2.5*x^2 - x/4 >>$ $<< 5*x/2 >>$", r"$2{,}5 x^{2} - 0{,}25 x$ $\frac{5 x}{2}$"),
        ("$<< g(2) >>; << lambda*k >>$", "$5; 3 k$"),
        (
            '<% for n, w in [[1, "a"], [2, "b"]] %><< w | upper >>'
            "<< n^2 + loop.index >><% endfor %>",
            "A2B6",
        ),
        ("<% if lambda^2 == 8 %>a<% elif lambda^2 == 9 %>b<% else %>c<% endif %>", "b"),
        ('<< "<<" >> <# note #><% raw %><< as typed >><% endraw %>', "<< << as typed >>"),
        (
            "$<< 2*(x + 3) >>$ $<< 2*(x - 1)*(x + 3) >>$",
            r"$2 \left(x + 3\right)$ $2 \left(x - 1\right) \left(x + 3\right)$",
        ),
        ("<< unit >>", "kg"),
        ("<< word >> << xs[2] >>", "up: #1 20"),
    ],
)
def test_what_the_text_prints(tmp_path, body, printed):
    front = """let:
  g(u): u^2 + 1  # a comment
  k: symbol(positive=true)
  lambda: "1 + 2"
  word: "up: #1" if lambda > 0 else "down"
  unit: "kg"
  xs: [10,
       20]"""
    assert statement(tmp_path, front, body, "vi") == printed


@pytest.mark.parametrize(
    ("front", "body", "line", "advice"),
    [
        (
            "draw:\n  speed: integer(1, 9)\nlet:\n  d: 2*sped",
            "Q\n- [=] << d >>",
            5,
            "Did you mean 'speed'?",
        ),
        ("draw:\n  T: integer(1, 9)\nrequire: t != 3", "Q\n- [=] << T >>", 4, "Did you mean 'T'?"),
        (TWO, "Q\n- [=] << a*t >> {2 decimals}", 8, "'t' is a symbol"),
        (
            f"{TWO}\nrequire:\n  - a > 3\n  - a > b",
            "Q\n- [=] << a >>",
            7,
            "a > b is too rarely met",
        ),
        (f"{TWO}\nrequire: a", "Q\n- [=] << a >>", 5, "a condition"),
        (f"{TWO}\nlet:\n  c: b/(a - 3)", "Q\n- [=] << c >>", 6, "division by zero (with a = 3"),
        (f"{TWO}\nlet:\n  a: 1", "Q\n- [=] << a >>", 6, "defined twice"),
        ("let:\n  p: q + 1\n  q: p", "Q\n- [=] << p >>", 3, "defined by itself"),
        ("draw:\n  integer(1, 9)", "Q\n- [=] 1", 3, "has no name"),
        ("draw:\n  a: [1,\n  b: 2", "Q\n- [=] 1", 3, "no partner"),
        ("draw:\n  a: integer(9, 1)", "Q\n- [=] 1", 3, "lower end first"),
        (f"{TWO}\ngenerator: a.B", "Q\n- [=] 1", 3, "one or the other"),
        (TWO, "<# two\nlines #>\n<< a +\n1 >> << 2a >>\n- [=] 1", 10, "2*a"),
        (TWO, "<% if a > 1\n%>\nQ\n<% endif %>\n- [=] << a >> + 1", 11, "one formula"),
        (TWO, "Q << a >\n\n- [=] 1", 7, "not closed"),
        (TWO, "Q <% if a > 1 %>\n- [=] 1", 7, "<% endif %>"),
        (TWO, "Q <% set c = 1 %>\n- [=] 1", 7, "under `let`"),
        (TWO, "Q << a | fixd(2) >>\n- [=] 1", 7, "Did you mean 'fixed'?"),
        (TWO, "Q << a | center(10^9) >>\n- [=] 1", 7, "no filter"),
        ("draw:\n  a: [1, 2, 3]", "Q\n- [=] << a >>", 3, "pick("),
        (TWO, "Q\n- [ ] << b >>\n- [=] << a >>", 8, "above its mistakes"),
        (TWO, "Q\n<% if a > 1 %>- [=] << a >><% endif %>", 8, "a line of its own"),
        (TWO, "Q << key.b >>\n- [=] << a >>", 7, "no answer 'b'"),
        (TWO, "Q\n- [<< a > 3 >>] p\n- [x] q", 8, "[x if"),
        ("draw:\n  T: integer(1, 9)", "Q\n- [=] << 2*t >>", 7, "Did you mean 'T'?"),
        (TWO, "Q << |a| >>\n- [=] 1", 7, "abs(x)"),
        (TWO, "Q\n- [=] << normal_cdf(a) >>", 8, "{2 decimals}"),
        (TWO, "Q\n- [=] << a >>x + << b >>", 8, "one formula"),
        (TWO, "Q\n- [=] << a > 3 >>", 8, "[T if"),
        (TWO, "Q\n- [=] << a >> {factored}", 8, "tag does not suit"),
        (TWO, "Q\n- [=] << a >> {last}", 8, "no meaning here"),
        (TWO, "Q\n- [=] << a >> m\n- [ ] << b >> cm", 9, "unit of its key"),
        (TWO, "Q\n- [=] << a >>\n- [ ] << [a][2] >>", 9, "no position 2"),
        (TWO, "Q\n- [=] << a/10^6 >> {2 decimals}", 8, "rounds to 0"),
        (TWO, "Q\n- [x if a > 1] p\n- [x if b > 1] q\n- [ ] r", 8, "{choose all}"),
        (TWO, "Q\n- [x] << a >>\n- [ ] << 2*a/2 >>", 8, "two options come out equal"),
    ],
)
def test_a_fault_names_its_line_and_its_fix(tmp_path, front, body, line, advice):
    with pytest.raises(BaitapError) as caught:
        items(tmp_path, file(front, body), 30)
    problem = caught.value.problems[0]
    assert (problem.path.name, problem.line) == ("q.md", line)
    assert advice in f"{problem.cause} {problem.fix}"


def test_an_input_that_nobody_sees_makes_no_new_variant(tmp_path):
    """Else an exam could repeat a practice variant."""
    front = "draw:\n  hidden: integer(1, 999)\n  a: hidden % 3\n  spare: integer(1, 999)"
    assert len(items(tmp_path, file(front, "Double << a >>.\n- [=] << 2*a >>"))) == 3


def test_languages_must_share_their_keys(tmp_path):
    text = file(TWO, "Q\n- [=] << a*b >>\n# vi: Tên\nH\n- [=] << a + b >>")
    with pytest.raises(BaitapError, match=r"q.md:11: en and vi disagree on a key"):
        items(tmp_path, text, languages=("en", "vi"))


def test_a_long_calculation_is_stopped_at_its_line(tmp_path, monkeypatch):
    monkeypatch.setattr(time_limit, "MAX_COMPUTING_SECONDS", 0.2)
    front = "let:\n  slow: unique([x^2 + k for k in sequence(1, 3000)])"
    with pytest.raises(BaitapError, match=r"q.md:3: it was stopped"):
        items(tmp_path, file(front, "Q\n- [=] 1"))


def test_plain_arithmetic_and_statistics_load_no_sympy(tmp_path):
    front = "draw:\n  xs: repeat(5, normal(9, 2))\nlet:\n  p: t_test(xs, mean=8).p"
    write_course(tmp_path, {"q.md": file(front, "<< xs >> << 1/3 >>\n- [=] << p >> {2 digits}")})
    script = (
        "import sys; from tests.support import run; "
        "run('check', '--jobs=1', '--variants=2', '--course', sys.argv[1]); "
        "assert 'sympy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, tmp_path], check=True)


@pytest.mark.parametrize(
    ("formula", "tex"),
    [
        ("diff((3 - x)/(3*x - 2), x)", r"-\frac{7}{\left(3 x - 2\right)^{2}}"),
        ("diff(ln(x)/x, x)", r"\frac{1 - \ln x}{x^{2}}"),
        ("diff(x + 1/x, x)", r"1 - \frac{1}{x^{2}}"),
        ("integrate((2*x + 1)^5, x)", r"\frac{\left(2 x + 1\right)^{6}}{12}"),
        ("integrate(x/sqrt(4 - x^2), x)", r"-\sqrt{4 - x^{2}}"),
        ("integrate(6*x*(x + 1)^2, x)", r"\frac{3 x^{4}}{2} + 4 x^{3} + 3 x^{2}"),
    ],
)
def test_calculus_gives_the_textbooks_form(tmp_path, formula, tex):
    assert statement(tmp_path, TWO, f"<< {formula} >>") == f"${tex}$"


def test_a_value_can_follow_a_less_than_sign(tmp_path):
    assert statement(tmp_path, TWO, "$P(<<1>><X<<<2>>)$") == "$P(1<X<2)$"


@pytest.mark.parametrize(
    ("key", "label"),
    [
        ("<< eigenvalues(diagonal(b, a)) >>", "In increasing order"),
        ("Roots: << roots >>", "In increasing order – Roots:"),
        ("<< [b, a] >>", ""),
    ],
)
def test_students_are_told_the_order_of_roots(tmp_path, key, label):
    front = f"{TWO}\nlet:\n  roots: solve((x - a)*(x - b) == 0, x)"
    [item] = items(tmp_path, file(front, f"Find them.\n\n- [=] {key}"), 1)
    assert [answer.label.markdown() for answer in item.answers] == [label]


def test_the_imaginary_unit_is_not_offered_as_a_symbol(tmp_path):
    with pytest.raises(BaitapError) as error:
        statement(tmp_path, TWO, "<< (a + b*i)^2 >>")
    assert "complex" in error.value.problems[0].fix
