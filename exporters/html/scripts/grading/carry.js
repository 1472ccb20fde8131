// What an answer comes to when it is worked out from the student's own earlier values.

import { echo } from "./echo.js";
import { Rational } from "./rational.js";
import { readNumber } from "./reading.js";

/** @import { Sheet } from "./sheet.js" */
/** @import { CarryTree, EarlierValue, NumberAnswer } from "../types.js" */

const MOST_EXACT_DIGITS = 10_000; // of a power

/** @typedef {Rational | number} Value Exact for as long as it can be, and a float after that. */
/** @typedef {(operands: Value[]) => Value} Operation */

/** @param {Value} value */
const asFloat = (value) => (value instanceof Rational ? value.toNumber() : value);
/**
 * @param {(operand: number) => number} operation
 * @returns {Operation}
 */
const inFloats =
  (operation) =>
  ([operand]) =>
    operation(asFloat(operand));
/**
 * @param {(operand: Rational) => Rational} operation
 * @returns {Operation}
 */
const exactly =
  (operation) =>
  ([operand]) =>
    operation(Rational.of(operand));
/**
 * @param {(a: Rational, b: Rational) => Rational} exact
 * @param {(a: number, b: number) => number} float
 * @returns {Operation}
 */
const folded = (exact, float) => (operands) =>
  operands.every((operand) => operand instanceof Rational)
    ? operands.reduce(exact)
    : operands.map(asFloat).reduce(float);

/**
 * @param {Rational} a
 * @param {Rational} b
 */
const larger = (a, b) => (a.exceeds(b) ? a : b);
/**
 * @param {Rational} a
 * @param {Rational} b
 */
const smaller = (a, b) => (a.exceeds(b) ? b : a);

/**
 * By sympy's names.
 * @type {Record<string, Operation>}
 */
const OPERATIONS = {
  Add: folded(
    (a, b) => a.plus(b),
    (a, b) => a + b,
  ),
  Mul: folded(
    (a, b) => a.times(b),
    (a, b) => a * b,
  ),
  Max: folded(larger, (a, b) => Math.max(a, b)),
  Min: folded(smaller, (a, b) => Math.min(a, b)),
  Pow: ([base, exponent]) => {
    const power = asFloat(exponent);
    const isExact = base instanceof Rational && Number.isInteger(power);
    const isShort =
      isExact && `${base.top}${base.bottom}`.length * Math.abs(power) <= MOST_EXACT_DIGITS;
    return isShort ? base.power(power) : asFloat(base) ** power;
  },
  Abs: exactly((value) => value.abs()),
  floor: exactly((value) => value.floor()),
  ceiling: exactly((value) => value.negated().floor().negated()),
  exp: inFloats(Math.exp),
  log: inFloats(Math.log),
  re: ([value]) => value, // sympy writes |exp(x)| as exp(re(x))
};

/**
 * @param {CarryTree} tree
 * @param {Map<string, Rational>} values
 * @returns {Value}
 */
function evaluateTree(tree, values) {
  if (typeof tree === "string") return Rational.parse(tree);
  const [name, ...operands] = tree;
  if (name === "answer") return /** @type {Rational} */ (values.get(String(operands[0])));
  return OPERATIONS[name](operands.map((operand) => evaluateTree(operand, values)));
}

/**
 * The student's values of the earlier answers, if `value` follows from them; otherwise null.
 * @param {Rational} value
 * @param {NumberAnswer} answer
 * @param {Sheet} sheet
 */
export function carriedFrom(value, answer, sheet) {
  if (!answer.carry) return null;
  const key = Rational.parse(answer.key.value);
  for (const chosen of combinations(answer.carry.from.map((id) => earlierValues(id, sheet)))) {
    const own = chosen.filter((choice) => choice.shown);
    const expected = own.length > 0 && followingValue(answer.carry.tree, chosen);
    if (!expected || expected.isWithin(key.abs().shifted(-12), key)) continue; // nothing to carry
    if (value.isWithin(carriedTolerance(answer, expected), expected)) return own;
  }
  return null;
}

/**
 * The key, what was typed, and the unrounded value of a named mistake that was typed.
 * @param {string} id
 * @param {Sheet} sheet
 * @returns {EarlierValue[]}
 */
function earlierValues(id, sheet) {
  const answer = /** @type {NumberAnswer} */ (sheet.answers.find((other) => other.id === id));
  const { status, reading, mistake, eitherWay } = sheet.verdict(answer);
  const readings = eitherWay ? readNumber(sheet.entry(answer), answer) : [reading ?? []].flat();
  /** @type {EarlierValue[]} */
  const own = readings.map(({ value }) => {
    return { id, value, shown: echo(value, answer.unit), isRight: status === "right" };
  });
  if (mistake && reading) {
    own.push({ id, value: Rational.parse(mistake.value), shown: echo(reading.value, answer.unit) });
  }
  return [{ id, value: Rational.parse(answer.key.value) }, ...own];
}

/**
 * @template T
 * @param {T[][]} choices
 * @returns {Generator<T[]>}
 */
function* combinations([first, ...others]) {
  if (!first) return yield [];
  for (const rest of combinations(others)) for (const choice of first) yield [choice, ...rest];
}

/**
 * @param {CarryTree} tree
 * @param {EarlierValue[]} chosen
 */
function followingValue(tree, chosen) {
  try {
    return Rational.of(evaluateTree(tree, new Map(chosen.map(({ id, value }) => [id, value]))));
  } catch (error) {
    if (error instanceof RangeError) return null; // such as a division by the student's zero
    throw error;
  }
}

/**
 * The rounding that was asked for; or, if wider, the key's tolerance scaled to this value.
 * @param {NumberAnswer} answer
 * @param {Rational} expected
 */
function carriedTolerance(answer, expected) {
  const [key, tolerance] = [answer.key.value, answer.key.tolerance].map(Rational.parse);
  const isCount = answer.decimals === null && answer.digits === null;
  const lastPlace = answer.digits
    ? expected.magnitude + 1 - answer.digits
    : -(answer.decimals ?? 0);
  const isExact = isCount ? expected.isWhole : answer.digits && expected.isZero;
  const rounding = Rational.parse(isExact ? "0" : "0.9").shifted(lastPlace);
  const scaled = key.isZero ? tolerance : tolerance.times(expected.over(key).abs());
  // Scaling must not turn the ±0.009 of a key of 0.02 into ±9 around 20.
  const widest = larger(tolerance, expected.abs().shifted(-2));
  return larger(rounding, smaller(scaled, widest));
}
