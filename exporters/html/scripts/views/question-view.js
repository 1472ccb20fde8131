// The page of one question.

import { chapterName, course, loadVariant, questionsById, say } from "../course.js";
import { button, el, find, icon, link, spoken } from "../page/dom.js";
import { messageView, questionAddress, redirect, redraw } from "../page/navigation.js";
import { Attempt, carriedAnswers } from "../progress/attempt.js";
import { progress } from "../progress/progress.js";
import { store, variantIndex } from "../progress/store.js";
import { hasEntries } from "../progress/work.js";
import { filteredQuestions } from "./filters.js";
import { givensButton, paper } from "./parts.js";
import { practicePart } from "./practice.js";
import { roundTally } from "./retry.js";

/** @import { Content, Part, Question, Variant } from "../types.js" */

/** @param {Question} question */
export function questionFacts(question) {
  const { kind, number, difficulty, activity } = question;
  const isNumbered = kind === "exercise" && number !== null;
  return [
    el(
      "span",
      { class: kind },
      isNumbered ? say("term.exercise", { number }) : say(`kind.${kind}`),
    ),
    el("span", {}, say(`difficulty.${difficulty}`)),
    activity && el("span", {}, say(`activity.${activity}`)),
  ];
}

/**
 * @param {Question} question
 * @param {...Content} more
 */
export function questionHeading(question, ...more) {
  return el(
    "div",
    { class: "heading" },
    el("p", { class: "eyebrow" }, chapterName(question.chapter)),
    el("h1", {}, question.title),
    el("p", { class: "facts" }, questionFacts(question), more),
  );
}

/**
 * `section` is "q", or "retry" when Next is to lead to the next missed question.
 * @param {string} section
 * @param {string} id
 * @param {string} [position]
 */
export async function questionView(section, id, position) {
  const question = questionsById.get(id);
  if (!question) return messageView("quiz.not_found");
  // The address names the variant, so that Back returns to these numbers.
  if (!position && question.variants > 1) {
    return redirect(questionAddress(question, progress.currentIndex(question), section));
  }
  const index = variantIndex(question, Number(position));
  const variant = await loadVariant(question, index);
  const attempt = new Attempt(question, index, variant);
  const parts = variant.parts.map((part) => practicePart(attempt, part, afterCheck));
  const bar = questionBar(section, question, variant);
  /** @param {Part} [checked] */
  function afterCheck(checked) {
    for (const { part, refresh } of parts) {
      if (part === checked || carriedAnswers(part).length) refresh();
    }
    const isDone = variant.parts.every((part) => attempt.state(part).solved);
    find(bar, ".next").classList.toggle("primary", isDone);
  }
  afterCheck();
  store.write("place", { id, index });
  progress.change(question, { current: index });
  return [
    section === "retry" && roundTally(question),
    questionHeading(question, numbersMenu(question, index, section)),
    section === "q" && undoButton(attempt),
    paper(
      variant,
      parts.map((part) => part.node),
    ),
    el(
      "div",
      { class: "small-print" },
      redrawingButton("quiz.start_over", () => attempt.startOver()),
      question.variants > 1 && el("span", {}, say("term.variant", { id: variant.id })),
    ),
    bar,
  ];
}

/** @param {Attempt} attempt */
function undoButton(attempt) {
  const undo = redrawingButton("quiz.undo", () => attempt.undoStartOver());
  return hasEntries(attempt.setAside) && el("div", { class: "small-print" }, undo);
}

/**
 * @param {string} key
 * @param {() => void} action
 */
function redrawingButton(key, action) {
  function run() {
    action();
    redraw();
  }
  return button("quiet", run, icon("again"), say(key));
}

/**
 * Names the numbers on the page, and leads back to the others that hold work.
 * @param {Question} question
 * @param {number} index
 * @param {string} section
 */
function numbersMenu(question, index, section) {
  if (question.variants === 1) return null;
  /** @param {number} other */
  function name(other) {
    const number = question.textbook ? other : other + 1;
    return say(number ? "quiz.set" : "quiz.textbook", { number });
  }
  const indices = [...new Set([0, index, ...progress.workedIndices(question)])].sort(
    (a, b) => a - b,
  );
  if (indices.length === 1) return el("span", { class: "numbers" }, name(index));
  const select = el(
    "select",
    { class: "numbers", "aria-label": say("quiz.sets") },
    indices.map((other) => el("option", { value: other, selected: other === index }, name(other))),
  );
  select.onchange = () => {
    location.hash = questionAddress(question, Number(select.value), section);
  };
  return select;
}

/**
 * @param {string} section
 * @param {Question} question
 * @param {Variant} variant
 */
function questionBar(section, question, variant) {
  const [previous, next] = neighbours(question);
  const onward =
    section === "retry"
      ? questionAddress(question, undefined, "retry-after")
      : next && questionAddress(next);
  function renew() {
    location.hash = questionAddress(question, progress.freshIndex(question), section);
  }
  return el(
    "nav",
    { class: "bar", "aria-label": say("quiz.questions") },
    section === "q" &&
      previous &&
      link("", questionAddress(previous), icon("back"), spoken(say("quiz.previous"))),
    givensButton(variant, variant.parts),
    question.variants > 1 && button("renew", renew, icon("dice"), say("quiz.new_numbers")),
    link("next", onward ?? "#/", say(onward ? "quiz.next" : "quiz.contents"), icon("forward")),
  );
}

/**
 * The questions before and after this one, among those that the filters let through.
 * @param {Question} question
 */
function neighbours(question) {
  const listed = filteredQuestions();
  const order = listed.includes(question) ? listed : course.questions;
  const position = order.indexOf(question);
  return [order[position - 1], order[position + 1]];
}
