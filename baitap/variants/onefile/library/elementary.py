"""Roots, logarithms, trigonometry, rounding, whole numbers and counting."""

import math
from fractions import Fraction

from baitap.messages import tr
from baitap.text.numbers import Precision
from baitap.variants.onefile.arithmetic import divide, multiply, power
from baitap.variants.onefile.comparing import order
from baitap.variants.onefile.faults import FormulaFault
from baitap.variants.onefile.library.parameters import (
    AnyNumber,
    Anything,
    Count,
    Expression,
    Ratio,
    Whole,
    one_or_many,
    whole,
)
from baitap.variants.onefile.library.table import offered
from baitap.variants.onefile.values import (
    MAX_DIGITS,
    PLAIN_NUMBER,
    Value,
    is_number,
    not_real,
    require_at_most,
    settled,
    to_sympy,
    too_large,
    wrong_kind,
)

MAX_FACTORIAL = 1_000
MAX_FACTORED = 10**12
MAX_PLACES = 50

_TRIGONOMETRY = ("sin", "cos", "tan", "cot", "asin", "acos", "atan", "sinh", "cosh", "tanh")


def _transcendental(name: str, x: Value) -> Value:
    """Exact, unless the argument is approximate already."""
    if name in {"exp", "sinh", "cosh"} and is_number(x) and _is_vast(x):
        raise too_large()
    if isinstance(x, float) and hasattr(math, name):
        return getattr(math, name)(x)
    import sympy

    result = getattr(sympy, name)(to_sympy(x))
    if name in {"asin", "acos"} and is_number(x) and abs(x) > 1:
        raise not_real()
    return result


def _is_vast(exponent: Value) -> bool:
    is_infinite = getattr(exponent, "is_infinite", False)
    return not is_infinite and abs(float(exponent)) > MAX_DIGITS * math.log(10)


def _offer_trigonometry(name: str) -> None:
    @offered(name, elementwise=True)
    def apply(x: Expression) -> Value:
        return _transcendental(name, x)


for _name in _TRIGONOMETRY:
    _offer_trigonometry(_name)


@offered(elementwise=True)
def exp(x: Expression) -> Value:
    return _transcendental("exp", x)


@offered(elementwise=True)
def ln(x: Expression) -> Value:
    if is_number(x) and not x > 0:
        raise not_real()
    return _transcendental("log", x)


@offered(elementwise=True)
def log(x: Expression, base: Expression = None) -> Value:
    if base is None:  # a Vietnamese school means base 10, and most software base e
        fix = tr("Write ln(x) for the natural logarithm, or log(x, 10).")
        raise FormulaFault(tr("log needs its base"), fix)
    quotient = divide(settled(ln(x)), settled(ln(base)))
    if is_number(quotient) and not isinstance(quotient, float):
        simple = Fraction(float(quotient)).limit_denominator(100)
        return simple if order(quotient, simple) == 0 else quotient
    return quotient


@offered(elementwise=True)
def sqrt(x: Expression) -> Value:
    return power(x, Fraction(1, 2))


@offered(elementwise=True)
def root(x: Expression, n: Count) -> Value:
    if n % 2 and is_number(x) and x < 0:
        return -power(-x, Fraction(1, n))
    return power(x, Fraction(1, n))


@offered(elementwise=True)
def radians(degrees: Expression) -> Value:
    import sympy

    return multiply(degrees, sympy.pi / 180)


@offered(elementwise=True)
def degrees(radians: Expression) -> Value:
    import sympy

    return multiply(radians, 180 / sympy.pi)


@offered(elementwise=True)
def abs_(x: Expression) -> Value:
    return abs(x)


@offered(elementwise=True)
def sign(x: AnyNumber) -> int:
    return order(x, 0)


@offered(elementwise=True)
def floor(x: AnyNumber) -> int:
    if isinstance(x, int | Fraction):
        return math.floor(x)
    nearest = round(x) if isinstance(x, float) else int(x.round())
    return nearest if order(x, nearest) >= 0 else nearest - 1


@offered(elementwise=True)
def ceil(x: AnyNumber) -> int:
    return -floor(-x)


@offered(elementwise=True, decimal=True)
def round_(x: Ratio, decimals: Whole = 0) -> Fraction:
    """Halves go away from zero, as at school."""
    require_at_most(abs(decimals), MAX_PLACES)
    scale = Fraction(10) ** decimals
    return Fraction(Precision(decimals=0).round(x * scale)) / scale


@offered(elementwise=True, decimal=True)
def significant(x: Ratio, digits: Count) -> Fraction:
    require_at_most(digits, MAX_PLACES)
    return Fraction(Precision(digits=digits).round(x))


@offered(elementwise=True)
def numerator(x: Ratio) -> int:
    return x.numerator


@offered(elementwise=True)
def denominator(x: Ratio) -> int:
    return x.denominator


@offered(elementwise=True)
def is_integer(x: AnyNumber) -> bool:
    return order(x, floor(x)) == 0


@offered(elementwise=True)
def is_rational(x: AnyNumber) -> bool:
    if isinstance(x, float):
        raise wrong_kind(x, tr("an exact number"))
    return isinstance(x if isinstance(x, PLAIN_NUMBER) else settled(x.simplify()), int | Fraction)


@offered()
def gcd(*numbers: Anything) -> int:
    return math.gcd(*map(whole, one_or_many(numbers)))


@offered()
def lcm(*numbers: Anything) -> int:
    result = 1
    for number in one_or_many(numbers):
        result = settled(math.lcm(result, whole(number)))
    return result


@offered()
def divisors(n: Whole) -> list[int]:
    require_at_most(n := abs(n), MAX_FACTORED)
    small = [d for d in range(1, math.isqrt(n) + 1) if not n % d]
    return sorted({*small, *(n // d for d in small)})


@offered(elementwise=True)
def is_prime(n: Whole) -> bool:
    return n > 1 and len(divisors(n)) == 2


@offered()
def digits(n: Whole, base: Count = 10) -> list[int]:
    if base < 2 or n < 0:
        raise ValueError
    found = [n % base]
    while n := n // base:
        found.append(n % base)
    return found[::-1]


@offered(elementwise=True)
def factorial(n: Count) -> int:
    require_at_most(n, MAX_FACTORIAL)
    return math.factorial(n)


@offered()
def combinations(n: Count, k: Count) -> int:
    return math.comb(n, k)


@offered()
def permutations(n: Count, k: Count) -> int:
    return math.perm(n, k)
