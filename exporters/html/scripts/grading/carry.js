// What an answer comes to when it is worked out from the student's own earlier values.

import { valueAt } from "../expressions/comparing.js";
import { echo } from "./echo.js";
import { Rational } from "./rational.js";
import { readNumber } from "./reading.js";

/** @import { Sheet } from "./sheet.js" */
/** @import { Carry, EarlierValue, NumberAnswer } from "../types.js" */

/**
 * The student's values of the earlier answers, if `value` follows from them; otherwise null.
 * @param {Rational} value
 * @param {NumberAnswer} answer
 * @param {Sheet} sheet
 */
export function carriedFrom(value, answer, sheet) {
  const key = Rational.parse(answer.key.value);
  return ownValuesThatGive(answer.carry, sheet, (expected) => {
    const isKey = expected.isWithin(key.abs().shifted(-12), key); // then nothing is carried
    return !isKey && value.isWithin(carriedTolerance(answer, expected), expected);
  });
}

/**
 * The student's values of the earlier answers, if they meet the condition; otherwise null.
 * @param {Carry | null} condition
 * @param {Sheet} sheet
 */
export function carriedCondition(condition, sheet) {
  return ownValuesThatGive(condition, sheet, (truth) => !truth.isZero);
}

/**
 * @param {Carry | null} carry
 * @param {Sheet} sheet
 * @param {(result: Rational) => boolean} fits
 */
function ownValuesThatGive(carry, sheet, fits) {
  if (!carry) return null;
  for (const chosen of combinations(carry.from.map((id) => earlierValues(id, sheet)))) {
    const own = chosen.filter((choice) => choice.shown);
    const result = own.length && valueAt(carry.tree, new Map(chosen.map((c) => [c.id, c.value])));
    if (result && fits(Rational.of(result.number))) return own;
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
  if (mistake?.value && reading) {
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
  return larger(rounding, scaled.exceeds(widest) ? widest : scaled);
}

/**
 * @param {Rational} a
 * @param {Rational} b
 */
function larger(a, b) {
  return a.exceeds(b) ? a : b;
}
