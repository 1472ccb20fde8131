// Lists to tick: the options of a choice, and the points of a rubric.

import { say } from "../course.js";
import { shuffled, ticks } from "../lists.js";
import { el, fill, icon, prose, spoken, uniqueId } from "../page/dom.js";
import { nameOf } from "../page/naming.js";
import { notice } from "./notice.js";

/** @import { ChoiceAnswer, ChoiceOption, Entry, Field, Html, OnEntry, OpenAnswer, Verdict } from "../types.js" */

const optionOrders = new Map(); // shuffled once for each load of the page

/**
 * @param {ChoiceAnswer} answer
 * @returns {ChoiceOption[]}
 */
function inShownOrder(answer) {
  if (!optionOrders.has(answer)) {
    const free = shuffled(answer.options.filter((option) => !option.pinned));
    optionOrders.set(
      answer,
      answer.options.map((option) => (option.pinned ? option : free.pop())),
    );
  }
  return optionOrders.get(answer);
}

/**
 * @param {{type: string, name?: string, checked: boolean}} control
 * @param {Html} text
 */
function optionRow({ type, name, checked }, text) {
  const content = prose(text);
  const input = el("input", { type, name, checked, "aria-label": nameOf(content) });
  const marker = el("span", { class: "marker", "aria-hidden": "true" });
  const feedback = el("div", { class: "feedback", "aria-live": "polite" });
  const node = el(
    "div",
    { class: `option ${type}` },
    el("label", {}, input, marker, content),
    feedback,
  );
  return { node, input, marker, feedback };
}

/**
 * @param {ChoiceAnswer} answer
 * @param {Entry} entry
 * @param {OnEntry} onEntry
 * @returns {Field}
 */
export function choiceField(answer, entry, onEntry) {
  const [type, name] = [answer.multiple ? "checkbox" : "radio", uniqueId()];
  const rows = inShownOrder(answer).map((option, position) => {
    const letter = String.fromCharCode(65 + position);
    return {
      option,
      letter,
      ...optionRow({ type, name, checked: Boolean(entry[option.id]) }, option.text),
    };
  });
  const label = prose(answer.label);
  const picked = () => rows.filter((row) => row.input.checked).map((row) => row.option.id);
  const verdictBox = el("div", { role: "status" });
  const node = el(
    "fieldset",
    {
      class: "field",
      "aria-label": nameOf(label) || say("quiz.your_answer"),
      onchange: () => onEntry(ticks(picked())),
    },
    label && el("legend", {}, label),
    answer.format && el("p", { class: "format" }, answer.format),
    rows.map((row) => row.node),
    verdictBox,
  );

  /** @param {Verdict | null} verdict */
  function show(verdict) {
    node.dataset.status = verdict?.status ?? "";
    for (const { option, letter, node, input, marker, feedback } of rows) {
      const status = verdict && input.checked ? (option.correct ? "right" : "wrong") : "";
      const word = answer.multiple && spoken(say(status === "right" ? "quiz.right" : "quiz.wrong"));
      node.dataset.status = status;
      fill(marker, status ? icon(status) : letter);
      fill(feedback, status && [word, prose(option.feedback)]);
    }
    fill(verdictBox, verdict && choiceNotice(answer, verdict));
  }
  return { node, show };
}

/**
 * @param {ChoiceAnswer} answer
 * @param {Verdict} verdict
 */
function choiceNotice(answer, { status, isShort }) {
  const remark = answer.multiple && isShort && el("p", {}, say("quiz.more_options"));
  return notice(status, say(status === "blank" ? "quiz.unpicked" : `quiz.${status}`), remark);
}

/**
 * @param {OpenAnswer} answer
 * @param {Entry} entry
 * @param {OnEntry} onEntry
 * @returns {Field}
 */
export function rubricField(answer, entry, onEntry) {
  const rows = answer.rubric.map((point, position) => {
    const row = optionRow({ type: "checkbox", checked: Boolean(entry[position]) }, point.text);
    fill(row.marker, icon("right"));
    const weight = point.weight > 1 && el("span", { class: "weight" }, `×${point.weight}`);
    if (weight) row.input.parentNode?.append(weight);
    return row;
  });
  const ticked = () => rows.flatMap((row, position) => (row.input.checked ? position : []));
  const verdictBox = el("div", { role: "status" });
  const node = el(
    "fieldset",
    { class: "field rubric", onchange: () => onEntry(ticks(ticked())) },
    el("legend", { class: "caption" }, say("term.rubric")),
    el("p", { class: "format" }, say("quiz.tick_points")),
    rows.map((row) => row.node),
    verdictBox,
  );

  /** @param {Verdict | null} verdict */
  function show(verdict) {
    const status = verdict?.status === "right" ? "right" : "partial";
    node.dataset.status = verdict?.status ?? "";
    fill(verdictBox, verdict && notice(status, say("quiz.self_marked", { ...verdict })));
  }
  return { node, show };
}
