// A round of the questions that were missed.

import { loadVariant, say } from "../course.js";
import { el, icon, link, meter } from "../page/dom.js";
import { messageView, questionAddress, redirect } from "../page/navigation.js";
import { Attempt } from "../progress/attempt.js";
import { progress } from "../progress/progress.js";
import { store } from "../progress/store.js";

/** @import { Question } from "../types.js" */

export function startRound() {
  store.write("round", { ids: progress.missed().map((question) => question.id) });
  return nextInRound();
}

/**
 * Goes to the round's next question that is still missed, cleared and with new numbers.
 * @param {string} [afterId]
 */
export async function nextInRound(afterId) {
  const [ids, missed] = [roundIds(), progress.missed()];
  const ahead = ids.slice(ids.indexOf(afterId) + 1);
  const question = missed.find(({ id }) => ahead.includes(id));
  if (!question) {
    const again = missed.length > 0 && retryLink(missed.length);
    return messageView(again ? "quiz.round_over" : "quiz.nothing_missed", again);
  }
  const index = progress.freshIndex(question, true);
  new Attempt(question, index, await loadVariant(question, index)).startOver();
  return redirect(questionAddress(question, index, "retry"));
}

/**
 * How far the round is.
 * @param {Question} question
 */
export function roundTally(question) {
  const ids = roundIds();
  const [number, total] = [ids.indexOf(question.id) + 1, ids.length];
  const words = el("span", {}, say("quiz.round", { number, total }));
  return (
    number > 0 && el("p", { class: "tally" }, words, meter({ name: "done", share: number / total }))
  );
}

/** @returns {unknown[]} */
function roundIds() {
  const { ids } = store.read("round");
  return Array.isArray(ids) ? ids : [];
}

/** @param {number} count */
export function retryLink(count) {
  return link(
    "",
    "#/retry",
    icon("again"),
    say("quiz.retry"),
    el("span", { class: "count" }, count),
  );
}
