// Numbers as students type them, and the echo of how they were read.
"use strict";

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const POWER_OF_TEN = /^(.*?) ?(?:e ?|(?:^|[x×*·⋅.] ?)10 ?(?:\^|\*\*) ?)[({]?([+-]?\d{1,3})[)}]?$/i;

/**
 * Every value that the text can mean for this answer: none, one, or two for the likes of 1.024.
 * A reading has `value`, `isDecimal`, `isNative` (the page's language would write it so) and
 * `spelled`, the text rewritten to mean only that. The likelier reading comes first.
 */
function readNumber(typed, answer) {
  const { text, places } = withoutUnit(tidy(typed), answer.unit);
  const readings = [".", ","].flatMap((point) => {
    const value = readQuotient(text, point)?.shifted(places);
    const isNative = point === course.words.numbers.decimal_sign;
    return value ? { value, isNative, isDecimal: text.includes(point), point } : [];
  });
  if (readings.length < 2) return readings;
  // In 7.771e22 the point never separates thousands.
  if (!/[.,]/.test(text) || POWER_OF_TEN.test(text)) {
    return [readings.find((reading) => reading.isDecimal) ?? readings[0]];
  }
  const isLikelier = (reading) =>
    answer.digits ? reading.isNative : reading.isDecimal !== asksWholeNumber(answer);
  return readings
    .map((reading) => ({ ...reading, spelled: spelledOut(typed, reading.point) }))
    .sort((a, b) => isLikelier(b) - isLikelier(a));
}

function asksWholeNumber(answer) {
  return !answer.decimals && !answer.digits;
}

function tidy(text) {
  return text
    .replace(/[⁺⁻⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/[¼-¾⅐-⅞]/g, " $&") // or 1½ would become 11/2
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[−‐-—]/g, "-")
    .replace(/[⁄∕÷]/g, "/")
    .replace(/[\s'’]+/g, " ")
    .replace(/^ ?[=≈~]/, "")
    .trim();
}

/** The answer's own unit may be typed. Any other percent sign means hundredths. */
function withoutUnit(text, unit) {
  const suffix = tidy(unit);
  const isTyped = suffix && [suffix, suffix.toLowerCase()].some((form) => text.endsWith(form));
  const number = isTyped ? text.slice(0, -suffix.length).trim() : text;
  const isPercent = number.endsWith("%") && suffix !== "%";
  return isPercent ? { text: number.slice(0, -1).trim(), places: -2 } : { text: number, places: 0 };
}

function readQuotient(text, point) {
  const terms = text.split("/").map((term) => readTerm(term.trim(), point));
  if (terms.length > 2 || terms.includes(null) || terms[1]?.isZero) return null;
  return terms.reduce((top, bottom) => top.over(bottom));
}

function readTerm(text, point) {
  const unsigned = text.replace(/^[+-] ?/, "");
  const [, mantissa = unsigned, exponent = 0] = POWER_OF_TEN.exec(unsigned) ?? [];
  const value = readDigits(unsigned.startsWith("10") && !mantissa ? "1" : mantissa, point);
  return value && (text.startsWith("-") ? value.negated() : value).shifted(Number(exponent));
}

function readDigits(text, point) {
  const group = point === "." ? "," : ".";
  const whole = `\\d*|[1-9]\\d{0,2}(?:(?: \\d{3})+|(?:[${group}]\\d{3})+)`;
  const match = new RegExp(`^(${whole})(?:[${point}]((?:\\d{3} )*\\d*))?$`).exec(text);
  if (!match || !/\d/.test(text)) return null;
  const [integer, decimals] = [match[1], match[2] ?? ""].map((part) => part.replace(/\D/g, ""));
  return Rational.parse(`${integer}.${decimals}`);
}

/** 1.024 becomes 1.0240 where the point is the decimal sign, and otherwise 1024. */
function spelledOut(typed, point) {
  return tidy(typed).replace(/([.,])(\d{3})/g, (all, sign, digits) =>
    sign === point ? `${all}0` : digits,
  );
}

/** The value in the page's notation, with the unit. One that never ends is cut off with "…". */
function echo(value, unit = "") {
  const { magnitude } = value;
  const scaled = value.abs().shifted(39 - magnitude);
  const all = String(scaled.floor().top);
  const kept = magnitude > 3 && magnitude < 15 ? magnitude + 3 : 6;
  const digits = scaled.isWhole ? all.replace(/0+$/, "") : all.slice(0, kept);
  const isPlain = magnitude >= -6 && magnitude < Math.max(15, digits.length);
  const power = String(magnitude).replace(/./g, (sign) => SUPERSCRIPTS[sign] ?? "⁻");
  return [
    value.top < 0n ? "−" : "",
    positional(digits, isPlain ? magnitude : 0),
    scaled.isWhole ? "" : "…",
    isPlain ? "" : `\u00a0×\u00a010${power}`,
    ["", "%", "°"].includes(unit) ? unit : `\u00a0${unit}`,
  ].join("");
}

function positional(digits, magnitude) {
  const { decimal_sign: point, group_sign: gap } = course.words.numbers;
  const padded = "0".repeat(Math.max(0, -magnitude)) + digits;
  const length = Math.max(0, magnitude) + 1;
  const whole = padded.slice(0, length).padEnd(length, "0");
  return whole.replace(/\B(?=(\d{3})+$)/g, gap) + (padded[length] ? point + padded.slice(length) : "");
}
