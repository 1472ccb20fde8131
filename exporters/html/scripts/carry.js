// What an answer comes to when it is worked out from the student's own earlier values.
"use strict";

const LARGEST_EXACT_POWER = 2000;

// A value is a Rational for as long as it can be exact, and a float after that.
const asFloat = (value) => (value instanceof Rational ? value.toNumber() : value);
const inFloats = (operation) => (operands) => operation(...operands.map(asFloat));
const exactly = (operation) => (operands) => operation(...operands.map(Rational.of));
const folded = (exact, float) => (operands) =>
  operands.every((operand) => operand instanceof Rational)
    ? operands.reduce(exact)
    : operands.map(asFloat).reduce(float);

/** By sympy's names. */
const OPERATIONS = {
  Add: folded((a, b) => a.plus(b), (a, b) => a + b),
  Mul: folded((a, b) => a.times(b), (a, b) => a * b),
  Max: folded((a, b) => (a.exceeds(b) ? a : b), (a, b) => Math.max(a, b)),
  Min: folded((a, b) => (a.exceeds(b) ? b : a), (a, b) => Math.min(a, b)),
  Pow: ([base, exponent]) => {
    const power = asFloat(exponent);
    const isSmall = Number.isInteger(power) && Math.abs(power) <= LARGEST_EXACT_POWER;
    return base instanceof Rational && isSmall ? base.power(power) : asFloat(base) ** power;
  },
  Abs: exactly((value) => value.abs()),
  floor: exactly((value) => value.floor()),
  ceiling: exactly((value) => value.negated().floor().negated()),
  exp: inFloats(Math.exp),
  log: inFloats(Math.log),
  re: ([value]) => value, // sympy writes |exp(x)| as exp(re(x))
};

function evaluateTree(tree, values) {
  if (typeof tree === "string") return Rational.parse(tree);
  const [name, ...operands] = tree;
  if (name === "answer") return values.get(operands[0]);
  return OPERATIONS[name](operands.map((operand) => evaluateTree(operand, values)));
}

/** The student's values of the earlier answers, if `value` follows from them; otherwise null. */
function carriedFrom(value, answer, sheet) {
  if (!answer.carry) return null;
  const choices = answer.carry.from.map((id) => {
    const earlier = sheet.answers.find((other) => other.id === id);
    return earlierValues(earlier, sheet.entry(earlier));
  });
  for (const chosen of combinations(choices)) {
    const own = chosen.filter((choice) => choice.shown);
    const expected = own.length && followingValue(answer.carry.tree, chosen);
    if (expected && value.isWithin(carriedTolerance(answer, expected), expected)) {
      return own.map((choice) => choice.shown);
    }
  }
  return null;
}

/** The key, what was typed, and the unrounded value of a named mistake that was typed. */
function earlierValues(answer, entry) {
  const typed = readNumber(entry, answer).flatMap(({ value }) => {
    const mistake = answer.mistakes.find((band) => accepts(band, value));
    const values = mistake ? [value, Rational.parse(mistake.value)] : [value];
    return values.map((own) => ({ id: answer.id, value: own, shown: echo(value, answer.unit) }));
  });
  return [{ id: answer.id, value: Rational.parse(answer.key.value) }, ...typed];
}

function* combinations([first, ...others]) {
  if (!first) return yield [];
  for (const rest of combinations(others)) for (const choice of first) yield [choice, ...rest];
}

function followingValue(tree, chosen) {
  try {
    return Rational.of(evaluateTree(tree, new Map(chosen.map(({ id, value }) => [id, value]))));
  } catch (error) {
    if (error instanceof RangeError) return null; // such as a division by the student's zero
    throw error;
  }
}

/** The rounding that was asked for, or the key's relative tolerance where that is wider. */
function carriedTolerance(answer, expected) {
  const [key, tolerance] = [answer.key.value, answer.key.tolerance].map(Rational.parse);
  const isCount = answer.decimals === null && answer.digits === null;
  const lastPlace = answer.digits ? expected.magnitude + 1 - answer.digits : -answer.decimals;
  const isExact = isCount ? expected.isWhole : answer.digits && expected.isZero;
  const rounding = Rational.parse(isExact ? "0" : "0.9").shifted(lastPlace);
  const scaled = key.isZero ? tolerance : tolerance.times(expected.over(key).abs());
  return scaled.exceeds(rounding) ? scaled : rounding;
}
