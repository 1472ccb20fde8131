// A variant with what has been entered, and the verdicts on it.

import { gradeFormula } from "./formula.js";
import { gradeNumber } from "./number.js";
import { gradeChoice, gradeOrder, gradeRows, gradeRubric } from "./options.js";
import { earnsCredit, isMiss, ofPieces } from "./verdicts.js";
import { gradeWords } from "./words.js";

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
   * @param {Entry} [entry]
   * @returns {Verdict}
   */
  verdict(answer, entry = this.entry(answer)) {
    switch (answer.type) {
      case "number":
        return gradeNumber(answer, entry, this);
      case "formula":
        return gradeFormula(answer, entry);
      case "text":
        return gradeWords(answer, entry);
      case "matrix":
        return ofPieces(answer.cells.map((cell, n) => this.verdict(cell, cellEntry(entry, n))));
      case "choice":
        return gradeChoice(answer, entry, this);
      case "cluster":
      case "matching":
        return gradeRows(answer, entry);
      case "ordering":
        return gradeOrder(answer, entry);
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
    if (statuses.some(isMiss)) return "wrong";
    if (!statuses.every(earnsCredit)) return "incomplete";
    return statuses.includes("carried") ? "carried" : "right";
  }
}

/**
 * A grid's entry holds those of its boxes, each field under the box's position: "2.text".
 * @param {Entry} entry
 * @param {number} position
 * @returns {Entry}
 */
export function cellEntry(entry, position) {
  const own = Object.entries(entry).filter(([name]) => name.startsWith(`${position}.`));
  return Object.fromEntries(own.map(([name, value]) => [name.split(".")[1], value]));
}
