// A variant with what has been entered, and the verdicts on it.

import { gradeNumber } from "./number.js";
import { gradeChoice, gradeRubric } from "./options.js";

/** @import { Answer, Entry, Part, Variant, Verdict } from "../types.js" */

export class Sheet {
  /**
   * @param {Variant} variant
   * @param {Record<string, Entry>} entries
   */
  constructor(variant, entries) {
    this.variant = variant;
    this.answers = variant.parts.flatMap((part) => part.answers);
    this.entries = new Map(Object.entries(entries));
  }

  /**
   * @param {Answer} answer
   * @returns {Entry}
   */
  entry(answer) {
    return this.entries.get(answer.id) ?? {};
  }

  /**
   * @param {Answer} answer
   * @returns {Verdict}
   */
  verdict(answer) {
    const entry = this.entry(answer);
    switch (answer.type) {
      case "number":
        return gradeNumber(answer, entry, this);
      case "choice":
        return gradeChoice(answer, entry);
      case "open":
        return gradeRubric(answer, entry);
    }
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
