// The form that starts a mock test.

import { chapterName, course, say } from "../course.js";
import { sum } from "../lists.js";
import { button, el, fill, icon, link, menu, uniqueId } from "../page/dom.js";
import {
  drawQuestions,
  LONGEST_TEST_MINUTES,
  MockTest,
  testableQuestions,
} from "../progress/mock-test.js";

/** @import { Attributes } from "../types.js" */

const DEFAULT_TEST_LENGTH = 20;
/** @type {Record<string, number>} */
const MINUTES_PER_PART = { choice: 1.5, exercise: 4 };

export function mockSetupView() {
  const testable = testableQuestions();
  const kinds = Object.keys(course.words.kind).filter((kind) =>
    testable.some((q) => q.kind === kind),
  );
  const kindMenu = menu(
    say("quiz.kind"),
    { name: "kind", onchange: suggest },
    el("option", { value: "" }, say("quiz.all")),
    kinds.map((kind) => el("option", { value: kind }, say(`kind.${kind}`))),
  );
  const count = numberInput("count", { oninput: suggestMinutes });
  const minutes = numberInput("minutes", { max: LONGEST_TEST_MINUTES });
  const chapters = course.chapters.filter(({ number }) =>
    testable.some((q) => q.chapter === number),
  );
  const boxes = chapters.map(({ number }) =>
    el("input", { type: "checkbox", checked: true, value: number }),
  );
  const start = el("button", { class: "button primary" }, icon("clock"), say("mock.start"));
  const available = el("p", { class: "format", role: "status" });
  const edited = new Set(); // the fields that the student has set, which suggestions leave alone

  function pool() {
    const kind = kindMenu.querySelector("select")?.value;
    const ticked = boxes.filter((box) => box.checked).map((box) => Number(box.value));
    return testable.filter((q) => ticked.includes(q.chapter) && (!kind || q.kind === kind));
  }

  function suggest() {
    const { length } = pool();
    const wanted = edited.has(count) ? Number(count.value) : DEFAULT_TEST_LENGTH;
    Object.assign(count, { max: length, value: Math.min(wanted || DEFAULT_TEST_LENGTH, length) });
    start.disabled = length === 0;
    fill(available, say("mock.available", { count: length }));
    suggestMinutes();
  }

  function suggestMinutes() {
    const each = pool().map((question) => question.graded * MINUTES_PER_PART[question.kind]);
    const total = Math.ceil((Number(count.value) * sum(each)) / each.length / 5) * 5 || 5;
    if (!edited.has(minutes)) minutes.value = String(Math.min(total, LONGEST_TEST_MINUTES));
  }

  function tickAll() {
    const checked = !boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = checked;
    suggest();
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    MockTest.start(drawQuestions(pool(), Number(count.value)), Number(minutes.value));
    location.hash = "#/test/1";
  }

  const form = el(
    "form",
    { class: "card setup", onsubmit, oninput: ({ target }) => edited.add(target) },
    el(
      "div",
      { class: "settings" },
      kindMenu,
      labelled("mock.count", count),
      labelled("mock.minutes", minutes),
    ),
    el("div", { class: "actions" }, start, available),
    el(
      "fieldset",
      { onchange: suggest },
      el("legend", { class: "caption" }, say("mock.chapters")),
      boxes.map((box, n) => el("label", { class: "tick" }, box, chapterName(chapters[n].number))),
      boxes.length > 1 && button("small", tickAll, say("mock.tick_all")),
    ),
  );
  suggest();
  const heading = el(
    "div",
    { class: "heading" },
    el("h1", {}, say("mock.title")),
    el("p", {}, say("mock.rules")),
  );
  return [
    heading,
    form,
    MockTest.load() &&
      el("div", { class: "small-print" }, link("quiet", "#/test/result", say("mock.last_result"))),
  ];
}

/**
 * @param {string} name
 * @param {Attributes} attributes
 */
function numberInput(name, attributes) {
  return el("input", {
    type: "number",
    name,
    id: uniqueId(),
    min: 1,
    required: true,
    ...attributes,
  });
}

/**
 * @param {string} key
 * @param {HTMLInputElement} input
 */
function labelled(key, input) {
  return el("div", { class: "menu" }, el("label", { for: input.id }, say(key)), input);
}
