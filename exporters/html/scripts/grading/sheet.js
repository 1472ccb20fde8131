// Verdicts on entries. A status is right, carried, wrong, blank, unreadable or unclear.

import { sum } from "../lists.js";
import { carriedFrom } from "./carry.js";
import { accepts } from "./rational.js";
import { readNumber } from "./reading.js";

/** @import { Answer, ChoiceAnswer, Entry, NumberAnswer, OpenAnswer, Part, Reading, Stored, Variant, Verdict } from "../types.js" */

/** A variant and what has been entered: text for a number, a list of positions otherwise. */
export class Sheet {
  /**
   * @param {Variant} variant
   * @param {Stored} [entries]
   */
  constructor(variant, entries = {}) {
    this.variant = variant;
    this.answers = variant.parts.flatMap((part) => part.answers);
    this.entries = new Map(Object.entries(entries));
  }

  /**
   * @param {Answer} answer
   * @returns {Entry}
   */
  entry(answer) {
    const entry = this.entries.get(answer.id);
    if (answer.type === "number") return typeof entry === "string" ? entry : "";
    return Array.isArray(entry) ? entry : [];
  }

  /**
   * @param {Answer} answer
   * @returns {Verdict}
   */
  verdict(answer) {
    const entry = this.entry(answer);
    if (answer.type === "number") return gradeNumber(answer, String(entry), this);
    const ticks = /** @type {number[]} */ (entry);
    return answer.type === "choice" ? gradeChoice(answer, ticks) : gradeRubric(answer, ticks);
  }

  /**
   * Wrong if any answer is, incomplete if any cannot be graded, and then carried or right.
   * @param {Part} part
   */
  outcome(part) {
    const statuses = part.answers.map((answer) => this.verdict(answer).status);
    if (statuses.includes("wrong")) return "wrong";
    if (!statuses.every(earnsCredit)) return "incomplete";
    return statuses.includes("carried") ? "carried" : "right";
  }
}

/** @param {string} status */
export function earnsCredit(status) {
  return status === "right" || status === "carried";
}

/**
 * @param {ChoiceAnswer} answer
 * @param {number[]} picked
 * @returns {Verdict}
 */
function gradeChoice(answer, picked) {
  const chosen = answer.options.filter((option) => picked.includes(option.id));
  if (!chosen.length) return { status: "blank" };
  const isShort = answer.options.some((option) => option.correct && !chosen.includes(option));
  const isRight = !isShort && chosen.every((option) => option.correct);
  return { status: isRight ? "right" : "wrong", isShort };
}

/**
 * @param {OpenAnswer} answer
 * @param {number[]} ticked
 * @returns {Verdict}
 */
function gradeRubric(answer, ticked) {
  /** @param {{weight: number}[]} points */
  const weights = (points) => sum(points.map((point) => point.weight));
  const earned = weights(answer.rubric.filter((_, position) => ticked.includes(position)));
  const total = weights(answer.rubric);
  return { status: earned === total ? "right" : "wrong", earned, total };
}

/**
 * @param {NumberAnswer} answer
 * @param {string} typed
 * @param {Sheet} sheet
 * @returns {Verdict}
 */
function gradeNumber(answer, typed, sheet) {
  if (!typed.trim()) return { status: "blank" };
  const verdicts = readNumber(typed, answer).map((reading) => gradeReading(answer, reading, sheet));
  if (verdicts.length < 2) return verdicts[0] ?? { status: "unreadable" };
  const good = ["right", "carried"].flatMap((s) => verdicts.filter((v) => v.status === s))[0];
  if (!good) return { ...(verdicts.find((v) => v.mistake) ?? verdicts[0]), eitherWay: true };
  const other = verdicts.find((verdict) => verdict !== good);
  // A foreign sign is forgiven, unless the entry may well be a slip by a factor of 1000.
  const mayBeSlip = other?.mistake || good !== verdicts[0];
  return !good.reading?.isNative && mayBeSlip ? { status: "unclear", atBest: good } : good;
}

/**
 * @param {NumberAnswer} answer
 * @param {Reading} reading
 * @param {Sheet} sheet
 * @returns {Verdict}
 */
function gradeReading(answer, reading, sheet) {
  const { value } = reading;
  if (accepts(answer.key, value)) return { status: "right", reading };
  const mistake = answer.mistakes.find((band) => accepts(band, value));
  const earlier = carriedFrom(value, answer, sheet);
  // Rounding in a right earlier answer does not excuse a named mistake.
  if (earlier && !(mistake && earlier.every((own) => own.isRight))) {
    return { status: "carried", reading, mistake, earlier };
  }
  const isProportion = answer.unit === "%" && accepts(answer.key, value.shifted(2));
  return { status: "wrong", reading, mistake, isProportion };
}
