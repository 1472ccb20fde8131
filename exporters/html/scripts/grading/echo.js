// Prints the numbers that only the browser knows: entries as they were read, and scores.

import { course } from "../course.js";

/** @import { Rational } from "./rational.js" */

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/**
 * The value in the page's notation, with the unit. One that never ends is cut off with "…".
 * @param {Rational} value
 * @param {string} [unit]
 */
export function echo(value, unit = "") {
  const { magnitude } = value;
  const scaled = value.abs().shifted(39 - magnitude);
  const all = String(scaled.floor().top);
  const kept = magnitude > 3 && magnitude < 15 ? magnitude + 3 : 6;
  const digits = scaled.isWhole ? all.replace(/0+$/, "") : all.slice(0, kept);
  const isPlain = magnitude >= -6 && magnitude < Math.max(15, digits.length);
  const power = String(magnitude).replace(/./g, (sign) => SUPERSCRIPTS[Number(sign)] ?? "⁻");
  return [
    value.top < 0n ? "−" : "",
    positional(digits, isPlain ? magnitude : 0),
    scaled.isWhole ? "" : "…",
    isPlain ? "" : `\u00a0×\u00a010${power}`,
    ["", "%", "°"].includes(unit) ? unit : `\u00a0${unit}`,
  ].join("");
}

/**
 * @param {string} digits
 * @param {number} magnitude
 */
function positional(digits, magnitude) {
  const { decimal_sign: point, group_sign: gap } = course.words.numbers;
  const padded = "0".repeat(Math.max(0, -magnitude)) + digits;
  const length = Math.max(0, magnitude) + 1;
  const whole = padded.slice(0, length).padEnd(length, "0");
  return (
    whole.replace(/\B(?=(\d{3})+$)/g, gap) + (padded[length] ? point + padded.slice(length) : "")
  );
}
