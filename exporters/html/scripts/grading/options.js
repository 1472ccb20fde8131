// Verdicts on what is ticked, picked or put in order.

import { sum } from "../lists.js";
import { carriedCondition } from "./carry.js";
import { marked, ofPieces, unmarked } from "./verdicts.js";

/** @import { Sheet } from "./sheet.js" */
/** @import { ChoiceAnswer, ClusterAnswer, Entry, MatchingAnswer, OpenAnswer, OrderingAnswer, Verdict } from "../types.js" */

/**
 * @param {ChoiceAnswer} answer
 * @param {Entry} entry
 * @param {Sheet} sheet
 * @returns {Verdict}
 */
export function gradeChoice(answer, entry, sheet) {
  const chosen = answer.options.filter((option) => entry[option.id]);
  if (!chosen.length) return unmarked("blank");
  const isShort = answer.options.some((option) => option.correct && !chosen.includes(option));
  if (!isShort && chosen.every((option) => option.correct)) return marked(1);
  if (!answer.multiple && chosen.length > 1) return marked(0);
  const earlier = !answer.multiple && carriedCondition(chosen[0].carry, sheet);
  if (earlier) return { status: "carried", share: 1, earlier };
  const share = sum(chosen.map((option) => option.share));
  return marked(share > 1e-9 ? share : 0, { isShort }); // thirds need not cancel in floats
}

/**
 * @param {ClusterAnswer | MatchingAnswer} answer
 * @param {Entry} entry
 * @returns {Verdict}
 */
export function gradeRows(answer, entry) {
  const pieces = answer.rows.map(({ id, key }) =>
    entry[id] ? marked(Number(entry[id] === key)) : unmarked("blank"),
  );
  if (answer.type === "matching") return ofPieces(pieces);
  return ofPieces(pieces, [0, ...answer.scoring][sum(pieces.map((piece) => piece.share))]);
}

/**
 * A piece for each step, in the order in which they were first shown.
 * @param {OrderingAnswer} answer
 * @param {Entry} entry
 * @returns {Verdict}
 */
export function gradeOrder(answer, entry) {
  const pieces = answer.tiles.map(({ id }) =>
    entry[id] ? marked(Number(answer.key[Number(entry[id])] === id)) : unmarked("blank"),
  );
  return ofPieces(pieces);
}

/**
 * @param {OpenAnswer} answer
 * @param {Entry} entry
 * @returns {Verdict}
 */
export function gradeRubric(answer, entry) {
  const earned = sum(answer.rubric.map((point, position) => (entry[position] ? point.weight : 0)));
  const total = sum(answer.rubric.map((point) => point.weight));
  return marked(earned / total, { earned, total });
}
