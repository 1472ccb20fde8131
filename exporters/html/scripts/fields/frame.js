// What all fields share: a verdict in words, and the frame round several controls.

import { course, say } from "../course.js";
import { earnsCredit, isMiss } from "../grading/verdicts.js";
import { el, icon, prose, spoken } from "../page/dom.js";
import { nameOf } from "../page/naming.js";

/** @import { Answer, Content, OpenAnswer, Verdict } from "../types.js" */

/**
 * @param {string} status
 * @param {string} headline
 * @param {...Content} details
 */
export function notice(status, headline, ...details) {
  const text = el("div", {}, el("strong", {}, headline), details);
  return el("div", { class: `notice ${status}` }, statusIcon(status), text);
}

/**
 * The verdict under its usual headline, or under `blankKey`'s if nothing was entered.
 * @param {Verdict} verdict
 * @param {string} blankKey
 * @param {...Content} remarks
 */
export function verdictNotice(verdict, blankKey, ...remarks) {
  const { status, share, earlier, mistake } = verdict;
  const percent = Math.round(100 * share);
  const headline = say(status === "blank" ? blankKey : `quiz.${status}`, { percent });
  const values = earlier?.map((own) => own.shown).join(`${course.words.numbers.list_sign} `);
  const lines = [earlier && say("quiz.carried_detail", { values }), ...remarks];
  // A carried value may equal a named mistake that the student did not make.
  const feedback = status !== "carried" && prose(mistake?.feedback ?? "");
  return notice(
    status,
    headline,
    lines.map((line) => line && el("p", {}, line)),
    feedback,
  );
}

/**
 * The frame of an answer with several controls.
 * @param {Exclude<Answer, OpenAnswer>} answer
 * @param {...Content} children
 */
export function controlGroup(answer, ...children) {
  const label = prose(answer.label);
  return el(
    "fieldset",
    { class: "field", "aria-label": nameOf(label) || say("quiz.your_answer") },
    label && el("legend", {}, label),
    answer.format && el("p", { class: "format" }, answer.format),
    children,
  );
}

/**
 * An unfinished answer is not marked, so it shows only what is missing, and gives nothing away.
 * @param {Verdict | null} verdict
 * @param {number} position
 */
export function shownPiece(verdict, position) {
  const piece = verdict?.pieces?.[position];
  if (!piece) return null;
  const isMarked = earnsCredit(piece.status) || isMiss(piece.status);
  return verdict.status === "unfinished" && isMarked ? null : piece;
}

/**
 * A tick or a cross for a row or a step, which does not rest on colour.
 * @param {string} status
 */
export function pieceMark(status) {
  return ["right", "wrong"].includes(status) && [icon(status), spoken(say(`quiz.${status}`))];
}

/** @param {string} status */
export function statusIcon(status) {
  return icon(["right", "wrong", "carried"].includes(status) ? status : "note");
}
