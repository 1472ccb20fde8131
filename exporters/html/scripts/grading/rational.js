// Exact arithmetic, so that no rounding error decides the edge of a tolerance.

/** @import { Band } from "../types.js" */

export class Rational {
  /**
   * @param {bigint} top
   * @param {bigint} [bottom]
   */
  constructor(top, bottom = 1n) {
    if (bottom === 0n) throw new RangeError("division by zero");
    this.top = bottom < 0n ? -top : top;
    this.bottom = bottom < 0n ? -bottom : bottom;
  }

  /**
   * From "-3/8", "12" or "1.5e-7".
   * @param {string} text
   */
  static parse(text) {
    const [top, bottom] = text.split("/");
    if (bottom) return new Rational(BigInt(top), BigInt(bottom));
    const [mantissa, exponent = 0] = text.split(/e/i);
    const [whole, decimals = ""] = mantissa.split(".");
    return new Rational(BigInt(whole + decimals)).shifted(Number(exponent) - decimals.length);
  }

  /**
   * A float counts as its first 14 digits, which drops the noise of log and exp.
   * @param {Rational | number} value
   */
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

  /** @param {Rational} other */
  plus(other) {
    return new Rational(
      this.top * other.bottom + other.top * this.bottom,
      this.bottom * other.bottom,
    );
  }

  /** @param {Rational} other */
  times(other) {
    return new Rational(this.top * other.top, this.bottom * other.bottom);
  }

  /** @param {Rational} other */
  over(other) {
    return new Rational(this.top * other.bottom, this.bottom * other.top);
  }

  /**
   * To a whole power.
   * @param {number} exponent
   */
  power(exponent) {
    const [top, bottom] = [this.top, this.bottom].map((part) => part ** BigInt(Math.abs(exponent)));
    return exponent < 0 ? new Rational(bottom, top) : new Rational(top, bottom);
  }

  /**
   * Times a power of ten.
   * @param {number} places
   */
  shifted(places) {
    return this.times(new Rational(10n).power(places));
  }

  negated() {
    return new Rational(-this.top, this.bottom);
  }

  /** @returns {Rational} */
  abs() {
    return this.top < 0n ? this.negated() : this;
  }

  floor() {
    return new Rational(this.top / this.bottom - (this.top % this.bottom < 0n ? 1n : 0n));
  }

  /** @param {Rational} other */
  exceeds(other) {
    return this.top * other.bottom > other.top * this.bottom;
  }

  /**
   * @param {Rational} tolerance
   * @param {Rational} other
   */
  isWithin(tolerance, other) {
    return !this.plus(other.negated()).abs().exceeds(tolerance);
  }

  toNumber() {
    if (this.isZero) return 0;
    const shift = 64 - bitLength(this.top) + bitLength(this.bottom);
    const leading = Number(
      shift < 0
        ? this.top / (this.bottom << BigInt(-shift))
        : (this.top << BigInt(shift)) / this.bottom,
    );
    return leading * 2 ** -(shift >> 1) * 2 ** ((shift >> 1) - shift);
  }

  /** In lowest terms, which no other operation takes the time for. */
  reduced() {
    const divisor = gcd(this.abs().top, this.bottom);
    return new Rational(this.top / divisor, this.bottom / divisor);
  }

  get bits() {
    return bitLength(this.top) + bitLength(this.bottom);
  }
}

/**
 * @param {Band} band
 * @param {Rational} value
 */
export function accepts(band, value) {
  return value.isWithin(Rational.parse(band.tolerance), Rational.parse(band.value));
}

/**
 * @param {bigint} first
 * @param {bigint} second
 */
export function gcd(first, second) {
  let [a, b] = [first, second];
  while (b) [a, b] = [b, a % b];
  return a;
}

/** @param {bigint} whole */
function bitLength(whole) {
  const digits = (whole < 0n ? -whole : whole).toString(16);
  return 4 * digits.length - (Math.clz32(Number.parseInt(digits[0], 16)) - 28);
}
