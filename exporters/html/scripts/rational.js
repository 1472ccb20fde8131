// Exact arithmetic, so that no rounding error decides the edge of a tolerance.
"use strict";

class Rational {
  constructor(top, bottom = 1n) {
    if (bottom === 0n) throw new RangeError("division by zero");
    [this.top, this.bottom] = bottom < 0n ? [-top, -bottom] : [top, bottom];
  }

  /** From "-3/8", "12" or "1.5e-7". */
  static parse(text) {
    const [top, bottom] = text.split("/");
    if (bottom) return new Rational(BigInt(top), BigInt(bottom));
    const [mantissa, exponent = 0] = text.split(/e/i);
    const [whole, decimals = ""] = mantissa.split(".");
    return new Rational(BigInt(whole + decimals)).shifted(exponent - decimals.length);
  }

  /** A float counts as its first 14 digits, which drops the noise of log and exp. */
  static of(value) {
    if (value instanceof Rational) return value;
    if (!Number.isFinite(value)) throw new RangeError("not a finite number");
    return Rational.parse(value.toExponential(13));
  }

  get isZero() {
    return this.top === 0n;
  }

  get isWhole() {
    return this.top % this.bottom === 0n;
  }

  /** The power of ten of the first digit. */
  get magnitude() {
    if (this.isZero) return 0;
    const guess = String(this.abs().top).length - String(this.bottom).length;
    return this.abs().shifted(-guess).floor().isZero ? guess - 1 : guess;
  }

  plus(other) {
    return new Rational(
      this.top * other.bottom + other.top * this.bottom,
      this.bottom * other.bottom,
    );
  }

  times(other) {
    return new Rational(this.top * other.top, this.bottom * other.bottom);
  }

  over(other) {
    return new Rational(this.top * other.bottom, this.bottom * other.top);
  }

  /** To a whole power. */
  power(exponent) {
    const [top, bottom] = [this.top, this.bottom].map((part) => part ** BigInt(Math.abs(exponent)));
    return exponent < 0 ? new Rational(bottom, top) : new Rational(top, bottom);
  }

  /** Times a power of ten. */
  shifted(places) {
    return this.times(new Rational(10n).power(places));
  }

  negated() {
    return new Rational(-this.top, this.bottom);
  }

  abs() {
    return this.top < 0n ? this.negated() : this;
  }

  floor() {
    return new Rational(this.top / this.bottom - (this.top % this.bottom < 0n ? 1n : 0n));
  }

  exceeds(other) {
    return this.top * other.bottom > other.top * this.bottom;
  }

  isWithin(tolerance, other) {
    return !this.plus(other.negated()).abs().exceeds(tolerance);
  }

  toNumber() {
    const places = 20 - this.magnitude;
    return Number(`${this.shifted(places).floor().top}e${-places}`);
  }
}
