// Verdicts on a typed number.

import { carriedFrom } from "./carry.js";
import { accepts, Rational } from "./rational.js";
import { readNumber } from "./reading.js";
import { marked, unmarked } from "./verdicts.js";

/** @import { Sheet } from "./sheet.js" */
/** @import { Entry, NumberAnswer, Reading, Verdict } from "../types.js" */

const UNIT_STEPS = [1000n, 1024n].map((step) => new Rational(step));
const MOST_UNIT_STEPS = 10; // as far as the SI's prefixes go

/**
 * @param {NumberAnswer} answer
 * @param {Entry} entry
 * @param {Sheet} sheet
 * @returns {Verdict}
 */
export function gradeNumber(answer, entry, sheet) {
  if (!entry.text?.trim()) return unmarked("blank");
  const verdicts = readNumber(entry, answer).map((reading) => gradeReading(answer, reading, sheet));
  if (verdicts.length < 2) return verdicts[0] ?? unmarked("unreadable");
  const good = ["right", "carried"].flatMap((s) => verdicts.filter((v) => v.status === s))[0];
  if (!good) {
    const telling = verdicts.find((verdict) => verdict.mistake || verdict.status === "other_unit");
    return { ...(telling ?? verdicts[0]), eitherWay: true };
  }
  const other = verdicts.find((verdict) => verdict !== good);
  // A foreign sign is forgiven, unless the entry may well be a slip by a factor of 1000.
  const mayBeSlip = other?.mistake || good !== verdicts[0];
  return !good.reading?.isNative && mayBeSlip ? unmarked("unclear", { atBest: good }) : good;
}

/**
 * @param {NumberAnswer} answer
 * @param {Reading} reading
 * @param {Sheet} sheet
 * @returns {Verdict}
 */
function gradeReading(answer, reading, sheet) {
  const { value } = reading;
  if (accepts(answer.key, value)) return marked(1, { reading });
  const mistake = answer.mistakes.find((band) => accepts(band, value));
  const earlier = carriedFrom(value, answer, sheet);
  // Rounding in a right earlier answer does not excuse a named mistake.
  if (earlier && !(mistake && earlier.every((own) => own.isRight))) {
    return { status: "carried", share: 1, reading, mistake, earlier };
  }
  if (mistake) return marked(mistake.credit, { reading, mistake });
  const steps = unitSteps(value, answer, sheet);
  // One step may well be a slip. More are the quantity itself, such as FLOP for ZFLOP.
  if (steps > 1) return unmarked("other_unit", { reading });
  const isProportion = answer.unit === "%" && accepts(answer.key, value.shifted(2));
  return marked(0, { reading, isProportion, isRescaled: steps === 1 });
}

/**
 * By how many prefixes the unit would have to differ for the value to be right; 0 if none does.
 * @param {Rational} value
 * @param {NumberAnswer} answer
 * @param {Sheet} sheet
 */
function unitSteps(value, answer, sheet) {
  const key = Rational.parse(answer.key.value);
  const steps = Math.round((value.magnitude - key.magnitude) / 3);
  if (!hasMultiples(answer) || value.isZero || key.isZero) return 0;
  if (!steps || Math.abs(steps) > MOST_UNIT_STEPS) return 0;
  const fits = UNIT_STEPS.map((step) => value.over(step.power(steps))).some(
    (rescaled) => accepts(answer.key, rescaled) || carriedFrom(rescaled, answer, sheet),
  );
  return fits ? Math.abs(steps) : 0;
}

/**
 * Whether the value is a million times too large or so, which is worth a word before any check.
 * @param {Rational} value
 * @param {NumberAnswer} answer
 */
export function dwarfsUnit(value, answer) {
  const excess = value.magnitude - Math.max(0, Rational.parse(answer.key.value).magnitude);
  return hasMultiples(answer) && excess >= 6;
}

/** @param {NumberAnswer} answer */
function hasMultiples(answer) {
  return /\p{L}/u.test(answer.unit);
}
