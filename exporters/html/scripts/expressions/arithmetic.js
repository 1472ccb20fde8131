// Arithmetic that is exact for as long as it can be, and in floats after that.

import { Rational } from "../grading/rational.js";

/** @import { Real } from "../types.js" */

const MOST_EXACT_BITS = 20_000; // of a power
// These two keep any entry from freezing a phone.
const MOST_BITS = 50_000;
const MOST_BITS_TO_REDUCE = 2000;
const LARGEST_FACTORIAL = 1000;
const SMALLEST = 1e-300;
const factorials = [1n];

/** The formula has no value here, as at a division by zero. */
export class NoValue extends Error {}
/** The value is beyond a double's range. */
export class Overflow extends Error {}

/** @param {Real} value */
export function asFloat(value) {
  const float = value instanceof Rational ? value.toNumber() : value;
  if (Number.isNaN(float)) throw new NoValue();
  if (!Number.isFinite(float)) throw new Overflow();
  return float;
}

/**
 * @param {(value: number) => number} operation
 * @returns {(value: Real) => number}
 */
export function inFloats(operation) {
  return (value) => asFloat(operation(asFloat(value)));
}

/** @param {Real} value */
export function signOf(value) {
  if (value instanceof Rational) return value.isZero ? 0 : value.top < 0n ? -1 : 1;
  return Math.sign(value);
}

/**
 * @param {Real} a
 * @param {Real} b
 * @returns {Real}
 */
export function plus(a, b) {
  return a instanceof Rational && b instanceof Rational
    ? bounded(a.plus(b))
    : asFloat(a) + asFloat(b);
}

/**
 * @param {Real} a
 * @param {Real} b
 */
export function minus(a, b) {
  return plus(a, negated(b));
}

/**
 * @param {Real} a
 * @param {Real} b
 * @returns {Real}
 */
export function times(a, b) {
  return a instanceof Rational && b instanceof Rational
    ? bounded(a.times(b))
    : asFloat(a) * asFloat(b);
}

/** @param {Real} value */
export function negated(value) {
  return value instanceof Rational ? value.negated() : -value;
}

/** @param {Real} value */
export function absolute(value) {
  return signOf(value) < 0 ? negated(value) : value;
}

/** @param {Real} value */
export function inverse(value) {
  if (!signOf(value)) throw new NoValue();
  return value instanceof Rational ? value.power(-1) : 1 / value;
}

/**
 * A float counts as its first 14 digits, so that log(125)/log(5) is 3.
 * @param {Real} value
 */
export function floor(value) {
  return Rational.of(value instanceof Rational ? value : asFloat(value)).floor();
}

/**
 * @param {Real} base
 * @param {Real} exponent
 * @returns {Real}
 */
export function power(base, exponent) {
  if (!signOf(base) && signOf(exponent) < 0) throw new NoValue();
  if (base instanceof Rational && isWhole(exponent)) {
    const lowest = base.bits <= MOST_BITS_TO_REDUCE ? base.reduced() : base;
    const count = Math.round(asFloat(exponent));
    if (lowest.bits * Math.abs(count) <= MOST_EXACT_BITS) return lowest.power(count);
  }
  if (signOf(base) < 0 && exponent instanceof Rational) {
    const { top, bottom } = exponent.reduced();
    // x^(1/3) is the cube root, also below 0
    const size = bottom % 2n ? power(-asFloat(base), exponent) : null;
    if (size !== null) return top % 2n ? negated(size) : size;
  }
  const result = asFloat(asFloat(base) ** asFloat(exponent));
  return signOf(base) ? withoutUnderflow(result) : result;
}

/**
 * An odd root of a negative number is negative, as at school.
 * @param {Real} radicand
 * @param {Real} degree
 */
export function root(radicand, degree) {
  if (signOf(radicand) < 0 && Math.abs(asFloat(degree) % 2) === 1) {
    return negated(power(negated(radicand), inverse(degree)));
  }
  return power(radicand, inverse(degree));
}

/** @param {Real} count */
export function factorial(count) {
  if (!isWhole(count) || signOf(count) < 0) throw new NoValue();
  if (asFloat(count) > LARGEST_FACTORIAL) throw new Overflow();
  const last = Math.round(asFloat(count));
  for (let n = factorials.length; n <= last; n++) factorials.push(factorials[n - 1] * BigInt(n));
  return new Rational(factorials[last]);
}

/** @param {Real} value */
export function ln(value) {
  if (asFloat(value) <= 0) throw new NoValue();
  return Math.log(asFloat(value));
}

/** @param {number} value */
export function withoutUnderflow(value) {
  if (Math.abs(value) < SMALLEST) throw new Overflow();
  return value;
}

/** @param {Real} value */
function isWhole(value) {
  return value instanceof Rational ? value.isWhole : Number.isInteger(value);
}

/** @param {Rational} value */
function bounded(value) {
  if (value.bits > MOST_BITS) throw new Overflow();
  return value;
}
