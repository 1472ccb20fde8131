"""Formulas by themselves. Expected values are worked by hand, or printed by R 4.2."""

import ast
import re
import statistics
from contextlib import suppress
from fractions import Fraction
from itertools import permutations
from pathlib import Path

import pytest
import sympy
from sympy import Rational, exp, log, oo, pi, sqrt

from baitap.errors import BaitapError
from baitap.variants import onefile
from baitap.variants.onefile.definitions import Definitions
from baitap.variants.onefile.evaluation import Evaluation
from baitap.variants.onefile.library import FUNCTIONS
from baitap.variants.rng import Rng

x, y = sympy.symbols("x y", real=True)
X, Y, Z = "[2, 4, 4, 5, 7, 9, 12]", "[3.1, 4, 5.2, 5, 8.3, 8.1, 12.5]", "[1, 0, 0, 1, 1, 0, 1]"


def value(formula):
    definitions = Definitions(Path("q.md"), [], [], [])
    return Evaluation(definitions, {}).value(definitions.read(formula, 7))


def refusal(formula):
    with pytest.raises(BaitapError) as caught:
        value(formula)
    [problem] = caught.value.problems
    assert (problem.path, problem.line) == (Path("q.md"), 7)
    return f"{problem.cause} {problem.fix}"


EXACT = {
    "0.1 + 0.2": Fraction(3, 10),
    "1/3 + 1/6": Fraction(1, 2),
    "-2^2 + 2^3^2": 508,
    "2^-2 + 1e-2": Fraction(26, 100),
    "3 × 4² − 6 ÷ 2": 45,
    "[7 // 2, -7 % 3]": (3, 2),
    "sqrt(8)": 2 * sqrt(2),
    "[sqrt(9/4), 8^(2/3), root(-27, 3), log(8, 2), ln(e^2)]": (Fraction(3, 2), 4, -3, 3, 2),
    "[sin(pi/6), degrees(atan(1)), cos(radians(45))]": (Fraction(1, 2), 45, sqrt(2) / 2),
    "[round(2.5), round(-0.125, 2), round(1250, -2)]": (3, Fraction(-13, 100), 1300),
    "[significant(0.012345, 2), floor(-sqrt(2)), ceil(7/2)]": (Fraction(12, 1000), -2, 4),
    "floor(exp(50))": 5184705528587072464087,
    "[gcd(12, 18), lcm([4, 6]), divisors(12), digits(11, 2)]": (
        6,
        12,
        (1, 2, 3, 4, 6, 12),
        (1, 0, 1, 1),
    ),
    "[factorial(5), combinations(10, 3), permutations(5, 2)]": (120, 120, 20),
    "[is_prime(91), is_integer(6/3), is_rational(sqrt(2)), 1 < 2 <= 2]": (False, True, False, True),
    "[ln(6) - ln(2) - ln(3) == 0, exp(-200) > 0, sqrt(2) == 1.4142135623730951]": (
        True,
        True,
        False,
    ),
    '"same" if (x + 1)^2 == x^2 + 2*x + 1 else "other"': "same",
    '"same" if sqrt(x^2) == x else "other"': "other",
    "sum(k^2 for k in sequence(1, 10) if k % 2 == 0)": 220,
    "[a*b for a, b in zip([1,2,3], [4,5,6])]": (4, 10, 18),
    "([1, 2, 3] - 2)^2": (1, 0, 1),
    "[[5, 6, 7][1], [5, 6, 7][-1], position([5, 6, 7], 6), count([1, 2, 1], 1)]": (5, 7, 2, 2),
    "concat(sorted([3, sqrt(2)]), unique([1, 1]), cumulative([1, 2]))": (sqrt(2), 3, 1, 1, 3),
    r'"\alpha" + join([1, "b"], "-")': r"\alpha1-b",
    "[mean([1, 2, 6]), median([1, 9, 2, 4]), mode([1, 2, 2])]": (3, 3, 2),
    "variance([1, 2, 6], population=true)": Fraction(14, 3),
    "quartiles([1, 2, 3, 4, 5, 6, 9])": (2, 4, 6),
    "binomial_cdf(2, 10, 0.5)": Fraction(56, 1024),
    "diff(x^3*y, x, 2)": 6 * x * y,
    "at(x^2 + y, x=y, y=1)": y**2 + 1,
    "integrate(1/x, x)": log(abs(x)),
    "integrate(x*exp(2*x), x, 0, 1)": (1 + exp(2)) / 4,
    '[limit(sin(3*x)/x, x, 0), limit(1/x, x, 0, "left")]': (3, -oo),
    "taylor(exp(2*x), x, 0, 2)": 1 + 2 * x + 2 * x**2,
    "summation(1/2^x, x, 0, oo)": 2,
    "[coefficient((x + 2)^5, x, 3), factor(x^2 - 1)]": (40, (x - 1) * (x + 1)),
    "[solve(x^2 == 2), solve(x^2 + 1), solve(sqrt(x + 2) == x)]": ((-sqrt(2), sqrt(2)), (), (2,)),
    "solve(sin(x) == 1/2, x, within=interval(0, pi))": (pi / 6, 5 * pi / 6),
    "solve(x^2 < 4, x)": sympy.Interval.open(-2, 2),
    "solve_system([x + y == 3, x - y == 1], [x, y])": (2, 1),
    "inverse([[1, 2], [3, 4]])": sympy.Matrix([[-2, 1], [Rational(3, 2), Rational(-1, 2)]]),
    "matrix([[1, 2], [3, 4]])*vector(1, 1) - 2*vector(0, 1)": sympy.Matrix([3, 5]),
    "[det([[1, 2], [3, 4]]), rank([[1, 2], [2, 4]]), matrix([[1, 2], [3, 4]])[2, 1]]": (-2, 1, 3),
    "eigenvalues([[2, 1], [1, 2]])": (1, 3),
    "cholesky([[4, 2], [2, 10]])": sympy.Matrix([[2, 0], [1, 3]]),
    "[norm([1, 2]), dot([1, 2], [3, 4]), cross([1, 0, 0], [0, 1, 0])[3]]": (sqrt(5), 11, 1),
    "hessian(x^2*y, x, y)": sympy.Matrix([[2 * y, 2 * x], [2 * x, 0]]),
}

BY_R = {
    "normal_cdf(1.96)": 0.97500210485178,
    "normal_cdf(-8)": 6.2209605742718e-16,
    "normal_cdf(130, 100, 15, upper=true)": 0.022750131948179,
    "normal_quantile(0.9, 100, 15)": 119.22327348317,
    "normal_pdf(1, 0, 2)": 0.17603266338215,
    "t_cdf(2.1, 7)": 0.96306440189354,
    "t_cdf(-0.4, 1)": 0.37888105840916,
    "t_cdf(12, 30, upper=true)": 2.7900927075996e-13,
    "t_cdf(1.5, 5.96)": 0.90769672669487,
    "t_quantile(0.975, 9)": 2.2621571627982,
    "t_quantile(0.005, 2)": -9.9248432009183,
    "t_quantile(0.6, 100000)": 0.25334777715718,
    "chi2_cdf(3.2, 4)": 0.47506905321390,
    "chi2_cdf(90, 10, upper=true)": 5.3559261245816e-15,
    "chi2_cdf(480, 500)": 0.26765006985402,
    "chi2_quantile(0.95, 1)": 3.8414588206941,
    "chi2_quantile(0.025, 19)": 8.9065164819880,
    "chi2_quantile(1e-6, 1)": 1.5707963267957e-12,
    "f_cdf(2.5, 3, 12)": 0.89084528760499,
    "f_cdf(40, 2, 15, upper=true)": 9.7220399924779e-07,
    "f_quantile(0.95, 3, 10)": 3.7082648190468,
    "f_quantile(0.01, 1, 1)": 2.4678070282413e-04,
    "f_quantile(0.99, 120, 200)": 1.4527314019319,
    "binomial_pmf(3, 10, 0.2)": 0.201326592,
    "binomial_cdf(3, 10, 0.2)": 0.8791261184,
    "binomial_cdf(520, 1000, 0.5, upper=true)": 0.097383164230883,
    "binomial_quantile(0.5, 10, 0.2)": 2,
    "binomial_quantile(0.95, 400, 0.3)": 135,
    "poisson_pmf(2, 3.5)": 0.18495897346170,
    "poisson_cdf(2, 3.5)": 0.32084719886213,
    "poisson_cdf(130, 100, upper=true)": 1.7068403705015e-03,
    "poisson_quantile(0.9, 3)": 5,
    "poisson_quantile(0.01, 250)": 214,
    f"sd({X})": 3.43649877193690,
    f"quantile({Y}, 0.3)": 4.8,
    f"correlation({X}, {Y})": 0.97215903880982,
    f"covariance({X}, {Y})": 10.86666666666667,
    f"regression(x={X}, y={Y}).intercept": 0.94758064516129,
    f"regression(x={X}, y={Y}).slope": 0.92016129032258,
    f"regression(x={X}, y={Y}).se": 0.09918699165322,
    f"regression(x={X}, y={Y}).p": 0.00024471242918754,
    f"regression(x={X}, y={Y}).r_squared": 0.94509319673964,
    f"regression(x={X}, y={Y}).residual_sd": 0.83492321454943,
    f"regression(x=[{X}, {Z}], y={Y}).slope[2]": 0.70334928229665,
    f"regression(x=[{X}, {Z}], y={Y}).p[2]": 0.32484562956123,
    f"regression(x=[{X}, {Z}], y={Y}).f": 45.87917719234930,
    f"t_test({X}, mean=4).p": 0.15008123419914,
    f"t_test({X}, [8, 9, 11, 10]).df": 8.315277226808103,
    f"t_test({X}, [8, 9, 11, 10]).p": 0.048154424736318,
    f"t_test({X}, [8, 9, 11, 10], pooled=true).p": 0.098142217716786,
    "anova([1, 2, 3], [2, 5, 7], [4, 4, 9]).p": 0.20793445900357,
    "chi2_test([[10, 20, 5], [30, 15, 9]]).p": 0.016793981616344,
    "nsolve(cos(x) == x, x, 0, 1)": 0.73908513321516,
}

SLIPS = {
    "2x": "2*x",
    "2(x + 1)": "2*(",
    "(x + 1)(x - 1)": ")*(",
    "xy + 1": "x*y",
    "1,5": "Write 1.5",
    "2*(x + 1,5)": "Write 1.5",
    "normal_cdf(1,96)": "Write 1.96",
    "max(1,5, 2,5)": "Write 1.5",
    "max(0,05,1)": "Write 0.05",
    "1 000": "without separators",
    "x = 3": "Write ==",
    "solve(2*x = 4, x)": "Write ==",
    "k + 1": "`k: symbol()`",
    "sqr(2)": "Did you mean 'sqrt'?",
    "range(1, 5)": "sequence(first, last)",
    "log(100)": "ln(x)",
    "5!": "factorial(n)",
    r"\frac{1}{2}": "not TeX",
    "(1 + 2": "no partner",
    "x(2)": "x*(…)",
    "integer(1, 5)": "under `draw`",
    "t_quantile(0.9)": "t_quantile(p, df)",
    "t_quantile(95, 9)": "a probability",
    "[1, 2][0]": "count from 1",
    "[1, 2] + [1]": "differ in length",
    "[[1, 2], [3, 4]]*[[1, 2], [3, 4]]": "matrix([[1, 2], [3, 4]])",
    "identity(2) + 1": "identity(n)",
    "identity(2)*vector(1, 2, 3)": "sizes of the matrices",
    "inverse([[1, 2], [2, 4]])": "determinant is 0",
    "1/(2 - 2)": "division by zero",
    "sqrt(-4)": "not a real number",
    "(-8)^(1/3)": "root(x, 3)",
    "limit(1/x, x, 0)": "from the left and from the right",
    "solve(sin(x) == 0, x)": "infinitely many",
    "solve(sin(x) > 0, x)": "infinitely many",
    "nsolve(1/x, x, -1, 2)": "no root",
    "mean([1, t])": "'t' is a symbol",
    "1 if 2 else 3": "a condition",
    "mode([1, 2])": "several modes",
}

TOO_MUCH = [
    "9^9^9", "0.5^-9^9", "sqrt(2)^9^9", "at(x^x^x, x=9)", "exp(exp(exp(10)))", "(2*x)^10^9",
    "((3*x)^1000)^1000", "factorial(10^6)", "factorial(1001)", "combinations(10^9, 10^8)",
    "1e999999999", "sequence(1, 10^12)", "repeat(10^9, 1)", "repeat(9000, sequence(1, 9000))",
    "[1 for a in sequence(1, 9000) for b in sequence(1, 9000) if a < 0]", "identity(10^4)",
    "matrix(repeat(50, repeat(50, 1)))", "(9*identity(2))^10^9", "expand((x + y + z + t)^500)",
    "round(1, 10^9)", "divisors(10^30)", "diff(tan(x), x, 5000)", "product(repeat(9000, 10^2000))",
    'join(repeat(9000, "ab"), "cd")', "-" * 500 + "1", "(" * 500 + "1" + ")" * 500, "1+" * 20_000,
    "9" * 5_000,
]  # fmt: skip

CODE = [
    "__import__('os')", "().__class__", "x.name", "x.subs(x, 1)", "lambda: 1", "open('q.md')",
    "eval('1')", "f'{1}'", "[*[1]]", "(y := 1)", "max(**[1])", "[1, 2][1:]", "{1: 2}", "1j", "...",
    "None", "x @ x", "x is x", "[1 for x.a in [1]]",
]  # fmt: skip


@pytest.mark.parametrize("formula", EXACT)
def test_exact_values(formula):
    assert value(formula) == EXACT[formula]


@pytest.mark.parametrize("formula", BY_R)
def test_statistics_agree_with_r(formula):
    assert float(value(formula)) == pytest.approx(BY_R[formula], rel=1e-9, abs=0)


@pytest.mark.parametrize("formula", SLIPS)
def test_a_slip_gets_its_own_advice(formula):
    assert SLIPS[formula] in refusal(formula)


@pytest.mark.parametrize("formula", TOO_MUCH, ids=lambda formula: formula[:40])
def test_too_much_is_refused(formula):
    assert re.search(
        "limit|too large|more than|longer than|power of ten|cannot read", refusal(formula)
    )


@pytest.mark.parametrize("formula", CODE)
def test_python_is_refused(formula):
    assert refusal(formula)


def test_words_never_reach_sympy(monkeypatch):
    """sympy would parse a string, and so run it."""
    parsed = []
    monkeypatch.setattr(sympy.parsing.sympy_parser, "eval_expr", lambda *a: parsed.append(a))
    fillers = ["x", "1", "[1]"]
    for name, function in FUNCTIONS.items():
        for count in filter(function.takes, range(1, 5) if not function.is_random else ()):
            for place in range(count):
                for words in ('"7"', '["7"]', '[["7"]]'):
                    for filler in fillers:
                        arguments = [words if n == place else filler for n in range(count)]
                        with suppress(BaitapError):
                            value(f"{name}({', '.join(arguments)})")
    for formula in (
        'x + "7"',
        'x^"7"',
        '"7"*identity(1)',
        'x == "7"',
        'at(x, x="7")',
        '"7" in set([1])',
    ):
        assert refusal(formula)
    assert not parsed


def test_nothing_in_the_source_runs_text():
    banned = {"eval", "exec", "sympify", "lambdify", "parse_expr", "S", "var", "symbols"}
    for path in Path(onefile.__file__).parent.rglob("*.py"):
        calls = [
            n.func for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, ast.Call)
        ]
        assert not banned & {getattr(call, "id", getattr(call, "attr", "")) for call in calls}


def drawn(name, *arguments, **keywords):
    rng = Rng("tests", name)
    return [FUNCTIONS[name].call(rng, arguments, keywords) for _ in range(2_000)]


def test_draws_cover_their_ranges_and_no_more():
    assert set(drawn("integer", 2, 9, 3)) == {2, 5, 8}
    assert set(drawn("nonzero", -2, 1)) == {-2, -1, 1}
    tenth = Fraction(1, 10)
    assert set(drawn("decimal", tenth, 3 * tenth, tenth)) == {tenth, 2 * tenth, 3 * tenth}
    assert set(drawn("pick", "a", "b", "c", weights=(1, 0, 2))) == {"a", "c"}
    assert set(drawn("sample", (1, 2, 3), 2)) == set(permutations((1, 2, 3), 2))


@pytest.mark.parametrize(
    ("name", "arguments", "keywords", "mean", "variance"),
    [
        ("normal", (50, 4), {}, 50, 16),
        ("exponential", (), {"mean": 5}, 5, 25),
        ("binomial", (20, Fraction(1, 4)), {}, 5, 3.75),
        ("poisson", (3,), {}, 3, 3),
    ],
)
def test_samples_have_their_moments(name, arguments, keywords, mean, variance):
    sample = [float(number) for number in drawn(name, *arguments, **keywords)]
    assert statistics.mean(sample) == pytest.approx(mean, abs=4 * (variance / 2_000) ** 0.5)
    assert statistics.variance(sample) == pytest.approx(variance, rel=0.2)
