// Lists to tick: the options of a choice, and the points of a rubric.

import { say } from "../course.js";
import { shuffled, ticks } from "../lists.js";
import { el, fill, icon, prose, spoken, uniqueId } from "../page/dom.js";
import { nameOf } from "../page/naming.js";
import { controlGroup, notice, statusIcon, verdictNotice } from "./frame.js";

/** @import { ChoiceAnswer, Entry, Field, Html, OnEntry, OpenAnswer, Tile, Verdict } from "../types.js" */

const shownOrders = new Map(); // shuffled once for each load of the page

/**
 * @template {Tile & {pinned?: boolean}} T
 * @param {T[]} options
 * @returns {T[]}
 */
export function inShownOrder(options) {
  if (!shownOrders.has(options)) {
    const free = shuffled(options.filter((option) => !option.pinned));
    shownOrders.set(
      options,
      options.map((option) => (option.pinned ? option : free.pop())),
    );
  }
  return shownOrders.get(options);
}

/** @param {number} position */
export function optionLetter(position) {
  return String.fromCharCode(65 + position);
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
  const rows = inShownOrder(answer.options).map((option) => ({
    option,
    ...optionRow({ type, name, checked: Boolean(entry[option.id]) }, option.text),
  }));
  const verdictBox = el("div", { role: "status" });
  const node = controlGroup(
    answer,
    rows.map((row) => row.node),
    verdictBox,
  );
  node.onchange = () =>
    onEntry(ticks(rows.filter((row) => row.input.checked).map((row) => row.option.id)));

  /** @param {Verdict | null} verdict */
  function show(verdict) {
    node.dataset.status = verdict?.status ?? "";
    for (const [position, { option, node, input, marker, feedback }] of rows.entries()) {
      const own = answer.multiple ? (option.correct ? "right" : "wrong") : verdict?.status;
      const status = (verdict && input.checked && own) || "";
      const word = answer.multiple && status && spoken(say(`quiz.${status}`));
      node.dataset.status = status;
      fill(marker, status ? statusIcon(status) : optionLetter(position));
      // An option's feedback speaks of the key's numbers, not of those that were carried.
      fill(feedback, status && status !== "carried" && [word, prose(option.feedback)]);
    }
    const remark = answer.multiple && verdict?.isShort && say("quiz.more_options");
    fill(verdictBox, verdict && verdictNotice(verdict, "quiz.unpicked", remark));
  }
  return { node, show };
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
