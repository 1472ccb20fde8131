// The controls of each kind of answer.

import { numberField } from "./number-field.js";
import { choiceField, rubricField } from "./option-fields.js";

/** @import { Answer, Entry, Field, OnEntry } from "../types.js" */

/**
 * @param {Answer} answer
 * @param {Entry} entry
 * @param {OnEntry} onEntry
 * @returns {Field}
 */
export function answerField(answer, entry, onEntry) {
  switch (answer.type) {
    case "number":
      return numberField(answer, entry, onEntry);
    case "choice":
      return choiceField(answer, entry, onEntry);
    case "open":
      return rubricField(answer, entry, onEntry);
  }
}
