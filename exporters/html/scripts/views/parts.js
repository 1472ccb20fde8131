// A variant on the page: its givens and its parts, to practise or to sit in a mock test.

import { say } from "../course.js";
import { answerField } from "../fields/fields.js";
import { detachedBox } from "../fields/typed-field.js";
import { button, el, fill, icon, prose, showDialog } from "../page/dom.js";

/** @import { Sheet } from "../grading/sheet.js" */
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
  const cards = bodies.map((body, position) =>
    el("section", { class: "card part" }, el("h2", { class: "caption" }, partName(position)), body),
  );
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
 * @param {Part[]} parts
 */
export function givensButton(variant, parts) {
  const lenders = parts.slice(0, -1).filter((part) => /<(table|img|pre)\b/.test(part.prompt));
  if (parts.length < 2 || !(variant.givens || lenders.length)) return null;
  const content = () => [
    prose(variant.givens),
    lenders.map((part) => [
      el("h3", { class: "caption" }, partName(parts.indexOf(part))),
      prose(part.prompt),
    ]),
  ];
  const open = () => showDialog(say("quiz.givens"), content());
  const style = lenders.length ? "givens-button always" : "givens-button";
  return button(style, open, icon("givens"), el("span", {}, say("quiz.givens")));
}

/** @param {number} position */
function partName(position) {
  return say("quiz.part", { letter: partLetter(position) });
}

/** @param {number} position */
export function partLetter(position) {
  return String.fromCharCode(97 + position);
}

/**
 * The part's prompt and fields, and `show`, which puts up the verdicts of a sheet or takes them down.
 * @param {Sheet} sheet
 * @param {Part} part
 * @param {(answer: Answer, entry: Entry) => void} onEntry
 */
export function partFields(sheet, part, onEntry) {
  const fields = part.answers.map((answer) =>
    answerField(answer, sheet.entry(answer), (entry) => onEntry(answer, entry)),
  );
  /** @param {Sheet | null} judged */
  function show(judged) {
    for (const [n, field] of fields.entries()) field.show(judged?.verdict(part.answers[n]) ?? null);
  }
  const prompt = prose(part.prompt);
  for (const [position, slot] of prompt?.querySelectorAll(".slot").entries() ?? []) {
    const { node, box } = fields[position];
    fill(
      slot,
      el("span", { class: "slot-number" }, `(${position + 1})`),
      box ? detachedBox(node, box) : " ……",
    );
  }
  return { prompt, nodes: fields.map((field) => field.node), show };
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
  const texts = answer.keyLines.map((line) => prose(line, { class: "prose key" }));
  return el("div", { class: "key-line" }, prose(answer.label), texts);
}
