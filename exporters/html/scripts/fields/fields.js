// The controls of an answer. Each field has `node`, and `show`, which takes a verdict or null.

import { numberField } from "./number-field.js";
import { choiceField, rubricField } from "./option-fields.js";

/** @import { Answer, Entry, Field } from "../types.js" */

/**
 * @param {Answer} answer
 * @param {Entry} entry
 * @param {(entry: Entry) => void} onEntry
 * @returns {Field}
 */
export function answerField(answer, entry, onEntry) {
  if (answer.type === "number") return numberField(answer, String(entry), onEntry);
  const ticks = /** @type {number[]} */ (entry);
  return answer.type === "choice"
    ? choiceField(answer, ticks, onEntry)
    : rubricField(answer, ticks, onEntry);
}
