// Verdicts on what is ticked.

import { sum } from "../lists.js";

/** @import { ChoiceAnswer, Entry, OpenAnswer, Verdict } from "../types.js" */

/**
 * @param {ChoiceAnswer} answer
 * @param {Entry} entry
 * @returns {Verdict}
 */
export function gradeChoice(answer, entry) {
  const chosen = answer.options.filter((option) => entry[option.id]);
  if (!chosen.length) return { status: "blank" };
  const isShort = answer.options.some((option) => option.correct && !chosen.includes(option));
  const isRight = !isShort && chosen.every((option) => option.correct);
  return { status: isRight ? "right" : "wrong", isShort };
}

/**
 * @param {OpenAnswer} answer
 * @param {Entry} entry
 * @returns {Verdict}
 */
export function gradeRubric(answer, entry) {
  const earned = sum(answer.rubric.map((point, position) => (entry[position] ? point.weight : 0)));
  const total = sum(answer.rubric.map((point) => point.weight));
  return { status: earned === total ? "right" : "wrong", earned, total };
}
