// Numbers as students type them.

import { DECIMAL_SIGN } from "../course.js";
import { accepts, Rational } from "./rational.js";

/** @import { Entry, NumberAnswer, Reading } from "../types.js" */

const POWER_OF_TEN = /^(.*?) ?(?:e ?|(?:^|[x×*·⋅] ?)10 ?(?:\^|\*\*) ?)([+-]?\d{1,3})$/i;
const BRACKETED_POWER = /([e^*] ?)(?:\(([+-]?\d+)\)|\{([+-]?\d+)\})/gi;
// Unicode folds these into digits, though 1₂ is not 12 and ① is no number.
const FALSE_DIGITS = /(?![¼-¾⅐-⅞⁰¹²³⁴-⁹])\p{No}/u;
const UNIT_SCALE = /^(?:× ?)?10\^(-?\d{1,3}) ?/;

/**
 * Every value that the text can mean for this answer: none, one, or two for the likes of 1.024.
 * The likelier reading comes first.
 * @param {Entry} entry
 * @param {NumberAnswer} answer
 * @returns {Reading[]}
 */
export function readNumber({ text: typed = "", point: ownPoint = DECIMAL_SIGN }, answer) {
  const { text, places } = withoutUnit(tidy(typed), answer.unit);
  if (FALSE_DIGITS.test(typed) && !FALSE_DIGITS.test(answer.unit)) return [];
  const readings = [".", ","].flatMap((point) => {
    const number = readQuotient(text, point)?.shifted(places);
    if (!number) return [];
    const value = places ? number : inScaledUnit(number, text, answer);
    const isNative = point === ownPoint;
    return { value, isNative, isDecimal: text.includes(point), point };
  });
  if (readings.length < 2) return readings;
  // In 7.771e22 the point never separates thousands.
  if (!/[.,]/.test(text) || POWER_OF_TEN.test(text)) {
    return [readings.find((reading) => reading.isDecimal) ?? readings[0]];
  }
  const isEnglishGrouping = text.includes(",") && readings[0].isNative;
  const meansThousands = answer.digits ? isEnglishGrouping : !answer.decimals;
  /** @param {Reading} reading */
  const isLikelier = (reading) => reading.isDecimal !== meansThousands;
  return readings
    .map((reading) => ({ ...reading, spelled: spelledOut(typed, reading.point) }))
    .sort((a, b) => Number(isLikelier(b)) - Number(isLikelier(a)));
}

/** @param {string} text */
function tidy(text) {
  return text
    .replace(/[⁺⁻⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/[¼-¾⅐-⅞]/g, " $&") // or 1½ would become 11/2
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[−‐-—]/g, "-")
    .replace(/[⁄∕÷]/g, "/")
    .replace(/[\s'’]+/g, " ")
    .replace(/\.(?= ?10\^)/g, "×") // as Vietnamese schoolbooks write 7,77.10²²
    .replace(/^ ?[=≈~]/, "")
    .replace(BRACKETED_POWER, "$1$2$3")
    .trim();
}

/**
 * The answer's own unit may be typed. Any other percent sign means hundredths.
 * @param {string} text
 * @param {string} unit
 */
function withoutUnit(text, unit) {
  const suffix = tidy(unit);
  const scaled = withoutEnding(text, suffix);
  const bare = withoutEnding(text, suffix.replace(UNIT_SCALE, ""));
  // Where the unit is "× 10²¹ FLOP", a number of plain FLOP is the whole quantity.
  if (scaled === null && bare !== null) return { text: bare, places: -scaleOf(unit) };
  const number = scaled ?? text;
  const isPercent = number.endsWith("%") && suffix !== "%";
  return isPercent ? { text: number.slice(0, -1).trim(), places: -2 } : { text: number, places: 0 };
}

/**
 * Null unless the text ends so. In 21/s, the unit 1/s would take a digit of the number.
 * @param {string} text
 * @param {string} ending
 */
function withoutEnding(text, ending) {
  if (!ending || ![ending, ending.toLowerCase()].some((form) => text.endsWith(form))) return null;
  const rest = text.slice(0, -ending.length);
  return /^\d/.test(ending) && /[\d.,]$/.test(rest) ? null : rest.trim();
}

/** @param {string} unit */
function scaleOf(unit) {
  return Number(UNIT_SCALE.exec(tidy(unit))?.[1] ?? 0);
}

/**
 * Beside "× 10²¹ FLOP", 7.77e22 is plainly the whole quantity, so it reads as 77.7.
 * @param {Rational} value
 * @param {string} text
 * @param {NumberAnswer} answer
 */
function inScaledUnit(value, text, answer) {
  const scale = scaleOf(answer.unit);
  if (!scale || accepts(answer.key, value)) return value;
  const { magnitude } = value;
  const isWhole = POWER_OF_TEN.test(text)
    ? Math.abs(magnitude - scale) < Math.abs(magnitude)
    : scale >= 6 && magnitude >= scale;
  return isWhole ? value.shifted(-scale) : value;
}

/**
 * @param {string} text
 * @param {string} point
 */
function readQuotient(text, point) {
  if (/\/.*[\d., ][x×*·⋅] ?10/i.test(text)) return null; // 1/2×10^3 is 500 to some and 1/2000 to others
  const terms = text.split("/").map((term) => readTerm(term.trim(), point));
  const [top, bottom = new Rational(1n)] = terms;
  return terms.length > 2 || !top || !bottom || bottom.isZero ? null : top.over(bottom);
}

/**
 * @param {string} text
 * @param {string} point
 */
function readTerm(text, point) {
  const unsigned = text.replace(/^[+-] ?/, "");
  const [, mantissa = unsigned, exponent = 0] = POWER_OF_TEN.exec(unsigned) ?? [];
  const value = readDigits(unsigned.startsWith("10") && !mantissa ? "1" : mantissa, point);
  return value && (text.startsWith("-") ? value.negated() : value).shifted(Number(exponent));
}

/**
 * @param {string} text
 * @param {string} point
 */
function readDigits(text, point) {
  const group = point === "." ? "," : ".";
  const whole = `\\d*|[1-9]\\d{0,2}(?:(?: \\d{3})+|(?:[${group}]\\d{3})+)`;
  const match = new RegExp(`^(${whole})(?:[${point}]((?:\\d{3} )*\\d*))?$`).exec(text);
  if (!match || !/\d/.test(text)) return null;
  const [integer, decimals] = [match[1], match[2] ?? ""].map((part) => part.replace(/\D/g, ""));
  return Rational.parse(`${integer}.${decimals}`);
}

/**
 * 1.024 becomes 1.0240 where the point is the decimal sign, and otherwise 1024.
 * @param {string} typed
 * @param {string} point
 */
function spelledOut(typed, point) {
  return tidy(typed).replace(/([.,])(\d{3})/g, (all, sign, digits) =>
    sign === point ? `${all}0` : digits,
  );
}
