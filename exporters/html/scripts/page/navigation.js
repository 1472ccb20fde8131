// What a view uses to lead elsewhere.

import { say } from "../course.js";
import { el, link } from "./dom.js";

/** @import { Content, Question } from "../types.js" */

/**
 * As a view's result, it leaves the page as it is until the new address is shown.
 * @param {string} address
 */
export function redirect(address) {
  location.replace(address);
  return null;
}

/** Shows the present address afresh. */
export function redraw() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * Without an index, the question opens where it was left.
 * @param {Question} question
 * @param {number} [index]
 * @param {string} [section]
 */
export function questionAddress(question, index, section = "q") {
  return `#/${section}/${encodeURIComponent(question.id)}${index === undefined ? "" : `/${index}`}`;
}

/**
 * @param {string} key
 * @param {...Content} actions
 */
export function messageView(key, ...actions) {
  const back = link("primary", "#/", say("quiz.contents"));
  return el(
    "div",
    { class: "card message" },
    el("h1", {}, say(key)),
    el("div", { class: "actions" }, actions, back),
  );
}
