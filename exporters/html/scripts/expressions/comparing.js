// Whether two formulas are equal, by their values at fixed points.

import { Rational } from "../grading/rational.js";
import { asFloat, minus, NoValue, Overflow } from "./arithmetic.js";
import { evaluate } from "./tree.js";

/** @import { Point, Real, Sample, Tree, Value } from "../types.js" */

export const CONSTANT = "C"; // of integration
const CONSTANT_VALUE = new Rational(1009n, 617n);
const COORDINATES = [
  731, -1409, 2311, -383, 1187, 149, -2749, 3671, -61, 523, -877, 1753, 5233, -4391, 307, 7919,
  -9203, 941, 12_841, 37, -17_389, 2887, 28_657, -653, 61_543, -113_227, 243_119, 1_046_527,
  -1_299_709,
].map((top) => new Rational(BigInt(top), 997n));

const SAFETY = 8;
const LARGEST_ERROR = 1e-9; // past it, a point proves nothing
const LONGEST_DENOMINATOR = 10n ** 6n; // a longer fraction is a calculator's digits, not π
/** @type {Value} */
const NOTHING = { number: new Rational(0n), error: 0 };

/**
 * @param {string[]} variables
 * @param {boolean} isPositive
 * @returns {Point[]}
 */
function points(variables, isPositive) {
  return Array.from({ length: variables.length ? COORDINATES.length : 1 }, (_, number) => {
    const point = new Map([[CONSTANT, CONSTANT_VALUE]]);
    for (const [k, name] of variables.entries()) {
      const picked = COORDINATES[(number * (k + 1) + 3 * k) % COORDINATES.length];
      point.set(name, isPositive ? picked.abs() : picked);
    }
    return point;
  });
}

/**
 * The points at which the key has a sound value, and those values.
 * @param {Tree} key
 * @param {string[]} variables
 * @param {boolean} isPositive
 * @returns {Sample[]}
 */
export function samples(key, variables, isPositive) {
  return points(variables, isPositive).flatMap((point) => {
    const value = valueAt(key, point);
    return value && isSound(value.error, value) ? [[point, value]] : [];
  });
}

/**
 * Null where there is none, or none that a double can hold.
 * @param {Tree} tree
 * @param {Point} point
 */
export function valueAt(tree, point) {
  try {
    return evaluate(tree, point);
  } catch (fault) {
    if (fault instanceof NoValue || fault instanceof Overflow) return null;
    throw fault;
  }
}

/**
 * The entry has the key's value wherever the key has one, and half the points prove it.
 * @param {Tree} entry
 * @param {Sample[]} expected
 * @param {boolean} isUpToConstant
 */
export function agrees(entry, expected, isUpToConstant) {
  let proven = 0;
  let offset = isUpToConstant ? null : NOTHING;
  for (const [point, wanted] of expected) {
    try {
      const found = evaluate(entry, point);
      const whole = difference(found, wanted);
      if (!offset && isSound(whole.error, wanted)) offset = whole;
      const gap = difference(whole, offset ?? whole);
      if (exceeds(gap.number, SAFETY * gap.error)) return false;
      if (point.size === 1 && wanted.error && isLongFraction(found)) return false;
      if (isSound(gap.error, wanted)) proven++;
    } catch (fault) {
      if (fault instanceof NoValue) return false;
      if (!(fault instanceof Overflow)) throw fault;
    }
  }
  return proven > 0 && 2 * proven >= expected.length;
}

/**
 * @param {Real} gap
 * @param {number} bound
 */
function exceeds(gap, bound) {
  return gap instanceof Rational ? !gap.isZero : Math.abs(gap) > bound;
}

/**
 * @param {Value} left
 * @param {Value} right
 * @returns {Value}
 */
function difference(left, right) {
  const number = minus(left.number, right.number);
  if (number instanceof Rational) return { number, error: 0 };
  const larger = Math.max(Math.abs(asFloat(left.number)), Math.abs(asFloat(right.number)));
  return { number, error: left.error + right.error + Number.EPSILON * larger };
}

/**
 * @param {number} error
 * @param {Value} value
 */
function isSound(error, value) {
  return !error || error <= LARGEST_ERROR * Math.max(Math.abs(asFloat(value.number)), 1);
}

/** @param {Value} value */
function isLongFraction({ number }) {
  return number instanceof Rational && number.reduced().bottom > LONGEST_DENOMINATOR;
}
