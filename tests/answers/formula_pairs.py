"""Seeded pairs of formulas, equal by a rule of algebra or nearly equal, for both graders."""

import random

ATOMS = ["x", "x", "x", "y", "2", "3", "5", "7"]
WRAPS = [
    "sin({})",
    "cos({})",
    "exp(cos({}))",
    "({})^2",
    "({})^3",
    "sqrt(({})^2 + 1)",
    "ln(({})^2 + 2)",
    "atan({})",
]
EQUAL = [
    ("({a})*(({b}) + ({c}))", "({a})*({b}) + ({c})*({a})"),
    ("(({a}) + ({b}))^2", "({a})^2 + 2*({a})*({b}) + ({b})^2"),
    ("({a})^2 - ({b})^2", "(({a}) - ({b}))*(({a}) + ({b}))"),
    ("({a})/(({b})^2 + 1) + ({c})", "(({a}) + ({c})*({b})^2 + ({c}))/(1 + ({b})^2)"),
    ("sin(2*({a})) + ({b})", "({b}) + 2*cos({a})*sin({a})"),
    ("({b})*(sin({a})^2 + cos({a})^2)", "{b}"),
    ("exp(x/9 + sin({a}))*({b})", "exp(sin({a}))*({b})*exp(x/9)"),
    ("ln((({a})^2 + 1)*(({b})^2 + 3))", "ln(({a})^2 + 1) + ln(({b})^2 + 3)"),
]
SLIPS = [
    "({}) + 1/1000000",
    "({})*1.000001 + x/1000000",
    "({}) + x^5/100000000",
    "-({}) + 1",
    "({}) + abs(x) - x",
    "({}) + abs(x - 40) + x - 40",
    "({}) + (x - 1)*(x - 2)*(x - 3)*(x + 1)*x/1000",
    "({}) + sin(x) - x + x^3/6",
    "({}) + x - y",
]


def formula_pairs(count=2000):
    """Each pair is a key and an entry in x and y, and whether they were made equal."""
    dice = random.Random(2027)

    def formula(depth):
        if not depth:
            return dice.choice(ATOMS)
        if dice.random() < 0.35:
            return dice.choice(WRAPS).format(formula(depth - 1))
        return f"({formula(depth - 1)}){dice.choice('+-*')}({formula(depth - 1)})"

    for number in range(count):
        parts = {name: formula(dice.randint(0, 2)) for name in "abc"}
        key, entry = (side.format(**parts) for side in dice.choice(EQUAL))
        is_equal = number % 2 == 0
        yield key, entry if is_equal else dice.choice(SLIPS).format(entry), is_equal
