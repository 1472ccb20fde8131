// A formula's tree, and its value.

import { Rational } from "../grading/rational.js";
import {
  absolute,
  asFloat,
  factorial,
  floor,
  inFloats,
  inverse,
  ln,
  minus,
  NoValue,
  negated,
  plus,
  power,
  root,
  signOf,
  times,
  withoutUnderflow,
} from "./arithmetic.js";

/** @import { Point, Real, Tree, Value } from "../types.js" */

const ROUNDING = 2 ** -50; // of one operation on doubles, with room for any browser's library
const [ZERO, ONE] = [new Rational(0n), new Rational(1n)];

/** @typedef {(...operands: Real[]) => Real} Operation */

/** @type {Record<string, Operation>} */
const OPERATIONS = {
  Add: (...terms) => terms.reduce(plus),
  Mul: (...factors) => factors.reduce(times),
  Neg: negated,
  Inv: inverse,
  Pow: power,
  root,
  factorial,
  Abs: absolute,
  Max: (...values) => values.reduce((a, b) => (signOf(minus(b, a)) > 0 ? b : a)),
  Min: (...values) => values.reduce((a, b) => (signOf(minus(b, a)) < 0 ? b : a)),
  floor,
  ceiling: (value) => negated(floor(negated(value))),
  sqrt: inFloats(Math.sqrt),
  exp: inFloats((value) => withoutUnderflow(Math.exp(value))),
  log: (value, base) => (base === undefined ? ln(value) : times(ln(value), inverse(ln(base)))),
  sin: inFloats(Math.sin),
  cos: inFloats(Math.cos),
  tan: inFloats(Math.tan),
  cot: (angle) => inverse(OPERATIONS.tan(angle)),
  sec: (angle) => inverse(OPERATIONS.cos(angle)),
  csc: (angle) => inverse(OPERATIONS.sin(angle)),
  asin: inFloats(Math.asin),
  acos: inFloats(Math.acos),
  atan: inFloats(Math.atan),
  sinh: inFloats(Math.sinh),
  cosh: inFloats(Math.cosh),
  tanh: inFloats(Math.tanh),
  pi: () => Math.PI,
  E: () => Math.E,
  // A condition is 1 or 0.
  Less: (a, b) => (signOf(minus(a, b)) < 0 ? ONE : ZERO),
  LessEqual: (a, b) => (signOf(minus(a, b)) <= 0 ? ONE : ZERO),
  Equal: (a, b) => (signOf(minus(a, b)) ? ZERO : ONE),
  And: (...conditions) => (conditions.every(signOf) ? ONE : ZERO),
  Or: (...conditions) => (conditions.some(signOf) ? ONE : ZERO),
  Not: (condition) => (signOf(condition) ? ZERO : ONE),
};

/**
 * Throws NoValue or Overflow.
 * @param {Tree} tree
 * @param {Point} names
 * @returns {Value}
 */
export function evaluate(tree, names) {
  if (typeof tree === "string") return { number: Rational.parse(tree), error: 0 };
  const [operation, ...operands] = tree;
  if (operation !== "name") {
    return applied(
      OPERATIONS[operation],
      operands.map((operand) => evaluate(operand, names)),
    );
  }
  return { number: /** @type {Rational} */ (names.get(String(operands[0]))), error: 0 };
}

/**
 * @param {Operation} operation
 * @param {Value[]} operands
 * @returns {Value}
 */
function applied(operation, operands) {
  const numbers = operands.map((operand) => operand.number);
  const result = operation(...numbers);
  if (result instanceof Rational && !operands.some((operand) => operand.error)) {
    return { number: result, error: 0 };
  }
  let error = ROUNDING * Math.abs(asFloat(result));
  for (const [index, { number, error: uncertainty }] of operands.entries()) {
    const float = asFloat(number);
    if (number instanceof Rational && number.isWhole && Number.isSafeInteger(float)) continue;
    const step = uncertainty + ROUNDING * Math.abs(float);
    const nudged = numbers.map((other, n) =>
      n === index ? float - (float < 0 ? -step : step) : other,
    );
    try {
      error += Math.abs(asFloat(minus(operation(...nudged), result)));
    } catch (fault) {
      if (!(fault instanceof NoValue)) throw fault;
      error += Math.sqrt(step); // at the edge of the domain
    }
  }
  return { number: asFloat(result), error: asFloat(error) };
}

/**
 * @param {Tree} tree
 * @returns {Tree[]}
 */
export function nodes(tree) {
  return [tree, ...operandsOf(tree).flatMap(nodes)];
}

/**
 * @param {Tree} tree
 * @returns {Tree[]}
 */
export function operandsOf(tree) {
  return typeof tree === "string" || tree[0] === "name" ? [] : tree.slice(1);
}

/**
 * @param {Tree} tree
 * @param {...string} operations
 */
export function isA(tree, ...operations) {
  return typeof tree !== "string" && operations.includes(tree[0]);
}

/**
 * @param {string} operation
 * @param {Tree[]} operands
 * @returns {Tree}
 */
export function joined(operation, operands) {
  return operands.length === 1 ? operands[0] : [operation, ...operands];
}
