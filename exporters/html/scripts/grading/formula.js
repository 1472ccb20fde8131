// Verdicts on a typed formula or exact number.

import { agrees, CONSTANT, samples } from "../expressions/comparing.js";
import { hasForm } from "../expressions/forms.js";
import { readFormula } from "../expressions/formula-reader.js";
import { UnreadableFormula } from "../expressions/tokens.js";
import { marked, unmarked } from "./verdicts.js";

/** @import { Entry, FormulaAnswer, Tree, Verdict } from "../types.js" */

const LEFT_SIDE = /^\s*[\p{L}_][\p{L}\p{N}_'′]*(?:\([\p{L}\p{N}_, ]*\))?\s*=/u;

/**
 * The tree, or why there is none. The unit, and a left side such as y' =, may be typed too.
 * @param {string} typed
 * @param {FormulaAnswer} answer
 */
export function readEntry(typed, answer) {
  const right = typed.replace(LEFT_SIDE, "").trim();
  const hasSmallConstant = answer.upToConstant && !answer.variables.includes("c");
  const text = hasSmallConstant ? right.replace(/\+ *c$/, `+ ${CONSTANT}`) : right;
  const bare = text.endsWith(` ${answer.unit}`) ? text.slice(0, -answer.unit.length - 1) : text;
  try {
    return readFormula(
      bare,
      answer.upToConstant ? [...answer.variables, CONSTANT] : answer.variables,
    );
  } catch (fault) {
    if (fault instanceof UnreadableFormula) return fault;
    throw fault;
  }
}

/**
 * @param {FormulaAnswer} answer
 * @param {Entry} entry
 * @returns {Verdict}
 */
export function gradeFormula(answer, entry) {
  if (!entry.text?.trim()) return unmarked("blank");
  const tree = readEntry(entry.text, answer);
  if (tree instanceof UnreadableFormula) return unmarked("unreadable");
  /** @param {Tree} other */
  const equals = (other) =>
    agrees(tree, samples(other, answer.variables, answer.positive), answer.upToConstant);
  if (equals(answer.key)) {
    const isWrongForm = answer.form !== null && !hasForm(tree, answer.key, answer.form);
    return marked(Number(!isWrongForm), { isWrongForm });
  }
  const mistake = answer.mistakes.find((wrong) => equals(wrong.tree));
  return marked(mistake?.credit ?? 0, { mistake });
}
