// The controls of each kind of answer.

import { formulaTyping, wordsTyping } from "./formula-typing.js";
import { gridField } from "./grid-field.js";
import { numberTyping } from "./number-typing.js";
import { choiceField, rubricField } from "./option-fields.js";
import { orderingField } from "./ordering-field.js";
import { clusterField, matchingField } from "./row-fields.js";
import { typedField } from "./typed-field.js";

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
      return typedField(answer, entry, onEntry, numberTyping(answer));
    case "formula":
      return typedField(answer, entry, onEntry, formulaTyping(answer));
    case "text":
      return typedField(answer, entry, onEntry, wordsTyping(answer));
    case "matrix":
      return gridField(answer, entry, onEntry, answerField);
    case "choice":
      return choiceField(answer, entry, onEntry);
    case "cluster":
      return clusterField(answer, entry, onEntry);
    case "matching":
      return matchingField(answer, entry, onEntry);
    case "ordering":
      return orderingField(answer, entry, onEntry);
    case "open":
      return rubricField(answer, entry, onEntry);
  }
}
