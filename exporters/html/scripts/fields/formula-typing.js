// Typing a formula, an exact number, or words.

import { say } from "../course.js";
import { CONSTANT } from "../expressions/comparing.js";
import { mathml } from "../expressions/mathml.js";
import { GREEK, UnreadableFormula } from "../expressions/tokens.js";
import { readEntry } from "../grading/formula.js";
import { wordsEntry } from "../grading/words.js";
import { el } from "../page/dom.js";
import { notice, verdictNotice } from "./frame.js";

/** @import { FormulaAnswer, Typing, Verdict, WordsAnswer } from "../types.js" */

const SIGNS = ["+", "−", "×", "/", "^", "(", ")", "√(", "π", "e"];
const FUNCTION_KEYS = ["sin(", "cos(", "tan(", "ln(", "|"];

/**
 * @param {FormulaAnswer} answer
 * @returns {Typing}
 */
export function formulaTyping(answer) {
  const letters = answer.variables.map(asTyped);
  const extras = letters.length
    ? [...FUNCTION_KEYS, ...(answer.upToConstant ? [CONSTANT] : [])]
    : ["ln("];
  return {
    keys: [...letters, ...SIGNS, ...extras],
    entry: (text) => ({ text }),
    echo: ({ text = "" }, verdict) => verdict?.status !== "unreadable" && formulaEcho(text, answer),
    notice: ({ text = "" }, verdict) => formulaNotice(text, answer, verdict),
  };
}

/**
 * @param {WordsAnswer} answer
 * @returns {Typing}
 */
export function wordsTyping(answer) {
  return {
    keys: [],
    entry: (text) => wordsEntry(text, answer),
    echo: () => null,
    notice: (_, verdict) => verdictNotice(verdict, "quiz.untyped"),
  };
}

/** @param {string} name */
function asTyped(name) {
  return Object.hasOwn(GREEK, name) ? GREEK[name] : name;
}

/**
 * @param {string} text
 * @param {FormulaAnswer} answer
 */
function formulaEcho(text, answer) {
  if (!text.trim()) {
    const [name] = answer.variables.map(asTyped);
    return el(
      "span",
      { class: "examples" },
      say(name ? "formula.examples" : "formula.exact_examples", { name }),
    );
  }
  const tree = readEntry(text, answer);
  if (tree instanceof UnreadableFormula) return el("span", {}, whyUnreadable(tree, answer));
  return [el("span", {}, say("formula.read_as")), el("span", { class: "echo" }, mathml(tree))];
}

/**
 * @param {string} text
 * @param {FormulaAnswer} answer
 * @param {Verdict} verdict
 */
function formulaNotice(text, answer, verdict) {
  const tree = readEntry(text, answer);
  if (verdict.status === "unreadable" && tree instanceof UnreadableFormula) {
    return notice("unreadable", say("formula.not_read"), el("p", {}, whyUnreadable(tree, answer)));
  }
  const isRounded = verdict.status === "wrong" && !verdict.mistake && /\d[.,]\d\d/.test(text);
  return verdictNotice(
    verdict,
    "quiz.untyped",
    verdict.isWrongForm ? say(`formula.not_${answer.form}`) : isRounded && say("formula.rounded"),
  );
}

/**
 * @param {UnreadableFormula} fault
 * @param {FormulaAnswer} answer
 */
function whyUnreadable({ reason, near }, answer) {
  const names = answer.variables.map(asTyped).join(", ");
  if (reason === "unknown_name" && !names) return say("formula.no_letters", { near });
  if (reason === "unreadable" && !near) return say("formula.unfinished");
  return say(`formula.${reason}`, { near, names });
}
