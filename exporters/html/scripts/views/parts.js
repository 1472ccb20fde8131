// A variant on the page: its givens and its parts, to practise or to sit in a mock test.

import { say } from "../course.js";
import { answerField } from "../fields/fields.js";
import { button, disclosure, el, icon, prose, showDialog } from "../page/dom.js";

/** @import { Sheet } from "../grading/sheet.js" */
/** @import { Attempt } from "../progress/progress.js" */
/** @import { Answer, Content, Entry, Part, Variant } from "../types.js" */

/**
 * One card for a question of one part; otherwise the givens, then a lettered card for each.
 * @param {Variant} variant
 * @param {Content[]} bodies
 */
export function paper(variant, bodies) {
  if (bodies.length === 1) {
    return el(
      "div",
      { class: "paper" },
      el("section", { class: "card part" }, prose(variant.givens), bodies),
    );
  }
  const givens = variant.givens && [
    el("h2", { class: "caption" }, say("quiz.givens")),
    prose(variant.givens),
  ];
  const cards = bodies.map((body, position) => {
    const title = say("quiz.part", { letter: String.fromCharCode(97 + position) });
    return el("section", { class: "card part" }, el("h2", { class: "caption" }, title), body);
  });
  return el(
    "div",
    { class: givens ? "paper split" : "paper" },
    givens && el("section", { class: "card givens" }, givens),
    el("div", { class: "parts" }, cards),
  );
}

/**
 * On a phone, the givens have long scrolled away when a later part needs them.
 * @param {Variant} variant
 */
export function givensButton(variant) {
  if (!variant.givens || variant.parts.length < 2) return null;
  const open = () => showDialog(say("quiz.givens"), prose(variant.givens));
  return button("givens-button", open, icon("givens"), el("span", {}, say("quiz.givens")));
}

/**
 * The part's fields, and `show(isChecked)`, which puts their verdicts up or takes them down.
 * @param {Sheet} sheet
 * @param {Part} part
 * @param {(answer: Answer, entry: Entry) => void} onEntry
 */
export function partFields(sheet, part, onEntry) {
  const fields = part.answers.map((answer) =>
    answerField(answer, sheet.entry(answer), (entry) => onEntry(answer, entry)),
  );
  /** @param {boolean} isChecked */
  function show(isChecked) {
    for (const [n, field] of fields.entries())
      field.show(isChecked ? sheet.verdict(part.answers[n]) : null);
  }
  return { nodes: fields.map((field) => field.node), show };
}

/**
 * `onCheck` lets the other parts follow: their verdicts may rest on this one's entries.
 * @param {Attempt} attempt
 * @param {Part} part
 * @param {(part: Part) => void} onCheck
 */
export function practicePart(attempt, part, onCheck) {
  const fields = partFields(attempt, part, (answer, entry) => {
    attempt.enter(part, answer, entry);
    refresh();
  });
  const refresh = () => fields.show(attempt.state(part).checked === true);
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    attempt.check(part);
    onCheck(part);
    showFirstFault(node);
  }
  const body = (part.open ? openBody : gradedBody)(attempt, part, fields.nodes);
  const node = el("form", { onsubmit }, prose(part.prompt), body);
  refresh();
  return { node, part, refresh };
}

/** @param {Element} form */
function showFirstFault(form) {
  const fault =
    form.querySelector('.option[data-status="wrong"]') ?? form.querySelector(".notice:not(.right)");
  (fault ?? form.querySelector(".notice"))?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Attempt} attempt
 * @param {Part} part
 * @param {Content} fields
 */
function gradedBody(attempt, part, fields) {
  const [hintPanel, solutionPanel] = [el("div"), el("div")];
  function reveal() {
    attempt.save(part, { missed: true });
    return solution(part);
  }
  const actions = el(
    "div",
    { class: "actions" },
    el("button", { class: "button primary" }, say("quiz.check")),
    hintButton(part, hintPanel),
    disclosure(solutionPanel, reveal, icon("solution"), say("term.solution")),
  );
  return [fields, actions, hintPanel, solutionPanel];
}

/**
 * @param {Attempt} attempt
 * @param {Part} part
 * @param {Content} rubric
 */
function openBody(attempt, part, rubric) {
  const [hintPanel, markingPanel] = [el("div"), el("div")];
  const { draft, checked } = attempt.state(part);
  /** @type {HTMLTextAreaElement} */
  const notes = el(
    "textarea",
    {
      rows: 3,
      placeholder: say("quiz.draft"),
      "aria-label": say("quiz.your_answer"),
      oninput: () => attempt.save(part, { draft: notes.value }),
    },
    typeof draft === "string" && draft,
  );
  const marking = () => [
    part.steps.length > 0 && solution(part),
    rubric,
    el(
      "div",
      { class: "actions" },
      el("button", { class: "button primary" }, say("quiz.save_marking")),
    ),
  ];
  const compare = disclosure(markingPanel, marking, icon("solution"), say("quiz.compare"));
  compare.classList.remove("quiet");
  if (checked === true) compare.click();
  const actions = el("div", { class: "actions" }, compare, hintButton(part, hintPanel));
  return [notes, actions, hintPanel, markingPanel];
}

/**
 * @param {Part} part
 * @param {HTMLElement} panel
 */
function hintButton(part, panel) {
  const hint = () => el("div", { class: "panel hint" }, prose(part.hint));
  return part.hint && disclosure(panel, hint, icon("hint"), say("term.hint"));
}

/** @param {Part} part */
export function solution(part) {
  const steps = part.steps.map((step) => el("li", {}, prose(step)));
  return el(
    "div",
    { class: "panel solution" },
    !part.open && [el("p", { class: "caption" }, say("term.answer")), part.answers.map(keyLine)],
    steps.length > 0 && el("p", { class: "caption" }, say("term.solution")),
    steps.length > 0 && el("ol", { class: steps.length > 1 ? "steps numbered" : "steps" }, steps),
  );
}

/** @param {Answer} answer */
function keyLine(answer) {
  if (answer.type === "open") return null;
  const keys = answer.type === "number" ? [answer.key] : answer.options.filter((o) => o.correct);
  const texts = keys.map((key) => prose(key.text, { class: "prose key" }));
  return el("div", { class: "key-line" }, prose(answer.label), texts);
}
